//! The proof that a game keeps all of its state where snapshots reach it.

use std::collections::VecDeque;

use super::Script;
use crate::sim::Game;

/// Plays `game` on by `script` for `ticks`. On each tick it restores the snapshot of a few ticks
/// before, simulates those again, and compares the state hashes. Gives the first tick that differs.
pub fn first_desync(script: &Script, mut game: Game, ticks: u64) -> Option<u64> {
    const REWOUND_TICKS: usize = 4;
    let mut snapshots = VecDeque::new();
    let first = game.world().tick() + 1;
    (first..first + ticks).find(|&tick| {
        snapshots.push_back(game.clone());
        script.play(&mut game, tick, |_| {});
        let is_due = snapshots.len() == REWOUND_TICKS;
        snapshots.pop_front_if(|_| is_due).is_some_and(|mut again| {
            script.play(&mut again, tick, |_| {});
            again.world().state_hash() != game.world().state_hash()
        })
    })
}
