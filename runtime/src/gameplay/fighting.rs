//! Whether there is a foe to fight. Accuracy and damage a second count only that time.

use glam::Vec2;
use hecs::Without;

use super::{Collider, Health, Metrics, Player, Progress, Projectile, Team, Weapon, priority};
use crate::basics::collision::{Obstacles, Solid};
use crate::schema::{Field, Registry};
use crate::sim::{Entity, System, World};

/// About how far a player sees. With a weapon that reaches further, it fights that far.
pub(super) const VIEW: f32 = 260.0;

/// Looking for a foe takes a line of sight to each, so it is not done on every tick.
const TICKS_BETWEEN_LOOKS: u64 = 6;

pub(super) fn register(registry: &mut Registry) {
    registry.system(System::new("look for foes", priority::INPUT, look));
    registry.allies(are_allies);
}

/// A resource of the running level.
#[derive(Field, Clone, Copy, Default)]
pub(super) struct Fighting {
    is_on: bool,
    next_look_at: u64,
}

pub(super) fn is_on(world: &World) -> bool {
    world.resource::<Fighting>().is_on
}

/// A foe that is hit is being fought, wherever it is. After a kill there may be none left.
pub(super) fn note_hit(world: &mut World, has_killed: bool) {
    let next_look_at = world.tick() + if has_killed { 0 } else { TICKS_BETWEEN_LOOKS };
    world.change_resource(|it: &mut Fighting| *it = Fighting { is_on: true, next_look_at });
}

pub(super) fn are_allies(world: &World, one: Entity, other: Entity) -> bool {
    let teams = world.get::<Team>(one).zip(world.get::<Team>(other));
    teams.is_some_and(|(one, other)| !one.name.is_empty() && one.name == other.name)
}

impl World {
    /// Whether the scene has no player, not even one that has just died.
    pub(super) fn is_unplayed(&self) -> bool {
        let has_died = self.stored_resource::<Progress>().is_some_and(|it| it.died_at.is_some());
        !has_died && !self.has_player()
    }
}

/// Does nothing until it is time to.
pub(super) fn look(world: &mut World) {
    let Fighting { is_on: was_on, next_look_at } = world.resource();
    if world.tick() < next_look_at {
        return;
    }
    let is_on = has_foe(world);
    let next_look_at = world.tick() + TICKS_BETWEEN_LOOKS;
    world.change_resource(|it: &mut Fighting| *it = Fighting { is_on, next_look_at });
    if was_on && !is_on {
        excuse_shots_in_flight(world);
    }
}

fn has_foe(world: &World) -> bool {
    let mut hurtable = world.query::<Without<(Entity, &Health), &Player>>().with::<&Collider>();
    let mut foes = hurtable.iter().filter(|(_, health)| !health.scenery).map(|(foe, _)| foe);
    let players = world.in_order::<&Player>();
    if players.is_empty() {
        return world.is_unplayed() && foes.next().is_some();
    }
    let walls = Obstacles::walls(world);
    let eyes: Vec<_> = players.into_iter().filter_map(|it| eye_of(world, it)).collect();
    foes.any(|foe| {
        let Some(at) = world.placement(foe).map(|at| at.position) else { return false };
        let hides = |solid: &Solid| solid.entity.is_none_or(|it| !world.has::<Health>(it));
        eyes.iter().any(|&(player, eye, reach)| {
            eye.distance(at) <= reach
                && !are_allies(world, player, foe)
                && walls.sees(eye, at, hides)
        })
    })
}

fn eye_of(world: &World, player: Entity) -> Option<(Entity, Vec2, f32)> {
    let weapon = world.weapons_of(player)[0].and_then(|it| world.get::<Weapon>(it));
    let reach = weapon.map_or(VIEW, |weapon| weapon.range.max(VIEW));
    Some((player, world.placement(player)?.position, reach))
}

/// They were fired at a foe that is gone, so they have not missed. A harder-hitting gun would
/// otherwise seem to aim worse.
fn excuse_shots_in_flight(world: &mut World) {
    let mut excused = 0;
    for shot in world.query_mut::<&mut Projectile>() {
        excused += u64::from(std::mem::take(&mut shot.blow.is_attempt));
    }
    world.change_resource(|metrics: &mut Metrics| {
        metrics.attempts_in_fights = metrics.attempts_in_fights.saturating_sub(excused);
    });
}
