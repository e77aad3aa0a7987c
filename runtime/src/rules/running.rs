//! Sets rules off, and runs their steps.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::agenda::{Agenda, Task};
use super::areas::UseButton;
use super::attention::{Attention, Call};
use super::hooks::StepHook;
use super::listeners::{Listener, Listeners};
use super::{Acting, Context, Flow, Rule, RuleRecord, Rules, noticing, priority};
use crate::limits::{MAX_RULE_CHAIN, MAX_RULES_SET_OFF};
use crate::render::hud::Hud;
use crate::schema::{EntityId, Field, Name, Registry};
use crate::sim::{Entity, System, World};

pub(super) fn register(registry: &mut Registry) {
    registry.system(System::new("rules", priority::RULES, tick));
    registry.system(System::new("late rules", priority::LATE_RULES, settle).even_when_paused());
    registry.remembered::<Agenda>().lasting::<UseButton>().hud(show_loop);
}

/// A rule went off.
#[derive(Field, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct RuleFired {
    /// The entity that has it.
    pub entity: EntityId,
    /// Its number among that one's rules, from 1.
    pub rule: usize,
}

/// A rule could not do a step, or was stopped in a loop.
#[derive(Field, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct RuleFailed {
    /// The entity that has it.
    pub entity: EntityId,
    /// Its number among that one's rules, from 1.
    pub rule: usize,
    /// What went wrong.
    pub cause: String,
}

/// The last loop that was stopped, for the screen: a resource.
#[derive(Field, Clone, Default)]
struct StoppedLoop {
    tick: u64,
    message: String,
}

fn show_loop(world: &World, hud: &mut Hud) {
    if let Some(StoppedLoop { tick, message }) = world.stored_resource()
        && hud.message.as_ref().is_none_or(|(_, said_at)| said_at <= tick)
    {
        hud.message = Some((message.clone(), *tick));
    }
}

/// With no rules left, those of entities that are gone may still have steps to do.
fn listeners(world: &World) -> Option<Arc<Listeners>> {
    let has_tasks = || world.stored_resource::<Agenda>().is_some_and(|it| !it.tasks.is_empty());
    Listeners::of(world).or_else(|| has_tasks().then(Arc::default))
}

fn tick(world: &mut World) {
    let Some(listeners) = listeners(world) else { return };
    let (tasks, alarms) = world.change_resource(Agenda::advance);
    noticing::look(world, &listeners, alarms);
    super::areas::sense(world, &listeners);
    world.change_resource(|it: &mut Attention| it.is_busy = true);
    for task in tasks {
        if task.outlives || is_current(world, &task) {
            run(world, task);
        }
    }
    world.change_resource(|it: &mut Attention| it.is_busy = false);
    settle(world);
}

/// An earlier step of this tick may have ended its entity or its state.
fn is_current(world: &World, task: &Task) -> bool {
    let entity = world.entity(&task.acting.own);
    let is_in_state = |it| world.get::<Rules>(it).is_some_and(|it| it.state == task.state);
    entity.is_some_and(|entity| task.state.is_empty() || is_in_state(entity))
}

impl World {
    /// Lets rules answer what has happened on this tick while `entity` is still there. Call it
    /// between the event of its end and removing it. The steps that this starts go on without it.
    pub fn take_leave_of(&mut self, entity: Entity) {
        let earlier = self.stored_resource::<Agenda>().map_or(0, |agenda| agenda.tasks.len());
        if self.has::<Rules>(entity) {
            settle(self);
            let id = self.id(entity);
            self.change_resource(|agenda: &mut Agenda| {
                let own = agenda.tasks.iter_mut().skip(earlier).filter(|it| it.acting.own == id);
                own.for_each(|task| task.outlives = true);
            });
        }
    }
}

/// Notes that the occasion of `listeners` has come.
pub(super) fn call(world: &mut World, listeners: &[Listener], other: &EntityId) {
    if !listeners.is_empty() {
        let calls = listeners.iter().map(|it| Call { listener: it.clone(), other: other.clone() });
        world.change_resource(|attention: &mut Attention| attention.calls.extend(calls));
    }
}

/// Runs the rules that have been called, then those that they set off, and so on.
fn settle(world: &mut World) {
    /// The rules of a loop are among those of this many of its last rounds.
    const ROUNDS_NAMED: usize = 32;
    if Listeners::of(world).is_none()
        || world.change_resource(|it: &mut Attention| std::mem::replace(&mut it.is_busy, true))
    {
        return;
    }
    let mut set_off = 0;
    let mut latest: Vec<Vec<Listener>> = Vec::new();
    for round in 0.. {
        let listeners = Listeners::of(world).unwrap_or_default();
        noticing::listen(world, &listeners);
        let mut calls = world.change_resource(|it: &mut Attention| std::mem::take(&mut it.calls));
        calls.sort_by_key(|Call { listener, .. }| {
            (listener.order, listener.source.is_none(), listener.index)
        });
        // All conditions come before any step, so that two rules can take turns.
        let admitted: Vec<_> =
            calls.into_iter().filter_map(|it| Some((admit(world, &it)?, it))).collect();
        if admitted.is_empty() {
            break;
        }
        latest.drain(..latest.len().saturating_sub(ROUNDS_NAMED));
        latest.push(admitted.iter().map(|(_, call)| call.listener.clone()).collect());
        set_off += if round > 0 { admitted.len() } else { 0 };
        if round >= MAX_RULE_CHAIN || set_off > MAX_RULES_SET_OFF {
            stop_loop(world, latest.concat());
            break;
        }
        admitted.into_iter().for_each(|(rule, call)| fire(world, rule, call));
    }
    world.change_resource(|it: &mut Attention| it.is_busy = false);
}

