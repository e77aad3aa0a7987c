//! Health and mana.

use crate::schema::{Component, Registry};

pub(super) fn register(registry: &mut Registry) {
    registry.component::<Health>();
    registry.component::<Mana>();
}

/// How much damage the entity can take.
#[derive(Component, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Health {
    /// What is left.
    #[schema(min = 0, slider = 0..=200)]
    pub current: f32,
    /// The most that healing gives.
    #[schema(min = 0, slider = 0..=200)]
    pub max: f32,
}

impl Default for Health {
    fn default() -> Self {
        Self { current: 100.0, max: 100.0 }
    }
}

/// What the entity's weapons spend. Without this, they fire for free.
#[derive(Component, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mana {
    /// What is left.
    #[schema(min = 0, slider = 0..=200)]
    pub current: f32,
    /// The most that it regains.
    #[schema(min = 0, slider = 0..=200)]
    pub max: f32,
    /// How fast it comes back.
    #[schema(unit = "/s", min = 0, slider = 0..=200)]
    pub regen: f32,
}

impl Default for Mana {
    fn default() -> Self {
        Self { current: 100.0, max: 100.0, regen: 0.0 }
    }
}
