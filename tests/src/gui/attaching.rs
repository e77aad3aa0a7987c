//! The editor, attached to a game on a thread of the test.

use egui::Key;

use crate::support::{CTRL, RunningGame, SCENE_FILE, Session};

const LEVEL: &str = r#"
    "drifter": (components: {"Transform": (), "Velocity": (linear: (60, 0))}),
    "gun": (components: {"Weapon": ()}),
    "well": (components: {"Mana": (current: 1, regen: 0)}),"#;

fn start_game(session: &Session) -> RunningGame {
    let sandbox = &session.sandbox;
    RunningGame::start(&sandbox.path(SCENE_FILE), &sandbox.path(".levelsmith/attach"))
}

fn attached() -> (Session, RunningGame) {
    let mut session = Session::open(LEVEL);
    session.click_on("Attach");
    assert!(session.shows("No running game"));
    let game = start_game(&session);
    session.wait_until("the game is found", |session| session.shows("Attach to "));
    session.click_on("Game");
    session.click_on("Attach to a running game");
    session.wait_until("the game shows", |session| session.shows("Running, tick"));
    session.frames(2);
    (session, game)
}

fn wait_for(session: &mut Session, field: &str, ron: &str) {
    session.wait_until(&format!("{field} is {ron}"), |session| session.live(field) == ron);
}

#[test]
fn the_play_keys_pause_and_step_the_game() {
    let (mut session, _game) = attached();
    assert!(session.shows("µs a tick"));
    session.press(Key::F9);
    session.wait_until("it pauses", |session| session.shows("Paused on tick"));
    let x: f32 = session.live("drifter.Transform.position.x").parse().unwrap();
    session.press(Key::F10);
    wait_for(&mut session, "drifter.Transform.position.x", &format!("{:?}", x + 1.0));
    session.press(Key::F5);
    session.wait_until("it runs", |session| session.shows("Running, tick"));
}

#[test]
fn a_tweak_reaches_the_game_outlives_its_restart_and_is_kept() {
    let (mut session, game) = attached();
    session.click_on("well");
    session.fill("Mana.max", "250");
    wait_for(&mut session, "well.Mana.max", "250.0");
    session.chord(CTRL, Key::Z);
    wait_for(&mut session, "well.Mana.max", "100.0");
    session.chord(CTRL, Key::Y);
    session.sandbox.run(&["attach", "set", "drifter.Transform.scale=3"]).exits(0);
    wait_for(&mut session, "drifter.Transform.scale", "3.0");
    assert_eq!(session.authored("well.Mana.max"), "100.0");

    drop(game);
    session.wait_until("the loss shows", |session| session.shows("Waiting for it to come back"));
    let _game = start_game(&session);
    session.wait_until("it is back", |session| session.shows("Running, tick"));
    wait_for(&mut session, "well.Mana.max", "250.0");
    session.click_on("Keep 2 tweaks");
    session.press(Key::F8);
    let fields = ["well.Mana.max", "drifter.Transform.scale", "drifter.Transform.position"];
    assert_eq!(fields.map(|field| session.authored(field)), ["250.0", "3.0", "(0.0, 0.0)"]);
    assert!(!session.shows("Keep these tweaks?"));
}

#[test]
fn a_watched_field_pauses_the_game_and_detaching_offers_the_tweaks() {
    let (mut session, _game) = attached();
    session.click_on("well");
    session.click_on("Watch a field");
    session.enter("Mana.current");
    session.fill("Mana.regen", "60");
    session.wait_until("it pauses", |it| it.shows("well.Mana.current went from 1.0 to 2.0"));
    session.press(Key::Delete);
    assert!(session.shows("only changes to fields"));
    session.click_on("Detach");
    session.click_on("Keep");
    assert_eq!(session.authored("well.Mana.regen"), "60.0");
}

#[test]
fn defaults_that_follow_a_field_reach_the_game_and_undo_takes_them_back() {
    let (mut session, _game) = attached();
    let handgun = session.live("gun.Weapon");
    session.click_on("gun");
    session.click_on("Weapon.kind");
    session.click_on("Bow");
    let bow = Session::open(r#""gun": (components: {"Weapon": (kind: Bow)})"#).live("gun.Weapon");
    wait_for(&mut session, "gun.Weapon", &bow);
    session.chord(CTRL, Key::Z);
    wait_for(&mut session, "gun.Weapon", &handgun);
}

#[test]
fn the_outliner_is_filtered_by_component() {
    let (mut session, _game) = attached();
    session.click_on("Filter by component");
    session.enter("Velocity");
    assert_eq!([session.shows("drifter"), session.shows("well")], [true, false]);
    session.click_on("Clear the filter");
    assert!(session.shows("well"));
}

mod with_no_schema_file {
    use levelsmith_runtime::schema::{Component, Registry};

    use super::*;

    #[derive(Component, Clone, Default)]
    #[schema(old_name = "Bouncer")]
    struct Spring {
        #[schema(old_name = "power")]
        height: f32,
    }

    #[derive(Component, Clone, Default)]
    struct Health(u8, u8);

    const PAD: &str = r#""pad": (components: {"Bouncer": (power: 1.0), "Health": (3, 4)})"#;
    const KEPT: &str = r#""pad": (components: {"Bouncer": (power: 9.0), "Health": (3, 7)})"#;

    fn tweaked() -> (Session, RunningGame) {
        let session = Session::open(PAD);
        let mut registry = Registry::standard();
        registry.component::<Spring>();
        registry.component::<Health>();
        let sandbox = &session.sandbox;
        let game = RunningGame::start_own(
            &sandbox.path(SCENE_FILE),
            &sandbox.path(".levelsmith/attach"),
            registry,
        );
        sandbox.run(&["attach", "set", "pad.Spring.height=9.0", "pad.Health.1=7"]).exits(0);
        (session, game)
    }

    #[test]
    fn the_command_keeps_by_the_games_schema() {
        let (session, _game) = tweaked();
        session.sandbox.run(&["attach", "keep"]).exits(0);
        assert_eq!(session.sandbox.read(SCENE_FILE), crate::support::scene(KEPT));
    }

    #[test]
    fn so_does_the_editor_also_as_it_detaches() {
        let (mut session, _game) = tweaked();
        session.command("Attach to a running game");
        session.wait_until("the tweaks show", |session| session.shows("Keep 2 tweaks"));
        session.press(Key::F8);
        session.click_on("Keep");
        assert_eq!(session.text(), crate::support::scene(KEPT));
    }
}
