//! `levelsmith sweep`.

use std::str::FromStr;
use std::sync::Arc;

use levelsmith_model::playtesting::Setup;
use levelsmith_runtime::bot::Skill;
use levelsmith_runtime::playtest::{self, Axis};
use levelsmith_runtime::scene::{Address, Level, PathError};
use levelsmith_runtime::schema::Registry;

use super::bot_options::{StartOptions, playtest_of, runs_parser};
use super::output::{Failure, Outcome, print_text};
use super::progress_bar::with_bar;
use super::run_options::{Replay, RunOptions, start};
use crate::play::SweepReport;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("of_bots").args(["runs", "arrived", "from", "one_scene"]).multiple(true).requires("bot"))]
pub struct Sweep {
    /// How many ticks to play, or when bots give up; with none, as many as the inputs have
    #[arg(long, value_name = "N", required_unless_present_any = ["inputs", "bot"])]
    ticks: Option<u64>,

    #[command(flatten)]
    run: RunOptions,

    /// A field and its values; several make a grid, in which the last changes fastest
    #[arg(long = "vary", value_name = "FIELD=V1,V2,…", required = true)]
    variations: Vec<Variation>,

    /// Press the recorded keys even where the run is no longer the recorded one
    #[arg(long, conflicts_with = "bot")]
    exact: bool,

    /// Have bots of this skill play each combination, in place of inputs
    #[arg(long, value_name = "SKILL", conflicts_with = "inputs")]
    bot: Option<Skill>,

    /// How many runs the bots play of each combination; with none, 20
    #[arg(long, value_name = "N", value_parser = runs_parser())]
    runs: Option<usize>,

    #[command(flatten)]
    start: StartOptions,

    /// Print CSV instead of JSON
    #[arg(long)]
    csv: bool,
}

/// `FIELD=…`, cut in two.
#[derive(Clone)]
pub struct Variation {
    pub field: String,
    pub list: String,
}

impl FromStr for Variation {
    type Err = PathError;

    fn from_str(text: &str) -> Result<Self, PathError> {
        let (_, list) = Address::split_assignment(text)?;
        let field = &text[..text.len() - list.len() - "=".len()];
        Ok(Self { field: field.to_owned(), list: list.to_owned() })
    }
}

impl Sweep {
    pub fn run(self, registry: &Arc<Registry>) -> Outcome {
        let sweep = match self.bot {
            Some(skill) => self.by_bots(skill, registry)?,
            None => self.by_inputs(registry)?,
        };
        let outcomes = with_bar(Some(sweep.total_ticks()), |progress| sweep.run(progress))?;
        let report = SweepReport { axes: sweep.axes(), outcomes: &outcomes };
        print_text(&if self.csv { report.csv() } else { report.json() })
    }

    fn by_inputs(&self, registry: &Arc<Registry>) -> Outcome<playtest::Sweep> {
        let replay = if self.exact { Replay::Exact } else { Replay::Reacting };
        let (script, ticks) = self.run.script(registry, self.ticks, replay)?;
        start(script.level().clone())?;
        let axes = self.axes(script.level())?;
        playtest::Sweep::new(script, ticks, axes).map_err(Failure::usage)
    }

    fn by_bots(&self, skill: Skill, registry: &Arc<Registry>) -> Outcome<playtest::Sweep> {
        let usual = self.start.setup();
        let setup = Setup {
            skill,
            runs: self.runs.unwrap_or(usual.runs),
            seed: self.run.seed.unwrap_or(usual.seed),
            ticks: self.ticks.unwrap_or(usual.ticks),
            ..usual
        };
        let level = self.run.level(registry)?;
        let axes = self.axes(&level)?;
        playtest::Sweep::of_playtests(playtest_of(&setup, &level)?, axes).map_err(Failure::usage)
    }

    fn axes(&self, level: &Level) -> Outcome<Vec<Axis>> {
        let axes = self.variations.iter().map(|it| Axis::new(level, &it.field, &it.list));
        axes.collect::<Result<_, _>>().map_err(Failure::message)
    }
}
