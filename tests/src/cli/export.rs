use std::path::Path;

use serde_json::json;

use crate::support::{PLAYER, Sandbox, scene};

fn sprite(id: &str, texture: &str) -> String {
    format!(r#""{id}": (components: {{"Transform": (), "Sprite": (texture_name: "{texture}")}}),"#)
}

/// `first` leads to `second`, and names a prefab that only a running game would place.
fn project() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("game/levelsmith.project.ron", r#"Project(name: "G", start_scene: "first")"#);
    let fields = r#""next": (kind: Scene), "drop": (kind: Prefab)"#;
    sandbox.write(
        "game/game.schema.ron",
        format!(r#"Schema(components: {{"Gate": (fields: {{{fields}}})}})"#),
    );
    let gate = r#""gate": (components: {"Gate": (next: "second", drop: "gem")}),"#;
    sandbox.write("game/scenes/first.scene.ron", scene(&(sprite("a", "props/red") + gate)));
    sandbox.write("game/scenes/second.scene.ron", scene(&sprite("b", "knight")));
    sandbox.write("game/scenes/aside.scene.ron", scene(""));
    sandbox.write("game/prefabs/gem.prefab.ron", scene(&sprite("gem", "gem")));
    for name in ["props/red", "gem", "unused", "bullet"] {
        let path = sandbox.write(&format!("game/textures/{name}.png"), "");
        image::RgbaImage::from_pixel(4, 2, image::Rgba([255, 0, 0, 255])).save(path).unwrap();
    }
    sandbox
}

fn files(folder: &Path) -> Vec<String> {
    let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
    let files = entries.filter(|entry| entry.file_type().is_file());
    files
        .map(|file| file.path().strip_prefix(folder).unwrap().to_str().unwrap().replace('\\', "/"))
        .collect()
}

#[test]
fn a_scene_goes_with_what_it_uses_and_plays_after_a_move() {
    let sandbox = project();
    let before = sandbox.run(&["sim", "game", "--ticks", "5"]).json();
    sandbox
        .run(&["export", "game/scenes/first.scene.ron", "-o", "out"])
        .exits(0)
        .says("left out 1 asset")
        .says("lacks the code behind `Gate`");
    std::fs::remove_dir_all(sandbox.path("game")).unwrap();
    std::fs::rename(sandbox.path("out"), sandbox.path("moved")).unwrap();
    let expected = [
        ".levelsmith-export",
        "NOTICES.txt",
        "game.schema.ron",
        "levelsmith.project.ron",
        PLAYER,
        "prefabs/gem.prefab.ron",
        "scenes/first.scene.ron",
        "scenes/second.scene.ron",
        "textures/bullet.png",
        "textures/gem.png",
        "textures/props/red.png",
    ];
    assert_eq!(files(&sandbox.path("moved")), expected);
    assert_eq!(sandbox.run(&["sim", "moved", "--ticks", "5"]).json(), before);

    // With no display it gets as far as the window. Other systems always have one.
    if cfg!(target_os = "linux") {
        let mut play = std::process::Command::new(sandbox.path("moved").join(PLAYER));
        let said = String::from_utf8(play.env_clear().output().unwrap().stderr).unwrap();
        assert!(said.contains("cannot open a window") && !said.contains("no texture"), "{said}");
    }
}

#[test]
fn an_export_replaces_an_earlier_one_and_nothing_else() {
    let sandbox = project();
    sandbox.run(&["export", "game", "-o", "game/dist", "--all-assets"]).exits(0);
    assert!(sandbox.path("game/dist/textures/unused.png").exists());
    sandbox.run(&["export", "game", "-o", "game/dist"]).exits(0);
    assert_eq!(sandbox.run(&["info", "game"]).json()["scenes"].as_array().unwrap().len(), 3);
    let second = files(&sandbox.path("game/dist"));
    assert!(second.contains(&"scenes/aside.scene.ron".into()), "{second:?}");
    assert!(!second.iter().any(|file| file.contains("unused") || file.contains("dist")));

    sandbox.write("game/dist/notes.txt", "mine");
    sandbox.run(&["export", "game", "-o", "game/dist"]).exits(1).says("notes.txt");
    sandbox.run(&["export", "game", "-o", "game"]).exits(1).says("no part of an earlier export");
    assert_eq!(sandbox.read("game/dist/notes.txt"), "mine");
}

#[test]
fn errors_refuse_every_export_and_leave_nothing() {
    let sandbox = project();
    let broken = scene(r#""a": (components: {"Parent": (parent: "nobody")})"#);
    sandbox.write("game/scenes/second.scene.ron", broken);
    let before = files(&sandbox.path(""));
    let second = "game/scenes/second.scene.ron";
    for (path, output) in [("game", "new/out"), (second, "a.json"), (second, "a.png")] {
        sandbox.run(&["export", path, "-o", output]).exits(1).says("second.scene.ron:4:");
    }
    assert_eq!(files(&sandbox.path("")), before);
    assert!(!sandbox.path("new").exists());
}

#[test]
fn a_path_in_a_scene_writes_nothing_outside_the_folder() {
    let sandbox = project();
    let outside = sandbox.path("outside.png");
    std::fs::copy(sandbox.path("game/textures/gem.png"), &outside).unwrap();
    let sprites =
        sprite("up", "../outside") + &sprite("root", &outside.to_str().unwrap().replace('\\', "/"));
    sandbox.write("game/lone.ron", scene(&sprites));
    sandbox
        .run(&["export", "game/lone.ron", "-o", "deep/out"])
        .exits(0)
        .says("outside the project");
    let written = files(&sandbox.path("deep"));
    assert!(written.iter().all(|file| file.starts_with("out/") && !file.contains("outside")));
    sandbox.run(&["sim", "deep/out", "--ticks", "1"]).exits(0);
}

#[test]
fn a_scene_exports_as_json_and_as_png() {
    let sandbox = project();
    sandbox.run(&["export", "game", "-o", "a.json"]).exits(0);
    let scene: serde_json::Value = serde_json::from_str(&sandbox.read("a.json")).unwrap();
    let transform = json!({"position": [0.0, 0.0], "rotation": 0.0, "scale": 1.0});
    assert_eq!(scene["entities"]["a"]["components"]["Transform"], transform);
    sandbox.run(&["export", "game", "-o", "a.png"]).exits(0);
    let picture = image::open(sandbox.path("a.png")).unwrap().into_rgba8();
    assert_eq!(picture, image::RgbaImage::from_pixel(4, 2, image::Rgba([255, 0, 0, 255])));
}

#[test]
fn a_scene_that_is_only_searched_for_a_key_stays_behind() {
    let sandbox = Sandbox::new();
    sandbox.write("game/levelsmith.project.ron", r#"Project(version: 1, start_scene: "first")"#);
    let first = r#"Scene(entities: {
        "hero": (prefab: "knight", components: {"Unarmed": ()}),
        "lock": (prefab: "locked_door", components: {"Transform": (position: (0, 64))}),
        "way": (components: {"Transform": (position: (0, 64)), "Exit": (size: (2, 2))}),
    })"#;
    sandbox.write("game/scenes/first.scene.ron", first);
    sandbox.write("game/scenes/draft.scene.ron", "Scene(entities: {})");
    sandbox.run(&["export", "game/scenes/first.scene.ron", "-o", "out"]).exits(0);
    assert!(sandbox.path("out/scenes/first.scene.ron").exists());
    assert!(!sandbox.path("out/scenes/draft.scene.ron").exists());
}
