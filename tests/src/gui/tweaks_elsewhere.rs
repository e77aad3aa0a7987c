//! Tweaks in any file of the project: beyond an exit, and in the prefab of what is spawned.

use egui::{Key, Modifiers, vec2};

use super::tuning::from_field_menu;
use crate::support::{CTRL, Sandbox, Session, replaced};

const GUARD: &str = "two.scene:guard.Health.max";

fn opened() -> Session {
    Session::start(Sandbox::with_two_scenes(), Some("scenes/one.scene.ron"))
}

/// Plays, walks through the exit, waits for the nest's grub and pauses.
fn go_through_the_exit(session: &mut Session) {
    session.press(Key::F5);
    session.set_key(Key::D, true);
    session.wait_until("the exit is passed", |it| it.live("guard.Health.max") != "absent");
    session.set_key(Key::D, false);
    session.wait_until("the grub is there", |it| grub(it).is_some());
    session.press(Key::F9);
    session.settle();
}

fn grub(session: &Session) -> Option<String> {
    let world = session.editor().world();
    let mut ids = world.in_order::<()>().into_iter().map(|entity| world.id(entity).to_string());
    ids.find(|id| id.contains("grub"))
}

fn set_max(session: &mut Session, entity: &str, value: &str) {
    session.click_on(entity);
    session.fill("Health.max", value);
    session.settle();
}

fn stop_keep_and_save(session: &mut Session) {
    session.press(Key::F8);
    session.frames(2);
    session.click_on("Keep");
    session.chord(CTRL, Key::S);
    session.frames(2);
}

#[test]
fn an_edit_beyond_an_exit_is_listed_undone_and_kept() {
    let mut session = opened();
    let before = session.sandbox.files();
    go_through_the_exit(&mut session);
    set_max(&mut session, "guard", "70");
    session.fill("Health.max", "80");
    session.chord(CTRL, Key::Z);
    session.settle();
    assert_eq!(session.live("guard.Health.max"), "70.0");
    session.click_on("Tuning");
    assert!(session.shows(&format!("Drop {GUARD}")) && session.shows("40.0 → 70.0"));

    stop_keep_and_save(&mut session);
    assert_eq!(session.sandbox.files(), replaced(&before, "max: 40", "max: 70.0"));
    session.chord(CTRL, Key::Z);
    session.chord(CTRL, Key::S);
    assert_eq!(session.sandbox.files(), before);
}

#[test]
fn an_edit_to_what_was_spawned_is_a_tweak_of_its_prefab() {
    let mut session = opened();
    let before = session.sandbox.files();
    go_through_the_exit(&mut session);
    let grub = grub(&session).unwrap();
    set_max(&mut session, &grub, "9");
    assert_eq!(session.live(&format!("{grub}.Health.max")), "9.0");
    stop_keep_and_save(&mut session);
    assert_eq!(session.sandbox.files(), replaced(&before, "max: 30", "max: 9.0"));
}

#[test]
fn a_rename_during_a_run_ends_it_and_reaches_every_file() {
    let mut session = opened();
    let before = session.sandbox.files();
    go_through_the_exit(&mut session);
    set_max(&mut session, "guard", "70");
    session.press(Key::F2);
    session.frames(2);
    session.enter("sentry");
    session.frames(2);
    session.click_on("Keep");
    session.chord(CTRL, Key::S);
    let expected = replaced(&replaced(&before, "max: 40", "max: 70.0"), "guard", "sentry");
    assert_eq!(session.sandbox.files(), expected);
}

#[test]
fn dropped_tweaks_leave_every_file_as_it_was() {
    let mut session = opened();
    go_through_the_exit(&mut session);
    set_max(&mut session, "guard", "70");
    session.press(Key::F8);
    session.frames(2);
    session.click_on("Drop all");
    assert_eq!(session.editor().title(), "one.scene.ron - Levelsmith");
    go_through_the_exit(&mut session);
    assert_eq!(session.live("guard.Health.max"), "40.0");
}

#[test]
fn a_run_enters_another_scene_with_its_unsaved_edits() {
    let mut session = Session::start(Sandbox::with_two_scenes(), Some("scenes/two.scene.ron"));
    set_max(&mut session, "guard", "55");
    session.click_on("Assets");
    session.click_on("Scene one");
    go_through_the_exit(&mut session);
    assert_eq!(session.live("guard.Health.max"), "55.0");
}

#[test]
fn sets_and_pins_beyond_an_exit_reach_a_team_mate_through_the_project() {
    let mut session = opened();
    go_through_the_exit(&mut session);
    set_max(&mut session, "guard", "70");
    from_field_menu(&mut session, "max", "Pin to Tuning");
    session.click_on("New set");
    session.frames(2);

    let theirs = Sandbox::with_two_scenes();
    let file = "scenes/one.tuning.ron";
    assert!(session.sandbox.read(file).contains(&format!("\"{GUARD}\"")));
    theirs.write(file, session.sandbox.read(file));
    theirs.run(&["check", "--strict", "."]).exits(0);
    let mut session = Session::start(theirs, Some("scenes/one.scene.ron"));
    go_through_the_exit(&mut session);
    session.press(Key::F7);
    session.settle();
    assert_eq!(session.live("guard.Health.max"), "70.0");
}

#[test]
fn a_restart_begins_where_play_from_here_did() {
    let mut session = opened();
    session.hover(session.at(-96.0, -32.0));
    session.press(Key::F6);
    session.frames(10);
    session.press(Key::F9);
    session.click_on("gate");
    session.fill("Transform.scale", "2");
    session.settle();
    assert_eq!(session.live("hero.Transform.position"), "(-96.0, -32.0)");
    session.chord(Modifiers::SHIFT, Key::F5);
    session.frames(2);
    assert_eq!(session.live("hero.Transform.position"), "(-96.0, -32.0)");
}

#[test]
fn a_drag_of_a_hurt_foes_health_moves_the_authored_value_by_as_much() {
    let entities = super::RANGE.to_owned()
        + r#""foe": (components: {"Transform": (position: (0, 0)), "Collider": (size: (8, 64)), "Health": (current: 700, max: 1000)}),"#;
    let mut session = Session::open(&entities);
    session.press(Key::F5);
    session.click_at(32.0, 0.0);
    session.wait_until("the foe is hit", |it| it.live("foe.Health.current") == "690.0");
    session.press(Key::F9);
    session.click_on("foe");
    let field = session.widget("Health.current");
    session.drag(field, field + vec2(20.0, 0.0));
    session.settle();
    let number = |text: String| text.parse::<f32>().unwrap();
    let live = number(session.live("foe.Health.current"));
    session.press(Key::F8);
    session.frames(2);
    session.click_on("Keep");
    assert!(live > 690.0);
    assert_eq!(number(session.authored("foe.Health.current")), live + 10.0);
}

#[test]
fn an_edit_to_a_component_that_the_game_added_lasts_for_the_run() {
    let mut session = Session::open(
        r#""hero": (prefab: "knight", components: {"Unarmed": ()}),
        "loot": (prefab: "handgun", components: {"Transform": (position: (8, 0))}),"#,
    );
    let text = session.text();
    session.press(Key::F5);
    session.press(Key::E);
    session.frames(2);
    session.press(Key::F9);
    session.click_on("loot");
    session.fill("Owner.offset.x", "30");
    session.settle();
    assert_eq!(session.live("loot.Owner.offset.x"), "30.0");
    assert_eq!(session.live("loot.Owner.owner"), "\"hero\"");
    session.press(Key::F8);
    assert!(!session.shows("Keep these tweaks?"));
    assert_eq!(session.text(), text);
}
