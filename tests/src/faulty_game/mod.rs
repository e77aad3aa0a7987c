//! A game's own code may panic or object, and neither goes unnoticed or costs any work.

mod fuse;

use egui::Key;

use crate::support::{CTRL, Finished, SCENE_FILE, Sandbox, Session, scene};

fn sandbox(fuse: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let entities = format!(r#""a": (components: {{"Transform": (), "Fuse": ({fuse})}}),"#);
    sandbox.write(SCENE_FILE, scene(&entities));
    sandbox
}

fn run(sandbox: &Sandbox, arguments: &[&str]) -> Finished {
    sandbox.run_program(env!("CARGO_BIN_EXE_faulty-game-under-test"), arguments)
}

fn open(fuse: &str) -> Session {
    let mut session = Session::start_game(sandbox(fuse), SCENE_FILE, fuse::registry());
    session.settle();
    session.click_on("a");
    session
}

#[test]
fn a_systems_panic_fails_a_command_and_is_logged_with_its_place() {
    let sandbox = sandbox("tick: 3");
    run(&sandbox, &["sim", SCENE_FILE, "--ticks", "2"]).exits(0);
    let failed = run(&sandbox, &["sim", SCENE_FILE, "--ticks", "3"]).exits(1).says("the fuse blew");
    assert_eq!(failed.stdout, "");
    let log = sandbox.read(".levelsmith/levelsmith.log");
    assert!(log.contains("fuse.rs:") && log.contains("the fuse blew"), "{log}");
    let sweep = ["sweep", SCENE_FILE, "--ticks", "5", "--vary", "a.Fuse.tick=9,4,8"];
    run(&sandbox, &sweep).exits(1).says("the fuse blew");
}

#[test]
fn a_checks_panic_is_an_error_beside_the_other_problems() {
    let sandbox = sandbox("breaks_check: true, colour: 1");
    let checked = run(&sandbox, &["check", SCENE_FILE]).exits(1);
    checked.says("error: a level check panicked: the fuse blew").says("`colour`");
    let mut session = open("breaks_check: true");
    assert!(session.draws("1 error"));
    session.click_on("Fuse.breaks_check");
    session.settle();
    assert!(session.draws("1 warning"));
}

#[test]
fn set_runs_a_games_own_checks_on_a_change_of_numbers() {
    let sandbox = sandbox("length: 1");
    let before = sandbox.read(SCENE_FILE);
    run(&sandbox, &["set", SCENE_FILE, "a.Fuse.length=11"]).exits(1).says("too long a fuse");
    assert_eq!(sandbox.read(SCENE_FILE), before);
    run(&sandbox, &["set", SCENE_FILE, "a.Fuse.length=10"]).exits(0);
}

#[test]
fn a_reload_runs_a_games_own_checks_on_a_change_of_numbers() {
    let mut session = open("length: 1");
    session.sandbox.write(SCENE_FILE, session.text().replace("length: 1", "length: 11"));
    session.wait_until("the error shows", |session| session.shows("too long a fuse"));
    assert_eq!(session.authored("a.Fuse.length"), "1.0");
}

#[test]
fn a_systems_panic_stops_the_run_and_an_edit_can_mend_it() {
    let mut session = open("tick: 5");
    session.fill("Fuse.length", "7");
    session.press(Key::F5);
    session.frames(20);
    assert!(session.shows("on tick 5, the system `burn` panicked: the fuse blew"));
    assert_eq!(session.editor().world().tick(), 5);

    session.fill("Fuse.tick", "900");
    session.settle();
    assert!(!session.shows("panicked"));
    session.chord(CTRL, Key::S);
    assert!(session.sandbox.read(SCENE_FILE).contains("length: 7"));
}

#[test]
fn a_scene_whose_posing_panics_opens_and_can_be_mended() {
    let mut session = open("breaks_pose: true");
    assert!(session.shows("the system `burn` panicked: the fuse blew"));
    session.click_on("Fuse.breaks_pose");
    session.settle();
    assert!(!session.shows("panicked"));
    session.chord(CTRL, Key::Z);
    assert!(session.shows("the system `burn` panicked"));
}

#[test]
fn a_panic_in_a_remark_or_an_outline_leaves_the_editor_working() {
    for field in ["breaks_remark", "breaks_outline"] {
        let mut session = open(&format!("{field}: true"));
        assert!(session.shows("panicked: the fuse blew"), "{field}");
        session.click_on(&format!("Fuse.{field}"));
        session.chord(CTRL, Key::S);
        assert!(session.sandbox.read(SCENE_FILE).contains(&format!("{field}: false")));
    }
}
