//! The simulation: a world of entities that systems advance 60 ticks a second.

mod game;
#[cfg(feature = "watch")]
mod hot_reload;
mod inputs;
#[cfg(feature = "attach")]
mod link;

pub use game::Game;
pub use hecs::Entity;
#[cfg(feature = "watch")]
pub use hot_reload::HotReload;
pub(crate) use inputs::Frame;
pub use inputs::Inputs;

pub(crate) use crate::world::Among;
pub use crate::world::{
    Action, Changes, Clock, Derived, Edition, Event, Figure, Guide, GuideKind, Identity, PadButton,
    Remark, System, TICK_SECONDS, TICKS_PER_SECOND, World, ticks_in,
};

#[cfg(feature = "attach")]
pub(crate) use link::Link;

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
