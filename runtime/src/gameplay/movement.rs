//! Walking, drifting and being knocked back.

use glam::Vec2;
use hecs::Or;

use super::ground::Gliding;
use super::{Enemy, Input, Player, Velocity, priority};
use crate::basics::Step;
use crate::schema::{Component, Registry};
use crate::sim::{Entity, System, World};

pub(super) fn register(registry: &mut Registry) {
    registry.component::<Movement>();
    registry.component::<Knockback>();
    registry.system(System::new("walk", priority::MOVEMENT, walk));
    registry.steps(steps);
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
    pub remaining: Vec2,
}

/// Pushes `entity` by `distance` over the next few ticks, if it is one that moves.
pub(super) fn knock_back(world: &mut World, entity: Entity, distance: Vec2) {
    let share = world.get::<Movement>(entity).map_or(1.0, |movement| movement.knockback);
    let can_move = world.has::<Input>(entity) || world.has::<Velocity>(entity);
    if can_move && distance * share != Vec2::ZERO {
        let before = world.get::<Knockback>(entity).map_or(Vec2::ZERO, |push| push.remaining);
        world.insert(entity, Knockback { remaining: Step::bounded(before + distance * share) });
    }
}

pub(super) fn walking_velocity(input: &Input, movement: Option<&Movement>) -> Vec2 {
    Step::bounded(input.move_direction).clamp_length_max(1.0)
        * movement.copied().unwrap_or_default().speed
}

/// Whose `Velocity` is their `Input`'s to set. Any other keeps the one that it was given.
type Driven<'a> = Or<&'a Player, Or<&'a Enemy, &'a Movement>>;

fn walk(world: &mut World) {
    type Walker<'a> = (&'a Input, Option<&'a Movement>, Option<&'a Gliding>, &'a mut Velocity);
    for (input, movement, gliding, velocity) in world.query_mut::<Walker>().with::<Driven>() {
        velocity.linear =
            gliding.map_or_else(|| walking_velocity(input, movement), |it| it.velocity);
    }
}

/// Where each entity that moves on this tick wants to go, in scene order.
fn steps(world: &mut World) -> Vec<Step> {
    const KNOCKBACK_EASING: f32 = 0.25;
    type Mover<'a> = (Or<&'a Input, &'a Velocity>, Option<&'a Movement>, Option<Driven<'a>>);
    world.steps_of::<(Mover, Option<&Gliding>, Option<&mut Knockback>)>(
        |entity, (mover, gliding, knockback)| {
            let (cause, movement, driven) = mover;
            let (input, velocity) = cause.split();
            let stands = input.is_none_or(|input| input.move_direction == Vec2::ZERO);
            if stands && velocity.is_none() && gliding.is_none() && knockback.is_none() {
                return None;
            }
            let walk =
                gliding.map(|it| it.velocity).or_else(|| Some(walking_velocity(input?, movement)));
            // The `Velocity` of one that is driven holds its walk already.
            let added_walk = walk.filter(|_| driven.is_none() || velocity.is_none());
            let drift = velocity.map_or(Vec2::ZERO, |velocity| velocity.linear);
            let mut step =
                Step::new(entity, Step::distance_at(added_walk.unwrap_or_default() + drift));
            if let Some(Knockback { remaining }) = knockback {
                let push =
                    *remaining * if remaining.length() < 1.0 { 1.0 } else { KNOCKBACK_EASING };
                *remaining -= push;
                step.distance += push;
            }
            // A fall or a push is more than its `Input` asks for.
            step.slips = walk.map(Step::distance_at) == Some(step.distance);
            Some(step)
        },
    )
}
