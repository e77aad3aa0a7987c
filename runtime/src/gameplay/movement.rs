//! Walking, drifting and being knocked back.

use foldhash::HashMap;
use glam::Vec2;
use hecs::Or;

use super::collision::{Bodies, Grid, Obstacles, bodies};
use super::{Collider, Enemy, Input, Owner, Player, Projectile, Transform, Velocity, priority};
use crate::schema::{Component, Registry};
use crate::sim::{Entity, Identity, System, TICKS_PER_SECOND, World};

/// The longest step of one tick, which keeps positions finite.
const LONGEST_STEP: f32 = 1e6;

pub(super) fn register(registry: &mut Registry) {
    registry.component::<Movement>();
    registry.component::<Knockback>();
    registry.system(System::new("walk", priority::MOVEMENT, walk));
    registry.system(System::new("move and collide", priority::COLLISION, move_and_collide));
}

/// How the entity walks when its Input says so. Without this, the defaults hold.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Movement {
    /// How fast it walks.
    #[schema(unit = "px/s", min = 0, slider = 0..=300)]
    pub speed: f32,
    /// How much of a hit's knockback moves it: 0 stands firm.
    #[schema(unit = "×", min = 0, slider = 0..=2)]
    pub knockback: f32,
}

impl Default for Movement {
    fn default() -> Self {
        Self { speed: 120.0, knockback: 1.0 }
    }
}

/// The entity is being pushed by a hit.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[schema(runtime)]
pub(super) struct Knockback {
    /// How far it has yet to go.
    #[schema(unit = "px")]
    remaining: Vec2,
}

/// Pushes `entity` by `distance` over the next few ticks, if it is one that moves.
pub(super) fn knock_back(world: &mut World, entity: Entity, distance: Vec2) {
    let share = world.get::<Movement>(entity).map_or(1.0, |movement| movement.knockback);
    let can_move = world.has::<Input>(entity) || world.has::<Velocity>(entity);
    if can_move && distance * share != Vec2::ZERO {
        let before = world.get::<Knockback>(entity).map_or(Vec2::ZERO, |push| push.remaining);
        world.insert(entity, Knockback { remaining: bounded(before + distance * share) });
    }
}

pub(super) fn bounded(step: Vec2) -> Vec2 {
    step.max(Vec2::splat(-LONGEST_STEP)).min(Vec2::splat(LONGEST_STEP))
}

/// How far `velocity` goes in one tick.
#[inline]
pub(super) fn step_of(velocity: Vec2) -> Vec2 {
    bounded(velocity / TICKS_PER_SECOND as f32)
}

fn walking_velocity(input: &Input, movement: Option<&Movement>) -> Vec2 {
    bounded(input.move_direction).clamp_length_max(1.0)
        * movement.copied().unwrap_or_default().speed
}

/// Whose `Velocity` is their `Input`'s to set. Any other keeps the one that it was given.
type Driven<'a> = Or<&'a Player, Or<&'a Enemy, &'a Movement>>;

fn walk(world: &mut World) {
    let walkers = world.query_mut::<(&Input, Option<&Movement>, &mut Velocity)>().with::<Driven>();
    for (input, movement, velocity) in walkers {
        velocity.linear = walking_velocity(input, movement);
    }
}

/// Where each entity that moves on this tick wants to go, in scene order.
fn wishes(world: &mut World) -> Vec<(Entity, Vec2)> {
    const KNOCKBACK_EASING: f32 = 0.25;
    type Mover<'a> = (Or<&'a Input, &'a Velocity>, Option<&'a Movement>, Option<Driven<'a>>);
    let movers = world.query_mut::<(Entity, &Identity, Mover, Option<&mut Knockback>)>();
    let mut wishes = Vec::new();
    for (entity, identity, (mover, movement, driven), knockback) in
        movers.with::<&Transform>().without::<Or<&Projectile, &Owner>>()
    {
        let (input, velocity) = mover.split();
        let stands = input.is_none_or(|input| input.move_direction == Vec2::ZERO);
        if stands && velocity.is_none() && knockback.is_none() {
            continue;
        }
        let input = input.filter(|_| driven.is_none() || velocity.is_none());
        let mut step = step_of(
            input.map_or(Vec2::ZERO, |input| walking_velocity(input, movement))
                + velocity.map_or(Vec2::ZERO, |velocity| velocity.linear),
        );
        if let Some(Knockback { remaining }) = knockback {
            let push = *remaining * if remaining.length() < 1.0 { 1.0 } else { KNOCKBACK_EASING };
            *remaining -= push;
            step += push;
        }
        if step != Vec2::ZERO {
            wishes.push((identity.order, entity, step));
        }
    }
    wishes.sort_by_key(|(order, ..)| *order);
    wishes.into_iter().map(|(_, entity, step)| (entity, step)).collect()
}

fn move_and_collide(world: &mut World) {
    let mut steps = wishes(world);
    if steps.iter().any(|(entity, _)| world.has::<Collider>(*entity)) {
        collide(world, &mut steps);
    }
    for (entity, step) in steps {
        let parent = world.parent_placement(entity);
        let step =
            parent.map_or(step, |at| Transform { position: Vec2::ZERO, ..at }.localize(step));
        if let Some(transform) = world.get_mut::<Transform>(entity) {
            transform.position += step;
        }
    }
    world.forget::<Bodies>();
}

/// Whether `step` is what the entity's `Input` asks for and no more, as a fall or a push is not.
fn is_walk(world: &World, entity: Entity, step: Vec2) -> bool {
    let movement = world.get::<Movement>(entity);
    let walk = |input: hecs::Ref<'_, Input>| step_of(walking_velocity(&input, movement.as_deref()));
    world.get::<Input>(entity).map(walk) == Some(step)
}

/// Shortens and bends each step to what the walls and the other bodies allow.
fn collide(world: &World, steps: &mut [(Entity, Vec2)]) {
    let (walls, mut solids) = (Obstacles::walls(world), bodies(world));
    let places: HashMap<_, _> =
        solids.iter().zip(0..).map(|(body, at)| (body.entity, at)).collect();
    let place = |entity: Entity| -> Option<usize> { places.get(&Some(entity)).copied() };
    for (index, step) in steps.iter().filter_map(|(entity, step)| Some((place(*entity)?, step))) {
        solids[index].bounds = solids[index].bounds.expanded(Vec2::splat(step.length()));
    }
    let mut grid = Grid::new(solids);
    for (entity, step) in steps {
        if let Some(index) = place(*entity) {
            *step = walls.slide(&grid.solids[index], *step, is_walk(world, *entity, *step), &grid);
            grid.solids[index].shape.shift(*step);
        }
    }
}
