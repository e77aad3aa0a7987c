//! The platformer's tool for the arc of a jump.

use egui::{Key, Modifiers, PointerButton};
use levelsmith_runtime::schema::Registry;

use super::{jump_arc, jumper, open};
use crate::support::{CTRL, Session};

/// Its feet are at the origin. At 100 px/s its jump peaks 50 px along and 40 px up.
const RABBIT: &str = r#""rabbit": (components: {
    "Transform": (position: (0, 8)),
    "Collider": (size: (10, 16)),
    "Jumper": (run_speed: 100, jump: (height: 40, time_to_peak: 0.5, fall_gravity: 1)),
}),"#;
const HEIGHT: &str = "rabbit.Jumper.jump.height";
const TOP: &str = "Handle Jump height";

fn with_tool(entities: &str) -> Session {
    let mut registry = Registry::standard();
    jumper::register(&mut registry);
    let mut session = open(entities, registry, jump_arc::register);
    session.press(Key::J);
    session
}

#[track_caller]
fn assert_top_at(session: &Session, x: f32, y: f32) {
    assert!(session.widget(TOP).distance(session.at(x, y)) < 1.0, "{:?}", session.widget(TOP));
}

#[test]
fn the_arc_follows_the_pointer_and_stays_where_it_is_clicked() {
    let mut session = with_tool(RABBIT);
    assert_top_at(&session, 50.0, 40.0);
    session.hover(session.at(-60.0, -30.0));
    assert!(session.draws("40 px high, 100 px far"));
    let landing = session.at(40.0, -30.0);
    let ends_there = |it: &egui::epaint::ClippedShape| matches!(&it.shape, egui::Shape::Path(line) if line.points.last().is_some_and(|end| end.distance(landing) < 1.0));
    assert!(session.harness.output().shapes.iter().any(ends_there));

    session.click_at(-60.0, -30.0);
    assert_top_at(&session, -10.0, 10.0);
    session.hold(Modifiers::SHIFT);
    session.click_at(20.0, -30.0);
    assert_top_at(&session, -30.0, 10.0);
    assert!(!session.editor().title().starts_with('*'));
}

#[test]
fn dragging_the_top_sets_the_height_as_one_undo_step() {
    let mut session = with_tool(RABBIT);
    let before = session.text();
    session.drag_between([50.0, 40.0], [58.0, 70.0]);
    assert_eq!(session.authored(HEIGHT), "70.0");
    assert_top_at(&session, 50.0, 70.0);
    session.chord(CTRL, Key::Z);
    assert_eq!(session.text(), before);

    session.begin_drag(session.at(50.0, 40.0), session.at(50.0, -30.0));
    assert_eq!(session.authored(HEIGHT), "1.0");
    session.press(Key::Escape);
    session.set_button(PointerButton::Primary, session.at(50.0, -30.0), false);
    assert_eq!(session.text(), before);
}

#[test]
fn during_play_the_drag_is_a_tweak() {
    let mut session = with_tool(RABBIT);
    session.press(Key::F5);
    session.press(Key::Escape);
    session.press(Key::J);
    session.drag_between([50.0, 40.0], [50.0, 64.0]);
    assert_eq!([session.live(HEIGHT), session.authored(HEIGHT)], ["64.0", "40.0"]);
    session.press(Key::F8);
    session.frames(2);
    session.click_on("Keep");
    assert_eq!(session.authored(HEIGHT), "64.0");
}

#[test]
fn without_a_jumper_it_says_so() {
    let mut session = with_tool("");
    session.click_at(0.0, 0.0);
    assert!(session.shows("nothing with a Jumper"));
}
