use serde_json::json;

use crate::support::{Sandbox, corpus, scene};

#[test]
fn help_names_every_command_and_version_gives_the_number() {
    let sandbox = Sandbox::new();
    let help = sandbox.run(&["--help"]).exits(0).stdout;
    for command in ["play", "check", "info", "sim", "render", "set"] {
        assert!(help.contains(&format!("\n  {command} ")), "{command} is not in:\n{help}");
        assert!(sandbox.run(&[command, "--help"]).exits(0).stdout.contains("Usage:"));
    }
    let version = sandbox.run(&["--version"]).exits(0).stdout;
    assert_eq!(version.trim(), concat!("levelsmith ", env!("CARGO_PKG_VERSION")));
}

#[test]
fn wrong_usage_exits_with_2() {
    let sandbox = Sandbox::new();
    sandbox.write("a.scene.ron", scene(""));
    for arguments in [
        &["sim", "a.scene.ron"][..],
        &["sim", "a.scene.ron", "--ticks", "-1"],
        &["sim", "a.scene.ron", "--ticks", "1", "--set", "no-equals-sign"],
        &["render", "a.scene.ron", "-o", "a.png", "--region=0,0,10"],
        &["check"],
        &["--no-such-flag"],
    ] {
        assert_eq!(sandbox.run(arguments).exits(2).stdout, "");
    }
}

#[test]
fn info_counts_the_entities_of_each_scene_in_a_folder() {
    let sandbox = Sandbox::new();
    sandbox.write("game/a.scene.ron", scene(r#""one": (), "two": ()"#));
    sandbox.write("game/b.scene.ron", scene(""));
    let counts = |name: &str, entities: u32| json!({"path": std::path::Path::new("game").join(name), "entities": entities, "tiles": 0});
    let expected = json!({"scenes": [counts("a.scene.ron", 2), counts("b.scene.ron", 0)]});
    assert_eq!(sandbox.run(&["info", "game"]).json(), expected);
}

#[test]
fn the_corpus_scenes_have_no_errors() {
    let Some(scenes) = corpus("scenes") else { return };
    Sandbox::new().run(&["check", scenes.to_str().unwrap()]).exits(0).says("0 errors");
}

#[test]
fn a_misspelt_command_gets_a_suggestion() {
    Sandbox::new().run(&["chek", "a.scene.ron"]).exits(2).says("check");
}

#[test]
fn no_output_replaces_a_scene() {
    let sandbox = Sandbox::new();
    sandbox.write("a.scene.ron", scene(""));
    for command in [
        &["render"][..],
        &["export", "--format", "json"],
        &["export", "--format", "png"],
        &["export", "--format", "tiled", "--force"],
    ] {
        sandbox
            .run(&[command, &["a.scene.ron", "-o", "a.scene.ron"]].concat())
            .exits(1)
            .says("a name of its own");
        assert_eq!(sandbox.read("a.scene.ron"), scene(""));
    }
}
