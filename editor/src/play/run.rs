//! One play of a level: recorded as it goes, and open to rewinding.

use std::sync::Arc;

use levelsmith_model::document::Document;
use levelsmith_player::{Controls, Screen, play_sounds};
use levelsmith_runtime::limits::MAX_RECORDED_TICKS;
use levelsmith_runtime::replay::{Expectation, History, Probe, Script, Timeline};
use levelsmith_runtime::sim::{Clock, Game, TICK_SECONDS, World};

use super::editing::Rewrite;

/// A running game. Edits go to its own fork of the document, so the authored one stays as it is,
/// and what the game itself moves reaches neither.
pub struct Run {
    pub(super) timeline: Timeline,
    pub(super) fork: Document,
    pub(super) rewrite: Option<Rewrite>,
    clock: Clock,
    /// Plays the sounds of the tick that a world has just run.
    speaker: Box<dyn FnMut(&World)>,
    last_advance: Option<f64>,
    /// Whether time plays recorded inputs, as opposed to recording new ones.
    is_replay: bool,
    take: Take,
    pub controls: Controls,
    pub is_paused: bool,
    /// Whether the keyboard and the viewport's mouse go to the game, not to the tools.
    pub has_keyboard: bool,
    /// Where the user has looked away to, from the game's own camera.
    pub free_camera: Option<Camera>,
    /// How many seconds of the game pass in one.
    pub speed: f64,
    pub looped: Option<Loop>,
    /// Whether an edit to a paused run acts from the start, as opposed to the next tick.
    pub edits_from_start: bool,
    /// Those of the recording that it was opened from, or saved to.
    pub expectations: Vec<Expectation>,
}

/// Where the viewport looks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub center: levelsmith_runtime::Vec2,
    pub zoom: f32,
}

/// The ticks that a replay goes round in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Loop {
    /// The first tick.
    pub first: u64,
    /// The last tick.
    pub last: u64,
}

impl Loop {
    /// From the earlier tick to the later; `None` if that is no range.
    pub fn between(a: u64, b: u64) -> Option<Self> {
        let first = a.min(b).max(1);
        let last = a.max(b);
        (first < last).then_some(Self { first, last })
    }
}

/// Stays the same for as long as a run's inputs are only added to.
#[derive(Clone, Default)]
pub struct Take(Arc<()>);

impl PartialEq for Take {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Run {
    /// Plays on from `stage`, the posed level.
    pub fn start(stage: &Game) -> Self {
        Self::of(stage, Script::new(stage.level().clone(), Some(Default::default())), 0)
    }

    /// A run of `stage` whose first `end` ticks `script` has decided.
    pub fn of(stage: &Game, script: Script, end: u64) -> Self {
        let mut fork = Document::new(stage.level().clone());
        fork.replace("Recorded tweaks", script.level_after(u64::MAX));
        Self {
            timeline: Timeline::new(History::new(stage, script, end, History::DEFAULT_MEMORY_CAP)),
            fork,
            rewrite: None,
            clock: Clock::default(),
            speaker: Box::new(play_sounds),
            last_advance: None,
            is_replay: end > 0,
            take: Take::default(),
            controls: Controls::default(),
            is_paused: false,
            has_keyboard: end == 0,
            free_camera: None,
            speed: 1.0,
            looped: None,
            edits_from_start: true,
            expectations: Vec::new(),
        }
    }

    pub fn game(&self) -> &Game {
        self.timeline.game()
    }

    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    pub fn take(&self) -> &Take {
        &self.take
    }

    /// The level with this run's tweaks.
    pub fn fork(&self) -> &Document {
        &self.fork
    }

    pub fn is_playing(&self) -> bool {
        self.has_keyboard && self.is_recording()
    }

    pub fn is_recording(&self) -> bool {
        !self.is_paused && !self.is_replay
    }

    /// Whether an exit has led to a scene other than the one that is being edited.
    pub fn is_away(&self) -> bool {
        self.game().level().path != self.timeline.script().level().path
    }

    /// Replays what is recorded from here on; at the end, gives the game the keyboard.
    pub fn resume(&mut self) {
        self.is_replay = self.looped.is_some() || self.timeline.cursor() < self.timeline.end();
        (self.is_paused, self.has_keyboard) = (false, !self.is_replay);
        (self.last_advance, self.free_camera) = (None, None);
    }

