//! The kinds of file that release 0.2 brought keep their meaning.

use serde_json::json;

use crate::support::{Sandbox, Session};

/// With the frozen `folder` at `place`.
fn holding(folder: &str, place: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let root = format!("{}/frozen/release-0.2/{folder}", env!("CARGO_MANIFEST_DIR"));
    for entry in walkdir::WalkDir::new(&root)
        .into_iter()
        .map(Result::unwrap)
        .filter(|it| it.path().is_file())
    {
        let inside = entry.path().strip_prefix(&root).unwrap().display();
        sandbox.write(&format!("{place}/{inside}"), std::fs::read(entry.path()).unwrap());
    }
    sandbox
}

#[test]
fn ordinary_rust_types_keep_their_values() {
    let sandbox = holding("own", "own");
    sandbox.run(&["check", "--strict", "own"]).exits(0);
    let orc = &sandbox.run(&["sim", "own/scenes/camp.scene.ron", "--ticks", "0"]).json()["entities"]
        ["orc"];
    assert_eq!(orc["Health"], json!({"0": 9.0, "1": true}));
    assert_eq!(orc["Side"]["0"], json!({"Hired": {"0": 3}}));
    let stash = &orc["Stash"];
    assert_eq!(
        [&stash["seed"], &stash["wait"], &stash["boxes"][0]["wait"]],
        [0.1234567890123, 0.5, 1.25]
    );
    assert_eq!(stash["drops"], json!({"2": "bat"}));
}

#[test]
fn an_import_still_merges_with_the_edits_made_since() {
    let sandbox = holding("", ".");
    let scene = "imported/scenes/field.scene.ron";
    sandbox.run(&["set", scene, "well-1.Transform.scale=3.0"]).exits(0);
    sandbox
        .write("maps/field.tmx", sandbox.read("maps/field.tmx").replace(r#"x="20""#, r#"x="12""#));
    sandbox.run(&["import", "maps/field.tmx", "-o", "imported", "--force"]).exits(0);
    let text = sandbox.read(scene);
    assert!(text.contains("scale: 3.0") && text.contains("(16.0, -8.0)"), "{text}");
}

#[test]
fn an_export_still_knows_its_untouched_files() {
    let sandbox = holding("", ".");
    sandbox.write("dist/.levelsmith-export", sandbox.read("export-manifest.json"));
    let old = sandbox.write("dist/game.schema.ron", sandbox.read("own/game.schema.ron"));
    sandbox.run(&["export", "imported", "-o", "dist"]).exits(0);
    assert!(!old.exists());
    assert!(sandbox.read("dist/NOTICES.txt").contains("egui"));
}

#[test]
fn settings_and_a_draft_with_another_file_come_back() {
    let sandbox = holding("home", ".levelsmith");
    let settings = sandbox.read(".levelsmith/settings.ron");
    let mut session = Session::start(sandbox, None);
    session.frames(2);
    session.click_on("Recover");
    assert_eq!(session.authored("wall-pv2w1r.Collider.size"), "(112.0, 96.0)");
    // This stores them again, where a key that was not read would have its default.
    session.command("Light theme");
    let stored = session.sandbox.read(".levelsmith/settings.ron");
    let mut later_keys = settings.lines().skip_while(|line| !line.contains("hides_built_in"));
    assert!(stored != settings && later_keys.all(|line| stored.contains(line)), "{stored}");
}
