//! What a character wants to do, and which way it faces.

use glam::Vec2;

use crate::schema::{Component, Field, Registry};
use crate::sim::World;

pub(super) fn register(registry: &mut Registry) {
    registry.component::<Player>();
    registry.component::<Input>();
    registry.component::<Facing>();
}

/// The keyboard, mouse and gamepad drive this entity's Input, and the camera follows it.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Player;

/// What the entity tries to do. Devices write it for a player and AI for an enemy; otherwise it
/// stays as set here.
#[derive(Component, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Input {
    /// The way to walk. A length below 1 walks slower.
    #[schema(slider = -1..=1)]
    pub move_direction: Vec2,
    /// The way to aim. Zero aims the way that it faces.
    #[schema(slider = -1..=1)]
    pub aim_direction: Vec2,
    /// Whether the trigger is held.
    pub is_shooting: bool,
}

/// Left or right.
#[derive(Field, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Side {
    /// The way that textures are drawn.
    #[default]
    Right,
    /// Mirrored.
    Left,
}

/// The side that the entity looks to. It mirrors the sprite and the weapon's offset.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Facing {
    /// The side.
    pub facing: Side,
}

pub(crate) fn control_players(world: &mut World, controls: Option<&Input>) {
    let Some(controls) = controls else { return };
    for input in world.query_mut::<&mut Input>().with::<&Player>() {
        input.clone_from(controls);
    }
}
