use egui::Key;
use levelsmith_runtime::gameplay::Metrics;

use super::RANGE;
use crate::support::{CTRL, SCENE_FILE, Session, scene};

fn playing() -> Session {
    let mut session = Session::open(RANGE);
    session.click_on("gun");
    session.press(Key::F5);
    session
}

fn shots(session: &Session) -> u64 {
    session.editor().world().resource::<Metrics>().shots_fired
}

fn shots_in_two_seconds(session: &mut Session) -> u64 {
    let before = shots(session);
    session.frames(120);
    shots(session) - before
}

#[test]
fn play_starts_at_once_and_pause_and_step_count_ticks() {
    let mut session = Session::open(RANGE);
    session.set_key(Key::F5, true);
    assert_eq!(session.editor().world().tick(), 1);
    session.press(Key::F9);
    let paused_at = session.editor().world().tick();
    session.frames(10);
    session.press(Key::F10);
    assert_eq!(session.editor().world().tick(), paused_at + 1);
}

#[test]
fn stop_forgets_what_the_game_moved_and_asks_nothing() {
    let mut session = playing();
    session.set_key(Key::W, true);
    session.frames(20);
    session.set_key(Key::W, false);
    assert_ne!(session.live("hero.Transform.position"), "(-64.0, 0.0)");
    session.chord(CTRL, Key::S);
    session.press(Key::F8);
    assert_eq!(session.live("hero.Transform.position"), "(-64.0, 0.0)");
    assert_eq!(session.sandbox.read(SCENE_FILE), scene(RANGE));
    assert!(!session.shows("Keep"));
}

#[test]
fn a_latched_gun_follows_a_tweak_that_can_then_be_kept() {
    let mut session = playing();
    session.press(Key::L);
    assert_eq!(shots_in_two_seconds(&mut session), 10);
    session.fill("Weapon.cool_down_interval", "0.1");
    session.frames(12);
    assert_eq!(shots_in_two_seconds(&mut session), 20);
    assert_eq!(session.text(), scene(RANGE));

    session.press(Key::F8);
    assert!(session.shows("gun.Weapon.cool_down_interval"));
    session.click_on("Keep");
    assert_eq!(session.authored("gun.Weapon.cool_down_interval"), "0.1");
    session.chord(CTRL, Key::Z);
    assert_eq!(session.text(), scene(RANGE));
}

#[test]
fn tweaks_are_dropped_one_by_one_or_all() {
    for (clicks, mana_cost) in
        [(&["gun.Weapon.attack_speed", "Keep"][..], "3.0"), (&["Drop all"], "10.0")]
    {
        let mut session = playing();
        session.fill("Weapon.mana_cost", "3");
        session.fill("Weapon.attack_speed", "2");
        session.press(Key::F8);
        clicks.iter().for_each(|name| session.click_on(name));
        assert_eq!(
            ["mana_cost", "attack_speed"].map(|field| session.live(&format!("gun.Weapon.{field}"))),
            [mana_cost, "1.0"]
        );
    }
}

#[test]
fn a_tweak_to_half_a_position_keeps_none_of_the_walk() {
    let mut session = playing();
    session.set_key(Key::W, true);
    session.frames(20);
    session.set_key(Key::W, false);
    session.click_on("hero");
    let walked = session.live("hero.Transform.position.y");
    session.fill("Transform.position.x", "16");
    assert_eq!(session.live("hero.Transform.position"), format!("(16.0, {walked})"));
    session.press(Key::F8);
    session.press(Key::Enter);
    assert_eq!(session.authored("hero.Transform.position"), "(16.0, 0.0)");
}

#[test]
fn a_click_shoots_at_the_cursor_and_the_projectile_can_be_inspected() {
    let mut session = playing();
    session.click_at(-64.0, 100.0);
    assert_eq!(shots(&session), 1);
    assert_eq!(session.live("hero.Input.aim_direction"), "(0.0, 1.0)");
    assert!(session.shows("last_fired_at"));
    session.press(Key::F9);
    let world = session.editor().world();
    let shot = world.id(*world.in_order::<()>().last().unwrap());
    session.click_on(&shot);
    assert!(session.shows("Spawned by the game"));
    session.fill("Transform.scale", "3");
    assert_eq!(session.live(&format!("{shot}.Transform.scale")), "3.0");
    session.press(Key::F8);
    assert!(!session.shows("Keep"));
}

#[test]
fn escape_gives_the_keyboard_back() {
    let mut session = playing();
    assert!(session.shows("The game has the keyboard"));
    session.press(Key::Escape);
    session.press(Key::W);
    assert!(session.shows("Drag out a wall"));
    assert_eq!(session.live("hero.Transform.position"), "(-64.0, 0.0)");
}

#[test]
fn the_profiler_lists_each_system_once_the_game_runs() {
    let mut session = Session::open(RANGE);
    session.click_on("Profiler");
    assert!(session.shows("Press F5 to play") && !session.shows("µs"));
    session.press(Key::F5);
    for name in ["move and collide", "projectile", "mirror sprites", "µs a tick"] {
        assert!(session.shows(name), "{name}");
    }
}

#[test]
fn the_bottom_dock_leaves_the_games_zoom_as_it_is() {
    let mut session = Session::open(RANGE);
    session.press(Key::F5);
    session.click_on("Plots");
    assert!(session.editor().screen().area().height() < 450.0);
    assert_eq!(session.editor().screen().view.zoom, 2.0);
}

#[test]
fn the_bars_show_while_paused_and_go_with_the_run() {
    let mut session = playing();
    session.press(Key::F9);
    assert!(session.draws("100 / 100"));
    session.press(Key::F8);
    assert!(!session.draws("100 / 100"));
}

#[test]
fn a_tweaked_fields_name_stays_whole_under_the_cursor_and_in_the_list_to_keep() {
    let mut session = Session::open(&RANGE.replace(r#""gun""#, r#""handgun-s3z7q3""#));
    session.click_on("handgun-s3z7q3");
    session.press(Key::F5);
    session.fill("Weapon.cool_down_interval", "0.1");
    session.frames(2);
    assert!(
        session.shows("Apply Weapon.cool_down_interval") && session.draws("cool_down_interval")
    );
    session.press(Key::F8);
    session.frames(2);
    assert!(session.draws("handgun-s3z7q3.Weapon.cool_down_interval"));
}

#[test]
fn the_game_takes_keys_by_their_place() {
    let mut session = playing();
    // What AZERTY and Dvorak have where a US keyboard has W and A, and AZERTY's own W.
    let ways = [
        (Key::Z, Key::W, "(0.0, 1.0)"),
        (Key::Q, Key::A, "(-1.0, 0.0)"),
        (Key::Comma, Key::W, "(0.0, 1.0)"),
        (Key::W, Key::Z, "(0.0, 0.0)"),
        (Key::ArrowDown, Key::Num2, "(0.0, -1.0)"),
    ];
    for (key, place, way) in ways {
        let event = |pressed| egui::Event::Key {
            key,
            physical_key: Some(place),
            pressed,
            repeat: false,
            modifiers: egui::Modifiers::NONE,
        };
        session.send(event(true));
        session.frames(2);
        assert_eq!(session.live("hero.Input.move_direction"), way, "{key:?}");
        assert_eq!(session.live("hero.Input.switch_weapon"), "false", "{key:?}");
        session.send(event(false));
        session.frames(2);
        assert_eq!(session.live("hero.Input.move_direction"), "(0.0, 0.0)", "{key:?}");
    }
}
