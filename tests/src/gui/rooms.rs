//! Rooms, and the doors between them.

use egui::Key;
use levelsmith_runtime::gameplay::{Collider, Door, Enemy, Metrics, Player, Transform};
use levelsmith_runtime::{Rect, Vec2};

use crate::support::{CTRL, SCENE_FILE, Sandbox, Session, scene};

fn player_position(session: &Session) -> Vec2 {
    let world = session.editor().world();
    world.placement(world.in_order::<&Player>()[0]).unwrap().position
}

#[test]
fn twelve_gestures_make_a_level_that_plays() {
    let mut session = Session::open("");
    let gestures: &[fn(&mut Session)] = &[
        |it| it.press(Key::R),
        |it| it.drag_cells([-10, -4], [0, 3]),
        |it| it.drag_cells([1, -4], [10, 3]),
        |it| it.click_on("Prefab door"),
        |it| it.click_at(8.0, 0.0),
        |it| it.press(Key::P),
        |it| it.click_at(-96.0, 0.0),
        |it| it.press(Key::H),
        |it| it.click_at(-96.0, 0.0),
        |it| it.click_on("Prefab slime"),
        |it| it.click_at(128.0, 16.0),
        |it| it.press(Key::F5),
    ];
    assert!(gestures.len() <= 12);
    gestures.iter().for_each(|gesture| gesture(&mut session));
    assert_eq!(session.editor().level().check(), []);
    assert_eq!(session.editor().world().in_order::<&Enemy>().len(), 1);

    session.set_key(Key::A, true);
    session.frames(60);
    session.set_key(Key::A, false);
    assert!((-144.0..-128.0).contains(&player_position(&session).x), "the west wall stops it");
    session.set_key(Key::D, true);
    session.frames(150);
    assert!(player_position(&session).x > 16.0, "it goes through the door");
    session.click_at(200.0, 0.0);
    assert_eq!(session.editor().world().resource::<Metrics>().shots_fired, 1);
}

#[test]
fn a_room_is_one_undo_step_and_escape_takes_it_back() {
    let mut session = Session::open("");
    let empty = session.text();
    session.press(Key::R);
    session.begin_drag(session.at_cell([0, 0]), session.at_cell([5, 4]));
    assert_eq!(session.tile_count(), 30);
    session.press(Key::Escape);
    session.set_button(egui::PointerButton::Primary, session.at_cell([6, 4]), false);
    assert_eq!(session.text(), empty);

    session.drag_cells([2, 2], [-2, -1]);
    assert_eq!([session.cell(-2, -1), session.cell(0, 0), session.cell(2, 2)], ["6", "32", "9"]);
    session.chord(CTRL, Key::Z);
    assert_eq!(session.text(), empty);
}

#[test]
fn a_door_and_its_opening_undo_together() {
    let mut session = Session::open("");
    session.press(Key::R);
    session.drag_cells([-4, -4], [0, 3]);
    let closed = session.text();
    session.click_on("Prefab door");
    session.click_at(11.0, 3.0);
    let door = session.selected();
    assert_eq!(session.authored(&format!("{door}.Transform.position")), "(8.0, 0.0)");
    assert_eq!(session.authored(&format!("{door}.Transform.rotation")), "1.5707964");
    assert_eq!([session.cell(0, -2), session.cell(0, -1)], ["1", "32"]);
    session.chord(CTRL, Key::Z);
    assert_eq!(session.text(), closed);
}

#[test]
fn a_second_click_on_a_door_places_no_other() {
    let mut session = Session::open("");
    session.press(Key::R);
    session.drag_cells([-4, -4], [0, 3]);
    session.press(Key::D);
    session.click_at(11.0, 3.0);
    let with_one = session.text();
    assert_eq!(with_one.matches("prefab: \"door\"").count(), 1);
    session.click_at(11.0, 3.0);
    assert_eq!(session.text(), with_one);
}

#[test]
fn a_door_splits_a_wall_from_the_wall_tool() {
    let mut session = Session::open("");
    session.press(Key::W);
    session.drag_cells([-4, 0], [3, 0]);
    session.click_on("Prefab door");
    session.click_at(17.0, -8.0);
    assert_eq!(wall_spans(&session), [(-64, 0), (32, 64)]);

    session.press(Key::V);
    session.drag_between([16.0, -8.0], [-16.0, -8.0]);
    assert_eq!(wall_spans(&session), [(-64, -32), (0, 64)]);
    session.press(Key::W);
    session.drag_cells([-6, 4], [5, 4]);
    session.press(Key::V);
    session.drag_between([-16.0, -8.0], [48.0, -72.0]);
    assert_eq!(wall_spans(&session), [(-96, 32), (-64, 0), (0, 64), (64, 96)]);
}

