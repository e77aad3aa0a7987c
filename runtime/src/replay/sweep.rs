//! One run for each value of a field, or for each point of a grid of several.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::Script;
use crate::limits::MAX_SWEEP_RUNS;
use crate::parallel;
use crate::problem::Problems;
use crate::scene::{Address, Edit, Level};
use crate::schema::{Fields, Value};
use crate::sim::Game;
use crate::syntax::Tree;

/// A field, and the values that it takes.
#[derive(Clone, Debug, PartialEq)]
pub struct Axis {
    /// The field as the user wrote it.
    pub name: String,
    field: Address,
    /// Each with its RON.
    values: Vec<(String, Value)>,
}

impl Axis {
    /// Reads `list`, values with commas between them, as values of the field `name` in `level`.
    ///
    /// # Errors
    /// There is no such field, or it does not take one of the values.
    pub fn new(level: &Level, name: &str, list: &str) -> Result<Self, String> {
        let refuse = |cause: &dyn std::fmt::Display| format!("cannot vary {name}: {cause}");
        let Address { file, path } = name.parse().map_err(|error| refuse(&error))?;
        let (path, info) = level.describe(&path).map_err(|error| refuse(&error))?;
        let field =
            Address { file: file.filter(|file| level.asset().as_ref() != Some(file)), path };
        let list = format!("[{list}\n]");
        let tree = Tree::parse(&list).map_err(|error| {
            let is_at_end = error.offset + 1 >= list.len();
            refuse(&if is_at_end {
                "the values end early: a bracket is not closed"
            } else {
                &error.message
            })
        })?;
        let values = tree.root().items().map(|item| {
            let ron = item.text().to_owned();
            level.edited([&field.set(&ron)]).map_err(|error| refuse(&error))?;
            let value = info.parse(&ron).map_err(|cause| refuse(&cause))?;
            Ok((ron, value))
        });
        let values = values.collect::<Result<Vec<_>, String>>()?;
        if values.is_empty() {
            return Err(refuse(&"no values are given"));
        }
        Ok(Self { name: name.to_owned(), field, values })
    }
}

/// Runs that differ only in some fields. The last axis changes fastest.
#[derive(Clone)]
pub struct Sweep {
    script: Script,
    ticks: u64,
    axes: Vec<Axis>,
    run_count: usize,
}

/// How one run of a sweep ended.
#[derive(Clone, Debug, PartialEq)]
pub struct Outcome {
    /// One for each axis.
    pub values: Vec<Value>,
    /// The [metrics](crate::sim::World::metrics) on its last tick.
    pub metrics: Fields,
    /// The [state hash](crate::sim::World::state_hash) on its last tick.
    pub state_hash: u64,
}

/// Shared between a sweep and whoever waits for it.
#[derive(Debug, Default)]
pub struct SweepProgress {
    ticks: AtomicU64,
    is_cancelled: AtomicBool,
}

impl SweepProgress {
    /// The ticks that have run, of [`Sweep::total_ticks`].
    pub fn ticks(&self) -> u64 {
        self.ticks.load(Relaxed)
    }

    /// Stops the sweep within a few ticks.
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }
}

impl Sweep {
    /// Runs of `script` for `ticks`, one for each combination of the values of `axes`.
    ///
    /// # Errors
    /// A field is varied twice, or there would be too many runs.
    pub fn new(script: Script, ticks: u64, axes: Vec<Axis>) -> Result<Self, String> {
        for (index, axis) in axes.iter().enumerate() {
            if axes[..index].iter().any(|earlier| earlier.field == axis.field) {
                return Err(format!("{} is varied twice", axis.name));
            }
        }
        let count = axes.iter().try_fold(1_usize, |count, it| count.checked_mul(it.values.len()));
        let run_count = count.filter(|count| *count <= MAX_SWEEP_RUNS);
        let run_count = run_count.ok_or(format!("a sweep has at most {MAX_SWEEP_RUNS} runs"))?;
        Ok(Self { script, ticks, axes, run_count })
    }

    /// The run that each one is a variation of.
    pub fn script(&self) -> &Script {
        &self.script
    }

    /// The fields that it varies.
    pub fn axes(&self) -> &[Axis] {
        &self.axes
    }

    /// How many runs it has.
    pub fn run_count(&self) -> usize {
        self.run_count
    }

    /// How many ticks its runs have together.
    pub fn total_ticks(&self) -> u64 {
        self.ticks.saturating_mul(self.run_count as u64)
    }

    /// What sets the run `index` apart.
    pub fn edits(&self, index: usize) -> Vec<Edit> {
        let edit = |(axis, (ron, _)): (&Axis, &(String, _))| axis.field.set(ron);
        self.axes.iter().zip(self.point(index)).map(edit).collect()
    }

    /// Runs them all, on all cores, and gives them in order. Once cancelled, it gives those up to
    /// the first that did not finish.
    ///
    /// # Errors
    /// Some values make the level wrong.
    pub fn run(&self, progress: &SweepProgress) -> Result<Vec<Outcome>, Problems> {
        let run = |index| self.run_one(index, progress).inspect_err(|_| progress.cancel());
        let runs = parallel::map((0..self.run_count).collect(), run);
        let runs = runs.into_iter().collect::<Result<Vec<_>, _>>()?;
        Ok(runs.into_iter().map_while(|finished| finished).collect())
    }

    fn run_one(&self, index: usize, progress: &SweepProgress) -> Result<Option<Outcome>, Problems> {
        const TICKS_A_LOOK: u64 = 16;
        let is_cancelled = || progress.is_cancelled.load(Relaxed);
        if is_cancelled() {
            return Ok(None);
        }
        let script = self.script.with_edits(&self.edits(index));
        let script = script.map_err(|error| {
            crate::Problem::in_file(&self.script.level().path, error.to_string())
        })?;
        let (mut game, problems) = Game::checked(script.level().clone());
        Problems::refuse_errors(problems)?;
        while game.world().tick() < self.ticks {
            if is_cancelled() {
                return Ok(None);
            }
            let ticks = TICKS_A_LOOK.min(self.ticks - game.world().tick());
            let last = game.world().tick() + ticks;
            script.play(&mut game, last, |_| {});
            progress.ticks.fetch_add(ticks, Relaxed);
        }
        Ok(Some(Outcome {
            values: self.point(index).into_iter().map(|(_, value)| value.clone()).collect(),
            metrics: game.world().metrics(),
            state_hash: game.world().state_hash(),
        }))
    }

    fn point(&self, mut index: usize) -> Vec<&(String, Value)> {
        let mut point = Vec::new();
        for Axis { values, .. } in self.axes.iter().rev() {
            point.insert(0, &values[index % values.len()]);
            index /= values.len();
        }
        point
    }
}
