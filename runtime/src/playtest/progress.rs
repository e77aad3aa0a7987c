//! How far some runs have got.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use crate::replay::Script;
use crate::sim::Game;

/// Shared between some runs and whoever waits for them.
#[derive(Debug, Default)]
pub struct RunProgress {
    ticks: AtomicU64,
    runs: AtomicU64,
    is_cancelled: AtomicBool,
}

impl RunProgress {
    /// The ticks that have run. A run that ends early counts with all that it was allowed.
    pub fn ticks(&self) -> u64 {
        self.ticks.load(Relaxed)
    }

    /// The runs that have ended.
    pub fn runs(&self) -> u64 {
        self.runs.load(Relaxed)
    }

    /// Stops the runs within a few ticks.
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }

    /// Whether they were [cancelled](Self::cancel).
    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Relaxed)
    }

    /// Plays `game` by `script` until that [is over](Script::is_over). `None` if it is cancelled.
    pub fn play(
        &self,
        script: &Script,
        game: &mut Game,
        ticks: u64,
        mut after_tick: impl FnMut(&Game),
    ) -> Option<()> {
        const TICKS_A_LOOK: u64 = 16;
        let mut counted = 0;
        while !script.is_over(game, ticks) {
            if self.is_cancelled() {
                return None;
            }
            let now = game.world().tick();
            let stretch = if now < ticks { TICKS_A_LOOK.min(ticks - now) } else { TICKS_A_LOOK };
            script.play(game, now + stretch, &mut after_tick);
            let stretch = stretch.min(ticks - counted);
            counted += stretch;
            self.ticks.fetch_add(stretch, Relaxed);
        }
        self.ticks.fetch_add(ticks - counted, Relaxed);
        self.runs.fetch_add(1, Relaxed);
        Some(())
    }
}
