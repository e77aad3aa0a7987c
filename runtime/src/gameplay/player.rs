//! The character that the devices drive, and which way characters face.

use glam::Vec2;

use super::{Facing, Input, Side, priority};
use crate::replay::TrailKind;
use crate::schema::{Component, Registry};
use crate::sim::{Entity, System, World};

pub(super) fn register(registry: &mut Registry) {
    registry.component::<Player>();
    registry.component::<Unarmed>();
    registry.system(System::new("face", priority::INPUT, turn_players));
    registry.trail::<Player>(TrailKind::Lead);
}

/// The keyboard, mouse and gamepad drive this entity's Input, and the camera follows it.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Player;

/// This player is meant to have no weapon, so the level checks do not warn of that.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Unarmed;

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
