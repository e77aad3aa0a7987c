//! A run with a cursor on it. What a change makes unknown is simulated again on another thread.

use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::snapshots::Snapshots;
use super::{Driver, Effect, History, Probe, Script, Trace};
use crate::basics::Input;
use crate::bot::Route;
use crate::scene::{Edit, FieldPath, Level};
use crate::schema::Value;
use crate::sim::{Game, Inputs, TICKS_PER_SECOND};

/// A recorded run, and the game at one of its ticks.
pub struct Timeline {
    history: History,
    cursor: u64,
    /// Where the cursor was put. A change may end the run before that, and the next one after it.
    sought: u64,
    game: Game,
    /// Whether `game` is on the script's course. If not, it stands in until that is known.
    is_exact: bool,
    /// Counts the changes that made simulated ticks untrue.
    version: u64,
    job: Option<Job>,
    /// The last trace that reached past the cursor, while the true one does not.
    stand_in: Option<Arc<Trace>>,
    ghost: Option<Arc<Trace>>,
    /// Whether the ghost was played from the keys that are recorded now.
    is_ghost_alike: bool,
    /// Whether a bot takes over where a change makes the run go another way.
    reacts: bool,
    /// The way that the keys went as they were pressed. It is looked up at the first change.
    route: Option<Route>,
}

/// A thread that simulates a version of the script. It ends when this is dropped.
struct Job {
    version: u64,
    started: Instant,
    thread: JoinHandle<()>,
    /// Only the latest, since each holds a copy of the trace.
    report: Arc<Mutex<Option<History>>>,
    has_reported: bool,
}

impl Timeline {
    /// How far before and after the cursor trails reach. A simulation reports once it is that far.
    pub const TRAIL_TICKS: u64 = 5 * TICKS_PER_SECOND as u64;
    /// How long an outdated simulation may go on, so that a steady drag still shows results.
    const PATIENCE: Duration = Duration::from_millis(250);
    /// What a seek may take of one frame, beyond the ticks between two snapshots.
    const SEEK_TIME: Duration = Duration::from_millis(12);
    const SHORT_TICKS: u64 = 30;

    /// A timeline with its cursor before the first tick.
    pub fn new(history: History) -> Self {
        let game = history.restore(0);
        Self {
            history,
            cursor: 0,
            sought: 0,
            game,
            is_exact: true,
            version: 0,
            job: None,
            stand_in: None,
            ghost: None,
            is_ghost_alike: false,
            reacts: true,
            route: None,
        }
    }

    /// What is known of the run.
    pub fn history(&self) -> &History {
        &self.history
    }

    /// All that decides the run.
    pub fn script(&self) -> &Script {
        &self.history.script
    }

    /// The game at the cursor, or the nearest thing to it while [`is_busy`](Self::is_busy).
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The tick that is looked at.
    pub fn cursor(&self) -> u64 {
        self.cursor
    }

    /// The last tick of the run. Where a bot plays, a guess while [`is_busy`](Self::is_busy).
    pub fn end(&self) -> u64 {
        self.history.end
    }

    /// Whether its [`end`](Self::end) is no guess.
    pub fn has_sure_end(&self) -> bool {
        self.history.is_complete() || !self.script().driver().is_open_ended()
    }

    /// What to show of the run.
    pub fn trace(&self) -> &Trace {
        self.stand_in.as_ref().unwrap_or(self.history.trace())
    }

    /// The run as it was before the last change.
    pub fn ghost(&self) -> Option<&Trace> {
        self.ghost.as_deref()
    }

    /// The [`ghost`](Self::ghost), if the two runs are whole and differ by changes alone.
    pub fn comparable_ghost(&self) -> Option<&Trace> {
        self.ghost().filter(|_| self.is_ghost_alike && self.history.is_complete())
    }

    /// Whether a bot takes over where a change makes the run go another way.
    pub fn reacts(&self) -> bool {
        self.reacts
    }

    /// Has a bot take over where a change makes the run go another way, or the recorded keys
    /// pressed whatever happens.
    pub fn set_reacting(&mut self, reacts: bool) {
        if reacts != self.reacts && self.script().inputs().is_some() {
            self.remember_route();
            self.keep_ghost();
            self.reacts = reacts;
            self.history.script = self.with_chosen_driver(self.script());
            self.outdate(0);
        }
        self.reacts = reacts;
    }

