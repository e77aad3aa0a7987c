//! Searching, copying components, the tile jobs, layer groups, keys and the trackpad.

use egui::{Event, Key, Modifiers, MouseWheelUnit, OutputCommand, TouchPhase, vec2};

use crate::support::{CTRL, SCENE_FILE, Sandbox, Session, scene};

fn layer(id: &str, rows: &str) -> String {
    format!(
        r#""{id}": (components: {{"Layer": (), "TileLayer": (tilesets: ["dungeon"], cells: {{"0,0": [{rows}]}})}}),"#
    )
}

pub(super) fn drag_with_shift(session: &mut Session, from: [i32; 2], to: [i32; 2]) {
    session.hold(Modifiers::SHIFT);
    session.drag_cells(from, to);
    session.hold(Modifiers::NONE);
}

const CAST: &str = r#""a": (prefab: "slime"), "b": (prefab: "warden", components: {"Transform": (position: (99, 0))}),
    "c": (components: {"Transform": (position: (0, 70)), "Health": (max: 60), "Weapon": (kind: Bow, damage: 3)}), "d": (components: {"Transform": (position: (0, -70))}),"#;

#[test]
fn the_outliner_finds_prefabs_components_and_values() {
    let mut session = Session::open(CAST);
    for (search, expected) in [
        ("slime", "a"),
        ("enemy", "ab"),
        ("Health.max > 50", "bc"),
        ("Weapon.kind == Bow", "c"),
        ("health c", "c"),
    ] {
        session.fill("Search entities", search);
        let is_listed = |id: &char| {
            egui_kittest::kittest::Queryable::query_by_label(&session.harness, &id.to_string())
                .is_some()
        };
        assert_eq!("abcd".chars().filter(is_listed).collect::<String>(), expected, "{search}");
    }
}

#[test]
fn a_component_brings_what_it_needs_and_is_copied_and_pasted() {
    let mut session = Session::open(CAST);
    session.click_on("d");
    session.pick("Add component", "Drops");
    assert!(
        ["Health", "Collider"].iter().all(|it| session.authored(&format!("d.{it}")) != "absent")
    );

    session.click_on("c");
    session.right_click(session.widget("Health"));
    let pos = session.widget("Copy the component");
    session.set_button(egui::PointerButton::Primary, pos, true);
    session.set_button(egui::PointerButton::Primary, pos, false);
    let OutputCommand::CopyText(text) =
        session.harness.output().platform_output.commands[0].clone()
    else {
        panic!()
    };
    session.click_on("a");
    session.send(Event::Paste(text));
    session.frames(2);
    assert_eq!(session.authored("a.Health"), session.authored("c.Health"));
    assert!(!session.text().contains("regen"), "{}", session.text());
}

