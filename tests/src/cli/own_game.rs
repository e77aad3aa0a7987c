//! `new` and `schema`.

use std::path::Path;

use crate::support::Sandbox;

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// Runs the program that `new` makes, which has to succeed.
fn run_new_game(sandbox: &Sandbox, arguments: &str) -> std::process::Output {
    let mut game = std::process::Command::new(env!("CARGO_BIN_EXE_new-game-under-test"));
    let output = game.args(arguments.split(' ')).current_dir(sandbox.path("")).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    output
}

#[test]
fn a_new_game_is_a_project_with_no_problems() {
    let sandbox = Sandbox::new();
    let name = if cfg!(windows) { "3 'Odd' Game" } else { "3 \"Odd\" Game" };
    sandbox.run(&["new", name, "--path", repository().to_str().unwrap()]).exits(0);
    sandbox.run(&["check", "--strict", name]).exits(0);
    let manifest = sandbox.read(&format!("{name}/Cargo.toml"));
    let editor = levelsmith_runtime::files::real_path(repository().join("editor")).unwrap();
    assert!(manifest.contains("name = \"game-3-odd-game\""), "{manifest}");
    assert!(manifest.contains(&format!("levelsmith = {{ path = {editor:?} }}")), "{manifest}");

    // Its source is compiled as `new-game-under-test`. This shows that cargo takes the rest.
    let mut cargo = std::process::Command::new(env!("CARGO"));
    let tree = cargo.args(["tree", "--offline", "--depth=1"]).current_dir(sandbox.path(name));
    let tree = tree.output().unwrap();
    assert!(String::from_utf8_lossy(&tree.stdout).contains("levelsmith v"), "{tree:?}");
}

#[test]
fn the_manuals_reference_of_the_components_is_current() {
    let page = repository().join("docs/components.md");
    if std::env::var_os("LEVELSMITH_REWRITE").is_some() {
        // Printed, it has no checksum for two branches to disagree on.
        std::fs::write(&page, Sandbox::new().run(&["schema", "--markdown"]).exits(0).stdout)
            .unwrap();
    }
    let arguments = ["schema", "--markdown", "-o", page.to_str().unwrap(), "--check"];
    let finished = Sandbox::new().run(&arguments);
    assert_eq!(finished.status, Some(0), "{}LEVELSMITH_REWRITE=1 rewrites it", finished.stderr);
}

