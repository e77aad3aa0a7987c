//! Importing and exporting in the editor.

use super::*;
use crate::support::Session;

fn beside_a_map() -> Session {
    let session = Session::open("");
    let objects = r#"<objectgroup><object id="1" type="Gardener" x="24" y="8"/></objectgroup>"#;
    session
        .sandbox
        .write("map.tmx", tmx(&format!("{TILESET}{}{objects}", csv_layer("Hedges", "1,0,1"))));
    session
}

fn wait_for(session: &mut Session, text: &str) {
    session.wait_until(text, |session| session.shows(text));
    session.frames(3);
}

fn choose_file(session: &mut Session, command: &str, name: &str) {
    session.click_on("File");
    session.click_on(command);
    session.frames(2);
    session.enter(session.sandbox.path(name).to_str().unwrap());
}

#[test]
fn the_dialog_takes_a_mapping_opens_the_project_and_reports() {
    let mut session = beside_a_map();
    choose_file(&mut session, "Import Tiled or LDtk…", "map.tmx");
    wait_for(&mut session, "1 level, 2 tiles and 1 object");
    session.click_on("Hedges");
    session.click_on("Role of Gardener");
    session.click_on("Player");
    session.click_on("Import");
    wait_for(&mut session, "the image `sheet.png` is missing");
    session.click_on("OK");
    assert_eq!(session.editor().title(), "map.scene.ron - Levelsmith");
    assert_eq!(session.authored("Hedges.TileLayer.solid"), "All");
    assert_eq!(session.live("Gardener-1.Player"), "()");
    assert!(
        session
            .sandbox
            .read("map-levelsmith/import.mapping.ron")
            .contains(r#"players: ["Gardener"]"#)
    );
}

#[test]
fn a_dropped_map_does_not_replace_a_project_unasked() {
    let mut session = beside_a_map();
    let scene = "map-levelsmith/scenes/map.scene.ron";
    session.sandbox.write(scene, "my edits");
    session.drop_file(session.sandbox.path("map.tmx"));
    wait_for(&mut session, "This folder is not empty");
    session.click_on("Import");
    assert!(session.shows("This folder is not empty") && session.sandbox.read(scene) == "my edits");
    session.click_on("This folder is not empty: replace its files of the same names");
    session.click_on("Import");
    wait_for(&mut session, "Import report");
    assert!(session.sandbox.read(scene).starts_with("Scene("));
}

#[test]
fn a_map_that_is_refused_says_why() {
    let mut session = Session::open("");
    session.sandbox.write("map.tmx", tmx("").replace("orthogonal", "isometric"));
    session.drop_file(session.sandbox.path("map.tmx"));
    wait_for(&mut session, "orientation is isometric");
}

#[test]
fn the_file_menu_exports_to_tiled() {
    let mut session = Session::open(r#""spot": (components: {"Transform": (position: (3, -4))})"#);
    choose_file(&mut session, "Export to Tiled…", "mine");
    assert!(session.sandbox.read("mine.tmx").contains(r#"name="spot" x="3" y="4""#));
}

#[test]
fn the_dialog_says_which_collision_shapes_are_solid() {
    let mut session = beside_a_map();
    let shape = |class| format!(r#"<object type="{class}" width="4" height="4"/>"#);
    let shapes = shape("Ladder") + &shape("Mist") + &shape("Water");
    let tile = format!(r#"<tile id="0"><objectgroup>{shapes}</objectgroup></tile></tileset>"#);
    session.sandbox.write("map.tmx", tmx(&TILESET.replace("</tileset>", &tile)));
    choose_file(&mut session, "Import Tiled or LDtk…", "map.tmx");
    wait_for(&mut session, "Collision shapes called");
    session.click_on("Mist");
    session.click_on("Water");
    session.click_on("Import");
    wait_for(&mut session, "are not solid, and are left out: `Ladder`, `Mist`");
    let mapping = session.sandbox.read("map-levelsmith/import.mapping.ron");
    assert!(mapping.contains(r#"passable_shapes: ["Ladder", "Mist"]"#), "{mapping}");
}