    /// Plays on by hand from here, in place of what was recorded.
    pub fn take_over(&mut self) {
        self.timeline.cut();
        (self.looped, self.rewrite, self.take) = (None, None, Take::default());
        self.resume();
    }

    pub fn set_reacting(&mut self, reacts: bool) {
        self.timeline.set_reacting(reacts);
    }

    /// Whether a bot plays the tick that shows.
    pub fn is_played_by_bot(&self) -> bool {
        self.timeline.script().takeover(self.game()).is_some()
    }

    /// Pauses on `tick`.
    pub fn seek(&mut self, tick: u64) {
        self.is_paused = true;
        self.timeline.seek(tick);
    }

    /// Pauses on the next tick: the recorded one, or else a new one.
    pub fn step(&mut self) {
        self.is_paused = true;
        match self.timeline.cursor() {
            cursor if cursor < self.timeline.end() => self.timeline.seek(cursor + 1),
            _ => self.record(),
        }
    }

    pub fn read_devices(&mut self, viewport: &egui::Response, screen: &Screen) {
        self.controls.read(viewport, screen, self.timeline.game().world());
    }

    /// Runs the ticks that are due at `now`, in seconds. The first frame runs one at once.
    pub fn advance(&mut self, now: f64) {
        let last = self.last_advance.replace(now);
        let passed = last.map_or(TICK_SECONDS.into(), |last| (now - last) * self.speed);
        for _ in 0..self.clock.advance(passed) {
            match self.is_replay {
                true => self.replay(),
                false if self.timeline.is_settled() => self.record(),
                false => {}
            }
        }
    }

    /// Whether [`keep_up`](Self::keep_up) has anything to do.
    pub fn is_behind(&self, plotted: &[Probe], memory_cap: usize) -> bool {
        let timeline = &self.timeline;
        timeline.is_busy()
            || !timeline.watches(plotted)
            || timeline.history().memory_cap() != memory_cap
    }

    /// Takes in what has been simulated on the other thread.
    pub fn keep_up(&mut self, plotted: &[Probe], memory_cap: usize) {
        self.timeline.set_memory_cap(memory_cap);
        self.timeline.watch(plotted);
        self.timeline.poll();
    }

    /// Only a tick that runs for the first time is heard.
    fn record(&mut self) {
        if self.timeline.end() >= MAX_RECORDED_TICKS || self.game().crash().is_some() {
            self.is_paused = true;
            return;
        }
        self.rewrite = None;
        self.timeline.record(self.controls.take_input());
        (self.speaker)(self.timeline.game().world());
    }

    fn replay(&mut self) {
        let next = self.timeline.cursor() + 1;
        match self.looped {
            Some(Loop { first, last }) if !(first..=last).contains(&next) => {
                self.timeline.seek(first)
            }
            _ => self.timeline.seek(next),
        }
        let is_at_end = next >= self.timeline.end() && self.timeline.has_sure_end();
        self.is_paused |= self.looped.is_none() && is_at_end;
        self.is_paused |= self.game().crash().is_some();
    }
}

#[cfg(test)]
mod tests {
    use levelsmith_runtime::project::Project;
    use levelsmith_runtime::scene::{Level, Scene};
    use levelsmith_runtime::schema::Registry;

    use super::*;

    fn settle(run: &mut Run) {
        while run.timeline().is_busy() {
            run.keep_up(&[], History::DEFAULT_MEMORY_CAP);
            std::thread::yield_now();
        }
    }

    #[test]
    fn only_a_tick_that_runs_for_the_first_time_is_heard() {
        let project = Arc::new(Project::new(None, Registry::standard()));
        let mut run = Run::start(&Game::new(Level::new("a", Scene::new("a"), project)));
        let (ear, heard) = std::sync::mpsc::channel();
        run.speaker = Box::new(move |world| ear.send(world.tick()).unwrap());
        (0..3).for_each(|_| run.step());
        assert_eq!(heard.try_iter().collect::<Vec<_>>(), [1, 2, 3]);

        for tick in [0, 3, 1, 0] {
            run.seek(tick);
            settle(&mut run);
            assert_eq!(run.game().world().tick(), tick);
        }
        run.step();
        settle(&mut run);
        run.resume();
        run.advance(0.0);
        settle(&mut run);
        assert_eq!((run.game().world().tick(), heard.try_iter().count()), (2, 0));

        run.take_over();
        run.step();
        assert_eq!(heard.try_iter().collect::<Vec<_>>(), [3]);
    }
}
