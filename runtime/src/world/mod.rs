//! The registry, the project, the level and the world, which all refer to each other.
//!
//! The modules `schema`, `project`, `scene`, `sim` and `tiles` give them their public paths.

mod action;
mod atlas;
mod changes;
mod checks;
mod clock;
mod columns;
mod entities;
mod event;
mod footprint;
mod hash;
mod hooks;
mod insight;
mod level;
mod links;
mod loading;
mod origin;
mod patch;
mod project;
mod registry;
mod resources;
mod roll;
mod spawning;
mod storage;
mod system;

pub use action::{Action, PadButton};
pub use atlas::Atlas;
pub use changes::{Changes, Edition};
pub(crate) use checks::register_checks;
pub use clock::{Clock, TICK_SECONDS, TICKS_PER_SECOND, ticks_in};
pub use columns::DerivedColumn;
pub use entities::{Among, Identity, World};
pub use event::Event;
pub(crate) use hash::Fingerprint;
pub use hecs::Entity;
pub use insight::{Figure, Guide, GuideKind, Remark};
pub use level::Level;
pub(crate) use links::LinkInfo;
pub use links::{Link, LinkKind};
pub use origin::{Home, Origin};
pub use project::Project;
pub use registry::{ComponentInfo, Registry};
pub use resources::Derived;
pub(crate) use resources::Resources;
pub use roll::RollCall;
pub use system::System;
