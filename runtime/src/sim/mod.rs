//! The simulation: a world of entities that systems advance 60 ticks a second.

#[cfg(feature = "attach")]
mod attachment;
mod course;
mod game;
#[cfg(feature = "watch")]
mod hot_reload;
mod inputs;
mod kit;
mod memory;
mod metrics;
mod origins;
mod travel;
mod wounds;

pub use game::{Game, Stage};
pub use hecs::Entity;
#[cfg(feature = "watch")]
pub use hot_reload::HotReload;
pub(crate) use inputs::Frame;
pub use inputs::Inputs;
pub use kit::{Kit, KitItem};
pub(crate) use memory::register;
pub use memory::{SavedGame, StartsAfresh};
pub use metrics::{Headline, MetricInfo};
pub use wounds::{Fight, Wound};

pub use crate::world::{
    Action, Among, Changes, Clock, Derived, Edition, Event, Figure, Guide, GuideKind, Home,
    Identity, Link, LinkKind, Origin, PadButton, Remark, RollCall, System, TICK_SECONDS,
    TICKS_PER_SECOND, World, ticks_in,
};

#[cfg(feature = "attach")]
pub(crate) use attachment::Attachment;

/// Without the feature `attach`, nothing comes between a game and its ticks.
#[cfg(not(feature = "attach"))]
#[derive(Clone, Default)]
pub(crate) struct Attachment {}

#[cfg(not(feature = "attach"))]
impl Attachment {
    fn is_open(&self) -> bool {
        false
    }

    fn around(game: &mut Game, tick: impl FnOnce(&mut Game)) {
        tick(game);
    }
}
