//! What steers a game beyond its systems: changes of level, what outlasts them, and winning.

use super::{Game, World};
use crate::schema::{Record, Registry};

pub(super) struct AfterTick(pub Box<dyn Fn(&mut Game) + Send + Sync>);

/// Copies a resource from the world that was left into the next.
pub(super) struct Lasting(pub fn(&World, &mut World));

struct Victory(fn(&World) -> Option<u64>);

impl Registry {
    /// Runs `act` after the systems of each tick. It has the whole game, so it can
    /// [enter](Game::enter) another scene or [restart](Game::restart) this one.
    pub fn after_tick(&mut self, act: impl Fn(&mut Game) + Send + Sync + 'static) -> &mut Self {
        self.hook(AfterTick(Box::new(act)))
    }

    /// Keeps the resource `T` when the game enters another scene or restarts. Others start afresh.
    pub fn lasting<T: Record>(&mut self) -> &mut Self {
        self.hook(Lasting(|left, next| {
            next.change_resource(|kept: &mut T| *kept = left.resource())
        }))
    }

    /// Adds a way to win. `won_at` gives the tick on which the game was won, if it was.
    pub fn victory(&mut self, won_at: fn(&World) -> Option<u64>) -> &mut Self {
        self.hook(Victory(won_at))
    }
}

impl World {
    /// The tick on which the game was [won](Registry::victory), if it was.
    pub fn won_at(&self) -> Option<u64> {
        self.registry().hooks::<Victory>().filter_map(|victory| victory.0(self)).min()
    }
}
