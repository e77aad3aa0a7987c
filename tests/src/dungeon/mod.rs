//! The sample dungeon.

mod bot;
mod replaying;

use std::path::{Path, PathBuf};

use levelsmith_runtime::gameplay::{Metrics, Progress};
use levelsmith_runtime::schema::Registry;
use levelsmith_runtime::sim::{Game, Inputs};

use crate::support::Sandbox;

const RECORDING: &str = "recordings/playthrough.inputs.ron";

/// Five minutes.
const MOST_TICKS: u64 = 18_000;

fn sample(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../projects/dungeon").join(path)
}

fn start() -> Game {
    Game::load(sample("scenes/gatehouse.scene.ron"), Registry::standard()).unwrap()
}

fn is_over(game: &Game) -> bool {
    let progress: Progress = game.world().resource();
    progress.won_at.or(progress.died_at).is_some() || game.world().tick() >= MOST_TICKS
}

fn is_won(game: &Game) -> bool {
    game.world().resource::<Progress>().won_at.is_some()
}

#[test]
fn the_sample_has_no_warnings() {
    Sandbox::new().run(&["check", "--strict", sample("").to_str().unwrap()]).exits(0);
}

#[test]
fn the_recording_plays_all_three_levels_to_the_end() {
    let ((inputs, _), mut game) = (Inputs::read(&sample(RECORDING)).unwrap(), start());
    let mut levels = vec![game.level().scene.name()];
    while !is_over(&game) {
        game.step(Some(&inputs.at(game.world().tick() + 1)));
        if game.world().resource::<Progress>().entered_at == game.world().tick() {
            levels.push(game.level().scene.name());
        }
    }
    assert!(
        is_won(&game),
        "after tuning, record it again: cargo test --workspace record_the_dungeon -- --ignored"
    );
    assert_eq!(levels, ["The Gatehouse", "The Flooded Crypt", "The Warden's Forge"]);
}

#[test]
#[ignore = "writes the recording"]
fn record_the_dungeon() {
    let (mut game, mut bot) = (start(), bot::Bot::default());
    let (mut frames, mut last) = (String::new(), None);
    while !is_over(&game) {
        let input = bot.decide(&game);
        if last.replace(input.clone()).as_ref() != Some(&input) {
            frames +=
                &format!("        (tick: {}{}),\n", game.world().tick() + 1, bot::fields(&input));
        }
        (0..bot::TICKS_A_DECISION).for_each(|_| game.step(Some(&input)));
    }
    let (tick, metrics) = (game.world().tick(), game.world().resource::<Metrics>());
    println!("tick {tick}: {metrics:?}");
    assert!(is_won(&game), "the bot got as far as {bot:?}");
    let old = std::fs::read_to_string(sample(RECORDING)).unwrap();
    let (expectations, _) = old.split_once("    ticks: ").unwrap();
    let text = format!("{expectations}    ticks: {tick},\n    frames: [\n{frames}    ],\n)\n");
    std::fs::write(sample(RECORDING), text).unwrap();
}
