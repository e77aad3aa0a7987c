//! The widgets of tuples, enums, maps and the other ordinary Rust types.

use egui::Key;

use crate::support::{CTRL, SCENE_FILE, Sandbox, Session, scene};

const SCHEMA: &str = r#"Schema(version: 1, components: {
    "Speed": (fields: {"0": (kind: Float)}),
    "Side": (is_enum: true, fields: {"0": (kind: Enum({"Red": (), "Blue": ()}))}),
    "Stash": (fields: {
        "drops": (kind: Map(Text, Int)),
        "seed": (kind: Double),
        "wait": (kind: Duration),
        "boxes": (kind: List(Recursive(1))),
    }),
})"#;

fn inspecting(components: &str) -> Session {
    let sandbox = Sandbox::new();
    sandbox.write("game.schema.ron", SCHEMA);
    sandbox.write(SCENE_FILE, scene(&format!(r#""orc": (components: {{{components}}})"#)));
    let mut session = Session::start(sandbox, Some(SCENE_FILE));
    session.click_on("orc");
    session
}

#[test]
fn a_tuple_and_an_enum_are_edited_in_place() {
    let mut session = inspecting(r#""Speed": (2.0), "Side": Red"#);
    session.fill("Speed.0", "7");
    session.click_on("Side.0");
    session.click_on("Blue");
    assert!(session.text().contains(r#""Speed": (7.0), "Side": Blue"#), "{}", session.text());
}

#[test]
fn a_map_gains_entries_with_keys_of_their_own() {
    let mut session = inspecting(r#""Stash": ()"#);
    session.click_on("Add to Stash.drops");
    session.click_on("Add to Stash.drops");
    session.fill("Stash.drops.1.value", "5");
    assert_eq!(session.authored("orc.Stash.drops"), r#"{"key 1": 0, "key 2": 5}"#);
    session.fill("Stash.drops.1.key", "key 1");
    assert_eq!(session.authored("orc.Stash.drops"), r#"{"key 1": 0, "key 2": 5}"#);
    session.chord(CTRL, Key::Z);
    assert_eq!(session.authored("orc.Stash.drops"), r#"{"key 1": 0, "key 2": 0}"#);
}

#[test]
fn a_double_keeps_its_digits_a_duration_is_not_negative_and_a_recursive_type_nests() {
    let mut session = inspecting(r#""Stash": (wait: 2.0)"#);
    session.fill("Stash.seed", "0.1234567890123");
    session.fill("Stash.wait", "-3");
    session.click_on("Add to Stash.boxes");
    session.fill("Stash.boxes.0.wait", "4");
    let fields =
        ["seed", "wait", "boxes.0.wait"].map(|it| session.authored(&format!("orc.Stash.{it}")));
    assert_eq!(fields, ["0.1234567890123", "0.0", "4.0"]);
}

#[test]
fn a_tweak_of_a_tuple_is_kept_in_its_prefab() {
    let sandbox = Sandbox::new();
    sandbox.write("game.schema.ron", SCHEMA);
    sandbox.write(
        "prefabs/orc.prefab.ron",
        r#"Prefab(entities: {"o": (components: {"Speed": (2.0)})})"#,
    );
    sandbox.write(SCENE_FILE, scene(r#""orc": (prefab: "orc")"#));
    let mut session = Session::start(sandbox, Some(SCENE_FILE));
    session.click_on("orc");
    session.press(Key::F5);
    session.fill("Speed.0", "7");
    session.click_on("Tuning");
    session.click_on("Keep orc.Speed.0 in the prefab orc");
    session.press(Key::F8);
    session.chord(CTRL, Key::S);
    assert!(session.sandbox.read("prefabs/orc.prefab.ron").contains(r#""Speed": (7.0)"#));
    assert_eq!(session.authored("orc.Speed.0"), "7.0");
}
