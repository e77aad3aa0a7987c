//! The timeline: scrubbing, replaying, and edits to a paused run.

use egui::{Key, Modifiers, Pos2, vec2};
use egui_kittest::kittest::Queryable;
use levelsmith_runtime::gameplay::Metrics;

use super::RANGE;
use crate::support::{CTRL, SCENE_FILE, Session, scene};

pub const COOL_DOWN: &str = "gun.Weapon.cool_down_interval";

/// Paused on tick 120 of a run that fires east from tick 1: ten shots. The gun is selected.
pub fn fought() -> Session {
    let sandbox = crate::support::Sandbox::new();
    let target = r#""target": (components: {"Transform": (position: (48, 0)), "Collider": (size: (8, 64)), "Health": (current: 1000, max: 1000)}),"#;
    sandbox.write(SCENE_FILE, scene(&format!("{RANGE}\n{target}")));
    let frames = "[(tick: 1, aim_direction: (1, 0), is_shooting: true)]";
    let file = sandbox.write("fight.inputs.ron", format!("Inputs(ticks: 120, frames: {frames})"));
    let mut session = Session::start(sandbox, Some(SCENE_FILE));
    session.click_on("gun");
    session.play_recording(&file);
    assert_eq!((tick(&session), shots(&session)), (120, 10));
    session
}

pub fn shots(session: &Session) -> u64 {
    session.editor().world().resource::<Metrics>().shots_fired
}

fn tick(session: &Session) -> u64 {
    session.editor().world().tick()
}

fn hash(session: &Session) -> u64 {
    session.editor().world().state_hash()
}

/// Where `tick` of 120 lies on the ruler.
fn on_track(session: &Session, tick: u64) -> Pos2 {
    let track = session.harness.get_by_label("Timeline").rect().shrink(6.0);
    track.left_top() + vec2(track.width() * tick as f32 / 120.0, 0.0)
}

fn scrub_to(session: &mut Session, tick: u64) {
    session.drag(on_track(session, 100), on_track(session, tick));
    session.settle();
}

#[test]
fn scrubbing_and_stepping_go_both_ways_and_come_back_to_the_same_state() {
    let mut session = fought();
    let at_the_end = hash(&session);
    scrub_to(&mut session, 25);
    assert_eq!((tick(&session), shots(&session)), (25, 3));
    session.chord(Modifiers::SHIFT, Key::F10);
    assert_eq!((tick(&session), shots(&session)), (24, 2));
    session.press(Key::F10);
    assert_eq!(tick(&session), 25);
    session.press(Key::F9);
    session.frames(130);
    assert_eq!((tick(&session), hash(&session)), (120, at_the_end));
}

#[test]
fn a_paused_edit_plays_the_fight_again_and_undo_brings_it_back() {
    let mut session = fought();
    let before = hash(&session);
    session.fill("Weapon.cool_down_interval", "0.5");
    session.settle();
    assert_eq!((tick(&session), shots(&session)), (120, 4));
    session.click_on("Tuning");
    assert!(session.shows("Shots, This run: 4") && session.shows("Shots, Before: 10"));
    session.chord(CTRL, Key::Z);
    session.settle();
    assert_eq!(hash(&session), before);
}

#[test]
fn the_switch_makes_an_edit_act_from_the_cursor() {
    let mut session = fought();
    scrub_to(&mut session, 60);
    session.click_on("Edits act from here");
    session.fill("Weapon.cool_down_interval", "9");
    session.click_on("Go to the end");
    session.settle();
    assert_eq!(shots(&session), 5);
    scrub_to(&mut session, 30);
    assert_eq!(session.live(COOL_DOWN), "0.2");
}

#[test]
fn a_wall_that_is_dragged_into_the_line_of_fire_stops_every_shot() {
    let mut session = fought();
    assert_ne!(session.live("target.Health.current"), "1000.0");
    session.begin_drag(session.at(112.0, 20.0), session.at(0.0, 20.0));
    session.settle();
    assert_eq!(session.live("target.Health.current"), "1000.0");
    session.press(Key::Escape);
    session.settle();
    assert_ne!(session.live("target.Health.current"), "1000.0");
}

