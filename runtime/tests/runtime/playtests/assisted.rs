//! Recorded keys play while the run is the recorded one, and a bot from there on.

use levelsmith_runtime::playtest::{Axis, Outcome, Sweep};
use levelsmith_runtime::replay::{Ending, Recording};
use levelsmith_runtime::schema::Value;
use levelsmith_runtime::sim::Game;

use super::*;

fn recorded(level: &Level) -> Recording {
    let playtest = playtest(level, Skill::EXPERT, 1);
    assert!(logs(&playtest)[0].is_won);
    playtest.record(playtest.seed_of(0)).unwrap()
}

fn sweep(script: Script, ticks: u64, field: &str, values: &str) -> Vec<Outcome> {
    let axis = Axis::new(script.level(), field, values).unwrap();
    Sweep::new(script, ticks, vec![axis]).unwrap().run(&RunProgress::default()).unwrap()
}

fn reacting(recording: &Recording, level: &Level) -> Script {
    let script = recording.assisted_script(level.clone()).unwrap();
    script.reacting(Game::new(level.clone()), recording.ticks)
}

fn is_won(outcome: &Outcome) -> bool {
    outcome.metrics.get("won") == Some(&Value::Bool(true))
}

#[test]
fn a_slower_hero_still_wins_where_the_keys_alone_do_not() {
    let level = drawn(QUEST, "handgun");
    let recording = recorded(&level);
    let run = |script| sweep(script, recording.ticks, "hero.Movement.speed", "60,120");
    let [slow, same] = &run(reacting(&recording, &level))[..] else { panic!() };
    let [slow_keys, same_keys] = &run(recording.script(level).unwrap())[..] else { panic!() };
    assert_eq!([slow, same, slow_keys, same_keys].map(is_won), [true, true, false, true]);
    assert_eq!((&same.takeover, same.state_hash), (&None, same_keys.state_hash));
    assert_eq!(slow.takeover.as_ref().unwrap().ending, Some(Ending::Won));
    assert_eq!(slow_keys.takeover, None);
}

#[test]
fn the_keys_play_until_the_change_shows() {
    let level = drawn(QUEST, "handgun");
    let recording = recorded(&level);
    let mut first_hit = None;
    recording.script(level.clone()).unwrap().play(
        &mut Game::new(level.clone()),
        recording.ticks,
        |it| {
            if !it.world().wounds().is_empty() {
                first_hit.get_or_insert(it.world().tick());
            }
        },
    );
    let outcomes =
        sweep(reacting(&recording, &level), recording.ticks, "gun.Weapon.damage", "5,10,30");
    assert!(outcomes.iter().all(is_won));
    assert!(outcomes[0].takeover.as_ref().unwrap().tick >= first_hit.unwrap());
    let rate = |it: &Outcome| it.metrics.get("damage_per_second").unwrap().as_number().unwrap();
    assert!(outcomes.is_sorted_by(|a, b| rate(a) < rate(b)));
}

#[test]
fn a_change_that_the_player_cannot_notice_needs_no_bot() {
    let level = drawn(QUEST, "handgun");
    let recording = recorded(&level);
    let outcomes = sweep(reacting(&recording, &level), recording.ticks, "hero.Health.max", "500");
    assert!(is_won(&outcomes[0]) && outcomes[0].takeover.is_none());
}

#[test]
fn the_bot_stops_where_the_recording_did() {
    let level = drawn("@..................>", "handgun");
    let text = "Inputs(version: 1, ticks: 60, frames: [(tick: 1, move_direction: (1, 0))])";
    let (recording, _) = Recording::parse(text, "walk.inputs.ron".as_ref()).unwrap();
    let script = reacting(&recording, &level);
    let script = script.with_edits(&[set("hero.Movement.speed", "40")]).unwrap();
    let mut game = Game::new(script.level().clone());
    while !script.is_over(&game, recording.ticks) {
        let next = game.world().tick() + 1;
        script.play(&mut game, next, |_| {});
    }
    assert_eq!(script.takeover(&game).unwrap().ending, Some(Ending::Arrived));
    // One second at 120 from x = 8, give or take the 20 within which it passes a place.
    let world = game.world();
    let x = world.placement(world.controlled().unwrap()).unwrap().position.x;
    assert!((x - 128.0).abs() <= 20.0, "{x}");
}