    /// The run as it is to be played with further changes.
    pub fn script_for_changes(&self) -> Script {
        let route = self.route.clone().or_else(|| self.route_as_played());
        match route {
            Some(route) if self.reacts => self.script().assisted_along(route),
            _ => self.script().clone(),
        }
    }

    /// The keys that play the run exactly as it is now, a bot's among them, and its route. What is
    /// not simulated yet is simulated first.
    pub fn as_played(&self) -> (Inputs, Route) {
        let mut history = self.history.clone();
        history.simulate(|_| true);
        let mut route = history.trace().route().clone();
        route.note(&history.seek(history.end));
        let route = match self.script().driver() {
            Driver::Assisted(_, recorded) => route.by_player_of(recorded),
            Driver::Bot(assignment) => {
                route.by_player_of(&Route::stored(&[], Some(assignment.skill)))
            }
            _ => route,
        };
        (history.trace().pressed().clone(), route)
    }

    /// The last tick that has recorded keys.
    pub fn length(&self) -> u64 {
        self.history.length
    }

    /// Whether the game is the true one at the cursor.
    pub fn is_settled(&self) -> bool {
        self.is_exact && self.game.world().tick() == self.cursor
    }

    /// Whether [`poll`](Self::poll) has more to do.
    pub fn is_busy(&self) -> bool {
        !self.is_settled() || self.history.known() < self.end() || self.stand_in.is_some()
    }

    /// Runs one more tick at the end, with `input`.
    pub fn record(&mut self, input: Input) {
        if !matches!(self.script().driver(), Driver::Keys(_)) {
            self.cut();
        }
        self.settle_at(self.end());
        self.cursor += 1;
        self.sought = self.cursor;
        self.history.length = self.cursor;
        self.history.end = self.cursor;
        if let Driver::Keys(inputs) = &mut self.history.script.driver {
            inputs.hold_from(self.cursor, input);
        }
        self.history.advance(&mut self.game);
        self.stand_in.take_if(|_| self.history.is_complete());
        self.forget_route();
    }

    /// Moves the cursor. The game may take some calls of [`poll`](Self::poll) to get there.
    pub fn seek(&mut self, tick: u64) {
        let was_at_cursor = self.game.world().tick() == self.cursor;
        let last = std::mem::replace(&mut self.cursor, tick.min(self.history.end));
        self.sought = if self.has_sure_end() { self.cursor } else { tick };
        if !self.is_exact && was_at_cursor && self.cursor == last + 1 {
            // A replay keeps moving while its true course is being worked out.
            self.history.step(&mut self.game);
        }
        self.pursue_cursor();
    }

    /// Ends the run at the cursor. What came after stays as the ghost, and the level as it ended.
    /// What a bot has pressed until then becomes recorded keys.
    pub fn cut(&mut self) {
        let has_keys = matches!(self.script().driver(), Driver::Keys(_));
        if self.cursor < self.end() {
            self.keep_ghost();
        } else if has_keys {
            return;
        }
        self.settle_at(self.cursor);
        let level = self.script().level_after(u64::MAX).clone();
        self.history.script.truncate(self.cursor);
        self.outdate(self.cursor);
        let pressed = self.history.trace().pressed().clone();
        self.history.script = self.script().driven_by(Driver::Keys(pressed));
        self.history.length = self.cursor;
        self.history.end = self.cursor;
        self.change_now(|_| level.clone());
        self.forget_route();
    }

    /// Makes the run as it is now the ghost, unless it is still being simulated.
    pub fn keep_ghost(&mut self) {
        if self.history.is_complete() {
            self.ghost = Some(self.history.trace().clone());
            self.is_ghost_alike = true;
        }
    }

