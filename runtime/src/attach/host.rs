//! What the game's thread keeps for its clients: the pause, watches, events, times and tweaks.

use std::collections::VecDeque;
use std::sync::{Arc, Weak};

use super::announcement::scene_file;
use super::tweaks::Tweaks;
use super::{Status, SystemTime, WatchHit};
use crate::scene::FieldPath;
use crate::schema::Value;
use crate::sim::{Event, Game, World};

const MOST_EVENTS: usize = 1000;

/// Lives as long as one connection does.
pub(super) type Owner = Weak<()>;

#[derive(Default)]
pub(super) struct Host {
    pause: Option<Pause>,
    watches: Vec<Watch>,
    events: VecDeque<Event>,
    event_count: u64,
    pub tweaks: Tweaks,
    /// The owner of a pause that outlasts its connection.
    forever: Arc<()>,
}

struct Pause {
    /// A client that is killed must not leave the game frozen.
    owner: Owner,
    steps_left: u32,
    cause: Option<WatchHit>,
}

struct Watch {
    owner: Owner,
    path: FieldPath,
}

impl Host {
    /// Runs `tick` unless the game is paused, and notes what it did.
    pub fn run(&mut self, game: &mut Game, tick: impl FnOnce(&mut Game)) {
        self.forget_the_gone();
        match &mut self.pause {
            // Otherwise the last tick's sounds would play again on every step.
            Some(Pause { steps_left: 0, .. }) => return game.world_mut().events.clear(),
            Some(pause) => pause.steps_left -= 1,
            None => {}
        }
        let before: Vec<_> = self.watches.iter().map(|w| game.world().value(&w.path)).collect();
        game.world_mut().time_systems();
        tick(game);
        self.note(game.world());
        let hit = self.watches.iter().zip(before).find_map(|(watch, from)| {
            let ron = |value: Option<Value>| value.map(|value| value.to_string());
            let to = Some(game.world().value(&watch.path)).filter(|to| *to != from)?;
            // As text, NaN equals itself.
            let (from, to) = (ron(from), ron(to));
            let cause = (from != to).then(|| WatchHit { field: watch.path.to_string(), from, to });
            cause.is_some().then(|| Pause { owner: watch.owner.clone(), steps_left: 0, cause })
        });
        self.pause = hit.or(self.pause.take());
    }

    fn forget_the_gone(&mut self) {
        self.pause.take_if(|pause| pause.owner.strong_count() == 0);
        self.watches.retain(|watch| watch.owner.strong_count() > 0);
    }

    fn note(&mut self, world: &World) {
        let events = world.events();
        self.event_count += events.len() as u64;
        self.events.extend(events[events.len().saturating_sub(MOST_EVENTS)..].iter().cloned());
        self.events.drain(..self.events.len().saturating_sub(MOST_EVENTS));
    }

    /// With no `owner`, the pause lasts until a client ends it.
    pub fn pause(&mut self, owner: Option<Owner>) {
        let owner = owner.unwrap_or_else(|| Arc::downgrade(&self.forever));
        let cause = self.pause.take().and_then(|pause| pause.cause);
        self.pause = Some(Pause { owner, steps_left: 0, cause });
    }

    pub fn resume(&mut self) {
        self.pause = None;
    }

    pub fn step(&mut self, owner: Owner, ticks: u32) {
        self.forget_the_gone();
        let pause = self.pause.get_or_insert(Pause { owner, steps_left: 0, cause: None });
        (pause.steps_left, pause.cause) = (pause.steps_left.saturating_add(ticks), None);
    }

    pub fn watch(&mut self, owner: &Owner, paths: Vec<FieldPath>) {
        self.watches.retain(|watch| !watch.owner.ptr_eq(owner));
        self.watches.extend(paths.into_iter().map(|path| Watch { owner: owner.clone(), path }));
    }

    /// The events after the first `since`, and how many there have been.
    pub fn events(&self, since: u64) -> (Vec<Event>, u64) {
        let new = self.event_count.saturating_sub(since).min(self.events.len() as u64) as usize;
        (self.events.range(self.events.len() - new..).cloned().collect(), self.event_count)
    }

    pub fn status(&mut self, game: &Game, asker: &Owner) -> Status {
        self.forget_the_gone();
        let systems = game.level().registry().systems().iter().zip(game.world().system_times());
        Status {
            scene: scene_file(game.level()),
            tick: game.world().tick(),
            entities: game.world().len(),
            paused: self.pause.is_some(),
            steps_left: self.pause.as_ref().map_or(0, |pause| pause.steps_left),
            watch_hit: self.pause.as_ref().and_then(|pause| pause.cause.clone()),
            systems: systems
                .map(|(system, mean)| SystemTime {
                    name: system.name().into(),
                    microseconds: mean.as_secs_f32() * 1e6,
                })
                .collect(),
            tweaks: self.tweaks.list(game.level(), asker),
        }
    }
}
