//! Shots, and the volleys that make them.

use std::sync::Once;

use glam::Vec2;

use super::Weapon;
use super::grip::Grip;
use crate::gameplay::damage::Blow;
use crate::gameplay::limits::MAX_PROJECTILES;
use crate::schema::{Component, EntityId};
use crate::sim::World;

/// A shot in flight. Its Velocity moves it.
#[derive(Component, Clone, Debug, Default, PartialEq)]
#[schema(runtime)]
#[non_exhaustive]
pub struct Projectile {
    /// How far it has yet to fly.
    #[schema(unit = "px")]
    pub range_left: f32,
    /// How wide it is when it meets things.
    #[schema(unit = "px")]
    pub size: f32,
    /// How many targets it passes through.
    pub pierce: u32,
    /// Who fired it, and what it does to a target.
    pub(in crate::gameplay) blow: Blow,
    /// The targets that it has passed through.
    pub(super) pierced: Vec<EntityId>,
    /// Whether it has counted as a hit.
    pub(super) has_scored: bool,
    /// Where its shooter stood, until the way from there to the muzzle has been swept.
    pub(super) launched_from: Option<Vec2>,
}

impl World {
    pub(super) fn room_for_projectiles(&self) -> usize {
        MAX_PROJECTILES.saturating_sub(self.query::<&Projectile>().iter().len())
    }
}

pub(super) fn volley(world: &mut World, weapon: &Weapon, grip: &Grip, blow: &Blow) {
    let muzzle = grip.position + grip.direction * weapon.muzzle;
    let count = weapon.projectile_count as usize;
    let layer = world.layer_entity(grip.owner);
    let room = world.room_for_projectiles();
    if count > room {
        static SAID: Once = Once::new();
        SAID.call_once(|| {
            log::warn!(
                "shots make no more projectiles while {MAX_PROJECTILES} are in flight, the limit"
            )
        });
    }
    for index in 0..count.min(room) {
        let mut direction = grip.direction;
        if weapon.spread > 0.0 {
            // Each takes its own slice of the spread, so that a volley has no gaps or clumps.
            let share = (index as f32 + world.random()) / count as f32 - 0.5;
            direction = Vec2::from_angle(share * weapon.spread.to_radians()).rotate(direction);
        }
        let shot = world.launch(weapon, blow.clone(), Some(grip.origin), muzzle, direction);
        world.join_layer(shot, layer);
    }
}
