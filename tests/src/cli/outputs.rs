//! An output replaces only an untouched one of ours, unless it is forced to and keeps a copy.

use std::fs;

use crate::support::{Sandbox, scene};

const SCENE: &str = "game/a.scene.ron";
const GAME: [&str; 4] = ["export", SCENE, "-o", "dist"];

fn write_scene(sandbox: &Sandbox, width: u32) {
    let sprite = format!(r#""Transform": (), "Sprite": (render_size: ({width}, 4))"#);
    sandbox.write(SCENE, scene(&format!(r#""a": (components: {{{sprite}}}),"#)));
}

fn with_scene() -> Sandbox {
    let sandbox = Sandbox::new();
    write_scene(&sandbox, 4);
    sandbox
}

fn forced<'a>(arguments: &[&'a str]) -> Vec<&'a str> {
    [arguments, &["--force"]].concat()
}

#[test]
fn every_format_knows_its_own_untouched_file_from_any_other() {
    for arguments in [
        ["render", SCENE, "-o", "out.png"],
        ["export", SCENE, "-o", "out.png"],
        ["export", SCENE, "-o", "out.json"],
        ["export", SCENE, "-o", "out.tmx"],
        ["schema", "--markdown", "-o", "out.md"],
    ] {
        let name = arguments[3];
        let sandbox = with_scene();
        let file = sandbox.write(name, "mine");
        sandbox.run(&arguments).exits(1).says("did not write").says("--force");
        assert_eq!(sandbox.read(name), "mine");
        sandbox.run(&forced(&arguments)).exits(0).says("is kept as").says("30 days");
        assert_eq!(sandbox.copies_of(name), [b"mine"]);

        // As on another machine.
        fs::remove_dir_all(sandbox.path(".levelsmith")).unwrap();
        write_scene(&sandbox, 8);
        sandbox.run(&arguments).exits(0);
        assert!(sandbox.copies_of(name).is_empty());

        let mut edited = fs::read(&file).unwrap();
        edited[20] ^= 1;
        sandbox.write(name, &edited);
        sandbox.run(&arguments).exits(1).says("--force");
        assert_eq!(fs::read(&file).unwrap(), edited);
    }
}

#[test]
fn a_json_export_of_the_first_release_is_replaced_with_a_copy() {
    let sandbox = with_scene();
    let old = r#"{"version": 1, "name": "", "entities": {}}"#;
    sandbox.write("out.json", old);
    sandbox.run(&["export", SCENE, "-o", "out.json"]).exits(0).says("is kept as");
    assert_eq!(sandbox.copies_of("out.json"), [old.as_bytes()]);
}

#[test]
fn a_game_keeps_what_was_edited_or_added_in_it() {
    let sandbox = with_scene();
    sandbox.write("dist/.DS_Store", "");
    sandbox.run(&GAME).exits(0);
    write_scene(&sandbox, 8);
    sandbox.run(&GAME).exits(0);
    assert!(sandbox.copies_of("a.scene.ron").is_empty());

    sandbox.run(&["set", "dist/a.scene.ron", "a.Transform.scale=333"]).exits(0);
    let edited = sandbox.read("dist/a.scene.ron");
    sandbox.run(&GAME).exits(1).says("a.scene.ron").says("was edited").says("--force");
    assert_eq!(sandbox.read("dist/a.scene.ron"), edited);
    sandbox.write("dist/notes.txt", "mine");
    sandbox.run(&GAME).exits(1).says("notes.txt").says("export beside it");
    sandbox.run(&forced(&GAME)).exits(0).says("is kept as");
    assert_eq!(sandbox.read("dist/a.scene.ron"), sandbox.read(SCENE));
    assert_eq!(sandbox.copies_of("a.scene.ron"), [edited.as_bytes()]);
    assert_eq!(sandbox.read("dist/notes.txt"), "mine");
    sandbox.run(&["export", SCENE, "-o", "game", "--force"]).exits(1).says("the project itself");
}

#[test]
fn a_game_of_the_first_release_is_replaced_with_a_copy() {
    let sandbox = with_scene();
    sandbox.write("dist/.levelsmith-export", r#"{"version": 1, "files": ["old.scene.ron"]}"#);
    sandbox.write("dist/old.scene.ron", "perhaps edited");
    sandbox.run(&GAME).exits(0).says("is kept as");
    assert_eq!(sandbox.copies_of("old.scene.ron"), [b"perhaps edited"]);
}

#[test]
fn an_import_keeps_a_copy_of_what_it_merges_into() {
    let sandbox = with_scene();
    sandbox.run(&["export", SCENE, "-o", "map.tmx"]).exits(0);
    sandbox.run(&["import", "map.tmx", "-o", "out"]).exits(0);
    let edited = sandbox.read("out/scenes/map.scene.ron") + "// mine\n";
    sandbox.write("out/scenes/map.scene.ron", &edited);
    sandbox
        .write("map.tmx", sandbox.read("map.tmx").replace("<object ", "<object rotation=\"5\" "));
    sandbox.run(&["import", "map.tmx", "-o", "out", "--force"]).exits(0).says("is kept as");
    assert_eq!(sandbox.copies_of("map.scene.ron"), [edited.as_bytes()]);
}

#[cfg(unix)]
#[test]
fn an_output_goes_down_a_pipe() {
    let printed = with_scene().run(&["export", SCENE, "--format=json", "-o", "/dev/stdout"]).json();
    assert!(printed["entities"]["a"].is_object());
}
