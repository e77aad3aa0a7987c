//! Unsaved work comes back after a crash.

use egui::Key;

use super::RANGE;
use super::conflicts::{moved_outside, nudged};
use crate::support::{CTRL, SCENE_FILE, Sandbox, Session, scene};

const OFFER: &str = "Recover unsaved work?";

fn restart(sandbox: Sandbox) -> Session {
    let mut session = Session::start(sandbox, Some(SCENE_FILE));
    session.frames(2);
    session
}

#[test]
fn every_tab_comes_back_and_an_untitled_one_too() {
    let mut session = nudged();
    let edited = session.text();
    session.chord(CTRL, Key::N);
    session.press(Key::W);
    session.drag_between([0.0, 0.0], [64.0, 32.0]);
    let untitled = session.text();
    assert!(untitled.contains("Collider"));

    // The work outlives a second crash, whether or not it was taken back first.
    let mut session = restart(restart(session.crash()).crash());
    session.click_on("Recover");
    let mut session = restart(session.crash());
    session.click_on("Recover");
    assert_eq!(session.text(), untitled);
    session.chord(CTRL, Key::W);
    session.click_on("Don't save");
    assert_eq!(session.text(), edited);
    assert_eq!(session.sandbox.read(SCENE_FILE), scene(RANGE));
    session.chord(CTRL, Key::S);
    assert!(!restart(session.crash()).shows(OFFER));
}

#[test]
fn a_drag_that_was_not_finished_is_left_out() {
    let mut session = nudged();
    let edited = session.text();
    session.begin_drag(session.at(112.0, 0.0), session.at(48.0, 0.0));
    assert_ne!(session.text(), edited);
    let mut session = restart(session.crash());
    session.click_on("Recover");
    assert_eq!(session.text(), edited);
}

#[test]
fn the_work_merges_with_a_file_that_has_changed_since() {
    let sandbox = nudged().crash();
    sandbox.write(SCENE_FILE, moved_outside());
    let mut session = restart(sandbox);
    session.click_on("Recover");
    session.frames(2);
    session.click_on("Merge");
    assert_eq!(session.text(), moved_outside().replace("(500, 0)", "(113.0, 0)"));
}

#[test]
fn the_work_comes_back_when_its_file_is_gone() {
    let session = nudged();
    let (edited, sandbox) = (session.text(), session.crash());
    std::fs::remove_file(sandbox.path(SCENE_FILE)).unwrap();
    let mut session = restart(sandbox);
    session.click_on("Recover");
    assert_eq!(session.text(), edited);
}

#[test]
fn the_tweaks_of_a_run_come_back() {
    let mut session = Session::open(RANGE);
    session.click_on("gun");
    session.press(Key::F5);
    session.fill("Weapon.mana_cost", "3");
    let mut session = restart(session.crash());
    session.click_on("Recover");
    assert_eq!(session.authored("gun.Weapon.mana_cost"), "3.0");
}

#[test]
fn an_editor_that_is_slow_to_die_is_not_missed() {
    let sandbox = nudged().crash();
    let folder = sandbox.path(".levelsmith/recovery").read_dir().unwrap().next().unwrap().unwrap();
    let lock = std::fs::File::open(folder.path().join("lock")).unwrap();
    lock.lock().unwrap();
    // From a thread, so that it is free before the second look however slow the first frames are.
    std::thread::spawn(move || {
        std::thread::sleep(std::time::Duration::from_millis(700));
        drop(lock);
    });
    let mut session = Session::start(sandbox, Some(SCENE_FILE));
    session.wait_until("the work is offered", |session| session.shows(OFFER));
}

#[test]
fn work_that_was_given_up_is_not_offered() {
    let mut session = restart(nudged().crash());
    session.click_on("Discard");
    let mut session = restart(session.crash());
    assert!(!session.shows(OFFER));

    session.click_on("wall");
    session.press(Key::Delete);
    session.chord(CTRL, Key::Q);
    session.click_on("Don't save");
    assert!(!restart(session.crash()).shows(OFFER));
}

#[test]
fn another_projects_work_waits_in_the_menu() {
    let session = nudged();
    let (edited, sandbox) = (session.text(), session.crash());
    sandbox.write("other/a.scene.ron", scene(""));
    let mut session = Session::start(sandbox, Some("other/a.scene.ron"));
    assert!(!session.shows(OFFER));
    ["File", "Recover unsaved work…", "Recover"]
        .into_iter()
        .for_each(|name| session.click_on(name));
    assert_eq!(session.text(), edited);
}

#[test]
fn the_work_in_an_open_tileset_editor_comes_back() {
    let mut session = Session::open(RANGE);
    session.press(Key::B);
    session.click_on("Edit tileset…");
    session.fill("Spacing in pixels", "3");
    let mut session = restart(session.crash());
    assert!(session.shows("and the tileset dungeon"));
    session.click_on("Recover");
    // It outlives a second crash too.
    let mut session = restart(session.crash());
    session.click_on("Recover");
    session.frames(2);
    session.click_on("Save tileset");
    assert!(session.sandbox.read("tilesets/dungeon.tileset.ron").contains("spacing: 3,"));
    assert!(!restart(session.crash()).shows(OFFER));
}

#[test]
fn work_whose_folder_has_moved_asks_for_its_new_place() {
    let sandbox = Sandbox::new();
    sandbox.write("game/a.scene.ron", scene(RANGE));
    let mut session = Session::start(sandbox, Some("game/a.scene.ron"));
    session.click_on("wall");
    session.press(Key::ArrowRight);
    let edited = session.text();
    let sandbox = session.crash();
    std::fs::rename(sandbox.path("game"), sandbox.path("moved")).unwrap();
    let mut session = Session::start(sandbox, None);
    session.click_on("Recover");
    assert_eq!(session.text(), edited);
    session.chord(CTRL, Key::S);
    assert!(session.shows("Save as") && !session.sandbox.path("game").exists());
}
