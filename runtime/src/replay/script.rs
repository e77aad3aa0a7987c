//! All that decides a run.

use std::sync::Arc;

use super::driver::Shift;
use super::{Driver, Takeover};
use crate::basics::Input;
use crate::bot::Route;
use crate::scene::{Edit, EditError, FieldPath, Level};
use crate::schema::formula::Scope;
use crate::schema::{Name, Value};
use crate::sim::{Game, Inputs, KitItem};

/// A level, who plays it, and the changes that were made on the way. Cheap to clone.
#[derive(Clone)]
pub struct Script {
    level: Level,
    /// Of the game's chance, and of a bot's.
    seed: u64,
    pub(super) driver: Driver,
    shift: Shift,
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
    /// The controlled entity gets these in place of what it carries, with no change to the level.
    Kit(Vec<KitItem>),
    /// A variable of the game is set.
    Variable(Name, f32),
}

impl Effect {
    pub(super) fn apply(&self, game: &mut Game) {
        match self {
            Self::Level(level) => game.update(level.clone()),
            Self::Write(path, value) => game.assign(path, value.clone()),
            Self::Kit(items) => game.equip(items),
            Self::Variable(name, value) => {
                game.world_mut().set_variable(&Scope::Game, name, *value)
            }
        }
    }

    fn level(&self) -> Option<&Level> {
        if let Self::Level(level) = self { Some(level) } else { None }
    }
}

impl Script {
    /// A run of `level` with no changes. With no `inputs`, each `Input` stays as it is authored.
    pub fn new(level: Level, inputs: Option<Inputs>) -> Self {
        let driver = inputs.map_or(Driver::Authored, Driver::Keys);
        Self { level, seed: 0, driver, shift: Shift::default(), journal: Arc::default() }
    }

    /// This run, played by `driver`.
    #[must_use]
    pub fn driven_by(&self, driver: Driver) -> Self {
        Self { driver, shift: Shift::default(), ..self.clone() }
    }

    /// This run with other luck. A new script's seed is 0.
    #[must_use]
    pub fn with_seed(&self, seed: u64) -> Self {
        Self { seed, ..self.clone() }
    }

    /// This run with its keys pressed only while it keeps to `route`, and a bot from there on.
    #[must_use]
    pub fn assisted_along(&self, route: Route) -> Self {
        self.driven_by(match &self.driver {
            Driver::Keys(inputs) => Driver::Assisted(inputs.clone(), route.into()),
            Driver::Assisted(inputs, old) => {
                Driver::Assisted(inputs.clone(), route.by_player_of(old).into())
            }
            Driver::Authored | Driver::Bot(_) => return self.clone(),
        })
    }

    /// This run with its keys pressed whatever happens.
    #[must_use]
    pub fn exact(&self) -> Self {
        self.inputs().map_or(self.clone(), |inputs| self.driven_by(Driver::Keys(inputs.clone())))
    }

    /// This run made to react: if it is changed from now on, a bot takes over where it goes another
    /// way than it does now. It is played for `ticks` to find that way, from `start`, a game of it
    /// before its first tick.
    #[must_use]
    pub fn reacting(&self, start: Game, ticks: u64) -> Self {
        let mut game = start;
        let mut route = Route::default();
        while self.inputs().is_some() && self.takeover(&game).is_none() {
            self.make_changes(&mut game);
            route.note(&game);
            if game.world().tick() >= ticks || game.world().won_at().is_some() {
                return self.assisted_along(route);
            }
            self.run_tick(&mut game);
        }
        // It has left the route that it was recorded on already, and that is the one to follow.
        self.clone()
    }

    /// Its seed.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Who plays it.
    pub fn driver(&self) -> &Driver {
        &self.driver
    }

    /// The part that a bot has had in `game`, which must be this script's.
    pub fn takeover(&self, game: &Game) -> Option<Takeover> {
        self.shift.takeover(game)
    }

    /// Whether `game` has run for `ticks`. If a bot has taken over, whether that has ended instead,
    /// which may be sooner or later.
    pub fn is_over(&self, game: &Game, ticks: u64) -> bool {
        self.takeover(game).map_or(game.world().tick() >= ticks, |it| it.ending.is_some())
    }

    /// Whether a bot has played `game` to its end.
    pub fn has_ended(&self, game: &Game) -> bool {
        self.takeover(game).is_some_and(|takeover| takeover.ending.is_some())
    }

    /// The level before any change.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The keys that were recorded, if it has any.
    pub fn inputs(&self) -> Option<&Inputs> {
        self.driver.inputs()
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

    /// The same driver on `level`, with none of the changes. Where the world was written to before
    /// the first tick, as to start from another place, it is again.
    #[must_use]
    pub fn replayed_on(&self, level: Level) -> Self {
        let opening = self.journal[..self.count_through(0)].iter();
        let writes = opening.filter(|entry| entry.effect.level().is_none()).cloned();
        Self { level, journal: Arc::new(writes.collect()), ..self.clone() }
    }

    /// Runs `game`, which must be this script's, until it has run `last` or a bot has ended it.
    pub fn play(&self, game: &mut Game, last: u64, mut after_tick: impl FnMut(&Game)) {
        while game.world().tick() < last && !self.has_ended(game) {
            self.make_changes(game);
            self.run_tick(game);
            after_tick(game);
        }
    }

    /// Runs the next tick, and gives what was pressed.
    pub(crate) fn run_tick(&self, game: &mut Game) -> Option<Input> {
        self.driver.drive(game, &self.shift, self.seed)
    }

    /// Makes the changes that follow the tick that `game` ran last.
    pub(crate) fn make_changes(&self, game: &mut Game) {
        let tick = game.world().tick();
        if tick == 0 && self.seed != 0 {
            game.world_mut().seed_random(self.seed);
        }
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

    pub(super) fn take_journal_of(&mut self, other: &Self) {
        self.journal = other.journal.clone();
    }

    pub(super) fn has_same_journal(&self, other: &Self) -> bool {
        let is_same = |(a, b): (&Entry, &Entry)| {
            a.after == b.after
                && match (&a.effect, &b.effect) {
                    (Effect::Level(a), Effect::Level(b)) => a.is_same(b),
                    (Effect::Write(a, x), Effect::Write(b, y)) => a == b && x == y,
                    (Effect::Kit(a), Effect::Kit(b)) => a == b,
                    (Effect::Variable(a, x), Effect::Variable(b, y)) => a == b && x == y,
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
