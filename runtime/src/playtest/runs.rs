//! A playtest: the same start, played again and again by bots with other luck.

use std::sync::Arc;

use super::{RunLog, RunProgress};
use crate::bot::{Route, Skill};
use crate::limits::{MAX_RECORDED_TICKS, MAX_SWEEP_RUNS};
use crate::parallel;
use crate::problem::{Problem, Problems};
use crate::replay::{Assignment, Change, Driver, Recording, Script, TimedChange};
use crate::scene::Edit;
use crate::sim::{Game, Inputs};

/// Runs by bots that differ only in their seeds. The same one gives the same runs on any machine.
#[derive(Clone)]
#[non_exhaustive]
pub struct Playtest {
    /// The level, and how the runs start in it. Its driver and its seed do not count.
    pub start: Script,
    /// What each bot is to do.
    pub assignment: Assignment,
    /// How many runs there are.
    pub runs: usize,
    /// The seed that those of the runs follow from.
    pub seed: u64,
}

impl Playtest {
    /// The usual number of runs.
    pub const RUNS: usize = 20;
    /// The usual limit of a run: ten minutes.
    pub const TICKS: u64 = 36_000;

    /// Twenty runs by average bots, with the seed 1.
    pub fn new(start: Script) -> Self {
        let assignment =
            Assignment { skill: Skill::AVERAGE, ticks: Self::TICKS, is_one_scene: false };
        Self { start, assignment, runs: Self::RUNS, seed: 1 }
    }

    /// This playtest with `edits` made to its level.
    ///
    /// # Errors
    /// The level refuses one of them.
    pub fn with_edits(&self, edits: &[Edit]) -> Result<Self, Problems> {
        let start = self.start.with_edits(edits).map_err(|error| self.problem(error))?;
        Ok(Self { start, ..self.clone() })
    }

    /// How many ticks its runs may take together.
    pub fn total_ticks(&self) -> u64 {
        self.assignment.ticks.saturating_mul(self.runs as u64)
    }

    /// The seed of the run `index`. Playtests with different seeds share no run.
    pub fn seed_of(&self, index: usize) -> u64 {
        let first = self.seed.wrapping_mul(10 * MAX_SWEEP_RUNS as u64);
        // Files hold whole numbers of 63 bits.
        first.wrapping_add(index as u64 + 1) & (u64::MAX >> 1)
    }

    /// The run with `seed`.
    pub fn script(&self, seed: u64) -> Script {
        self.start.with_seed(seed).driven_by(Driver::Bot(self.assignment))
    }

    /// Plays all runs, on all cores, and gives them in order. `finished` sees each as it ends, with
    /// its index. Once cancelled, it gives those up to the first that did not end.
    ///
    /// # Errors
    /// The level has errors, the game has no bot, or a limit is passed.
    pub fn run(
        &self,
        progress: &RunProgress,
        finished: impl Fn(usize, &Arc<RunLog>) + Sync,
    ) -> Result<Vec<Arc<RunLog>>, Problems> {
        let start = self.checked_start()?;
        let run = |index: usize| {
            let script = self.script(self.seed_of(index));
            let game = (!progress.is_cancelled()).then(|| start.clone())?;
            let log = Arc::new(RunLog::of(&script, game, self.assignment.ticks, progress)?);
            finished(index, &log);
            Some(log)
        };
        let logs = parallel::map((0..self.runs).collect(), run);
        Ok(logs.into_iter().map_while(|log| log).collect())
    }

    /// The run with `seed` as keys that replay it exactly on its level.
    ///
    /// # Errors
    /// As [`run`](Self::run).
    pub fn record(&self, seed: u64) -> Result<Recording, Problems> {
        let mut game = self.checked_start()?;
        let script = self.script(seed);
        let mut inputs = Inputs::default();
        let mut route = Route::default();
        loop {
            script.make_changes(&mut game);
            route.note(&game);
            if script.has_ended(&game) {
                break;
            }
            let pressed = script.run_tick(&mut game);
            inputs.hold_from(game.world().tick(), pressed.unwrap_or_default());
        }
        let opening = script.journal().iter().filter_map(|it| Change::of_effect(&it.effect));
        let mut recording = Recording::default();
        recording.scene = script.level().asset().map(|it| it.name.to_string()).unwrap_or_default();
        recording.ticks = game.world().tick();
        recording.seed = seed;
        recording.tweaks = opening.map(|change| TimedChange { tick: 1, change }).collect();
        recording.inputs = inputs;
        recording.set_route(&route);
        recording.skill = Some(self.assignment.skill);
        Ok(recording)
    }

    pub(super) fn checked_start(&self) -> Result<Game, Problems> {
        let refusal = if !self.start.level().registry().has_bot() {
            "this game has no bot: its code adds one with `Registry::bot`".to_owned()
        } else if !(1..=MAX_SWEEP_RUNS).contains(&self.runs) {
            format!("a playtest has from 1 to {MAX_SWEEP_RUNS} runs")
        } else if !(1..=MAX_RECORDED_TICKS).contains(&self.assignment.ticks) {
            format!("a run has from 1 to {MAX_RECORDED_TICKS} ticks")
        } else {
            let (game, problems) = Game::checked(self.start.level().clone());
            return Problems::refuse_errors(problems).map(|_| game);
        };
        Err(self.problem(refusal))
    }

    pub(super) fn problem(&self, cause: impl ToString) -> Problems {
        Problem::in_file(&self.start.level().path, cause.to_string()).into()
    }
}
