//! What a character wants to do, and which way it faces.

use glam::Vec2;

use super::priority;
use crate::schema::{Component, Field, Name, Registry};
use crate::sim::{Entity, System, World};

pub(super) fn register(registry: &mut Registry) {
    registry.component::<Player>();
    registry.component::<Unarmed>();
    registry.component::<Input>();
    registry.component::<Facing>();
    registry.system(System::new("face", priority::INPUT, turn_players));
}

/// The keyboard, mouse and gamepad drive this entity's Input, and the camera follows it.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Player;

/// This player is meant to have no weapon, so the level checks do not warn of that.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Unarmed;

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

pub(crate) fn control_players(world: &mut World, controls: Option<&Input>) {
    let Some(controls) = controls else { return };
    for input in world.query_mut::<&mut Input>().with::<&Player>() {
        input.clone_from(controls);
    }
}

impl World {
    /// The first entity with a [`Player`], in scene order.
    pub fn player(&self) -> Option<Entity> {
        self.in_order::<&Player>().first().copied()
    }

    pub(super) fn has_player(&self) -> bool {
        self.query::<&Player>().iter().next().is_some()
    }
}

/// `aim` with a length of 1, unless it is too short to mean a direction.
#[inline]
pub(super) fn aim_of(aim: Vec2) -> Option<Vec2> {
    const SHORTEST: f32 = 0.001;
    // The square of a huge length is no number.
    let shrunk = || (aim / aim.abs().max_element()).try_normalize();
    (aim.length() >= SHORTEST).then(|| aim.try_normalize().or_else(shrunk)).flatten()
}

pub(super) fn side_of(entity: hecs::EntityRef<'_>) -> Side {
    entity.get::<&Facing>().map_or(Side::Right, |facing| facing.facing)
}

/// Faces the aim, else the movement, else stays.
pub(super) fn turn(facing: &mut Facing, input: &Input) {
    let ways = [input.aim_direction, input.move_direction].into_iter().filter_map(aim_of);
    if let Some(way) = ways.take(1).find(|way| way.x != 0.0) {
        facing.facing = if way.x < 0.0 { Side::Left } else { Side::Right };
    }
}

fn turn_players(world: &mut World) {
    for (facing, input) in world.query_mut::<(&mut Facing, &Input)>().with::<&Player>() {
        turn(facing, input);
    }
}
