//! Solid shapes.

use glam::Vec2;

use crate::schema::{Component, Registry};

pub(super) fn register(registry: &mut Registry) {
    registry.component::<Collider>();
}

/// Makes the entity solid.
#[derive(Component, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Collider {
    /// Its width and height.
    #[schema(unit = "px", min = 0, handle = Size)]
    pub size: Vec2,
}

impl Default for Collider {
    fn default() -> Self {
        Self { size: Vec2::splat(16.0) }
    }
}
