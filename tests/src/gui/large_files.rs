//! Opening and saving in the background. Held work stands for a file that takes long.

use egui::{Key, Modifiers, ViewportCommand};
use levelsmith::Environment;

use super::RANGE;
use super::conflicts::moved_outside;
use crate::support::{CTRL, FileWork, SCENE_FILE, Sandbox, Session, scene};

const SAVING: &str = "Saving level.scene.ron";
const WAITING: &str = "Waiting for the save";

fn with_wall_at(x: u32) -> String {
    scene(&RANGE.replace("(112, 0)", &format!("({x}.0, 0)")))
}

fn opening(sandbox: Sandbox) -> (Session, FileWork) {
    let work = FileWork::default();
    work.hold();
    (Session::start_with(sandbox, Some(SCENE_FILE), work.clone()), work)
}

fn with_range() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(SCENE_FILE, scene(RANGE));
    sandbox
}

fn release(session: &mut Session, work: &FileWork) {
    work.release();
    session.frames(4);
}

/// With the wall moved to 113, and a save of that under way.
fn saving() -> (Session, FileWork) {
    let (mut session, work) = opening(with_range());
    release(&mut session, &work);
    session.click_on("wall");
    session.press(Key::ArrowRight);
    work.hold();
    session.chord(CTRL, Key::S);
    assert!(session.shows(SAVING));
    (session, work)
}

fn is_unsaved(session: &Session) -> bool {
    session.editor().title().starts_with('*')
}

/// Runs a few frames, and says whether one of them closes the window.
fn quits(session: &mut Session) -> bool {
    (0..4).any(|_| {
        session.frames(1);
        session.window_commands().contains(&ViewportCommand::Close)
    })
}

#[test]
fn opening_shows_its_progress_and_then_the_scene() {
    let (mut session, work) = opening(with_range());
    assert!(session.shows("Opening level.scene.ron") && session.shows("reading the file"));
    release(&mut session, &work);
    assert_eq!(session.text(), scene(RANGE));
    assert!(!session.shows("Opening"));
    session.wait_until("no repaint is asked for", |it| !it.harness.ctx.has_requested_repaint());
}

#[test]
fn opening_can_be_cancelled() {
    let cancels: [fn(&mut Session); 2] = [|it| it.click_on("Cancel"), |it| it.press(Key::Escape)];
    for cancel in cancels {
        let (mut session, work) = opening(with_range());
        session.frames(2);
        cancel(&mut session);
        release(&mut session, &work);
        assert_eq!(session.editor().title(), "Untitled - Levelsmith");
        assert!(!session.shows("Opening"));
    }
}

#[test]
fn the_window_closes_while_a_scene_is_opening() {
    let (mut session, _work) = opening(with_range());
    session.ask_to_close_window();
    assert!(quits(&mut session));
}

#[test]
fn work_from_a_crash_is_offered_once_its_scene_is_open() {
    let (session, _unfinished) = saving();
    let (mut session, work) = opening(session.crash());
    assert!(!session.shows("Recover unsaved work?"));
    release(&mut session, &work);
    session.click_on("Recover");
    assert_eq!(session.text(), with_wall_at(113));
}

#[test]
fn edits_during_a_save_stay_unsaved() {
    let (mut session, work) = saving();
    session.press(Key::ArrowRight);
    release(&mut session, &work);
    assert_eq!(session.sandbox.read(SCENE_FILE), with_wall_at(113));
    assert_eq!(session.text(), with_wall_at(114));
    assert!(is_unsaved(&session) && !session.shows(SAVING));
    session.chord(CTRL, Key::Z);
    assert!(!is_unsaved(&session));
}

#[test]
fn an_undo_during_a_save_is_not_taken_back_by_it() {
    let (mut session, work) = saving();
    session.chord(CTRL, Key::Z);
    release(&mut session, &work);
    // This save reads the file first, and would merge it if it were taken for another's.
    assert!(is_unsaved(&session));
    session.chord(CTRL, Key::S);
    assert_eq!(session.sandbox.read(SCENE_FILE), scene(RANGE));
}

#[test]
fn a_second_save_follows_the_first() {
    let (mut session, work) = saving();
    session.press(Key::ArrowRight);
    session.chord(CTRL, Key::S);
    release(&mut session, &work);
    assert_eq!(session.sandbox.read(SCENE_FILE), with_wall_at(114));
    assert!(!is_unsaved(&session));
}

