//! The rows for a project of many files.

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use egui::{Event, Key, Modifiers, PointerButton};

use crate::driver::Driver;
use crate::process::{LEVELSMITH, Runs, run};
use crate::report::{self, Figure, Target};
use crate::{Outcome, ensure};

const ROUNDS: usize = 5;
const TEXTURES_A_SCENE: usize = 5;

/// Scenes in a ring of exits, each with textures of its own and an instance of one prefab.
fn write_project(root: &Path, scenes: usize) -> Outcome {
    for folder in ["scenes", "prefabs", "textures"] {
        fs::create_dir_all(root.join(folder))?;
    }
    fs::write(root.join("levelsmith.project.ron"), r#"Project(version: 1, start_scene: "s0")"#)?;
    let post = r#"Prefab(version: 1, entities: {"pole": (components: {"Transform": ()})})"#;
    fs::write(root.join("prefabs/post0.prefab.ron"), post)?;
    for scene in 0..scenes {
        let mut text = format!(
            r#"Scene(version: 1, entities: {{
    "hero": (prefab: "knight", components: {{"Unarmed": ()}}),
    "landing": (prefab: "post0"),
    "way": (components: {{"Transform": (position: (64, 0)), "Exit": (scene: "s{}", arrive_at: "landing")}}),
"#,
            (scene + 1) % scenes
        );
        for texture in (0..TEXTURES_A_SCENE).map(|it| scene * TEXTURES_A_SCENE + it) {
            image::RgbaImage::new(16, 16).save(root.join(format!("textures/t{texture}.png")))?;
            let sprite = format!(r#""Transform": (), "Sprite": (texture_name: "t{texture}")"#);
            text += &format!("    \"prop{texture}\": (components: {{{sprite}}}),\n");
        }
        fs::write(root.join(format!("scenes/s{scene}.scene.ron")), text + "})\n")?;
    }
    Ok(())
}

/// The runs of `check`, and of a rename that changes every scene.
fn check_and_rename(root: &Path, scenes: usize) -> Outcome<[Runs; 2]> {
    write_project(root, scenes)?;
    let [mut checks, mut renames] = <[Runs; 2]>::default();
    for round in 0..ROUNDS {
        let (old, new) = (format!("post{round}.prefab"), format!("post{}", round + 1));
        let renamed = run(root, &[LEVELSMITH, "rename", ".", &old, &new])?;
        let changed = renamed.output.matches(".scene.ron").count();
        ensure(changed == scenes, "the rename changed every scene")?;
        renames.0.push(renamed);
        checks.0.push(run(root, &[LEVELSMITH, "check", "--strict", "."])?);
    }
    Ok([checks, renames])
}

/// Renames an arrival point with F2, and gives the slowest frame until the exit has followed.
fn slowest_frame_of_a_rename(root: &Path) -> Outcome<f64> {
    let mut driver = Driver::open(&root.join("scenes/s1.scene.ron"));
    driver.settle();
    let row = driver.widget("landing")?;
    driver.click(row);
    driver.press(Modifiers::NONE, Key::F2);
    driver.frame([Event::Text("dock".into())]);
    let mut slowest = driver.press(Modifiers::NONE, Key::Enter);
    for _ in 0..600 {
        std::thread::sleep(Duration::from_millis(16));
        slowest = slowest.max(driver.frame([]));
        if !driver.editor.level().project.unsaved().is_empty() {
            return Ok(slowest);
        }
    }
    Err("the rename did not reach the other scene".into())
}

/// The rows of the world view: until every level has its picture, and panning over all of them.
fn world_view(root: &Path) -> Outcome {
    let mut driver = Driver::open(&root.join("scenes/s1.scene.ron"));
    driver.settle();
    let start = Instant::now();
    let mut slowest = driver.press(Modifiers::COMMAND, Key::M);
    while driver.editor.is_busy() {
        std::thread::sleep(Duration::from_millis(16));
        slowest = slowest.max(driver.frame([]));
    }
    let filled = Figure::Seconds(start.elapsed().as_secs_f64());
    let all = driver.widget("Show all levels")?;
    driver.click(all);
    let from = egui::pos2(640.0, 300.0);
    let path = (0..120).map(|step| from + egui::Vec2::angled(step as f32 / 10.0) * 40.0);
    let pans = driver.drag(PointerButton::Middle, from, path);
    report::remark("The world view of those scenes: all pictures drawn", filled, "");
    report::remark("… the slowest frame until then", Figure::Seconds(slowest), "");
    report::remark("… a frame of panning, all in view", Figure::Seconds(report::median(pans)), "");
    Ok(())
}

pub fn project(folder: &Path) -> Outcome {
    let small = check_and_rename(&folder.join("small"), 100)?;
    let large = check_and_rename(&folder.join("large"), 1000)?;
    let works =
        ["`check` of 1,000 scenes and 5,000 textures", "… a rename that changes every scene"];
    for (work, (large, small)) in works.into_iter().zip(large.iter().zip(&small)) {
        report::row(work, large.time(), ("a tenth of it", small.time()), Target::AtMost(13.0));
    }
    let frame = Figure::Seconds(slowest_frame_of_a_rename(&folder.join("large"))?);
    report::remark("… the slowest frame while the editor renames", frame, "");
    world_view(&folder.join("large"))
}
