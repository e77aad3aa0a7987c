//! Where a level lies among the others.

use glam::Vec2;

use crate::schema::{Component, Registry};

pub(super) fn register(registry: &mut Registry) {
    registry.yielding_component::<WorldPlace>();
}

/// Where the scene lies in the editor's world view, which sets this. The game does not read it.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct WorldPlace {
    /// The place of the scene's origin.
    #[schema(unit = "px")]
    pub position: Vec2,
}