fn admit(world: &mut World, Call { listener, other }: &Call) -> Option<Rule> {
    let rule = listener.live_rule(world)?;
    if Context::new(world).of(&world.id(listener.entity), other).holds(&rule.r#if) {
        return Some(rule);
    }
    let tick = world.tick();
    record(world, listener.entity, &listener.key)?.held_at = Some(tick);
    None
}

/// `None` for a rule that a component stands for.
pub(super) fn record<'w>(
    world: &'w mut World,
    entity: Entity,
    key: &Name,
) -> Option<&'w mut RuleRecord> {
    let rules = world.get_mut::<Rules>(entity).filter(|_| !key.is_empty());
    rules.map(|rules| rules.record_mut(key))
}

fn fire(world: &mut World, rule: Rule, Call { listener, other }: Call) {
    let Listener { entity, key, index, .. } = listener;
    let own = world.id(entity);
    let tick = world.tick();
    if own.is_empty() {
        return;
    }
    if let Some(record) = record(world, entity, &key) {
        let is_timer = rule.when.is::<super::occasions::Timer>();
        if rule.once && record.times > 0 || record.is_waiting && (rule.finishes || is_timer) {
            return;
        }
        record.times = record.times.saturating_add(1);
        record.fired_at = Some(tick);
        if record.is_waiting {
            end_tasks(world, &own, |task| task.rule == key);
        }
        world.emit(RuleFired { entity: own.clone(), rule: index + 1 });
    }
    let acting = Acting { own, other, ..Acting::default() };
    let steps = rule.r#do.into_iter().rev().collect();
    run(
        world,
        Task { rule: key, number: index + 1, state: rule.state, acting, steps, ..Task::default() },
    );
}

/// Ends those of the waiting rules of `own` that `ends`.
pub(super) fn end_tasks(world: &mut World, own: &EntityId, ends: impl Fn(&Task) -> bool) {
    let ended: Vec<_> = world.change_resource(|agenda: &mut Agenda| {
        agenda.tasks.extract_if(.., |task| task.acting.own == *own && ends(task)).collect()
    });
    ended.iter().for_each(|task| set_waiting(world, task, false));
}

fn set_waiting(world: &mut World, task: &Task, is_waiting: bool) {
    if let Some(record) =
        world.entity(&task.acting.own).and_then(|it| record(world, it, &task.rule))
    {
        record.is_waiting = is_waiting;
    }
}

fn run(world: &mut World, mut task: Task) {
    let project = world.project().clone();
    let mut wait = None;
    while let Some(step) = task.steps.pop() {
        let placement = world.entity(&task.acting.own).and_then(|it| world.placement(it));
        task.acting.place = placement.map_or(task.acting.place, |it| it.position);
        let hook = project.registry().hooks::<StepHook>().rfind(|hook| hook.name == step.name());
        let flow = match hook {
            Some(hook) => (hook.run)(world, &mut task.acting, &step),
            None => Err(format!("this program lacks the code behind the step `{}`", step.name())),
        };
        let flow = flow.unwrap_or_else(|cause| {
            fail(world, &task.acting.own, &task.rule, task.number, cause);
            Flow::Next
        });
        if flow == Flow::Again {
            task.steps.push(step);
            task.acting.ticks += 1;
            wait = Some(1);
            break;
        }
        task.acting.ticks = 0;
        task.acting.notes.clear();
        match flow {
            Flow::Stop => task.steps.clear(),
            Flow::Wait(ticks @ 1..) => {
                wait = Some(ticks);
                break;
            }
            _ => {}
        }
    }
    set_waiting(world, &task, wait.is_some());
    if let Some(ticks) = wait {
        // A rule that has itself ended its entity or its state goes on.
        task.outlives |= world.entity(&task.acting.own).is_none();
        if !is_current(world, &task) {
            task.state = Name::default();
        }
        world.change_resource(|agenda: &mut Agenda| {
            task.due = agenda.after(ticks);
            agenda.add_task(task);
        });
    }
}

fn fail(world: &mut World, own: &EntityId, key: &Name, rule: usize, cause: String) {
    let record = world.entity(own).and_then(|entity| record(world, entity, key));
    if record.is_some_and(|it| std::mem::replace(&mut it.fault, cause.clone()) != cause) {
        log::warn!("rule {rule} of `{own}` failed: {cause}");
    }
    world.emit(RuleFailed { entity: own.clone(), rule, cause });
}

fn stop_loop(world: &mut World, listeners: Vec<Listener>) {
    const MOST_NAMED: usize = 6;
    let rules = listeners.into_iter().map(|it| (it.order, it.index + 1, it.entity, it.key));
    let rules = Vec::from_iter(BTreeSet::from_iter(rules));
    let named = &rules[..rules.len().min(MOST_NAMED)];
    let names: Vec<_> = named
        .iter()
        .map(|(_, rule, it, _)| format!("rule {rule} of `{}`", world.id(*it)))
        .collect();
    let more = if rules.len() > named.len() { ", and more" } else { "" };
    let cause = format!("a loop that never ends was stopped: {}{more}", names.join(", "));
    for (_, rule, entity, key) in named {
        fail(world, &world.id(*entity), key, *rule, cause.clone());
    }
    let stopped = StoppedLoop { tick: world.tick(), message: format!("Rules: {cause}") };
    world.change_resource(|it: &mut StoppedLoop| *it = stopped);
}
