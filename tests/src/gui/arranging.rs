//! Gizmos, aligning, the outliner's tree, and pasting elsewhere.

use egui::{Event, Key, OutputCommand, PointerButton, Pos2, vec2};

use super::RANGE;
use crate::support::{CTRL, Session, scene};

/// Boxes that reach from x = -80 to -48, from -24 to -8, and from 48 to 80.
const BOXES: &str = r#"        "a": (components: {"Transform": (position: (-64, 0)), "Sprite": (render_size: (32, 32))}),
        // The small one.
        "b": (components: {"Transform": (position: (-16, 32)), "Sprite": (render_size: (16, 16))}),
        "c": (components: {"Transform": (position: (64, 0)), "Sprite": (render_size: (32, 32))}),"#;

fn selecting(entities: &str, ids: &[&str]) -> Session {
    let mut session = Session::open(entities);
    session.hold(CTRL);
    ids.iter().for_each(|id| session.click_on(id));
    session.hold(egui::Modifiers::NONE);
    session
}

fn transforms<const N: usize>(session: &Session, ids: [&str; N], field: &str) -> [String; N] {
    ids.map(|id| session.authored(&format!("{id}.Transform.{field}")))
}

/// Drags the knob a quarter turn counter-clockwise round the world point (x, 0).
fn turn(session: &mut Session, x: f32) {
    let (knob, pivot) = (session.widget("Handle Rotate"), session.at(x, 0.0));
    session.drag(knob, pivot + (knob - pivot).rot90());
}

fn order(session: &Session) -> String {
    session.editor().level().scene.ids().map(|id| id.as_str()).collect()
}

#[test]
fn an_arrow_moves_along_its_axis_alone() {
    let mut session = selecting(BOXES, &["a", "c"]);
    let arrow = session.widget("Handle Move along y");
    session.drag(arrow, arrow + (session.at(30.0, 33.0) - session.at(0.0, 0.0)));
    assert_eq!(transforms(&session, ["a", "c"], "position"), ["(-64.0, 32.0)", "(64.0, 32.0)"]);
}

#[test]
fn one_entity_turns_on_the_spot_and_many_round_their_middle() {
    let mut session = selecting(BOXES, &["a"]);
    turn(&mut session, -64.0);
    assert_eq!(transforms(&session, ["a"], "position"), ["(-64.0, 0.0)"]);
    assert_eq!(transforms(&session, ["a"], "rotation"), ["1.5707964"]);

    let mut session = selecting(BOXES, &["a", "c"]);
    turn(&mut session, 0.0);
    assert_eq!(transforms(&session, ["a", "c"], "position"), ["(0.0, -64.0)", "(0.0, 64.0)"]);
    assert_eq!(transforms(&session, ["a", "c"], "rotation"), ["1.5707964"; 2]);
    session.chord(CTRL, Key::Z);
    assert_eq!(session.text(), scene(BOXES));
}

#[test]
fn many_scale_round_their_middle() {
    let mut session = selecting(BOXES, &["a", "c"]);
    session.drag_between([80.0, 16.0], [40.0, 8.0]);
    assert_eq!(transforms(&session, ["a", "c"], "position"), ["(-32.0, 0.0)", "(32.0, 0.0)"]);
    assert_eq!(transforms(&session, ["a", "c"], "scale"), ["0.5"; 2]);
}

#[test]
fn escape_takes_back_each_gizmo() {
    for handle in ["Handle Move along x", "Handle Rotate", "Handle Scale"] {
        let mut session = selecting(BOXES, &["a", "c"]);
        let end = session.at(10.0, -20.0);
        session.begin_drag(session.widget(handle), end);
        assert_ne!(session.text(), scene(BOXES), "{handle} shows no preview");
        session.press(Key::Escape);
        session.set_button(PointerButton::Primary, end, false);
        assert_eq!(session.text(), scene(BOXES), "{handle}");
    }
}

#[test]
fn aligning_lines_up_edges_and_distributing_evens_the_gaps() {
    let mut session = selecting(BOXES, &["a", "b", "c"]);
    session.click_on("Align top");
    session.click_on("Distribute across");
    let expected = ["(-64.0, 24.0)", "(0.0, 32.0)", "(64.0, 24.0)"];
    assert_eq!(transforms(&session, ["a", "b", "c"], "position"), expected);
}

#[test]
fn a_row_that_is_dropped_on_another_becomes_its_child_and_stays_in_place() {
    let entities = BOXES.replace("(64, 0)", "(64, 0), rotation: 1.5707964, scale: 2");
    let mut session = Session::open(&entities);
    session.drag(session.widget("a"), session.widget("c"));
    assert_eq!(session.authored("a.Parent.parent"), "\"c\"");
    let local =
        ["position", "rotation", "scale"].map(|it| session.authored(&format!("a.Transform.{it}")));
    assert_eq!(local, ["(0.0, 64.0)", "-1.5707964", "0.5"]);

    let nested = session.text();
    session.drag(session.widget("c"), session.widget("a"));
    assert!(session.shows("cannot go inside itself"));
    assert_eq!(session.text(), nested);

    session.drag(session.widget("a"), session.widget("a") + vec2(0.0, 40.0));
    assert_eq!(session.authored("a.Parent"), "absent");
    assert_eq!(transforms(&session, ["a"], "position"), ["(-64.0, 0.0)"]);
    (0..2).for_each(|_| session.chord(CTRL, Key::Z));
    assert_eq!(session.text(), scene(&entities));
}

