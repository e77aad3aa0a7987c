//! A run as an inputs file.

use levelsmith_runtime::bot::Route;
use levelsmith_runtime::replay::{
    Change, Driver, Effect, Expectation, MarkKind, Recording, TimedChange, When,
};
use levelsmith_runtime::scene::{Edit, Level};
use levelsmith_runtime::schema::formula::{Expr, Subject};
use levelsmith_runtime::schema::{AssetKind, EntityId};
use levelsmith_runtime::sim::Inputs;

use super::{Run, changes_of, tweaks_between};

impl Run {
    /// The recording of what the user pressed, from where it started and with none of its tweaks.
    pub fn without_tweaks(&self) -> Recording {
        let script = self.timeline.script_for_changes();
        let mut recording = match script.driver() {
            Driver::Assisted(inputs, route) => self.recording_of(inputs.clone(), route),
            _ => self.as_played(),
        };
        let opening = script.replayed_on(script.level().clone());
        for change in opening.journal().iter().filter_map(|it| Change::of_effect(&it.effect)) {
            push(&mut recording.tweaks, 1, change);
        }
        recording
    }

    fn as_played(&self) -> Recording {
        let (inputs, route) = self.timeline.as_played();
        self.recording_of(inputs, &route)
    }

    fn recording_of(&self, inputs: Inputs, route: &Route) -> Recording {
        let mut recording = Recording::default();
        recording.ticks = route.ticks();
        recording.seed = self.timeline.script().seed();
        recording.inputs = inputs;
        recording.set_route(route);
        recording
    }

    /// The recording that makes this run again from `authored`, without expectations.
    pub fn recording(&self, authored: &Level) -> Recording {
        let script = self.timeline.script();
        let root = authored.project.root();
        let mut recording = self.as_played();
        recording.scene = root
            .and_then(|root| AssetKind::Scene.name_of(root, &authored.path))
            .unwrap_or_default();

        // The scene may have changed since the run began, as when a tweak was kept.
        let mut level = authored.clone();
        let mut changes_to = |next: &Level| {
            let mut next = next.clone();
            next.path.clone_from(&authored.path);
            changes_of(&tweaks_between(&std::mem::replace(&mut level, next.clone()), &next))
        };
        let mut add = |after: u64, changes: Vec<Change>| {
            changes.into_iter().for_each(|change| push(&mut recording.tweaks, after + 1, change));
        };
        add(0, changes_to(script.level_after(0)));
        for entry in script.journal() {
            match &entry.effect {
                Effect::Level(_) if entry.after == 0 => {}
                Effect::Level(next) => add(entry.after, changes_to(next)),
                other => add(entry.after, Vec::from_iter(Change::of_effect(other))),
            }
        }
        recording
    }

    /// What a test of this run might well expect: all of it is true of the run.
    pub fn likely_expectations(&self) -> Vec<Expectation> {
        let trace = self.timeline.trace();
        let end = self.timeline.end().max(1);
        let world = self.game().world();
        let has_died =
            |id: EntityId| trace.marks(MarkKind::Death, true).iter().any(|it| it.entity == id);
        let survivor = world.controlled().filter(|entity| !has_died(world.id(*entity)));
        let alive = Expr::Alive(Subject::Player).into();
        let survives = survivor.map(|_| Expectation { when: When::Always, claim: alive });
        let last_death = trace
            .marks(MarkKind::Death, false)
            .last()
            .map(|mark| Expr::Dead(Subject::Id(mark.entity.clone())));
        let exit = trace
            .marks(MarkKind::Departure, false)
            .first()
            .map(|mark| Expr::Happens(mark.event.clone()));
        let by_the_end = last_death.into_iter().chain(exit);
        survives
            .into_iter()
            .chain(by_the_end.map(|claim| Expectation { when: When::By(end), claim: claim.into() }))
            .collect()
    }
}

/// Of a drag within one tick, the first and the last value say all.
fn push(tweaks: &mut Vec<TimedChange>, tick: u64, change: Change) {
    let target = |change: &Change| match change.edit() {
        Ok(Edit::Set(path, _)) => Some((std::mem::discriminant(change), path)),
        _ => None,
    };
    let is_same = |other: &&TimedChange| {
        other.tick == tick && target(&change).is_some() && target(&other.change) == target(&change)
    };
    if tweaks.iter().rev().take(2).filter(is_same).count() == 2 {
        tweaks.pop();
    }
    tweaks.push(TimedChange { tick, change });
}
