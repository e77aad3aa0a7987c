//! Areas and fights that switch other entities on and off.

use glam::Vec2;

use super::{Exit, Spawner, door, players, range_guide, visitor, zone};
use crate::gameplay::events::Triggered;
use crate::gameplay::{Enemy, Health};
use crate::schema::{Component, EntityId, Registry};
use crate::sim::{Entity, Fight, Remark, World};

pub(super) fn register(registry: &mut Registry) {
    registry.component::<Trigger>().explained_by(explain_trigger).outlined_by(|world, entity| {
        let area = world.get::<Trigger>(entity).and_then(|it| zone(world, entity, it.size));
        range_guide(area.map(|area| area.figure()))
    });
    registry.component::<Encounter>().explained_by(explain_encounter);
    registry.fights(fights);
}

/// An area that goes off when a player steps into it.
#[derive(Component, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trigger {
    /// Its width and height.
    #[schema(unit = "px", min = 0, handle = Size)]
    pub size: Vec2,
    /// The doors and exits that it opens, and the spawners that it starts.
    pub activates: Vec<EntityId>,
    /// The doors and exits that it closes, and the spawners that it stops.
    pub deactivates: Vec<EntityId>,
    /// Whether it goes off only the first time.
    pub once: bool,
    /// What the screen says when it goes off.
    pub message: String,
    /// Whether its Sprite darkens while a player is in it and once it is spent, as a plate does.
    pub darkens: bool,
    /// Whether a player is in it.
    #[schema(runtime)]
    pub is_occupied: bool,
    /// Whether it has gone off.
    #[schema(runtime)]
    pub has_fired: bool,
}

impl Default for Trigger {
    fn default() -> Self {
        Self {
            size: Vec2::splat(32.0),
            activates: Vec::new(),
            deactivates: Vec::new(),
            once: true,
            message: String::new(),
            darkens: false,
            is_occupied: false,
            has_fired: false,
        }
    }
}

/// A fight that goes off once when it is won.
#[derive(Component, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Encounter {
    /// The entities that must be gone, and the spawners whose waves must be beaten.
    pub foes: Vec<EntityId>,
    /// The doors and exits that it opens, and the spawners that it starts.
    pub activates: Vec<EntityId>,
    /// The doors and exits that it closes, and the spawners that it stops.
    pub deactivates: Vec<EntityId>,
    /// What the screen says when it is won.
    pub message: String,
    /// Whether it has been won.
    #[schema(runtime)]
    pub is_won: bool,
}

impl Encounter {
    fn foes_left(&self, world: &World) -> usize {
        let stands = |foe: &Entity| world.get::<Spawner>(*foe).is_none_or(|it| !it.is_beaten());
        self.foes.iter().filter_map(|id| world.entity(id)).filter(stands).count()
    }
}

/// An encounter begins when one of its foes, or what its spawners make, notices a player or is hit.
fn fights(world: &World) -> Vec<Fight> {
    let is_roused = |id: &EntityId| {
        world.entity(id).is_none_or(|foe| {
            world.get::<Enemy>(foe).is_some_and(|enemy| enemy.is_alert)
                || world.get::<Health>(foe).is_some_and(|health| health.last_hit_at.is_some())
        })
    };
    let has_begun = |id: &EntityId| match world.entity(id).and_then(|it| world.get::<Spawner>(it)) {
        Some(spawner) => spawner.wave > 0 || spawner.alive.iter().any(is_roused),
        None => is_roused(id),
    };
    let fight = |entity: Entity| {
        let encounter = world.get::<Encounter>(entity)?;
        let is_won = encounter.is_won;
        encounter.foes.iter().any(has_begun).then(|| Fight { id: world.id(entity), is_won })
    };
    world.in_order::<&Encounter>().into_iter().filter_map(fight).collect()
}

pub(super) fn sense(world: &mut World) {
    let players = players(world);
    for entity in world.in_order::<&Trigger>() {
        let area = world.get::<Trigger>(entity).and_then(|it| zone(world, entity, it.size));
        let is_occupied = area.is_some_and(|area| visitor(&players, &area, 0.0).is_some());
        let Some(trigger) = world.get_mut::<Trigger>(entity) else { continue };
        let was_occupied = std::mem::replace(&mut trigger.is_occupied, is_occupied);
        if is_occupied && !was_occupied && !(trigger.once && trigger.has_fired) {
            trigger.has_fired = true;
            let Trigger { activates, deactivates, message, .. } = trigger.clone();
            go_off(world, entity, [&deactivates, &activates], &message);
        }
    }
}

pub(super) fn judge(world: &mut World) {
    for entity in world.in_order::<&Encounter>() {
        let is_won =
            world.get::<Encounter>(entity).is_some_and(|it| !it.is_won && it.foes_left(world) == 0);
        if let Some(encounter) = world.get_mut::<Encounter>(entity).filter(|_| is_won) {
            encounter.is_won = true;
            let Encounter { activates, deactivates, message, .. } = encounter.clone();
            go_off(world, entity, [&deactivates, &activates], &message);
        }
    }
}

fn go_off(world: &mut World, source: Entity, [off, on]: [&[EntityId]; 2], message: &str) {
    world.emit(Triggered { entity: world.id(source) });
    if !message.is_empty() {
        super::Progress::announce(world, message);
    }
    for (id, is_on) in off.iter().map(|id| (id, false)).chain(on.iter().map(|id| (id, true))) {
        let Some(target) = world.entity(id) else { continue };
        door::set_open(world, target, is_on);
        if let Some(spawner) = world.get_mut::<Spawner>(target) {
            spawner.active = is_on;
        }
        if let Some(exit) = world.get_mut::<Exit>(target) {
            exit.open = is_on;
        }
    }
}

fn explain_trigger(world: &World, entity: Entity) -> Vec<Remark> {
    let Some(trigger) = world.get::<Trigger>(entity) else { return Vec::new() };
    let has_targets = !trigger.activates.is_empty() || !trigger.deactivates.is_empty();
    let obstacle = if !has_targets && trigger.message.is_empty() {
        "It does nothing yet: add a door, a spawner or an exit to `activates`."
    } else if trigger.once && trigger.has_fired {
        "It has gone off, and does so only once."
    } else {
        return Vec::new();
    };
    vec![Remark::Obstacle(obstacle.into())]
}

fn explain_encounter(world: &World, entity: Entity) -> Vec<Remark> {
    let fact = |it: hecs::Ref<'_, Encounter>| {
        Remark::Fact(format!("{} of {} foes are left.", it.foes_left(world), it.foes.len()))
    };
    world.get::<Encounter>(entity).map(fact).into_iter().collect()
}
