use std::process::Command;

use crate::support::{Sandbox, scene};

const GUN: &str =
    r#"        "gun": (components: {"Weapon": (mana_cost: 10, cool_down_interval: 0.2)}),"#;
const FILE: &str = "it's a.scene.ron";

/// git in `sandbox`, apart from the user's own settings. Gives whether it succeeded, and its messages.
fn git(sandbox: &Sandbox, arguments: &[&str]) -> (bool, String) {
    let output = Command::new("git")
        .args(["-c", "user.name=Test", "-c", "user.email=test@example.com"])
        .args(arguments)
        .current_dir(sandbox.path(""))
        .env("GIT_CONFIG_GLOBAL", sandbox.path("no-config"))
        .env("GIT_CONFIG_NOSYSTEM", "1")
        .output()
        .unwrap();
    (output.status.success(), String::from_utf8_lossy(&output.stderr).into_owned())
}

/// Merges two branches with real git. Gives whether it succeeded, its messages, and the file.
fn merged_by_git(file: &str, [base, ours, theirs]: [&str; 3]) -> (bool, String, String) {
    let sandbox = Sandbox::new();
    let must = |arguments: &[&str]| assert_eq!(git(&sandbox, arguments), (true, String::new()));
    let commit = |text: &str| {
        sandbox.write(file, text);
        must(&["add", "."]);
        must(&["commit", "-qm", "Change"]);
    };
    must(&["init", "-qb", "ours"]);
    sandbox.run(&["merge", "--setup"]).exits(0);
    commit(base);
    must(&["checkout", "-qb", "theirs"]);
    commit(theirs);
    must(&["checkout", "-q", "ours"]);
    commit(ours);
    let (succeeded, messages) = git(&sandbox, &["merge", "--no-edit", "theirs"]);
    (succeeded, messages, sandbox.read(file))
}

#[test]
fn git_merges_two_fields_of_one_line() {
    let (ours, theirs) = (GUN.replace("10", "5"), GUN.replace("0.2", "0.4"));
    let (succeeded, messages, text) =
        merged_by_git(FILE, [&scene(GUN), &scene(&ours), &scene(&theirs)]);
    assert!(succeeded, "{messages}");
    assert_eq!(text, scene(&ours.replace("0.2", "0.4")));
}

#[test]
fn git_stops_at_a_conflict_and_the_file_keeps_both_values() {
    let (ours, theirs) = (GUN.replace("0.2", "0.1"), GUN.replace("0.2", "0.4"));
    let (succeeded, messages, text) =
        merged_by_git(FILE, [&scene(GUN), &scene(&ours), &scene(&theirs)]);
    assert!(!succeeded);
    let named = format!("{FILE}:4:1: error: conflict in gun.Weapon.cool_down_interval");
    assert!(messages.contains(&named), "{messages}");
    assert_eq!(text, scene(&format!("<<<<<<< ours\n{ours}\n=======\n{theirs}\n>>>>>>> theirs")));
}

#[test]
fn git_merges_project_and_tileset_files() {
    let project = |name, start| format!("Project(name: \"{name}\", start_scene: \"{start}\")\n");
    let versions = [project("A", "a"), project("B", "a"), project("A", "b")];
    let merged = merged_by_git("levelsmith.project.ron", versions.each_ref().map(String::as_str));
    assert_eq!(merged.2, project("B", "b"));

    let versions = ["Tileset(tiles: [])", "Tileset(tiles: [(id: 1)])", "Tileset(tiles: [(id: 2)])"];
    assert_eq!(merged_by_git("a.tileset.ron", versions).2, "Tileset(tiles: [(id: 1), (id: 2)])");
}

#[test]
fn setting_up_twice_keeps_the_attributes_that_were_there() {
    let sandbox = Sandbox::new();
    git(&sandbox, &["init", "-q"]);
    sandbox.write(".gitattributes", "*.png binary");
    sandbox.run(&["merge", "--setup"]).exits(0);
    let once = sandbox.read(".gitattributes");
    assert!(once.starts_with("*.png binary\n*.scene.ron merge=levelsmith\n"), "{once}");
    sandbox.run(&["merge", "--setup"]).exits(0);
    assert_eq!(sandbox.read(".gitattributes"), once);
}

#[test]
fn a_side_that_cannot_be_read_leaves_ours_alone() {
    let sandbox = Sandbox::new();
    let ours = scene(&GUN.replace("10", "5"));
    for (theirs, cause) in [
        ("Scene(version: 1, entities: {".to_owned(), "theirs:1:30: error: the text ends early"),
        (scene(GUN).replace("version: 1", "version: 2"), "theirs:2:14: error: format version 2"),
    ] {
        sandbox.write("base", scene(GUN));
        sandbox.write("ours", &ours);
        sandbox.write("theirs", theirs);
        sandbox.run(&["merge", "base", "ours", "theirs"]).exits(1).says(cause);
        assert_eq!(sandbox.read("ours"), ours);
    }
}