    /// Changes the level from the tick after the cursor on.
    pub fn change_now(&mut self, change: impl Fn(&Level) -> Level) {
        if self.cursor < self.end() {
            self.prepare_change();
        }
        let script = &mut self.history.script;
        let cursor = self.cursor;
        let level = change(script.level_after(cursor));
        let later = script.count_through(cursor);
        let is_new = !level.is_same(script.level_after(cursor));
        let has_later = later < script.journal().len();
        if is_new {
            self.add(Effect::Level(level));
        }
        if has_later {
            let before = self.script().clone();
            self.history.script.revise(later + usize::from(is_new), change);
            if !self.script().has_same_journal(&before) {
                self.outdate(cursor);
            }
        }
    }

    /// Writes a field of the world at the cursor.
    pub fn write(&mut self, path: FieldPath, value: Value) {
        if self.cursor < self.end() {
            self.prepare_change();
        }
        self.add(Effect::Write(path, value));
    }

    /// Changes the level from `tick` on. Later writes to the fields that `edits` set are dropped.
    pub fn change_from(&mut self, tick: u64, edits: &[Edit], change: impl Fn(&Level) -> Level) {
        let after = tick.saturating_sub(1).min(self.end());
        self.prepare_change();
        let before = self.script().clone();
        self.history.script.amend(after, change);
        self.history.script.forget_writes(after, edits);
        // A drag that holds still makes the same edit on every frame.
        if self.script().has_same_journal(&before) {
            return;
        }
        self.outdate(after);
        if after <= self.game.world().tick() {
            self.is_exact = false;
            self.game.update(self.script().level_after(self.cursor).clone());
        }
    }

    /// Goes back to `script`, an earlier version that is the same up to the end of `tick`.
    pub fn revert(&mut self, script: Script, tick: u64) {
        // Snapshots hold the bot of the driver that there is now, so that stays.
        self.history.script.take_journal_of(&script);
        self.outdate(tick);
        self.is_exact = false;
        self.game.update(self.script().level_after(self.cursor).clone());
    }

    /// Sets the [cap](History::memory_cap) of its history.
    pub fn set_memory_cap(&mut self, bytes: usize) {
        self.history.memory_cap = bytes;
    }

    /// Whether the trace holds the numbers of `probes`.
    pub fn watches(&self, probes: &[Probe]) -> bool {
        probes.iter().all(|probe| self.history.trace().probes().any(|has| has == probe))
    }

    /// Makes the trace hold the numbers of `probes`.
    pub fn watch(&mut self, probes: &[Probe]) {
        if !self.watches(probes) {
            self.stand_in.get_or_insert_with(|| self.history.trace().clone());
            self.history.watch(probes.to_vec());
            self.version += 1;
        }
    }

    /// Takes in what the other thread has found, and gives it new work. Call it once a frame.
    pub fn poll(&mut self) {
        self.take_reports();
        let unknown = self.end().saturating_sub(self.history.known());
        let is_long = unknown > Self::SHORT_TICKS || self.script().driver().is_open_ended();
        let is_outdated = |job: &mut Job| {
            job.version != self.version
                && (job.has_reported || job.started.elapsed() > Self::PATIENCE)
        };
        self.job.take_if(is_outdated);
        if self.job.is_none() && unknown > 0 && is_long {
            self.job = Some(Job::start(self.history.clone(), self.horizon(), self.version));
        } else if self.job.is_none() && unknown > 0 {
            // A thread would always be a frame behind a run that is still being recorded.
            self.history.simulate(|_| true);
        }
        self.cursor = self.sought.min(self.end());
        if self.history.known() >= self.horizon() {
            self.stand_in = None;
        }
        self.pursue_cursor();
    }

    fn horizon(&self) -> u64 {
        self.end().min(self.cursor + Self::TRAIL_TICKS)
    }

    fn take_reports(&mut self) {
        let Some(job) = &mut self.job else { return };
        let is_finished = job.thread.is_finished();
        let version = job.version;
        let latest = job.report.lock().ok().and_then(|mut report| report.take());
        job.has_reported |= latest.is_some();
        self.job.take_if(|_| is_finished);
        match latest {
            Some(report) if version == self.version => self.history.learn_from(report),
            Some(report) if report.known() >= self.horizon() || report.is_complete() => {
                self.stand_in = Some(report.trace().clone());
                if !self.is_exact {
                    self.game = report.seek(self.cursor.min(report.end));
                    self.game.update(self.script().level_after(self.cursor).clone());
                }
            }
            _ => {}
        }
    }

