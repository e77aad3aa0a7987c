//! Which of a level's rules are worth setting off, and how.

use super::errand::Task;
use super::planning::Planner;
use crate::gameplay::Exit;
use crate::gameplay::events::{DoorMoved, PickedUp, Triggered};
use crate::gameplay::stage::{Cause, Wire, wires};
use crate::gameplay::{Collectible, Door, Opening, Trigger};
use crate::rules::occasions::Timer;
use crate::rules::{RuleFired, Rules};
use crate::sim::{Entity, Event, World};

/// How often a rule is set off before it is taken to lead nowhere.
pub(super) const MOST_TIMES: u32 = 6;

/// Something to do that sets a rule off.
pub(super) struct Lead {
    pub task: Task,
    pub entity: Entity,
    /// How often that rule has gone off.
    pub times: u32,
    /// When any rule of its entity last did.
    pub fired_at: Option<u64>,
    /// Where it leads, if it is a way out.
    pub exit: Option<Exit>,
}

impl Planner<'_> {
    /// Of the rules that may bring it on, and whose conditions hold.
    pub fn leads(&self) -> Vec<Lead> {
        let world = self.me.world;
        if world.query::<hecs::Or<&Rules, &Collectible>>().iter().len() == 0 {
            return Vec::new();
        }
        let player = world.id(self.me.entity);
        let is_worth_it = |wire: &Wire| wire.is_written() && !wire.is_spent && wire.advances();
        let mut leads = Vec::new();
        for wire in wires(world).into_iter().filter(is_worth_it) {
            for &(cause, entity) in &wire.causes {
                let task = match cause {
                    Cause::Strike => self.hunt(entity).map(|(task, _)| task),
                    _ if !wire.listed.is_ready(world, &player) => None,
                    Cause::Touch => Some(Task::Touch),
                    Cause::Use => Some(Task::Use),
                };
                let times = wire.listed.record.times;
                let own = world.get::<Rules>(wire.listed.entity);
                let fired_at =
                    own.and_then(|it| it.records.iter().filter_map(|it| it.fired_at).max());
                // A death that wins the game is a fight like any other.
                let exit = wire.exit().filter(|_| cause != Cause::Strike);
                leads.extend(task.map(|task| Lead { task, entity, times, fired_at, exit }));
            }
        }
        let items = world.in_order::<&Collectible>().into_iter();
        leads.extend(items.map(|entity| Lead {
            task: Task::Touch,
            entity,
            times: 0,
            fired_at: None,
            exit: None,
        }));
        leads
    }
}

/// Whether `event` may have opened or shut a way, or changed what is worth doing.
pub(super) fn is_news(world: &World, event: &Event) -> bool {
    if let Some(Triggered { entity }) = event.read() {
        let is_mute =
            |it: hecs::Ref<'_, Trigger>| it.activates.is_empty() && it.deactivates.is_empty();
        return world.entity(&entity).is_some_and(|it| !world.get(it).is_some_and(is_mute));
    }
    if let Some(DoorMoved { entity, open }) = event.read() {
        let door = world.entity(&entity).and_then(|it| world.get::<Door>(it));
        return !open || door.is_some_and(|door| door.opening() == Opening::Signal);
    }
    if let Some(RuleFired { entity, rule }) = event.read() {
        let rules = world.entity(&entity).and_then(|it| world.get::<Rules>(it));
        return rules
            .is_none_or(|it| it.rules.get(rule - 1).is_none_or(|it| !it.when.is::<Timer>()));
    }
    event.read::<PickedUp>().is_some_and(|it| it.is_key)
}
