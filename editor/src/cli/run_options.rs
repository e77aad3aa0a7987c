//! What the commands that run a scene have in common.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use levelsmith_model::paths;
use levelsmith_runtime::Problems;
use levelsmith_runtime::replay::{Recording, Script};
use levelsmith_runtime::scene::Level;
use levelsmith_runtime::schema::{AssetId, AssetKind, Registry};
use levelsmith_runtime::sim::Game;

use super::output::{Failure, Outcome, print_problems, say};
use super::set::Assignment;

/// The game before its first tick. Warnings are printed, and errors refuse it.
pub fn start(level: Level) -> Outcome<Game> {
    let (game, problems) = Game::checked(level);
    print_problems(&Problems::refuse_errors(problems)?);
    Ok(game)
}

/// Reads an inputs file that is to be played. Warnings are printed, and errors refuse it.
pub fn read_inputs(file: &Path, registry: &Registry) -> Result<Recording, Problems> {
    let (recording, warnings) = Recording::read(file)?;
    print_problems(&[warnings, recording.unknown_actions(registry)].concat());
    Ok(recording)
}

#[derive(clap::Args)]
pub struct RunOptions {
    /// A scene, or a project for the scene that it starts in
    scene: PathBuf,

    /// Change a field first, as in `gun.Weapon.cool_down_interval=0.1`; the file stays as it is
    #[arg(long = "set", value_name = "FIELD=VALUE")]
    assignments: Vec<Assignment>,

    /// An inputs file that drives the player; a recording's tweaks are made too
    #[arg(long, value_name = "FILE")]
    inputs: Option<PathBuf>,

    /// The seed of the game's chance, in place of the recording's; with neither, 0
    #[arg(long, value_name = "N", value_parser = super::bot_options::seed_parser())]
    pub seed: Option<u64>,
}

/// Whether a bot takes over where a replay leaves its recording.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Replay {
    Exact,
    Reacting,
}

impl RunOptions {
    /// The level with the `--set` changes.
    pub fn level(&self, registry: &Arc<Registry>) -> Outcome<Level> {
        Assignment::apply_all(&self.assignments, &self.authored(registry)?)
    }

    fn authored(&self, registry: &Arc<Registry>) -> Outcome<Level> {
        Ok(Level::open(paths::start_scene(&self.scene, registry)?, registry.clone())?)
    }

    /// The run that the options describe, and its `ticks`: with none, those of the recording.
    /// `--set` wins over a recording's tweaks to the same field.
    pub fn script(
        &self,
        registry: &Arc<Registry>,
        ticks: Option<u64>,
        replay: Replay,
    ) -> Outcome<(Script, u64)> {
        let recording =
            self.inputs.as_deref().map(|file| read_inputs(file, registry)).transpose()?;
        let level = self.authored(registry)?;
        let scene = level.asset().map(|asset| asset.name);
        if let Some(made_in) = recording.as_ref().map(|it| &it.scene).filter(|it| !it.is_empty())
            && scene.is_some_and(|scene| scene != AssetId::spelt(AssetKind::Scene, made_in).name)
        {
            say(format_args!(
                "levelsmith: warning: these inputs were recorded in the scene `{made_in}`"
            ));
        }
        let assigned = Assignment::apply_all(&self.assignments, &level)?;
        let ticks = ticks.or(recording.as_ref().map(|recording| recording.ticks));
        let ticks = ticks.ok_or_else(|| Failure::usage("give --ticks, --inputs or --bot"))?;
        let recorded = match (recording, replay) {
            (None, _) => return Ok((self.seeded(Script::new(assigned, None)), ticks)),
            (Some(recording), Replay::Exact) => recording.script(level)?,
            (Some(recording), Replay::Reacting) => {
                let script = recording.assisted_script(level.clone())?;
                script.reacting(Game::new(level), ticks)
            }
        };
        let edits: Vec<_> = self.assignments.iter().map(Assignment::edit).collect();
        Ok((self.seeded(recorded.with_edits(&edits).map_err(Failure::message)?), ticks))
    }

    fn seeded(&self, script: Script) -> Script {
        script.with_seed(self.seed.unwrap_or(script.seed()))
    }
}
