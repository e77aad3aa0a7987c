//! The simulation: a world of entities that systems advance 60 ticks a second.

mod action;
mod changes;
mod checks;
mod clock;
mod event;
mod footprint;
mod game;
mod hash;
mod hot_reload;
mod inputs;
mod insight;
mod patch;
mod resources;
mod spawning;
mod system;
mod world;

pub use action::{Action, PadButton};
pub(crate) use checks::register_checks;
pub use clock::{Clock, TICK_SECONDS, TICKS_PER_SECOND, ticks_in};
pub use event::Event;
pub use game::Game;
pub use hecs::Entity;
pub use hot_reload::HotReload;
pub(crate) use inputs::Frame;
pub use inputs::Inputs;
pub use insight::{Figure, Guide, GuideKind, Remark};
pub use system::System;
pub(crate) use world::Among;
pub use world::{Identity, World};

pub use changes::{Changes, Edition};
pub use resources::Derived;

#[cfg(feature = "attach")]
use crate::attach::Link;

/// Without the feature `attach`, nothing comes between a game and its ticks.
#[cfg(not(feature = "attach"))]
#[derive(Clone, Default)]
pub(crate) struct Link {}

#[cfg(not(feature = "attach"))]
impl Link {
    fn is_open(&self) -> bool {
        false
    }

    fn around(game: &mut Game, tick: impl FnOnce(&mut Game)) {
        tick(game);
    }
}
