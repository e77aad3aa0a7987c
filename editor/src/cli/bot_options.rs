//! What the commands in which bots play have in common.

use std::path::Path;
use std::sync::Arc;

use levelsmith_model::paths;
use levelsmith_model::playtesting::{Setup, TargetTest};
use levelsmith_model::tuning::Tuning;
use levelsmith_runtime::bot::Skill;
use levelsmith_runtime::limits::{MAX_RECORDED_TICKS, MAX_SWEEP_RUNS};
use levelsmith_runtime::playtest::{Goal, Playtest};
use levelsmith_runtime::scene::Level;
use levelsmith_runtime::schema::Registry;

use super::output::{Failure, Outcome, say};
use super::progress_bar::to_the_end;
use super::run_options::start;
use super::set::Assignment;

pub fn runs_parser() -> clap::builder::RangedU64ValueParser<usize> {
    clap::builder::RangedU64ValueParser::new().range(1..=MAX_SWEEP_RUNS as u64)
}

/// Files hold whole numbers of 63 bits.
pub fn seed_parser() -> clap::builder::RangedU64ValueParser {
    clap::value_parser!(u64).range(..=u64::MAX >> 1)
}

/// Where bots start, and how far they play.
#[derive(clap::Args)]
pub struct StartOptions {
    /// Start with the weapons and health that a player arrives with from the game's first scene
    #[arg(long)]
    arrived: bool,

    /// Start at this place
    #[arg(long, value_name = "X,Y", value_parser = parse_place, allow_hyphen_values = true)]
    from: Option<(f32, f32)>,

    /// Count a run as won once it leaves the scene that it starts in
    #[arg(long)]
    one_scene: bool,
}

impl StartOptions {
    pub fn setup(&self) -> Setup {
        Setup {
            arrived: self.arrived,
            from: self.from,
            one_scene: self.one_scene,
            ..Setup::default()
        }
    }
}

fn parse_place(text: &str) -> Result<(f32, f32), &'static str> {
    let number = |part: &str| part.trim().parse::<f32>().ok().filter(|number| number.is_finite());
    let place = text.split_once(',').and_then(|(x, y)| number(x).zip(number(y)));
    place.ok_or("expected two numbers, as in `--from=256,-420`")
}

#[derive(clap::Args)]
pub struct BotOptions {
    /// How many runs to play
    #[arg(long, value_name = "N", default_value_t = Playtest::RUNS, value_parser = runs_parser())]
    runs: usize,

    /// novice, average, expert, or your own, as in `(reaction_time: 0.2, aim_error: 9, caution: 0.5)`
    #[arg(long, default_value = "average")]
    skill: Skill,

    /// The seed that those of the runs follow from
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = seed_parser())]
    seed: u64,

    /// When a bot gives up; 60 are a second
    #[arg(long, value_name = "MAX", default_value_t = Playtest::TICKS)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=MAX_RECORDED_TICKS))]
    ticks: u64,

    /// Change a field first, as in `gun.Weapon.damage=15`; the file stays as it is
    #[arg(long = "set", value_name = "FIELD=VALUE")]
    pub assignments: Vec<Assignment>,

    #[command(flatten)]
    start: StartOptions,

    /// If the goals are met, keep them under this name for `levelsmith test`
    #[arg(long, value_name = "NAME", requires = "goals", conflicts_with = "assignments")]
    pub save_test: Option<String>,
}

impl BotOptions {
    fn setup(&self) -> Setup {
        let Self { runs, skill, seed, ticks, .. } = *self;
        Setup { runs, skill, seed, ticks, ..self.start.setup() }
    }

    /// The playtest of the scene or the project at `path`.
    pub fn playtest(&self, path: &Path, registry: &Arc<Registry>) -> Outcome<Playtest> {
        let level = Level::open(paths::start_scene(path, registry)?, registry.clone())?;
        playtest_of(&self.setup(), &Assignment::apply_all(&self.assignments, &level)?)
    }

    /// Stores `goals` beside the scene of `level`, if that was asked for.
    pub fn save_test(&self, level: &Level, goals: &[Goal]) -> Outcome {
        let Some(name) = &self.save_test else { return Ok(()) };
        let goals = goals.iter().map(Goal::to_string).collect();
        let test = TargetTest { name: name.clone(), goals, setup: self.setup() };
        let file = Tuning::change_stored(level, |tuning| tuning.put_test(test.clone()))?;
        say(format_args!("saved the test `{name}` in {}", file.display()));
        Ok(())
    }

    pub fn say_not_saved(&self) {
        if let Some(name) = &self.save_test {
            say(format_args!("levelsmith: the test `{name}` is not saved, since it would fail"));
        }
    }
}

/// Warnings of `level` are printed, and errors refuse it.
pub fn playtest_of(setup: &Setup, level: &Level) -> Outcome<Playtest> {
    start(level.clone())?;
    to_the_end(|progress| setup.playtest(level, &[], progress))
}

pub fn refuse_unknown_metrics(goals: &[Goal], level: &Level) -> Outcome {
    let fault = goals.iter().find_map(|goal| goal.measure.fault(level.registry()));
    fault.map_or(Ok(()), |fault| Err(Failure::message(fault)))
}
