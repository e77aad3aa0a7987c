//! What steers a game beyond its systems: changes of level, and winning.

use std::sync::Arc;

use super::{Game, World};
use crate::schema::Registry;

pub(super) struct AfterTick(pub Box<dyn Fn(&mut Game) + Send + Sync>);

pub(super) struct Victory(fn(&World) -> Option<u64>);

impl Registry {
    /// Runs `act` after the systems of each tick. It has the whole game, so it can
    /// [enter](Game::enter) another scene or [restart](Game::restart) this one.
    pub fn after_tick(&mut self, act: impl Fn(&mut Game) + Send + Sync + 'static) -> &mut Self {
        self.hook(AfterTick(Box::new(act)))
    }

    /// Adds a way to win. `won_at` gives the tick on which the game was won, if it was. From then
    /// on it stays won, and its [metrics](World::metrics) stay as they were.
    pub fn victory(&mut self, won_at: fn(&World) -> Option<u64>) -> &mut Self {
        self.hook(Victory(won_at))
    }
}

impl World {
    /// The tick on which the game was [won](Registry::victory), if it was.
    pub fn won_at(&self) -> Option<u64> {
        let now = || self.registry().hooks::<Victory>().filter_map(|it| it.0(self)).min();
        self.win.as_ref().map(|win| win.0).or_else(now)
    }

    /// Makes a win last, and stops the metrics there.
    pub(super) fn note_win(&mut self) {
        if self.win.is_none()
            && let Some(tick) = self.won_at()
        {
            self.win = Some(Arc::new((tick, self.metrics())));
        }
    }
}
