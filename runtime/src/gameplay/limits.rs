//! How much the game makes at most. Each is far above real use.

/// The most projectiles in flight. A shot past it makes none.
pub const MAX_PROJECTILES: usize = 250_000;

pub use crate::limits::MAX_SPAWNING_ENTITIES;
