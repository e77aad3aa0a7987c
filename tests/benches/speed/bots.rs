//! The rows in which bots play the sample dungeon.

use std::path::Path;
use std::time::Instant;

use levelsmith_runtime::bot::Skill;
use levelsmith_runtime::playtest::Playtest;
use levelsmith_runtime::replay::Script;
use levelsmith_runtime::scene::Level;
use levelsmith_runtime::schema::Registry;
use levelsmith_runtime::sim::Game;

use crate::process::{LEVELSMITH, Runs, run};
use crate::report::{self, Figure, Target, median};
use crate::{Outcome, ensure};

pub const DUNGEON: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../projects/dungeon");

pub fn bots(folder: &Path) -> Outcome {
    beside_a_replay()?;
    let mut runs = Runs::default();
    for _ in 0..3 {
        let done = run(folder, &[LEVELSMITH, "playtest", DUNGEON, "--runs=100"])?;
        let report: serde_json::Value = serde_json::from_str(&done.output)?;
        let is_played = report["runs"] == 100 && report["win_rate"].as_f64() > Some(0.5);
        ensure(is_played, "the bots won most of 100 runs")?;
        runs.0.push(done);
    }
    report::remark("… 100 runs by average bots", runs.time(), "");
    Ok(())
}

/// Each run is played by a bot, and then by the keys that the bot pressed.
fn beside_a_replay() -> Outcome {
    const RUNS: usize = 9;
    let first = Path::new(DUNGEON).join("scenes/gatehouse.scene.ron");
    let level = Level::open(first, Registry::standard())?;
    let mut playtest = Playtest::new(Script::new(level.clone(), None));
    playtest.assignment.skill = Skill::EXPERT;
    let mut times = Vec::new();
    for seed in (0..RUNS).map(|index| playtest.seed_of(index)) {
        let recording = playtest.record(seed)?;
        let play = |script: Script| {
            let mut game = Game::new(level.clone());
            let start = Instant::now();
            script.play(&mut game, recording.ticks, |_| {});
            let seconds = start.elapsed().as_secs_f64();
            (seconds * 1000.0 / recording.ticks as f64, game.world().state_hash())
        };
        let (bot, bots_hash) = play(playtest.script(seed));
        let (keys, keys_hash) = play(recording.script(level.clone())?);
        ensure(bots_hash == keys_hash, "the keys replay the bot's run")?;
        times.push([bot, keys]);
    }
    let [bot, keys] = [0, 1].map(|side| Figure::Seconds(median(times.iter().map(|it| it[side]))));
    report::row(
        "1,000 ticks of the dungeon with a bot",
        bot,
        ("replayed", keys),
        Target::AtMost(2.0),
    );
    Ok(())
}
