//! The sample dungeon.

mod bot;
mod replaying;

use std::path::{Path, PathBuf};

use levelsmith_runtime::gameplay::{Input, Metrics, Progress};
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

/// A run of the bot so far, with the frames that it pressed.
#[derive(Clone)]
struct Take {
    game: Game,
    frames: String,
    last: Option<Input>,
}

impl Take {
    fn press(&mut self, input: Input) {
        let tick = self.game.world().tick() + 1;
        if self.last.as_ref() != Some(&input) {
            self.frames += &format!("        (tick: {tick}{}),\n", bot::fields(&input));
        }
        (0..bot::TICKS_A_DECISION).for_each(|_| self.game.step(Some(&input)));
        self.last = Some(input);
    }

    /// This take once the bot, which first waits for `pauses`, has beaten the level that it is in.
    fn through_level(&self, pauses: usize) -> Option<Self> {
        const MOST_TICKS_A_LEVEL: u64 = 4000;
        let mut take = self.clone();
        let mut bot = bot::Bot::default();
        (0..pauses).for_each(|_| take.press(Input::default()));
        let last_tick = self.game.world().tick() + MOST_TICKS_A_LEVEL;
        while take.game.level().path == self.game.level().path && !is_won(&take.game) {
            if is_over(&take.game) || take.game.world().tick() > last_tick {
                println!("by tick {} the bot got as far as {bot:?}", take.game.world().tick());
                return None;
            }
            take.press(bot.decide(&take.game));
        }
        Some(take)
    }
}

#[test]
#[ignore = "writes the recording"]
fn record_the_dungeon() {
    const TRIES_A_LEVEL: usize = 30;
    let mut take = Take { game: start(), frames: String::new(), last: None };
    while !is_won(&take.game) {
        take = (0..TRIES_A_LEVEL)
            .find_map(|pauses| take.through_level(pauses))
            .expect("the bot beats each level");
        println!(
            "tick {}: {:?}",
            take.game.world().tick(),
            take.game.world().resource::<Metrics>()
        );
    }
    let tick = take.game.world().tick();
    let frames = take.frames;
    let old = std::fs::read_to_string(sample(RECORDING)).unwrap();
    let (expectations, _) = old.split_once("    ticks: ").unwrap();
    let text = format!("{expectations}    ticks: {tick},\n    frames: [\n{frames}    ],\n)\n");
    std::fs::write(sample(RECORDING), text).unwrap();
}