#[test]
fn save_as_waits_for_the_save_before_it() {
    let (mut session, work) = saving();
    session.press(Key::ArrowRight);
    session.chord(CTRL | Modifiers::SHIFT, Key::S);
    assert!(session.shows(WAITING));
    release(&mut session, &work);
    work.hold();
    session.enter("copy");
    session.frames(3);
    session.press(Key::ArrowRight);
    release(&mut session, &work);
    assert_eq!(session.sandbox.read(SCENE_FILE), with_wall_at(113));
    assert_eq!(session.sandbox.read("copy.scene.ron"), with_wall_at(114));
    assert_eq!(session.editor().title(), "*copy.scene.ron - Levelsmith");
}

#[test]
fn quitting_waits_for_the_save() {
    let (mut session, work) = saving();
    session.ask_to_close_window();
    assert!(!quits(&mut session) && session.shows(WAITING));
    work.release();
    assert!(quits(&mut session));
    assert_eq!(session.sandbox.read(SCENE_FILE), with_wall_at(113));
}

#[test]
fn closing_during_a_save_asks_about_the_later_edits() {
    let (mut session, work) = saving();
    session.press(Key::ArrowRight);
    session.chord(CTRL, Key::W);
    release(&mut session, &work);
    assert!(session.shows("Save before closing?"));
    work.hold();
    session.click_on("Save");
    session.press(Key::ArrowRight);
    assert_eq!(session.text(), with_wall_at(114), "no edit gets in between the save and the close");
    release(&mut session, &work);
    assert_eq!(session.sandbox.read(SCENE_FILE), with_wall_at(114));
    assert_eq!(session.editor().title(), "Untitled - Levelsmith");
}

#[test]
fn going_on_editing_gives_up_the_quit_but_not_the_save() {
    let (mut session, work) = saving();
    session.chord(CTRL, Key::Q);
    session.click_on("Go on editing");
    work.release();
    assert!(!quits(&mut session));
    assert!(!is_unsaved(&session));
}

#[test]
fn an_outside_change_during_a_save_is_merged() {
    let (mut session, work) = saving();
    session.sandbox.write(SCENE_FILE, scene(&RANGE.replace("-64", "-8")));
    session.press(Key::ArrowRight);
    release(&mut session, &work);
    assert_eq!(session.sandbox.read(SCENE_FILE), with_wall_at(114).replace("-64", "-8"));
    assert!(!is_unsaved(&session));

    let (mut session, work) = saving();
    session.sandbox.write(SCENE_FILE, moved_outside());
    release(&mut session, &work);
    assert_eq!(session.sandbox.read(SCENE_FILE), moved_outside());
    session.click_on("Merge");
    assert_eq!(session.sandbox.read(SCENE_FILE), with_wall_at(113).replace("-64", "-8"));
}

#[test]
fn an_outside_change_right_after_a_save_is_not_missed() {
    let (mut session, work) = saving();
    work.release();
    let changed = with_wall_at(113).replace("-64", "-8");
    session.sandbox.write(SCENE_FILE, &changed);
    session.wait_until("the change shows", |session| session.text() == changed);
}

#[test]
fn a_save_that_fails_behind_another_tab_offers_another_place() {
    let (mut session, work) = saving();
    session.chord(CTRL, Key::N);
    session.sandbox.make_read_only(SCENE_FILE);
    release(&mut session, &work);
    assert!(session.shows("read-only"));
    session.click_on("Save elsewhere…");
    session.frames(2);
    session.enter("copy");
    assert_eq!(session.sandbox.read("copy.scene.ron"), with_wall_at(113));
}

#[test]
fn a_save_that_fails_stops_the_quit() {
    let (mut session, work) = saving();
    session.chord(CTRL, Key::Q);
    session.sandbox.make_read_only(SCENE_FILE);
    work.release();
    assert!(!quits(&mut session) && session.shows("Save elsewhere…"));
}

#[test]
fn a_large_file_opens_and_saves_on_real_threads() {
    let (sandbox, padding) = (Sandbox::new(), format!("// {}\n", "x".repeat(2 << 20)));
    sandbox.write(SCENE_FILE, padding.clone() + &scene(RANGE));
    let environment = Environment::in_home(sandbox.path(".levelsmith"));
    let mut session = Session::start_in(sandbox, Some(SCENE_FILE), environment);
    session.wait_until("it is open", |session| session.editor().title().starts_with(SCENE_FILE));
    session.settle();
    session.click_on("wall");
    session.press(Key::ArrowRight);
    session.chord(CTRL, Key::S);
    session.wait_until("it is saved", |session| !is_unsaved(session));
    assert!(session.sandbox.read(SCENE_FILE) == padding + &with_wall_at(113));
}
