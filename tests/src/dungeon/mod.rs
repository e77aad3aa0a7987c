//! The sample dungeon.

mod replaying;

use std::path::{Path, PathBuf};

use levelsmith_runtime::gameplay::{Progress, Trigger};
use levelsmith_runtime::replay::Recording;
use levelsmith_runtime::schema::Registry;
use levelsmith_runtime::sim::Game;

use crate::support::Sandbox;

const RECORDING: &str = "recordings/playthrough.inputs.ron";

fn sample(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../projects/dungeon").join(path)
}

fn start() -> Game {
    Game::load(sample("scenes/gatehouse.scene.ron"), Registry::standard()).unwrap()
}

fn replay(after_tick: impl FnMut(&Game)) -> Game {
    let (recording, _) = Recording::read(&sample(RECORDING)).unwrap();
    let mut game = start();
    recording.script(game.level().clone()).unwrap().play(&mut game, recording.ticks, after_tick);
    game
}

#[test]
fn the_sample_has_no_warnings() {
    Sandbox::new().run(&["check", "--strict", sample("").to_str().unwrap()]).exits(0);
}

#[test]
fn the_recording_plays_all_three_levels_to_the_end() {
    let mut levels = vec![start().level().scene.name()];
    let game = replay(|game| {
        if game.world().resource::<Progress>().entered_at == game.world().tick() {
            levels.push(game.level().scene.name());
        }
    });
    assert!(game.world().won_at().is_some(), "record it again with `levelsmith playtest --record`");
    assert_eq!(levels, ["The Gatehouse", "The Flooded Crypt", "The Warden's Forge"]);
}

/// What `playtest` says of the whole dungeon.
fn playtest(flags: &[&str]) -> serde_json::Value {
    let project = sample("");
    let arguments = [&["playtest", project.to_str().unwrap()], flags].concat();
    serde_json::from_str(&Sandbox::new().run(&arguments).stdout).unwrap()
}

/// The sample's own saved targets hold the expert to nine wins in ten.
#[test]
fn a_novice_wins_clearly_less_often() {
    assert!(playtest(&["--skill=novice", "--runs=10"])["win_rate"].as_f64().unwrap() <= 0.6);
}

#[test]
fn the_playthrough_fights_the_warden_once_it_has_woken() {
    let mut is_awake = false;
    let mut wounds = 0;
    replay(|game| {
        let world = game.world();
        let challenge = world.entity("challenge").and_then(|it| world.get::<Trigger>(it));
        is_awake |= challenge.is_some_and(|it| it.has_fired);
        for _ in world.wounds().iter().filter(|it| it.other.as_str() == "warden" && !it.is_taken) {
            assert!(is_awake, "it is hit on tick {}", world.tick());
            wounds += 1;
        }
    });
    assert!(wounds > 10);
}

#[test]
fn the_playthrough_wins_with_other_values_and_more_damage_reads_as_more() {
    let (project, recording) = (sample(""), sample(RECORDING));
    let sweep = |vary: &str| {
        let [project, inputs] = [&project, &recording].map(|it| it.to_str().unwrap());
        let arguments = ["sweep", project, "--inputs", inputs, "--vary", vary];
        let runs = Sandbox::new().run(&arguments).json()["runs"].as_array().unwrap().clone();
        assert!(runs.iter().all(|run| run["metrics"]["won"] == true), "{runs:?}");
        Vec::from_iter(runs.iter().map(|run| run["metrics"]["damage_per_second"].as_f64()))
    };
    sweep("hero.Movement.speed=119,121");
    assert!(sweep("gun.Weapon.damage=10,15").is_sorted());
}
