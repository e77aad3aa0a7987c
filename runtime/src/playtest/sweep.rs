//! One run for each value of a field, or for each point of a grid of several.

use std::sync::Arc;

use super::{Playtest, Report, RunProgress, Section};
use crate::limits::MAX_SWEEP_RUNS;
use crate::parallel;
use crate::problem::Problems;
use crate::replay::{Script, Takeover};
use crate::scene::{Address, Edit, Level};
use crate::schema::{FieldInfo, Fields, Name, Value};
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
        let (field, info) = find_field(level, name).map_err(|cause| refuse(&cause))?;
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

    /// The values that it takes.
    pub fn values(&self) -> impl ExactSizeIterator<Item = &Value> {
        self.values.iter().map(|(_, value)| value)
    }
}

/// The field that `name` means in `level`, spelt in one way.
pub(super) fn find_field(level: &Level, name: &str) -> Result<(Address, FieldInfo), String> {
    let Address { file, path } = name.parse::<Address>().map_err(|error| error.to_string())?;
    let (path, info) = level.describe(&path).map_err(|error| error.to_string())?;
    Ok((Address { file: file.filter(|file| level.asset().as_ref() != Some(file)), path }, info))
}

/// Runs that differ only in some fields. The last axis changes fastest.
#[derive(Clone)]
pub struct Sweep {
    script: Script,
    ticks: u64,
    /// With one, each point is played by its bots.
    playtest: Option<Playtest>,
    axes: Vec<Axis>,
    run_count: usize,
}

/// How one run of a sweep ended.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// One for each axis.
    pub values: Vec<Value>,
    /// The [metrics](crate::sim::World::metrics) on its last tick. Of bots, their medians and
    /// the win rate.
    pub metrics: Fields,
    /// The [state hash](crate::sim::World::state_hash) on its last tick; 0 for bots.
    pub state_hash: u64,
    /// The part that a bot had in a replay.
    pub takeover: Option<Takeover>,
    /// What the bots of a playtest found.
    pub report: Option<Arc<Report>>,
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
        Ok(Self { script, ticks, playtest: None, axes, run_count })
    }

    /// Like [`new`](Self::new), with a whole playtest for each combination.
    ///
    /// # Errors
    /// A field is varied twice, or there would be too many runs.
    pub fn of_playtests(playtest: Playtest, axes: Vec<Axis>) -> Result<Self, String> {
        let sweep = Self::new(playtest.start.clone(), playtest.total_ticks(), axes)?;
        if sweep.run_count.saturating_mul(playtest.runs) > MAX_SWEEP_RUNS {
            return Err(format!("a sweep has at most {MAX_SWEEP_RUNS} runs, counting each bot's"));
        }
        Ok(Self { playtest: Some(playtest), ..sweep })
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
    pub fn run(&self, progress: &RunProgress) -> Result<Vec<Outcome>, Problems> {
        let run = |index| self.run_one(index, progress).inspect_err(|_| progress.cancel());
        let runs = match self.playtest {
            // Each playtest keeps the cores busy by itself.
            Some(_) => (0..self.run_count).map(run).collect(),
            None => parallel::map((0..self.run_count).collect(), run),
        };
        let runs = runs.into_iter().collect::<Result<Vec<_>, _>>()?;
        Ok(runs.into_iter().map_while(|finished| finished).collect())
    }

    fn run_one(&self, index: usize, progress: &RunProgress) -> Result<Option<Outcome>, Problems> {
        if progress.is_cancelled() {
            return Ok(None);
        }
        let values = self.point(index).into_iter().map(|(_, value)| value.clone()).collect();
        if let Some(playtest) = &self.playtest {
            let logs = playtest.with_edits(&self.edits(index))?.run(progress, |_, _| {})?;
            let report = (logs.len() == playtest.runs).then(|| Report::of(&logs));
            return Ok(report.map(|report| Outcome {
                values,
                metrics: medians(&report),
                state_hash: 0,
                takeover: None,
                report: Some(Arc::new(report)),
            }));
        }
        let script = self.script.with_edits(&self.edits(index));
        let script = script.map_err(|error| {
            crate::Problem::in_file(&self.script.level().path, error.to_string())
        })?;
        let (mut game, problems) = Game::checked(script.level().clone());
        Problems::refuse_errors(problems)?;
        Ok(progress.play(&script, &mut game, self.ticks, |_| {}).map(|()| Outcome {
            values,
            metrics: game.world().metrics(),
            state_hash: game.world().state_hash(),
            takeover: script.takeover(&game),
            report: None,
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

fn medians(report: &Report) -> Fields {
    let names = std::iter::once(Section::WIN_RATE.into()).chain(report.metrics.keys().cloned());
    let value = |name: &Name| report.typical(name).map(|number| Value::Float(number as f32));
    names.map(|name: Name| (name.clone(), value(&name).unwrap_or(Value::Option(None)))).collect()
}