/// From where to where each wall reaches along x.
fn wall_spans(session: &Session) -> Vec<(i32, i32)> {
    let mut walls = session.editor().world().query::<(&Transform, &Collider)>().without::<&Door>();
    let rects = walls.iter().map(|(at, collider)| Rect::centered(at.position, collider.size));
    let mut spans: Vec<_> = rects.map(|rect| (rect.min.x as i32, rect.max.x as i32)).collect();
    spans.sort_unstable();
    spans
}

/// The cells on the edge of the room from (-4, -4) to (0, 3) that are not solid.
fn gaps(session: &Session) -> Vec<[i32; 2]> {
    let atlas = session.editor().level().project.tileset("dungeon").unwrap();
    let cells = (-4..=0).flat_map(|column| (-4..=3).map(move |row| [column, row]));
    let edge = cells.filter(|[column, row]| [-4, 0].contains(column) || [-4, 3].contains(row));
    let is_solid = |id: String| atlas.info(id.parse().unwrap()).is_some_and(|info| info.solid);
    edge.filter(|[column, row]| !is_solid(session.cell(*column, *row))).collect()
}

#[test]
fn a_door_that_is_dragged_onto_a_wall_takes_its_opening_along() {
    let mut session = Session::open("");
    session.press(Key::R);
    session.drag_cells([-4, -4], [0, 3]);
    session.click_on("Prefab door");
    session.click_at(11.0, 3.0);
    let (door, placed) = (session.selected(), session.text());
    session.press(Key::V);

    session.drag_between([8.0, 0.0], [8.0, 16.0]);
    assert_eq!(gaps(&session), [[0, -2], [0, -1]]);
    session.chord(CTRL, Key::Z);
    assert_eq!(session.text(), placed);

    session.drag_between([8.0, 0.0], [-32.0, 56.0]);
    assert_eq!(gaps(&session), [[-3, -4], [-2, -4]]);
    let place =
        ["position", "rotation"].map(|it| session.authored(&format!("{door}.Transform.{it}")));
    assert_eq!(place, ["(-32.0, 56.0)", "0.0"]);

    session.drag_between([-32.0, 56.0], [-32.0, 0.0]);
    assert_eq!(gaps(&session), [[-3, -4], [-2, -4]], "off any wall, it moves alone");
}

#[test]
fn a_room_gets_a_layer_of_its_own_where_the_cells_do_not_suit_it() {
    let mut session =
        Session::open(r#""map": (components: {"TileLayer": (cell_size: (40, 40))}),"#);
    session.press(Key::R);
    session.drag_cells([0, 0], [3, 3]);
    session.drag_cells([-6, 0], [-3, 3]);
    assert_eq!((session.tile_count(), session.editor().world().len()), (32, 2));
    assert_eq!(session.authored("map.TileLayer.cells"), "{}");
}

#[test]
fn applying_or_reverting_all_overrides_leaves_a_door_along_its_wall() {
    for button in ["Apply all overrides", "Revert all overrides"] {
        let mut session = Session::open("");
        session.press(Key::R);
        session.drag_cells([-4, -4], [0, 3]);
        session.click_on("Prefab door");
        session.click_at(11.0, 3.0);
        let door = session.selected();
        session.fill("Transform.scale", "2");
        session.click_on(button);
        assert!(!session.text().contains("scale"), "{button}");
        assert!(session.text().contains("rotation: 1.5707964"), "{button}");
        assert_eq!(session.authored(&format!("{door}.Transform.rotation")), "1.5707964");
    }
}

#[test]
fn a_door_whose_prefab_is_turned_fits_a_wall_all_the_same() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "prefabs/door.prefab.ron",
        r#"Prefab(version: 1, entities: {"door": (components: {
            "Transform": (rotation: 1.5707964), "Door": (), "Collider": (size: (32, 16)),
            "Sprite": (texture_name: "door"),
        })})"#,
    );
    sandbox.write(SCENE_FILE, scene(""));
    let mut session = Session::start(sandbox, Some(SCENE_FILE));
    session.press(Key::R);
    session.drag_cells([-4, -4], [0, 3]);
    session.click_on("Prefab door");
    session.click_at(-32.0, 56.0);
    assert_eq!(session.authored(&format!("{}.Transform.rotation", session.selected())), "0.0");
    assert_eq!(gaps(&session), [[-3, -4], [-2, -4]]);
}
