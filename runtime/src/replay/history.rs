//! A script, with what is known of its run.

use std::sync::Arc;

use super::snapshots::Snapshots;
use super::{Probe, Script, Takeover, Trace};
use crate::sim::Game;

/// A script, and the snapshots and the trace of the ticks that have been simulated under it.
/// Cheap to clone, so another thread can simulate the rest.
#[derive(Clone)]
pub struct History {
    pub(super) script: Script,
    /// The last tick that has recorded keys.
    pub(super) length: u64,
    /// The last tick of the run. Where a bot plays, a guess until the run is simulated to there.
    pub(super) end: u64,
    snapshots: Snapshots,
    trace: Arc<Trace>,
    pub(super) memory_cap: usize,
}

impl History {
    /// A usual limit for its [`footprint`](Self::footprint), in bytes.
    pub const DEFAULT_MEMORY_CAP: usize = 256 << 20;
    /// A trace gets this share of the cap. Three may be alive: this run's, the last, and a ghost.
    const TRACE_SHARE: usize = 16;

    /// `start` is a game of the script's level before its first tick.
    pub fn new(start: &Game, script: Script, end: u64, memory_cap: usize) -> Self {
        let snapshots = Snapshots::new(start);
        Self { script, length: end, end, snapshots, trace: Arc::default(), memory_cap }
    }

    /// All that decides the run.
    pub fn script(&self) -> &Script {
        &self.script
    }

    /// The last tick that has been simulated.
    pub fn known(&self) -> u64 {
        self.trace.ticks()
    }

    /// Whether the run has been simulated to its end.
    pub fn is_complete(&self) -> bool {
        self.known() >= self.end
    }

    /// What was seen on the ticks that have been simulated.
    pub fn trace(&self) -> &Arc<Trace> {
        &self.trace
    }

    /// How many snapshots it holds.
    pub fn snapshot_count(&self) -> usize {
        self.snapshots.len()
    }

    /// About how many bytes it holds.
    pub fn footprint(&self) -> usize {
        self.snapshots.bytes() + self.trace.footprint() + self.input_bytes()
    }

    /// The bytes past which it thins its snapshots and its trace.
    pub fn memory_cap(&self) -> usize {
        self.memory_cap
    }

    /// The game once `tick` has run and the changes after it are made.
    pub fn seek(&self, tick: u64) -> Game {
        let mut game = self.restore(tick);
        while game.world().tick() < tick {
            self.step(&mut game);
        }
        game
    }

    /// Simulates the ticks that are not known yet, for as long as `goes_on` says so after each.
    pub fn simulate(&mut self, mut goes_on: impl FnMut(&Self) -> bool) {
        let mut game = self.seek(self.known());
        while self.known() < self.end {
            self.advance(&mut game);
            if !goes_on(self) {
                return;
            }
        }
    }

    /// Forgets what was simulated after `tick`.
    pub fn forget_after(&mut self, tick: u64) {
        self.snapshots.truncate(tick);
        if tick < self.known() {
            self.trace = Arc::new(self.trace.until(tick));
        }
    }

    /// The game at the last snapshot that is not later than `tick`.
    pub(super) fn restore(&self, tick: u64) -> Game {
        let mut game = self.snapshots.before(tick).clone();
        self.script.make_changes(&mut game);
        game
    }

    pub(super) fn snapshot_tick_before(&self, tick: u64) -> u64 {
        self.snapshots.before(tick).world().tick()
    }

    pub(super) fn step(&self, game: &mut Game) {
        self.script.run_tick(game);
        self.script.make_changes(game);
    }

    /// Like [`step`](Self::step), and notes the tick if it is the first unknown one.
    pub(super) fn advance(&mut self, game: &mut Game) {
        let is_new = game.world().tick() == self.known();
        if is_new {
            Arc::make_mut(&mut self.trace).look_ahead(game);
        }
        let input = self.script.run_tick(game);
        if is_new {
            let takeover = self.script.takeover(game);
            self.end = self.end_after(game.world().tick(), takeover.as_ref());
            let for_trace = self.memory_cap / Self::TRACE_SHARE;
            let trace = Arc::make_mut(&mut self.trace);
            trace.observe(game, input, takeover);
            trace.thin(for_trace);
            let budget = self.memory_cap.saturating_sub(3 * for_trace + self.input_bytes());
            self.snapshots.offer(game, budget);
        }
        self.script.make_changes(game);
    }

    /// Where the run ends, as far as is known once `tick` has run.
    fn end_after(&self, tick: u64, takeover: Option<&Takeover>) -> u64 {
        match takeover {
            Some(Takeover { ending: Some(_), .. }) => tick,
            Some(_) => self.end.max(tick + 1),
            None if tick >= self.length => tick,
            None => self.end.max(self.length),
        }
    }

    /// Starts the trace again, with `probes` in it.
    pub(super) fn watch(&mut self, probes: Vec<Probe>) {
        self.trace = Arc::new(Trace::new(probes));
        self.snapshots.truncate(0);
    }

    /// Takes what `other`, a history of the same script, knows beyond this one.
    pub(super) fn learn_from(&mut self, other: Self) {
        if other.known() > self.known() {
            (self.snapshots, self.trace) = (other.snapshots, other.trace);
            // Keys may have been added since `other` was set to work.
            if other.length == self.length {
                self.end = other.end;
            }
        }
    }

    fn input_bytes(&self) -> usize {
        let keys = self.script.inputs().map_or(0, |inputs| inputs.footprint());
        keys + self.trace.pressed().footprint() + self.trace.route().footprint()
    }
}
