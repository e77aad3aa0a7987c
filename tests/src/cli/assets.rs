//! Pictures and sounds that are large, odd or broken.

use levelsmith_runtime::project::Project;
use levelsmith_runtime::schema::Registry;

use crate::support::{SCENE_FILE, Sandbox, scene};

fn sprites(names: &[&str]) -> String {
    let sprite = |name: &&str| {
        format!(
            r#""{name}": (components: {{"Transform": (), "Sprite": (texture_name: "{name}")}}),"#
        )
    };
    scene(&names.iter().map(sprite).collect::<String>())
}

#[test]
#[cfg(target_os = "linux")]
fn sim_decodes_no_picture_and_names_the_budget() {
    let sandbox = Sandbox::new();
    image::GrayImage::new(8192, 8192).save(sandbox.path("a.png")).unwrap();
    let names = ["a", "b", "c", "d", "e", "f", "g", "h", "i"];
    for name in &names[1..] {
        std::fs::copy(sandbox.path("a.png"), sandbox.path(&format!("{name}.png"))).unwrap();
    }
    sandbox.write(SCENE_FILE, sprites(&names));
    sandbox
        .run_limited("ulimit -v 2097152", &["sim", SCENE_FILE, "--ticks", "1"])
        .exits(0)
        .says("2304 MiB, which is over 1024 MiB");
}

#[test]
fn check_reads_a_picture_to_its_end() {
    let sandbox = Sandbox::new();
    let file = sandbox.path("cut.png");
    image::GrayImage::from_fn(64, 64, |x, y| [(x * y) as u8].into()).save(&file).unwrap();
    let whole = std::fs::read(&file).unwrap();
    sandbox.write("cut.png", &whole[..whole.len() / 2]);
    sandbox.write(SCENE_FILE, sprites(&["cut"]));
    sandbox.run(&["check", SCENE_FILE]).says("the texture `cut` is not a readable PNG");
}

/// A WAV file of 100 frames, with `extra` chunks before its samples.
fn wav(format: u16, channels: u16, rate: u32, sample: &[u8], extra: &[u8]) -> Vec<u8> {
    let chunk =
        |name: &[u8], body: &[u8]| [name, &(body.len() as u32).to_le_bytes(), body].concat();
    let frame = sample.repeat(channels.into());
    let mut header = [format, channels].map(u16::to_le_bytes).concat();
    header.extend([rate, rate * frame.len() as u32].map(u32::to_le_bytes).concat());
    header.extend([frame.len() as u16, sample.len() as u16 * 8, 0].map(u16::to_le_bytes).concat());
    chunk(
        b"RIFF",
        &[b"WAVE", &*chunk(b"fmt ", &header), extra, &chunk(b"data", &frame.repeat(100))].concat(),
    )
}

#[test]
fn every_common_kind_of_wav_file_is_read() {
    let half = 0x4000_i16.to_le_bytes();
    let mut streamed = wav(1, 1, 8000, &half, b"");
    streamed[4..8].fill(0xff);
    streamed[42..46].fill(0xff);
    let sandbox = Sandbox::new();
    for (name, file) in [
        ("stereo", wav(1, 2, 8000, &half, b"")),
        ("surround", wav(1, 6, 8000, &half, b"")),
        ("odd_chunk", wav(1, 1, 8000, &half, b"junk\x03\0\0\0abc\0")),
        ("float64", wav(3, 1, 8000, &0.5_f64.to_le_bytes(), b"")),
        ("mulaw", wav(7, 1, 8000, &[0x8f], b"")),
        ("streamed", streamed),
    ] {
        sandbox.write(&format!("{name}.wav"), file);
        let sound = Project::new(Some(sandbox.path("")), Registry::standard()).sound(name).unwrap();
        assert_eq!((sound.sample_rate, sound.frames.len()), (8000, 100), "{name}");
        assert!(sound.frames.as_flattened().iter().all(|it| (it - 0.5).abs() < 0.02), "{name}");
    }
}

#[test]
fn a_sound_that_cannot_play_is_a_problem_in_check_and_at_export() {
    let gun = r#""gun": (prefab: "handgun", components: {"Weapon": (sound: "boom")}),"#;
    for file in [
        b"ID3 an mp3".to_vec(),
        Vec::new(),
        wav(1, 1, 0, &[0, 0], b""),
        wav(1, 0, 8000, &[0, 0], b""),
        wav(85, 1, 8000, &[0], b""),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write(SCENE_FILE, scene(gun));
        // No field names `hit`, but it takes the place of a built-in sound.
        sandbox.write("sounds/boom.wav", &file);
        sandbox.write("sounds/hit.wav", &file);
        sandbox
            .run(&["check", "--strict", SCENE_FILE])
            .exits(1)
            .says("the sound `boom`")
            .says("the sound `hit`");
        if file.is_empty() {
            sandbox.run(&["export", SCENE_FILE, "-o", "out"]).says("the sound `boom`");
        }
    }
}