#[test]
fn a_row_that_is_dropped_between_two_moves_there_with_its_comment() {
    let mut session = Session::open(BOXES);
    let above_a: Pos2 = session.widget("a") - vec2(0.0, 8.0);
    session.begin_drag(session.widget("b"), above_a);
    session.press(Key::Escape);
    session.set_button(PointerButton::Primary, above_a, false);
    assert_eq!(order(&session), "abc");

    session.drag(session.widget("b"), above_a);
    let lines: Vec<_> = BOXES.lines().collect();
    assert_eq!(session.text(), scene(&[lines[1], lines[2], lines[0], lines[3]].join("\n")));
}

#[test]
fn a_weapon_that_is_dragged_off_its_owner_and_back_is_unwired_and_wired() {
    let mut session = Session::open(RANGE);
    let wiring = |session: &Session| {
        ["gun.Owner.owner", "hero.EquippedWeapon.primary_weapon"].map(|it| session.authored(it))
    };
    session.drag(session.widget("gun"), session.widget("wall") + vec2(0.0, 8.0));
    assert_eq!(wiring(&session), ["absent", "None"]);
    assert_eq!(transforms(&session, ["gun"], "position"), ["(-44.0, -5.0)"]);
    session.drag(session.widget("gun"), session.widget("hero"));
    assert_eq!(wiring(&session), ["\"hero\"", "Some(\"gun\")"]);
}

#[test]
fn a_weapon_that_lay_turned_points_along_the_aim_once_it_is_handed_over() {
    let rifle = r#""rifle": (prefab: "rifle", components: {"Transform": (position: (40, 0), rotation: 1.0)}),"#;
    let mut session = Session::open(&format!("{RANGE}\n{rifle}"));
    session.drag(session.widget("rifle"), session.widget("hero"));
    assert_eq!(session.authored("rifle.Owner.owner"), "\"hero\"");
    assert_eq!(session.live("rifle.Transform.rotation"), "0.0");
    assert!(!session.text().contains("rotation"));
}

#[test]
fn a_copy_is_ron_that_pastes_into_another_editor_with_its_mutual_references() {
    let mut source = selecting(RANGE, &["hero"]);
    source.send(Event::Copy);
    let commands = &source.harness.output().platform_output.commands;
    let [OutputCommand::CopyText(text)] = &commands[..] else { panic!("{commands:?}") };

    let mut session = Session::open(BOXES);
    session.hover(session.at(0.0, -16.0));
    session.send(Event::Paste(text.clone()));
    let (hero, level) = (session.selected(), session.editor().level());
    let gun = level.scene.ids().last().unwrap();
    assert_eq!(transforms(&session, [&hero], "position"), ["(0.0, -16.0)"]);
    assert_eq!(session.authored(&format!("{gun}.Owner.owner")), format!("\"{hero}\""));
    assert!(!level.check().iter().any(|problem| problem.is_error()));
}

#[test]
fn over_a_thousand_entities_move_when_they_are_dropped_and_in_one_step() {
    let marker =
        |n| format!(r#"        "e{n}": (components: {{"Transform": (position: ({n}, 64))}}),"#);
    let entities = [BOXES.to_owned()].into_iter().chain((0..1000).map(marker));
    let entities = entities.collect::<Vec<_>>().join("\n");
    let mut session = Session::open(&entities);
    session.chord(CTRL, Key::A);
    let to = session.at(-32.0, -16.0);
    session.begin_drag(session.at(-64.0, 0.0), to);
    assert!(session.draws("Let go to move them by +32, -16 px"));
    assert_eq!(session.text(), scene(&entities));
    session.set_button(PointerButton::Primary, to, false);
    session.frames(1);
    assert_eq!(
        transforms(&session, ["a", "e999"], "position"),
        ["(-32.0, -16.0)", "(1031.0, 48.0)"]
    );
    session.chord(CTRL, Key::Z);
    assert_eq!(session.text(), scene(&entities));
}

#[test]
fn tiles_with_no_place_go_along_when_they_are_selected_with_what_stands_on_them() {
    let ground = r#""ground": (components: {"TileLayer": (tilesets: ["dungeon"])}),"#;
    let mut session = Session::open(&format!("{BOXES}{ground}"));
    session.chord(CTRL, Key::A);
    session.drag_between([-64.0, 0.0], [-32.0, -16.0]);
    assert_eq!(
        transforms(&session, ["a", "ground"], "position"),
        ["(-32.0, -16.0)", "(32.0, -16.0)"]
    );
}

#[test]
fn from_afar_a_drag_at_the_middle_of_a_small_thing_moves_it_and_takes_no_handle() {
    let entities = r#""box": (prefab: "crate", components: {"Transform": (position: (8, 8))}),"#;
    let mut session = selecting(entities, &["box"]);
    while session.editor().screen().view.zoom > 0.3 {
        session.press(Key::Minus);
    }
    session.drag_between([8.0, 8.0], [136.0, -120.0]);
    assert_eq!(transforms(&session, ["box"], "position"), ["(136.0, -120.0)"]);
}