#[test]
fn new_takes_a_git_url_and_overwrites_nothing() {
    let sandbox = Sandbox::new();
    sandbox.run(&["new", "game", "--git", "file:///srv/levelsmith.git"]).exits(0);
    assert!(sandbox.read("game/Cargo.toml").contains(r#"{ git = "file:///srv/levelsmith.git" }"#));
    sandbox.write("game/src/main.rs", "mine");
    sandbox.run(&["new", "game"]).exits(1).says("there already");
    assert_eq!(sandbox.read("game/src/main.rs"), "mine");
    sandbox.run(&["new", "other", "--path", "game"]).exits(1).says("not a checkout");
    assert!(!sandbox.path("other").exists());
}

#[test]
fn the_stock_program_edits_a_games_components_and_leaves_its_schema_alone() {
    let sandbox = Sandbox::new();
    sandbox.run(&["new", "game"]).exits(0);
    let (scene, schema) = ("game/scenes/main.scene.ron", sandbox.read("game/game.schema.ron"));
    sandbox.run(&["set", scene, "blade.Spinner.speed=true"]).exits(1).says("must be a number");
    sandbox.run(&["set", scene, "blade.Spinner.speed=7"]).exits(0);
    let state = sandbox.run(&["sim", "game", "--ticks", "1"]).json();
    assert_eq!(state["entities"]["blade"]["Spinner"]["speed"], 7.0);
    sandbox.run(&["schema", "-o", "game"]).exits(1).says("no components of its own");
    assert_eq!(sandbox.read("game/game.schema.ron"), schema);

    sandbox.write("game/game.schema.ron", schema.replace("Float", "Flaot"));
    for command in [&["sim", "game", "--ticks", "1"][..], &["set", scene, "blade.Spinner.speed=1"]]
    {
        sandbox.run(command).exits(1).says("game.schema.ron:").says("did you mean `Float`?");
    }
}

#[test]
fn a_new_games_program_runs_its_systems_and_agrees_with_its_schema_file() {
    let sandbox = Sandbox::new();
    sandbox.run(&["new", "game"]).exits(0);
    sandbox.write("x.inputs.ron", r#"Inputs(frames: [(tick: 61, actions: ["reverse"])])"#);
    let run = |arguments| run_new_game(&sandbox, arguments).stdout;
    run("schema -o game --check");
    // The file that `new` wrote is the command's own, so no copy of it is needed.
    assert!(run_new_game(&sandbox, "schema -o game").stderr.is_empty());
    let state = run("sim game --ticks 80 --inputs x.inputs.ron");
    let state: serde_json::Value = serde_json::from_slice(&state).unwrap();
    // At 3 rad/s: one second forth, and a third of one back.
    let rotation = state["entities"]["blade"]["Transform"]["rotation"].as_f64().unwrap();
    assert!((rotation - 2.0).abs() < 1e-3, "{rotation}");
}

#[test]
fn a_misspelt_action_gets_a_warning() {
    let sandbox = Sandbox::new();
    sandbox.run(&["new", "game"]).exits(0);
    let frames = r#"frames: [(tick: 1, actions: ["reverse", "revrese"])]"#;
    let expect = r#"expect: [(that: "blade is alive")]"#;
    sandbox.write("game/x.inputs.ron", format!("Inputs({expect},\n{frames})"));
    for command in ["sim game --ticks 1 --inputs game/x.inputs.ron", "test game", "check game"] {
        let messages = String::from_utf8(run_new_game(&sandbox, command).stderr).unwrap();
        let warning = "x.inputs.ron:2:41: warning: this game has no action `revrese`; did you mean `reverse`?";
        assert!(messages.contains(warning) && !messages.contains("action `reverse`"), "{messages}");
    }
    // The stock program cannot know the game's actions.
    sandbox.run(&["check", "--strict", "game"]).exits(0);
}

#[test]
fn schema_does_not_write_over_a_scene() {
    let sandbox = Sandbox::new();
    sandbox.write("a.scene.ron", "mine");
    sandbox.run(&["schema", "--markdown", "-o", "a.scene.ron"]).exits(1).says("a name of its own");
    assert_eq!(sandbox.read("a.scene.ron"), "mine");
}

#[test]
fn a_project_with_the_built_in_game_off_keeps_its_names_when_exported() {
    let sandbox = crate::support::Sandbox::new();
    sandbox.write("game/levelsmith.project.ron", r#"Project(start_scene: "a")"#);
    let schema = r#"Schema(components: {"Health": (fields: {"hearts": (kind: Int)})})"#;
    sandbox.write("game/own.schema.ron", schema);
    sandbox.write(
        "game/a.scene.ron",
        r#"Scene(entities: {"hero": (components: {"Health": (hearts: 5)})})"#,
    );
    sandbox.run(&["check", "--strict", "game"]).exits(1).says("`Health` is the name of a built-in");
    sandbox
        .run(&["set", "game", r#"gameplay=["sideways"]"#])
        .exits(1)
        .says("no gameplay `sideways`");
    sandbox.run(&["set", "game", "gameplay=[]"]).exits(0);
    sandbox.run(&["check", "--strict", "game"]).exits(0);
    sandbox.run(&["export", "game", "-o", "out"]).exits(0);
    let state = sandbox.run(&["sim", "out", "--ticks", "1"]).exits(0).json();
    assert_eq!(state["entities"]["hero"]["Health"], serde_json::json!({"hearts": 5}));
}

#[test]
fn the_bevy_sample_checks_clean() {
    let project = repository().join("projects/orchard/assets");
    Sandbox::new().run(&["check", "--strict", project.to_str().unwrap()]).exits(0);
}

#[test]
fn edits_to_other_keys_of_a_map_and_to_a_tuple_merge() {
    let sandbox = Sandbox::new();
    let schema = r#"Schema(components: {
        "Shop": (fields: {"prices": (kind: Map(Text, Int))}),
        "Range": (fields: {"0": (kind: Int), "1": (kind: Int)})})"#;
    sandbox.write("game.schema.ron", schema);
    let scene = |prices: &str, range: &str| {
        crate::support::scene(&format!(
            r#""a": (components: {{"Shop": (prices: {{{prices}}}), "Range": ({range})}})"#
        ))
    };
    sandbox.write("base.scene.ron", scene(r#""axe": 1, "bow": 2"#, "1, 9"));
    sandbox.write("ours.scene.ron", scene(r#""axe": 5, "bow": 2"#, "2, 9"));
    sandbox.write("theirs.scene.ron", scene(r#""axe": 1, "bow": 2, "cap": 3"#, "1, 9"));
    sandbox.run(&["merge", "base.scene.ron", "ours.scene.ron", "theirs.scene.ron"]).exits(0);
    assert_eq!(sandbox.read("ours.scene.ron"), scene(r#""axe": 5, "bow": 2, "cap": 3"#, "2, 9"));
}

#[test]
fn the_json_export_has_tiles_outlines_and_changes() {
    let sandbox = Sandbox::new();
    let scene = |x: u32| {
        let tiles = r#""TileLayer": (tilesets: ["meadow"], cells: {"0,0": ["0"]})"#;
        crate::support::scene(&format!(
            r#""t": (components: {{"Transform": (position: ({x}, 0)), {tiles}}})"#
        ))
    };
    sandbox.write("old.scene.ron", scene(0));
    sandbox.write("new.scene.ron", scene(4));
    sandbox
        .run(&["export", "new.scene.ron", "-o", "new.json", "--since", "old.scene.ron"])
        .exits(0);
    let json: serde_json::Value = serde_json::from_str(&sandbox.read("new.json")).unwrap();
    assert_eq!(json["tilesets"]["meadow"]["0"]["texture"], "outdoor_tiles");
    assert_eq!(json["tile_layers"]["t"]["outlines"][0].as_array().unwrap().len(), 4);
    assert_eq!(json["changes"][0]["value"], serde_json::json!([4.0, 0.0]));
}
