//! Finds the rules whose occasion has come, by an event, a timer, a condition or a new state.

use std::sync::Arc;

use foldhash::HashMap;

use super::agenda::{Agenda, Alarm};
use super::attention::Attention;
use super::dialogue::Chose;
use super::hooks::OccasionHook;
use super::listeners::{Listener, Listeners, Topic};
use super::occasions::{Answered, Arrives, Becomes, Happens, SignalSent, Signalled, Starts, Timer};
use super::running::{call, end_tasks, record};
use super::{Context, Rule, Rules};
use crate::schema::formula::Subject;
use crate::schema::{EntityId, Record};
use crate::sim::{Entity, Event, Identity, World, ticks_in};

/// Once a tick: what changes with no word.
pub(super) fn look(world: &mut World, listeners: &Arc<Listeners>, alarms: Vec<Alarm>) {
    let is_known = world.change_resource(|attention: &mut Attention| {
        attention.listeners.replace(listeners.clone()).is_some_and(|it| Arc::ptr_eq(&it, listeners))
    });
    let mut due = alarms;
    if !is_known {
        world.change_resource(|agenda: &mut Agenda| {
            due.drain(..).for_each(|it| agenda.add_alarm(it))
        });
        world.query_mut::<&mut Rules>().into_iter().for_each(Rules::follow_edits);
        world.in_order::<&Rules>().into_iter().for_each(|entity| start(world, entity));
        due = rewind_timers(world, listeners);
        listeners.watchers.iter().for_each(|watcher| judge(world, watcher));
    }
    due.into_iter().for_each(|alarm| ring(world, alarm));
    let visit = Some(world.visit);
    if world.change_resource(|it: &mut Agenda| std::mem::replace(&mut it.arrival, visit)) != visit {
        let player = world.controlled().map(|it| world.id(it)).unwrap_or_default();
        call(
            world,
            listeners.waiting_for(&Topic::new(Arrives::NAME, "", Subject::Anyone)),
            &player,
        );
    }
    let context = Context::new(world);
    let now: Vec<_> = listeners.readings.iter().map(|(part, _)| context.datum(part)).collect();
    let before = world.change_resource(|it: &mut Attention| std::mem::take(&mut it.readings));
    for (place, (_, watchers)) in listeners.readings.iter().enumerate() {
        if is_known && before.get(place) != now.get(place) {
            watchers.iter().for_each(|watcher| judge(world, watcher));
        }
    }
    world.change_resource(|attention: &mut Attention| attention.readings = now);
}

/// After each round of rules: the new events, and the variables that have been set.
pub(super) fn listen(world: &mut World, listeners: &Listeners) {
    let now = (world.tick(), world.events().len());
    let (heard, changed) = world.change_resource(|attention: &mut Attention| {
        (std::mem::replace(&mut attention.heard, now), std::mem::take(&mut attention.changed))
    });
    let first = if heard.0 == now.0 { heard.1.min(now.1) } else { 0 };
    let mut called = Vec::new();
    world.events()[first..].iter().for_each(|event| hear(world, listeners, event, &mut called));
    for (listener, other) in called {
        call(world, std::slice::from_ref(listener), &other);
    }
    for variable in indexmap::IndexSet::<_>::from_iter(changed) {
        let watchers = listeners.by_variable.get(&variable).into_iter().flatten();
        watchers.for_each(|watcher| judge(world, watcher));
    }
}

fn hear<'l>(
    world: &World,
    listeners: &'l Listeners,
    event: &Event,
    called: &mut Vec<(&'l Listener, EntityId)>,
) {
    let mut tell = |occasion: &str, word: &str, subject: Subject, other: &EntityId| {
        let waiting = listeners.waiting_for(&Topic::new(occasion, word, subject));
        called.extend(waiting.iter().map(|listener| (listener, other.clone())));
    };
    // One that has just died is the player still.
    let is_player = |id: &EntityId| {
        world.entity(id).is_some_and(|entity| world.all_controlled().contains(&entity))
    };
    for hook in world.registry().hooks::<OccasionHook>() {
        let Some([entity, other]) = (hook.hear)(event) else { continue };
        tell(hook.name, "", Subject::Anyone, &entity);
        if is_player(&entity) {
            tell(hook.name, "", Subject::Player, &other);
        }
        tell(hook.name, "", Subject::Id(entity), &other);
    }
    if listeners.hears_names {
        let mut named = Vec::new();
        event.fields().clone().visit_references(&mut |id| named.push(id.clone()));
        named.dedup();
        let name = event.name();
        tell(Happens::NAME, &name, Subject::Anyone, &named.first().cloned().unwrap_or_default());
        for id in &named {
            let other = named.iter().find(|it| *it != id).cloned().unwrap_or_default();
            tell(Happens::NAME, &name, Subject::Id(id.clone()), &other);
            if is_player(id) {
                tell(Happens::NAME, &name, Subject::Player, &other);
            }
        }
    }
    if let Some(Chose { entity, answer, player }) = event.read() {
        tell(Answered::NAME, &answer, Subject::Id(entity), &player);
    }
    if let Some(SignalSent { name, sender, receiver }) = event.read() {
        let waiting = listeners.waiting_for(&Topic::new(Signalled::NAME, &name, Subject::Anyone));
        let only = world.entity(&receiver);
        let hearers = waiting.iter().filter(|it| receiver.is_empty() || only == Some(it.entity));
        called.extend(hearers.map(|listener| (listener, sender.clone())));
    }
}

