//! Areas and fights that switch other entities on and off.

use glam::Vec2;

use super::steps::Announce;
use super::{Spawner, range_guide, zone};
use crate::gameplay::events::Triggered;
use crate::gameplay::{Enemy, Health};
use crate::rules::occasions::{Concerning, Enters, Leaves};
use crate::rules::steps::{Close, Open};
use crate::rules::{Acting, Flow, Rule};
use crate::schema::formula::Subject;
use crate::schema::{Clause, Component, EntityId, Field, Registry, Words};
use crate::sim::{Entity, Fight, Remark, World};

const GOES_OFF: &str = "GoesOff";

pub(super) fn register(registry: &mut Registry) {
    registry.component::<Trigger>().explained_by(explain_trigger).outlined_by(|world, entity| {
        let area = world.get::<Trigger>(entity).and_then(|it| zone(world, entity, it.size));
        range_guide(area.map(|area| area.figure()))
    });
    registry.component::<Encounter>().explained_by(explain_encounter);
    registry.fights(fights).area(|trigger: &Trigger| trigger.size).unlisted_step(tread);
    registry.rules_of(Trigger::rules).rules_of(Encounter::rules);
    registry
        .occasion(GOES_OFF, "{entity} goes off", |it: Triggered| [it.entity, EntityId::default()]);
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
    fn rules(&self) -> Vec<Rule> {
        let when = Clause::new(GOES_OFF, Concerning::default().to_value().into_fields());
        vec![Rule::new(when, switching(&self.message, &self.deactivates, &self.activates))]
    }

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

impl Trigger {
    fn rules(&self) -> Vec<Rule> {
        let fires = !(self.once && self.has_fired);
        let mut entered = vec![Clause::of(Tread { is_occupied: true, fires })];
        if fires {
            entered.extend(switching(&self.message, &self.deactivates, &self.activates));
        }
        let left = vec![Clause::of(Tread::default())];
        vec![
            Rule::new(Clause::of(Enters::default()), entered),
            Rule::new(Clause::of(Leaves::default()), left),
        ]
    }
}

/// The step by which a trigger keeps its own fields.
#[derive(Field, Clone, Default)]
struct Tread {
    is_occupied: bool,
    fires: bool,
}

fn tread(world: &mut World, acting: &mut Acting, step: Tread) -> Result<Flow, String> {
    if let Some(trigger) = world.entity(&acting.own).and_then(|it| world.get_mut::<Trigger>(it)) {
        trigger.is_occupied = step.is_occupied;
        trigger.has_fired |= step.fires;
    }
    if step.fires {
        world.emit(Triggered { entity: acting.own.clone() });
    }
    Ok(Flow::Next)
}

fn switching(message: &str, off: &[EntityId], on: &[EntityId]) -> Vec<Clause> {
    let who = |id: &EntityId| Subject::Id(id.clone()).into();
    let said = (!message.is_empty()).then(|| Clause::of(Announce { text: Words::plain(message) }));
    let closed = off.iter().map(|id| Clause::of(Close { entity: who(id) }));
    let opened = on.iter().map(|id| Clause::of(Open { entity: who(id) }));
    said.into_iter().chain(closed).chain(opened).collect()
}

pub(super) fn judge(world: &mut World) {
    for entity in world.in_order::<&Encounter>() {
        let is_won =
            world.get::<Encounter>(entity).is_some_and(|it| !it.is_won && it.foes_left(world) == 0);
        if let Some(encounter) = world.get_mut::<Encounter>(entity).filter(|_| is_won) {
            encounter.is_won = true;
            world.emit(Triggered { entity: world.id(entity) });
        }
    }
}

fn explain_trigger(world: &World, entity: Entity) -> Vec<Remark> {
    let Some(trigger) = world.get::<Trigger>(entity) else { return Vec::new() };
    let has_targets = !trigger.activates.is_empty() || !trigger.deactivates.is_empty();
    let obstacle = if !has_targets
        && trigger.message.is_empty()
        && !world.has::<crate::rules::Rules>(entity)
    {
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
