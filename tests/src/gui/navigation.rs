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

#[test]
fn the_marker_of_a_held_gun_leaves_a_click_to_its_holder() {
    let mut session = Session::open(
        r#""post": (components: {"Transform": (), "Sprite": (render_size: (32, 32))}),
        "gun": (components: {"Transform": (), "Facing": (), "Owner": (owner: "post", offset: (4, 0)), "Weapon": ()}),"#,
    );
    session.click_at(4.0, 0.0);
    assert_eq!(session.selected().as_str(), "post");
}

#[test]
fn the_outliner_unfolds_to_a_part_that_is_picked_in_the_viewport() {
    let mut session = Session::open(r#""foe": (prefab: "skeleton"),"#);
    let world = session.editor().world();
    let staff = world.weapons_of(world.entity("foe").unwrap())[0].unwrap();
    let (part, at) = (world.id(staff), world.placement(staff).unwrap().position);
    let is_listed = |session: &Session| session.shows(&part);
    session.click_on("foe");
    assert!(!is_listed(&session));
    session.click_on("History");
    session.hold(egui::Modifiers::ALT);
    session.click_at(at.x, at.y);
    assert_eq!(session.selected(), part);
    assert!(is_listed(&session));
}
