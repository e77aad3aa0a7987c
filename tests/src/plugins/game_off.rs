//! The built-in game's plug-in, and a project that turns it off.

use egui::Key;
use levelsmith::plugin::{Plugins, ids};
use levelsmith_runtime::schema::Registry;

use crate::support::{SCENE_FILE, Sandbox, Session, scene};

const TOOLS: [(&str, Key); 3] = [("Door", Key::D), ("Player", Key::P), ("Weapon", Key::H)];
const OFF: &str = r#"Project(version: 1, name: "Own", start_scene: "main", gameplay: [])"#;

fn has_button(session: &Session, name: &str) -> bool {
    use egui_kittest::kittest::Queryable;
    session.harness.query_by_label(name).is_some()
}

#[test]
fn built_from_outside_it_cuts_a_door_into_a_room() {
    let sandbox = Sandbox::new();
    sandbox.write(SCENE_FILE, scene(""));
    let mut plugins = Plugins::basic();
    super::dungeon::register(&mut plugins);
    let mut session = Session::start_own_editor(sandbox, SCENE_FILE, Registry::standard(), plugins);
    session.press(Key::R);
    session.drag_cells([-4, -3], [3, 3]);
    let wall = session.cell(0, 3);
    session.press(Key::D);
    session.click_at(0.0, -56.0);
    let door = session.selected();
    assert_eq!(session.authored(&format!("{door}.Transform.position")), "(0.0, -56.0)");
    assert_ne!(session.cell(0, 3), wall);
}

#[test]
fn its_tools_and_hints_are_absent_where_the_game_is_off() {
    let mut session = Session::open("");
    assert!(TOOLS.iter().all(|(name, _)| has_button(&session, name)));
    session.press(Key::D);
    assert_eq!(session.editor().workspace().tool().id, "dungeon.place_door");

    session.sandbox.write("own/levelsmith.project.ron", OFF);
    session.sandbox.write("own/scenes/main.scene.ron", scene(""));
    session.drop_file(session.sandbox.path("own"));
    session.settle();
    assert_eq!(session.editor().title(), "main.scene.ron - Levelsmith");
    assert!(has_button(&session, "Room") && !has_button(&session, "Latch aim and fire"));
    assert!(!session.shows("weapon"));
    for (name, key) in TOOLS {
        assert!(!has_button(&session, name), "{name}");
        session.press(key);
        assert_eq!(session.editor().workspace().tool().id, ids::SELECT_TOOL);
    }
}

#[test]
fn an_import_writes_none_of_it_where_the_game_is_off() {
    let sandbox = Sandbox::new();
    sandbox.write("own/levelsmith.project.ron", OFF);
    sandbox.write("own/main.scene.ron", "Scene()");
    sandbox.write(
        "map.tmx",
        r#"<map orientation="orthogonal" width="4" height="4" tilewidth="16" tileheight="16">
        <objectgroup><object id="1" type="Player" x="8" y="8"/><object id="2" type="Slime" x="40" y="8"/>
        </objectgroup></map>"#,
    );
    let imported = sandbox.run(&["import", "map.tmx", "-o", "own", "--force"]).exits(0);
    imported.says("these classes stay plain objects: `Player`, `Slime`");
    assert!(sandbox.read("own/levelsmith.project.ron").contains("gameplay: []"));
    let written = sandbox.read("own/scenes/map.scene.ron");
    assert!(written.contains("Player-1") && !written.contains("prefab:"), "{written}");
    sandbox.run(&["check", "--strict", "own"]).exits(0);
}
