//! Importing and exporting in the editor.

use egui_kittest::kittest::Queryable;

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
    session.click_on("This folder is not empty: make a project in it all the same");
    session.click_on("Import");
    wait_for(&mut session, "Import report");
    assert_eq!(session.sandbox.read(scene), "my edits");
    assert_eq!(session.editor().level().scene.name(), "map");
}

#[test]
fn a_map_that_is_refused_says_why() {
    let mut session = Session::open("");
    session.sandbox.write("map.tmx", tmx("").replace("orthogonal", "oblique"));
    session.drop_file(session.sandbox.path("map.tmx"));
    wait_for(&mut session, "orientation is oblique");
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
    for name in ["Mist", "Water"] {
        session.click(
            session.harness.get_by_role_and_label(egui::Role::CheckBox, name).rect().center(),
        );
    }
    session.click_on("Import");
    wait_for(&mut session, "are not solid, and are left out: `Ladder`, `Mist`");
    let mapping = session.sandbox.read("map-levelsmith/import.mapping.ron");
    assert!(mapping.contains(r#"passable_shapes: ["Ladder", "Mist"]"#), "{mapping}");
}

#[test]
fn a_folder_joins_the_open_project_in_one_undo_step_and_merges_with_unsaved_edits() {
    let sandbox = with_sheet();
    let map = |cells| tmx(&format!("{TILESET}{}", csv_layer("ground", cells)));
    import(&sandbox, "maps/map.tmx", map("1,2,3").replace("sheet.png", "../sheet.png"));
    sandbox.write("maps/map.tmx", map("1,2,1").replace("sheet.png", "../sheet.png"));
    sandbox.write("maps/cellar.tmx", map("3,3,3").replace("sheet.png", "../sheet.png"));
    let mut session = Session::start(sandbox, Some(SCENE));
    session.press(egui::Key::E);
    session.drag_cells([0, 0], [0, 0]);
    choose_file(&mut session, "Import a folder of maps…", "maps");
    wait_for(&mut session, "That project has 1 of these maps already");
    session.click_on("Import");
    session.wait_until("the import is made", |session| session.cell(2, 0) == "0");
    session.frames(3);
    let scenes = |session: &Session| {
        session.editor().level().project.own_names(levelsmith_runtime::schema::AssetKind::Scene)
    };
    assert_eq!(session.cell(0, 0), "");
    assert_eq!(scenes(&session), ["cellar", "map"]);
    session.chord(crate::support::CTRL, egui::Key::Z);
    assert_eq!([session.cell(0, 0), session.cell(2, 0)], ["", "2"]);
    assert_eq!(scenes(&session), ["map"]);
    session.chord(crate::support::CTRL, egui::Key::Y);
    session.chord(crate::support::CTRL, egui::Key::S);
    session.wait_until("it is saved", |session| {
        session.sandbox.path("out/scenes/cellar.scene.ron").exists()
    });
    session.sandbox.run(&["check", "--strict", "out"]).exits(0);
    session.sandbox.run(&["import", "maps/cellar.tmx", "-o", "out"]).exits(1).says("--force");
}