#[test]
fn things_snap_into_cells_by_their_size_and_a_marker_has_its_name() {
    let mut session = Session::open(r#""spot-k3f9x2": (components: {"Transform": ()})"#);
    assert!(session.draws("spot") && !session.draws("spot-k3f9x2"));
    for (prefab, expected) in
        [("slime", "(40.0, 40.0)"), ("warden", "(32.0, 48.0)"), ("door", "(32.0, 40.0)")]
    {
        session.click_on(&format!("Prefab {prefab}"));
        session.click_at(35.0, 45.0);
        assert_eq!(
            session.authored(&format!("{}.Transform.position", session.selected())),
            expected
        );
    }
}

#[test]
fn one_tile_is_replaced_here_or_in_every_scene() {
    let sandbox = Sandbox::new();
    sandbox.write("cave.scene.ron", scene(&layer("floor", r#""17 16 17+20""#)));
    sandbox.write(SCENE_FILE, scene(&layer("floor", r#""16 17 18 17h""#)));
    let mut session = Session::start(sandbox, Some(SCENE_FILE));
    let row = |it: &Session| [0, 1, 2, 3].map(|column| it.cell(column, 0)).join(" ");
    session.press(Key::J);
    session.click(session.at_cell([1, 0]));
    session.press(Key::Delete);
    assert_eq!(row(&session), "16  18 ");
    session.chord(CTRL, Key::Z);
    session.drag_tiles("Tile palette", 8, [34, 34]);
    session.press(Key::Enter);
    assert_eq!(row(&session), "16 34 18 34");
    session.chord(Modifiers::SHIFT, Key::Enter);
    session.settle();
    session.chord(CTRL, Key::S);
    session.settle();
    assert!(
        session.sandbox.read("cave.scene.ron").contains("34 16 34+20"),
        "{}",
        session.sandbox.read("cave.scene.ron")
    );
}

#[test]
fn a_room_moves_with_its_layers_and_entities_and_becomes_a_stamp() {
    let inside = r#""in": (prefab: "crate", components: {"Transform": (position: (24, -8))}),
        "out": (prefab: "crate", components: {"Transform": (position: (8, -40))}),"#;
    let mut session = Session::open(
        &[&layer("floor", r#""16 17""#), &layer("rugs", r#"". 33""#), inside].concat(),
    );
    session.press(Key::M);
    session.drag_cells([0, 0], [1, 0]);
    drag_with_shift(&mut session, [0, 0], [3, 1]);
    assert_eq!([session.cell(1, 0), session.cell(4, 1)], ["", "17+33"]);
    assert_eq!(
        ["in", "out"].map(|id| session.authored(&format!("{id}.Transform.position"))),
        ["(72.0, -24.0)", "(8.0, -40.0)"]
    );

    session.command("save as a stamp");
    session.enter("two slabs");
    session.chord(CTRL, Key::S);
    session.settle();
    let mut session = Session::start(session.crash(), Some(SCENE_FILE));
    session.press(Key::B);
    session.pick("Saved stamps", "two");
    session.click(session.at_cell([1, 3]));
    assert_eq!([session.cell(0, 3), session.cell(1, 3)], ["16", "17"]);
}

#[test]
fn tiles_and_prefabs_are_scattered_with_a_density() {
    let mut session = Session::open(
        r#""wall": (components: {"Transform": (position: (0, 80)), "Collider": (size: (320, 160))})"#,
    );
    session.press(Key::U);
    session.drag_tiles("Tile palette", 8, [34, 34]);
    session.fill("Tile density", "25");
    session.drag_cells([-10, -14], [9, 5]);
    // A quarter of 400 cells, within four standard deviations.
    assert!((65..135).contains(&session.tile_count()), "{}", session.tile_count());

    session.click_on("Prefabs");
    session.fill("Prefab density", "50");
    session.click_on("Prefab slime");
    drag_with_shift(&mut session, [-10, -5], [9, 4]);
    let world = session.editor().world();
    let places = Vec::from_iter(
        session
            .editor()
            .selection()
            .iter()
            .map(|id| world.placement(world.entity(id).unwrap()).unwrap()),
    );
    assert!(
        (30..70).contains(&places.len()) && places.iter().all(|it| it.position.y < 0.0),
        "{}",
        places.len()
    );
    session.chord(CTRL, Key::Z);
    assert!(!session.text().contains("slime"));
}

#[test]
fn a_group_hides_its_layers_in_the_picture_too() {
    let mut session = Session::open(
        &[layer("floor", r#""33""#), layer("rugs", r#"". 33""#), layer("roof", r#"". . 33""#)]
            .concat(),
    );
    let is_drawn = |session: &Session, column| {
        let at = session.at_cell([column, 0]);
        session.picture()[(at.x as u32 + 3, at.y as u32 + 3)][0] > 60
    };
    session.click_on("Layers");
    for id in ["floor", "rugs"] {
        session.click_on(&format!("Layer {id}"));
        session.pick("Layer group", "ground");
    }
    session.click_on("Hide ground");
    assert_eq!([0, 1, 2].map(|column| is_drawn(&session, column)), [false, false, true]);
    session.right_click(session.widget("Group ground"));
    session.click_on("Ungroup");
    assert!(is_drawn(&session, 0) && !session.text().contains("Group"));
}

#[test]
fn a_door_that_is_deleted_closes_its_opening() {
    let mut session = Session::open("");
    session.press(Key::R);
    session.drag_cells([-6, -3], [0, 3]);
    session.drag_cells([1, -3], [6, 3]);
    let is_shut = |it: &Session| (-2..=2).all(|row| it.cell(0, row) == "5");
    assert!(is_shut(&session));
    session.press(Key::D);
    session.click(session.at_cell([0, 0]));
    assert!(!is_shut(&session));
    session.press(Key::Delete);
    assert!(is_shut(&session) && !session.text().contains("door"));
}

#[test]
fn a_key_is_rebound_and_stays_so() {
    let mut session = Session::open("");
    session.command("change keys");
    session.click_on("Search commands");
    session.send(Event::Text("room".into()));
    session.click_on("Key of Room");
    session.press(Key::B);
    assert!(session.shows("B no longer runs Brush"));
    session.click_on("Close");
    let mut session = Session::start(session.crash(), Some(SCENE_FILE));
    let mut tool_after = |key| {
        session.press(key);
        session.editor().workspace().tool().id
    };
    assert_eq!([tool_after(Key::R), tool_after(Key::B)], ["tool.select", "tool.room"]);
}

#[test]
fn two_fingers_pan_and_zoom_with_ctrl() {
    let mut session = Session::open("");
    let scroll = |session: &mut Session, modifiers| {
        session.hover(session.editor().screen().area().center());
        session.send(Event::MouseWheel {
            unit: MouseWheelUnit::Point,
            delta: vec2(30.0, 20.0),
            phase: TouchPhase::Move,
            source: egui::MouseWheelSource::Unknown,
            modifiers,
        });
        session.frames(2);
    };
    let before = session.at(0.0, 0.0);
    scroll(&mut session, Modifiers::NONE);
    assert_eq!(
        (session.at(0.0, 0.0) - before, session.editor().screen().view.zoom),
        (vec2(30.0, 20.0), 2.0)
    );
    scroll(&mut session, CTRL);
    assert!(session.editor().screen().view.zoom > 2.0);
}
