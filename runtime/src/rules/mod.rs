//! Rules as data: *when* something happens, *if* a condition holds, *do* steps in order.
//!
//! This plug-in knows no game. A game adds its own [occasions](Registry::occasion),
//! [steps](Registry::step) and [switches](Registry::switch), as the built-in one does.
//!
//! ```
//! use levelsmith_runtime::rules::Flow;
//! use levelsmith_runtime::schema::{Field, Registry};
//!
//! /// Rumbles the ground.
//! #[derive(Field, Clone, Default)]
//! struct Quake {
//!     strength: f32,
//! }
//!
//! Registry::standard().step("quake by {strength}", |world, _acting, quake: Quake| {
//!     world.shake_camera(quake.strength);
//!     Ok(Flow::Next)
//! });
//! ```

mod agenda;
mod areas;
mod attention;
mod changes;
mod checks;
mod data;
mod dialogue;
mod evaluation;
mod ground;
mod hooks;
mod insight;
mod listeners;
mod noticing;
pub mod occasions;
mod running;
pub mod steps;
mod switches;
mod variables;
mod vocabulary;

pub use areas::Zone;
pub use data::{Rule, RuleRecord, Rules};
pub use evaluation::Context;
pub use hooks::{Acting, Flow, OCCASIONS, STEPS};
pub use listeners::ListedRule;
pub use running::{RuleFailed, RuleFired};
pub use switches::Switch;
pub use variables::{Variable, Variables};
pub use vocabulary::Vocabulary;

use crate::schema::Registry;

/// The plug-in's name, for [`Registry::has_plugin`] and a project's `gameplay` list.
pub const RULES: &str = "rules";

/// When rules run. Lower runs first.
pub mod priority {
    /// Areas, timers and conditions are looked at, and steps that waited go on.
    pub const RULES: i32 = 69;
    /// Rules answer what has happened since.
    pub const LATE_RULES: i32 = 85;
}

/// Adds the plug-in's parts, for a registry that is not [`Registry::standard`].
pub fn register(registry: &mut Registry) {
    let rules = registry.yielding_component::<Rules>();
    rules.outlined_by(insight::outline);
    registry.clip_state(|world, entity| Some(world.get::<Rules>(entity)?.state.clone()));
    variables::register(registry);
    areas::register(registry);
    occasions::register(registry);
    changes::register(registry);
    switches::register(registry);
    dialogue::register(registry);
    steps::register(registry);
    ground::register(registry);
    running::register(registry);
    checks::register(registry);
}