    /// Call this while the run is still the one that was played, before its past is changed.
    fn prepare_change(&mut self) {
        if self.route.is_none() && self.script().inputs().is_some() {
            self.remember_route();
            if self.history.trace().takeover().is_none() {
                self.history.script = self.with_chosen_driver(self.script());
                // A thread that is at work would report snapshots with the old driver's bot.
                self.version += 1;
            }
        }
    }

    fn remember_route(&mut self) {
        if self.route.is_some() {
            return;
        }
        if matches!(self.script().driver(), Driver::Keys(_)) && !self.history.is_complete() {
            self.history.simulate(|_| true);
        }
        self.route = self.route_as_played();
    }

    /// The route of the keys, unless they are yet to be simulated.
    fn route_as_played(&self) -> Option<Route> {
        let is_played = self.history.is_complete() && self.history.trace().takeover().is_none();
        match self.script().driver() {
            _ if is_played => Some(self.as_played().1),
            Driver::Assisted(_, stored) => Some(Route::clone(stored)),
            _ => None,
        }
    }

    fn with_chosen_driver(&self, script: &Script) -> Script {
        match (&self.route, script.inputs()) {
            (Some(route), Some(inputs)) if self.reacts => {
                script.driven_by(Driver::Assisted(inputs.clone(), route.clone().into()))
            }
            _ => script.exact(),
        }
    }

    /// Notes that the keys are no longer what they were.
    fn forget_route(&mut self) {
        self.route = None;
        self.is_ghost_alike = false;
    }

    fn add(&mut self, effect: Effect) {
        self.is_exact = self.is_settled();
        effect.apply(&mut self.game);
        self.history.script.insert(self.cursor, effect);
        if self.cursor < self.end() {
            self.outdate(self.cursor);
        }
    }

    /// Notes that the ticks after `tick` are no longer what they were.
    fn outdate(&mut self, tick: u64) {
        self.stand_in.get_or_insert_with(|| self.history.trace().clone());
        self.history.forget_after(tick);
        self.is_exact &= self.game.world().tick() <= tick;
        self.version += 1;
    }

    /// Brings the game to `tick`, however long that takes.
    fn settle_at(&mut self, tick: u64) {
        if self.history.known() < tick {
            self.history.simulate(|history| history.known() < tick);
        }
        self.cursor = tick.min(self.end());
        self.sought = self.cursor;
        if !self.is_settled() {
            (self.game, self.is_exact) = (self.history.seek(self.cursor), true);
        }
    }

    /// Brings the game towards the cursor, for a part of a frame.
    fn pursue_cursor(&mut self) {
        let tick = self.game.world().tick();
        let started = Instant::now();
        let is_on_the_way = self.is_exact
            && tick <= self.cursor
            && (self.cursor - tick <= 4 || tick >= self.history.snapshot_tick_before(self.cursor));
        if !is_on_the_way {
            if self.history.known() < self.cursor {
                return;
            }
            (self.game, self.is_exact) = (self.history.restore(self.cursor), true);
        }
        for done in 0..self.cursor - self.game.world().tick() {
            if done >= Snapshots::SHORTEST_INTERVAL && started.elapsed() > Self::SEEK_TIME {
                return;
            }
            self.history.step(&mut self.game);
        }
    }
}

impl Job {
    /// It reports at `horizon`, now and then after that, and at the end.
    fn start(mut history: History, horizon: u64, version: u64) -> Self {
        const BETWEEN_REPORTS: Duration = Duration::from_millis(100);
        let report = Arc::new(Mutex::new(None));
        let wanted = Arc::downgrade(&report);
        let thread = std::thread::spawn(move || {
            let mut reported = Instant::now();
            history.simulate(|history| {
                let Some(report) = wanted.upgrade() else { return false };
                let is_due = [horizon, history.end].contains(&history.known());
                if is_due || reported.elapsed() > BETWEEN_REPORTS {
                    _ = report.lock().map(|mut report| report.replace(history.clone()));
                    reported = Instant::now();
                }
                true
            });
        });
        Self { version, started: Instant::now(), thread, report, has_reported: false }
    }
}