/// Calls `watcher` if the condition that it waits for has turned true.
fn judge(world: &mut World, watcher: &Listener) {
    let Some(rules) = world.get::<Rules>(watcher.entity) else { return };
    let own = world.id(watcher.entity);
    let live = rules.rules.get(watcher.index).filter(|it| rules.is_live(it, &watcher.key));
    let holds =
        |it: Becomes| it.that.expr().is_some_and(|it| Context::new(world).of(&own, "").is_true(it));
    let is_true = live.and_then(|rule| rule.when.read()).is_some_and(holds);
    let was_true = rules.record(&watcher.key).is_some_and(|record| record.is_true);
    drop(rules);
    if is_true != was_true {
        record(world, watcher.entity, &watcher.key).into_iter().for_each(|it| it.is_true = is_true);
        if is_true {
            call(world, std::slice::from_ref(watcher), &EntityId::default());
        }
    }
}

/// Starts the rules of the state that `entity` is in, unless they have started.
pub(super) fn start(world: &mut World, entity: Entity) {
    let Some(rules) = world.get_mut::<Rules>(entity) else { return };
    let state = rules.state.clone();
    let before = rules.started.replace(state.clone());
    if before.as_ref() == Some(&state) {
        return;
    }
    let rules = rules.clone();
    let Some((own, order)) = world.get::<Identity>(entity).map(|it| (it.id.clone(), it.order))
    else {
        return;
    };
    if before.is_some() {
        end_tasks(world, &own, |task| !task.state.is_empty());
        let is_of_state =
            |it: &Alarm| rules.rules.get(it.index).is_none_or(|it| !it.state.is_empty());
        world.change_resource(|agenda: &mut Agenda| {
            agenda.alarms.retain(|alarm| alarm.entity != own || !is_of_state(alarm));
        });
    }
    for (index, (rule, key)) in rules.rules.iter().zip(rules.keys()).enumerate() {
        let is_new = if rule.state.is_empty() { before.is_none() } else { rule.state == state };
        let listener = Listener { entity, order, source: None, index, key };
        if rule.when.is::<Becomes>() {
            judge(world, &listener);
        } else if is_new && rule.when.is::<Starts>() {
            call(world, &[listener], &EntityId::default());
        } else if let Some(ticks) = period(rule).filter(|_| is_new) {
            let alarm = Alarm { entity: own.clone(), rule: listener.key, index, ticks, due: 0 };
            world.change_resource(|it: &mut Agenda| {
                it.add_alarm(Alarm { due: it.after(ticks), ..alarm })
            });
        }
    }
}

fn period(rule: &Rule) -> Option<u64> {
    rule.when.read().map(|Timer { seconds }| ticks_in(seconds.into()).max(1))
}

/// Brings the alarms in line with rules that may have been edited, and takes out those that are due.
fn rewind_timers(world: &mut World, listeners: &Listeners) -> Vec<Alarm> {
    let live = listeners.timers.iter().filter(|timer| timer.source.is_none());
    let wanted: Vec<_> = live
        .filter_map(|it| Some((world.id(it.entity), it, period(&it.live_rule(world)?)?)))
        .collect();
    world.change_resource(|agenda: &mut Agenda| {
        let old = std::mem::take(&mut agenda.alarms).into_iter();
        let mut wound: HashMap<_, _> =
            old.map(|it| ((it.entity, it.rule), it.due.saturating_sub(it.ticks))).collect();
        let mut due = Vec::new();
        for (entity, Listener { key, index, .. }, ticks) in wanted {
            let since = wound.remove(&(entity.clone(), key.clone())).unwrap_or(agenda.clock);
            let end = since.saturating_add(ticks).min(i64::MAX as u64);
            let alarm = Alarm { entity, rule: key.clone(), index: *index, due: end, ticks };
            if end <= agenda.clock { due.push(alarm) } else { agenda.add_alarm(alarm) }
        }
        due
    })
}

fn ring(world: &mut World, alarm: Alarm) {
    let Some(entity) = world.entity(&alarm.entity) else { return };
    let order = world.get::<Identity>(entity).map(|it| it.order).unwrap_or_default();
    let listener =
        Listener { entity, order, source: None, index: alarm.index, key: alarm.rule.clone() };
    if listener.live_rule(world).is_some() {
        call(world, &[listener], &EntityId::default());
        world.change_resource(|it: &mut Agenda| {
            it.add_alarm(Alarm { due: it.after(alarm.ticks), ..alarm })
        });
    }
}
