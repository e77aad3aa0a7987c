//! The tuning, plot and sweep panels.

use egui::{Key, PointerButton};
use egui_kittest::kittest::Queryable;

use super::rewinding::{COOL_DOWN, fought, shots};
use crate::support::{CTRL, Session};

pub fn from_field_menu(session: &mut Session, field: &str, entry: &str) {
    let label = session.widget(field);
    [true, false]
        .into_iter()
        .for_each(|down| session.set_button(PointerButton::Secondary, label, down));
    session.frames(2);
    session.click_on(entry);
    session.settle();
}

fn tweaked() -> Session {
    let mut session = fought();
    from_field_menu(&mut session, "cool_down_interval", "Pin to Tuning");
    session.fill(COOL_DOWN, "0.5");
    session.settle();
    assert_eq!(shots(&session), 4);
    session
}

#[test]
fn a_tweak_is_listed_and_can_be_dropped_or_kept() {
    let mut session = tweaked();
    assert!(session.shows("0.2 → 0.5"));
    session.click_on(&format!("Drop {COOL_DOWN}"));
    session.settle();
    assert_eq!(shots(&session), 10);

    let mut session = tweaked();
    let text = session.text();
    session.click_on(&format!("Keep {COOL_DOWN} in the scene"));
    session.press(Key::F8);
    assert_eq!(session.authored(COOL_DOWN), "0.5");
    session.chord(CTRL, Key::Z);
    assert_eq!(session.text(), text);
}

#[test]
fn a_tweak_is_kept_in_its_prefab_as_one_undo_step() {
    let mut session = tweaked();
    let text = session.text();
    session.press(Key::F8);
    session.click_on(&format!("Prefab for {COOL_DOWN}"));
    session.click_on("Keep");
    assert_eq!((session.authored(COOL_DOWN), session.text()), ("0.5".into(), text));
    session.chord(CTRL, Key::Z);
    assert_eq!(session.authored(COOL_DOWN), "0.2");
}

#[test]
fn sets_flip_and_show_their_metrics_side_by_side() {
    let mut session = tweaked();
    session.click_on("New set");
    let field = session.harness.get_all_by_label(COOL_DOWN).next().unwrap().rect().center();
    session.click(field);
    session.chord(CTRL, Key::A);
    session.enter("1");
    session.click_on("New set");
    session.wait_until("the sets are compared", |session| {
        ["Shots, Scene: 10", "Shots, A: 4", "Shots, B: 2"].iter().all(|cell| session.shows(cell))
    });
    for expected in [4, 2] {
        session.press(Key::F7);
        session.settle();
        assert_eq!(shots(&session), expected);
    }
}

#[test]
fn a_plot_shares_the_timelines_cursor() {
    let mut session = fought();
    session.click_on("target");
    from_field_menu(&mut session, "current", "Plot over time");
    assert!(!session.shows("target.Health.current is 1000"));
    let plot = session.harness.get_by_label("Plot").rect();
    session.click(plot.lerp_inside([0.05, 0.5]));
    session.settle();
    assert!((1..12).contains(&session.editor().world().tick()));
    assert!(session.shows("target.Health.current is 1000"));
}

#[test]
fn a_click_on_a_sweeps_bar_applies_it() {
    let mut session = fought();
    session.click_on("Sweep");
    session.click_on("Vary a field");
    session.enter("cool_down");
    session.fill(&format!("Values of {COOL_DOWN}"), "1, 0.5");
    session.click_on("Run the sweep");
    session.wait_until("the sweep ends", |session| session.shows("Sweep results"));
    session.frames(2);
    session.click(session.harness.get_by_label("Sweep results").rect().lerp_inside([0.8, 0.7]));
    session.settle();
    assert_eq!((session.live(COOL_DOWN), shots(&session)), ("0.5".into(), 4));
}
