//! What the game's thread keeps for its clients: the pause, watches, events, times and tweaks.

use std::collections::VecDeque;
use std::sync::{Arc, Weak};

use levelsmith_format::edit::FieldPath;
use levelsmith_format::value::Value;

use crate::announcement::scene_file;
use crate::tweaks::Tweaks;
use crate::{Attachable, Event, Status, SystemTime, WatchHit};

const MOST_EVENTS: usize = 1000;

/// Lives as long as one connection does.
pub(crate) type Owner = Weak<()>;

#[derive(Default)]
pub(crate) struct Host {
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
    /// What was there when the tick began.
    before: Option<Value>,
}

impl Watch {
    fn hit(&self, game: &dyn Attachable) -> Option<WatchHit> {
        let now = Some(game.value(&self.path)).filter(|now| *now != self.before)?;
        // As text, NaN equals itself.
        let [from, to] = [&self.before, &now].map(|value| value.as_ref().map(Value::to_string));
        (from != to).then(|| WatchHit { field: self.path.to_string(), from, to })
    }
}

impl Host {
    /// Says whether the game may run a tick now.
    pub fn begin_tick(&mut self, game: &dyn Attachable) -> bool {
        self.forget_the_gone();
        match &mut self.pause {
            Some(Pause { steps_left: 0, .. }) => return false,
            Some(pause) => pause.steps_left -= 1,
            None => {}
        }
        for watch in &mut self.watches {
            watch.before = game.value(&watch.path);
        }
        true
    }

    /// Pauses the game if the tick has changed what a client watches.
    pub fn check_watches(&mut self, game: &dyn Attachable) {
        let pause = |watch: &Watch| {
            let cause = Some(watch.hit(game)?);
            Some(Pause { owner: watch.owner.clone(), steps_left: 0, cause })
        };
        self.pause = self.watches.iter().find_map(pause).or(self.pause.take());
    }

    fn forget_the_gone(&mut self) {
        self.pause.take_if(|pause| pause.owner.strong_count() == 0);
        self.watches.retain(|watch| watch.owner.strong_count() > 0);
    }

    pub fn note_events(
        &mut self,
        events: impl ExactSizeIterator<Item = Event> + DoubleEndedIterator,
    ) {
        self.event_count += events.len() as u64;
        // From the back, so that those which would not be kept are never made.
        let latest: Vec<_> = events.rev().take(MOST_EVENTS).collect();
        self.events.extend(latest.into_iter().rev());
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
        pause.steps_left = pause.steps_left.saturating_add(ticks);
        pause.cause = None;
    }

    pub fn watch(&mut self, owner: &Owner, paths: Vec<FieldPath>) {
        self.watches.retain(|watch| !watch.owner.ptr_eq(owner));
        self.watches.extend(paths.into_iter().map(|path| Watch {
            owner: owner.clone(),
            path,
            before: None,
        }));
    }

    /// The events after the first `since`, and how many there have been.
    pub fn events(&self, since: u64) -> (Vec<Event>, u64) {
        let new = self.event_count.saturating_sub(since).min(self.events.len() as u64) as usize;
        (self.events.range(self.events.len() - new..).cloned().collect(), self.event_count)
    }

    pub fn status(&mut self, game: &dyn Attachable, asker: &Owner) -> Status {
        self.forget_the_gone();
        let level = game.level();
        let systems = game.system_times().into_iter();
        Status {
            scene: scene_file(&level),
            tick: game.tick(),
            entities: game.ids().len(),
            paused: self.pause.is_some(),
            steps_left: self.pause.as_ref().map_or(0, |pause| pause.steps_left),
            watch_hit: self.pause.as_ref().and_then(|pause| pause.cause.clone()),
            systems: systems
                .map(|(name, mean)| SystemTime { name, microseconds: mean.as_secs_f32() * 1e6 })
                .collect(),
            tweaks: self.tweaks.list(&level, asker),
        }
    }
}
