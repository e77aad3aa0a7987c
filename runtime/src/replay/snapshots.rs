//! Whole states of a run, as many as fit in a budget.

use std::sync::Arc;

use crate::sim::{Game, TICKS_PER_SECOND};

/// A snapshot is the game after its tick, and before the changes that follow that tick. So it
/// stays true when those are revised.
#[derive(Clone)]
pub(super) struct Snapshots {
    /// By rising tick. The first is of tick 0, and always stays.
    kept: Vec<Snapshot>,
    bytes: usize,
}

#[derive(Clone)]
struct Snapshot {
    tick: u64,
    bytes: usize,
    game: Arc<Game>,
}

impl Snapshots {
    /// The ticks between two snapshots of a small world, until they are thinned.
    pub const SHORTEST_INTERVAL: u64 = 90;
    /// Snapshots of this last stretch are thinned last, since most rewinds are short.
    const RECENT_TICKS: u64 = 10 * TICKS_PER_SECOND as u64;

    pub fn new(start: &Game) -> Self {
        let mut snapshots = Self { kept: Vec::new(), bytes: 0 };
        snapshots.push(start);
        snapshots
    }

    pub fn len(&self) -> usize {
        self.kept.len()
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// The last one that is not later than `tick`.
    pub fn before(&self, tick: u64) -> &Game {
        &self.kept[self.count_through(tick) - 1].game
    }

    /// Keeps a copy of `game` if one is due, and thins the others to `budget` bytes.
    pub fn offer(&mut self, game: &Game, budget: usize) {
        // A large world is slow to copy, and few of its copies fit.
        let interval = (game.world().len() as u64 / 50).clamp(Self::SHORTEST_INTERVAL, 1800);
        if game.world().tick() >= self.before(u64::MAX).world().tick() + interval {
            self.push(game);
        }
        while self.bytes > budget && self.kept.len() > 1 {
            self.bytes -= self.kept.remove(self.least_missed()).bytes;
        }
    }

    pub fn truncate(&mut self, tick: u64) {
        let dropped = self.kept.drain(self.count_through(tick)..);
        self.bytes -= dropped.map(|snapshot| snapshot.bytes).sum::<usize>();
    }

    fn push(&mut self, game: &Game) {
        let game = Arc::new(game.clone());
        let tick = game.world().tick();
        let bytes = game.world().footprint();
        self.bytes += bytes;
        self.kept.push(Snapshot { tick, bytes, game });
    }

    /// The one whose loss leaves the shortest gap, which keeps the longest seek short.
    fn least_missed(&self) -> usize {
        const RECENT_WEIGHT: u64 = 8;
        let last = self.kept.len() - 1;
        let loss = |index: &usize| {
            let gap = self.kept[index + 1].tick - self.kept[index - 1].tick;
            let is_recent = self.kept[*index].tick + Self::RECENT_TICKS > self.kept[last].tick;
            if is_recent { gap * RECENT_WEIGHT } else { gap }
        };
        (1..last).min_by_key(loss).unwrap_or(last)
    }

    fn count_through(&self, tick: u64) -> usize {
        self.kept.partition_point(|snapshot| snapshot.tick <= tick)
    }
}
