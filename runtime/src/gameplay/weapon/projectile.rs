//! Shots in flight.

use glam::Vec2;

use super::Weapon;
use super::grip::Grip;
use crate::Rect;
use crate::gameplay::collision::{Obstacles, Probe, Solid};
use crate::gameplay::damage::Blow;
use crate::gameplay::effects::{self, BurstKind};
use crate::gameplay::movement::step_of;
use crate::gameplay::{Health, Metrics, Transform, Velocity};
use crate::limits::MAX_PROJECTILES;
use crate::schema::{Component, EntityId};
use crate::sim::{Entity, Identity, World};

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
    let (count, layer) = (weapon.projectile_count as usize, world.layer_entity(grip.owner));
    for index in 0..count.min(world.room_for_projectiles()) {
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

impl Projectile {
    /// This tick's flight at `velocity`, and the range that is left after it.
    #[inline]
    fn leg(&self, velocity: Vec2) -> (Vec2, f32) {
        const SPENT: f32 = 0.01;
        let step = step_of(velocity);
        let length = (step.x * step.x + step.y * step.y).sqrt();
        match self.range_left - length {
            left if left > SPENT => (step, left),
            _ => (step * (self.range_left / length).min(1.0), 0.0),
        }
    }

    #[inline]
    fn shape(&self, at: Vec2) -> Rect {
        Rect { min: at - self.size * 0.5, max: at + self.size * 0.5 }
    }
}

/// Most shots meet nothing and just move. The few others are settled one by one, in scene order.
pub(super) fn fly(world: &mut World) {
    if world.room_for_projectiles() == MAX_PROJECTILES {
        return;
    }
    let obstacles = Obstacles::all(world);
    let Leftovers { mut eventful, mut spent } = fly_freely(world, &obstacles.probe());
    eventful.sort_unstable_by_key(|identity| identity.order);
    for identity in eventful {
        if world.entity(&identity.id).and_then(|it| settle(world, &obstacles, it)).is_none() {
            spent.push(identity);
        }
    }
    spent.iter().for_each(|identity| world.despawn_named(&identity.id));
}

#[derive(Default)]
struct Leftovers {
    /// Those that meet something, and have not moved.
    eventful: Vec<Identity>,
    spent: Vec<Identity>,
}

/// The busiest loop of a tick. It is quicker as a function of its own, with its rare steps apart.
#[inline(never)]
fn fly_freely(world: &mut World, probe: &Probe<'_>) -> Leftovers {
    #[cold]
    fn note(list: &mut Vec<Identity>, shot: &Identity) {
        list.push(shot.clone());
    }
    let mut leftovers = Leftovers::default();
    // Asking for `Entity` too would cost each shot a trip to another part of memory.
    for (identity, shot, transform, velocity) in
        world.query_mut::<(&Identity, &mut Projectile, &mut Transform, &Velocity)>()
    {
        let ((step, range_left), at) = (shot.leg(velocity.linear), transform.position);
        let way_to_muzzle = |origin| probe.meets_exactly(shot.shape(origin), at - origin);
        if shot.launched_from.is_some_and(way_to_muzzle) || probe.meets(shot.shape(at), step) {
            note(&mut leftovers.eventful, identity);
            continue;
        }
        transform.position += step;
        (shot.range_left, shot.launched_from) = (range_left, None);
        if range_left <= 0.0 {
            note(&mut leftovers.spent, identity);
        }
    }
    leftovers
}

/// Flies one shot through what it meets. `None` if that is the end of it.
fn settle(world: &mut World, obstacles: &Obstacles, entity: Entity) -> Option<()> {
    let (shot, transform, velocity) =
        world.parts_mut::<(&mut Projectile, &Transform, &Velocity)>(entity)?;
    let (mut shot, position) = (std::mem::take(shot), transform.position);
    let heading = velocity.linear.normalize_or_zero();
    let (step, range_left) = shot.leg(velocity.linear);
    if let Some(origin) = shot.launched_from.take() {
        sweep(world, obstacles, &mut shot, (origin, position - origin), heading)?;
    }
    sweep(world, obstacles, &mut shot, (position, step), heading)?;
    let (slot, transform) = world.parts_mut::<(&mut Projectile, &mut Transform)>(entity)?;
    transform.position += step;
    *slot = Projectile { range_left, ..shot };
    (range_left > 0.0).then_some(())
}

/// Hits all that lies on the way. `None` if something stops the shot.
fn sweep(
    world: &mut World,
    obstacles: &Obstacles,
    shot: &mut Projectile,
    (from, motion): (Vec2, Vec2),
    heading: Vec2,
) -> Option<()> {
    loop {
        let counts = |solid: &Solid| {
            solid.entity.is_none_or(|target| {
                !shot.blow.spares(world, target) && !shot.pierced.contains(&world.id(target))
            })
        };
        let Some((contact, solid)) = obstacles.cast(shot.shape(from), motion, counts) else {
            return Some(());
        };
        let at = from + motion * contact.fraction;
        let Some(target) = solid.entity.filter(|target| world.has::<Health>(*target)) else {
            effects::burst(world, BurstKind::Ricochet, at, contact.normal);
            return None;
        };
        if shot.blow.land(world, target, at, heading) && shot.blow.scores && shot.pierced.is_empty()
        {
            world.change_resource(|metrics: &mut Metrics| metrics.hits += 1);
        }
        shot.pierced.push(world.id(target));
        if shot.pierced.len() > shot.pierce as usize {
            return None;
        }
    }
}
