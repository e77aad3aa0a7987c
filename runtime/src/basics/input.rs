//! What a character wants to do, and which way it faces.

use glam::Vec2;

use crate::schema::{Component, Field, Name, Registry};

pub(super) fn register(registry: &mut Registry) {
    registry.component::<Input>();
    registry.component::<Facing>();
}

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
    /// Swaps the primary and the secondary weapon, once for each press.
    #[schema(group = "Weapon buttons")]
    pub switch_weapon: bool,
    /// Drops the primary weapon if there is another, once for each press.
    #[schema(group = "Weapon buttons")]
    pub drop_weapon: bool,
    /// Picks up the nearest weapon on the floor, once for each press.
    #[schema(group = "Weapon buttons")]
    pub pick_up: bool,
    /// Reloads the weapon in hand.
    #[schema(group = "Weapon buttons")]
    pub reload: bool,
    /// The names of the game's own actions that are held.
    pub actions: Vec<Name>,
}

impl Input {
    /// Whether the game's own [`Action`](crate::sim::Action) called `action` is held.
    pub fn holds(&self, action: &str) -> bool {
        self.actions.iter().any(|held| held == action)
    }

    /// Files have no negative zero, and the angle of an aim tells the two zeros apart.
    pub(crate) fn into_recorded(mut self) -> Self {
        self.move_direction += 0.0;
        self.aim_direction += 0.0;
        self
    }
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

impl Side {
    /// 1 for right, and -1 for left.
    pub fn sign(self) -> f32 {
        if self == Self::Left { -1.0 } else { 1.0 }
    }
}

/// The side that the entity looks to. It mirrors the sprite and the weapon's offset.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Facing {
    /// The side.
    pub facing: Side,
}