#[test]
fn a_loop_goes_round_and_edits_act_from_its_start() {
    let mut session = fought();
    session.hold(Modifiers::SHIFT);
    session.drag(on_track(&session, 61), on_track(&session, 90));
    session.hold(Modifiers::NONE);
    session.fill("Weapon.cool_down_interval", "9");
    session.settle();
    assert_eq!(shots(&session), 5);
    session.press(Key::F9);
    for _ in 0..70 {
        session.frames(1);
        assert!((60..=90).contains(&tick(&session)));
    }
}

#[test]
fn speed_scales_the_ticks_of_a_frame() {
    for (speed, ticks) in [("0.1×", 2), ("4×", 80)] {
        let mut session = fought();
        session.click_on("Speed");
        session.click_on(speed);
        session.click_on("Rewind to the start");
        session.press(Key::F9);
        let first = tick(&session);
        session.frames(20);
        assert_eq!(tick(&session) - first, ticks);
    }
}

#[test]
fn taking_over_replaces_the_rest_of_the_run() {
    let mut session = fought();
    scrub_to(&mut session, 30);
    session.click_on("Take over");
    session.frames(120);
    assert!(tick(&session) > 140 && session.shows("The game has the keyboard"));
    assert_eq!(shots(&session), 3);
}

#[test]
fn a_click_on_a_shots_mark_goes_there_and_selects_the_weapon() {
    let mut session = fought();
    session.click_on("hero");
    let foot = session.harness.get_by_label("Timeline").rect().bottom();
    session.click(egui::pos2(on_track(&session, 49).x + 2.0, foot - 16.0));
    session.settle();
    assert_eq!((tick(&session), session.selected().as_str()), (49, "gun"));
}

#[test]
fn a_saved_run_replays_with_its_tweaks_and_passes_as_a_test() {
    let mut session = Session::open(RANGE);
    session.click_on("gun");
    session.press(Key::F5);
    session.press(Key::L);
    session.set_key(Key::W, true);
    session.frames(20);
    session.set_key(Key::W, false);
    session.fill("Weapon.cool_down_interval", "0.1");
    session.press(Key::F9);
    session.fill("Weapon.mana_cost", "1");
    session.settle();
    session.click_on("Save the run as a test…");
    session.wait_until("the expectation is tried", |session| session.shows("It holds"));
    session.click_on("Save…");
    session.frames(3);
    session.press(Key::Enter);
    let ticks = tick(&session).to_string();
    let sim = ["sim", SCENE_FILE, "--ticks", &ticks, "--inputs", "level.inputs.ron"];
    assert_eq!(session.sandbox.run(&sim).json()["state_hash"], format!("{:016x}", hash(&session)));
    session.sandbox.run(&["test"]).exits(0);
}

#[test]
fn the_last_run_can_be_replayed_after_stop() {
    let mut session = fought();
    session.press(Key::F8);
    session.fill("Weapon.cool_down_interval", "0.5");
    session.chord(Modifiers::SHIFT, Key::F5);
    session.frames(130);
    assert_eq!((tick(&session), shots(&session)), (120, 4));
}

#[test]
fn playing_from_the_cursor_is_no_tweak() {
    let mut session = Session::open(RANGE);
    session.hover(session.at(20.0, -24.0));
    session.press(Key::F6);
    assert_eq!(session.live("hero.Transform.position"), "(20.0, -24.0)");
    session.press(Key::F8);
    assert!(!session.shows("Keep"));
    assert_eq!(session.text(), scene(RANGE));
}

#[test]
fn a_character_that_has_walked_starts_as_much_further_on_as_it_is_dragged() {
    let mut session = Session::open(RANGE);
    session.press(Key::F5);
    session.set_key(Key::W, true);
    session.frames(30);
    session.set_key(Key::W, false);
    session.press(Key::F9);
    session.click_on("Game");
    session.click_on("A bot takes over a changed replay");
    session.click_on("hero");
    let walked = session.live("hero.Transform.position.y");
    session.chord(Modifiers::SHIFT, Key::ArrowRight);
    session.settle();
    assert_eq!(session.live("hero.Transform.position"), format!("(-48.0, {walked})"));
    session.press(Key::F8);
    session.click_on("Keep");
    assert_eq!(session.authored("hero.Transform.position"), "(-48.0, 0.0)");
}
