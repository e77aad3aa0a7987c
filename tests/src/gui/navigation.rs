use egui::{Event, Key, Modifiers, MouseWheelUnit, PointerButton, vec2};

use super::RANGE;
use crate::support::{Session, scene};

#[test]
fn the_scene_opens_framed_in_a_viewport_that_takes_most_of_the_window() {
    let session = Session::open(&RANGE.replace("(112, 0)", "(5000, -3000)"));
    let area = session.editor().screen().area();
    assert!(area.area() > 1280.0 * 720.0 / 2.0, "{area:?}");
    assert!(area.contains(session.at(5016.0, -3032.0)) && area.contains(session.at(-64.0, 0.0)));
}

#[test]
fn the_wheel_zooms_at_the_cursor() {
    let mut session = Session::open(RANGE);
    let (cursor, zoom) = (session.at(100.0, 20.0), session.editor().screen().view.zoom);
    session.hover(cursor);
    session.send(Event::MouseWheel {
        unit: MouseWheelUnit::Line,
        delta: vec2(0.0, 2.0),
        phase: egui::TouchPhase::Move,
        source: egui::MouseWheelSource::Unknown,
        modifiers: Modifiers::NONE,
    });
    assert!(session.editor().screen().view.zoom > zoom);
    assert!(session.at(100.0, 20.0).distance(cursor) < 0.01);
}

#[test]
fn the_middle_button_and_space_pan_without_moving_anything() {
    for (button, holds_space) in [(PointerButton::Middle, false), (PointerButton::Primary, true)] {
        let mut session = Session::open(RANGE);
        let start = session.at(112.0, 0.0);
        session.set_key(Key::Space, holds_space);
        session.set_button(button, start, true);
        session.set_button(button, start + vec2(-90.0, 40.0), false);
        assert!(session.at(112.0, 0.0).distance(start + vec2(-90.0, 40.0)) < 0.01, "{button:?}");
        assert_eq!(session.text(), scene(RANGE));
    }
}

#[test]
fn f_frames_the_selection() {
    let mut session = Session::open(RANGE);
    session.click_on("wall");
    session.press(Key::F);
    assert_eq!(session.editor().screen().view.center.to_array(), [112.0, 0.0]);
}

#[test]
fn an_idle_editor_asks_for_no_repaint() {
    let mut session = Session::open(RANGE);
    session.click_on("gun");
    session.settle();
    session.wait_until("no repaint is asked for", |session| {
        !session.harness.ctx.has_requested_repaint()
    });
}
