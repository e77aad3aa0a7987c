//! All that decides a run.

use std::sync::Arc;

use crate::scene::{Edit, EditError, FieldPath, Level};
use crate::schema::Value;
use crate::sim::{Game, Inputs};

/// A level, the player's inputs, and the changes that were made on the way. Cheap to clone.
#[derive(Clone)]
pub struct Script {
    level: Level,
    /// With none, a player keeps the `Input` that it was authored with.
    pub(super) inputs: Option<Inputs>,
    /// By rising tick.
    journal: Arc<Vec<Entry>>,
}

/// A change between two ticks.
#[derive(Clone)]
pub struct Entry {
    /// The last tick that ran without it.
    pub after: u64,
    /// What changes.
    pub effect: Effect,
}

/// What an [`Entry`] does to a game.
#[derive(Clone)]
pub enum Effect {
    /// The game takes over another version of the level.
    Level(Level),
    /// A field of the world is written, with no change to the level.
    Write(FieldPath, Value),
}

impl Effect {
    pub(super) fn apply(&self, game: &mut Game) {
        match self {
            Self::Level(level) => game.update(level.clone()),
            Self::Write(path, value) => game.assign(path, value.clone()),
        }
    }

    fn level(&self) -> Option<&Level> {
        if let Self::Level(level) = self { Some(level) } else { None }
    }
}

impl Script {
    /// A run of `level` with no changes. With no `inputs`, each `Input` stays as it is authored.
    pub fn new(level: Level, inputs: Option<Inputs>) -> Self {
        Self { level, inputs, journal: Arc::default() }
    }

    /// The level before any change.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// What is pressed on each tick, if the run drives anything.
    pub fn inputs(&self) -> Option<&Inputs> {
        self.inputs.as_ref()
    }

    /// The changes, by rising tick.
    pub fn journal(&self) -> &[Entry] {
        &self.journal
    }

    /// The level once `tick` has run and the changes after it are made.
    pub fn level_after(&self, tick: u64) -> &Level {
        self.level_before(self.count_through(tick))
    }

    /// The level as the journal's entry `index` finds it.
    pub fn level_before(&self, index: usize) -> &Level {
        let earlier = self.journal[..index].iter().rev();
        earlier.filter_map(|entry| entry.effect.level()).next().unwrap_or(&self.level)
    }

    /// This run with `edits` in force from its start to its end, whatever the journal says of the
    /// same fields.
    ///
    /// # Errors
    /// The level refuses one of them.
    pub fn with_edits(&self, edits: &[Edit]) -> Result<Self, EditError> {
        let mut script = Self { level: self.level.edited(edits)?, ..self.clone() };
        script.revise(0, |level| level.edited(edits).unwrap_or_else(|_| level.clone()));
        script.forget_writes(0, edits);
        Ok(script)
    }

    /// The same inputs on `level`, with none of the changes. Where the world was written to before
    /// the first tick, as to start from another place, it is again.
    #[must_use]
    pub fn replayed_on(&self, level: Level) -> Self {
        let opening = self.journal[..self.count_through(0)].iter();
        let writes = opening.filter(|entry| entry.effect.level().is_none()).cloned();
        Self { level, inputs: self.inputs.clone(), journal: Arc::new(writes.collect()) }
    }

    /// Runs `game`, which must be this script's, until it has run `last`.
    pub fn play(&self, game: &mut Game, last: u64, mut after_tick: impl FnMut(&Game)) {
        while game.world().tick() < last {
            self.make_changes(game);
            self.run_tick(game);
            after_tick(game);
        }
    }

    pub(super) fn run_tick(&self, game: &mut Game) {
        let tick = game.world().tick() + 1;
        game.step(self.inputs.as_ref().map(|inputs| inputs.at(tick)).as_ref());
    }

    /// Makes the changes that follow the tick that `game` ran last.
    pub(super) fn make_changes(&self, game: &mut Game) {
        let tick = game.world().tick();
        let due = &self.journal[self.count_before(tick)..self.count_through(tick)];
        due.iter().for_each(|entry| entry.effect.apply(game));
    }

    /// Adds `effect` behind the changes that follow the tick `after`.
    pub(super) fn insert(&mut self, after: u64, effect: Effect) {
        let index = self.count_through(after);
        Arc::make_mut(&mut self.journal).insert(index, Entry { after, effect });
    }

    /// Passes each version of the level from the journal's entry `first` on through `change`, and
    /// drops those that then change nothing.
    pub(super) fn revise(&mut self, first: usize, change: impl Fn(&Level) -> Level) {
        if first == self.journal.len() {
            return;
        }
        let mut previous = self.level_before(first).clone();
        let journal = Arc::make_mut(&mut self.journal);
        for mut entry in journal.split_off(first) {
            if let Effect::Level(level) = &mut entry.effect {
                *level = change(level);
                if std::mem::replace(&mut previous, level.clone()).is_same(level) {
                    continue;
                }
            }
            journal.push(entry);
        }
    }

    /// Makes `change` hold from the end of the tick `after` on, in one entry however often it is
    /// called.
    pub(super) fn amend(&mut self, after: u64, change: impl Fn(&Level) -> Level) {
        let first = self.count_before(after);
        let due = &self.journal[first..self.count_through(after)];
        if due.iter().all(|entry| entry.effect.level().is_none()) {
            let effect = Effect::Level(self.level_before(first).clone());
            Arc::make_mut(&mut self.journal).insert(first, Entry { after, effect });
        }
        self.revise(first, change);
    }

    /// Drops the writes, from the end of the tick `after` on, to the fields that `edits` set.
    pub(super) fn forget_writes(&mut self, after: u64, edits: &[Edit]) {
        let is_set = |written: &FieldPath| {
            edits.iter().any(|edit| {
                matches!(edit.split().1, Edit::Set(path, _) | Edit::Reset(path)
                    if (&path.entity, &path.component) == (&written.entity, &written.component)
                        && path.fields.iter().zip(&written.fields).all(|(a, b)| a == b))
            })
        };
        Arc::make_mut(&mut self.journal).retain(|entry| {
            entry.after < after || !matches!(&entry.effect, Effect::Write(path, _) if is_set(path))
        });
    }

    /// Drops the changes that come after a tick later than `tick`.
    pub(super) fn truncate(&mut self, tick: u64) {
        let kept = self.count_through(tick);
        Arc::make_mut(&mut self.journal).truncate(kept);
    }

    pub(super) fn has_same_journal(&self, other: &Self) -> bool {
        let is_same = |(a, b): (&Entry, &Entry)| {
            a.after == b.after
                && match (&a.effect, &b.effect) {
                    (Effect::Level(a), Effect::Level(b)) => a.is_same(b),
                    (Effect::Write(a, x), Effect::Write(b, y)) => a == b && x == y,
                    _ => false,
                }
        };
        self.journal.len() == other.journal.len()
            && self.journal.iter().zip(other.journal()).all(is_same)
    }

    fn count_before(&self, tick: u64) -> usize {
        self.journal.partition_point(|entry| entry.after < tick)
    }

    pub(super) fn count_through(&self, tick: u64) -> usize {
        self.journal.partition_point(|entry| entry.after <= tick)
    }
}
