//! What the commands that run a scene have in common.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use levelsmith_model::paths;
use levelsmith_runtime::Problems;
use levelsmith_runtime::replay::{Recording, Script};
use levelsmith_runtime::scene::Level;
use levelsmith_runtime::schema::Registry;
use levelsmith_runtime::sim::Game;

use super::output::{Failure, Outcome, print_problems};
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
}

impl RunOptions {
    /// The run that the options describe. `--set` wins over a recording's tweaks to the same field.
    pub fn script(&self, registry: &Arc<Registry>) -> Outcome<Script> {
        let recording =
            self.inputs.as_deref().map(|file| read_inputs(file, registry)).transpose()?;
        let level = Level::open(paths::start_scene(&self.scene, registry)?, registry.clone())?;
        let assigned = Assignment::apply_all(&self.assignments, &level)?;
        let Some(recording) = recording else { return Ok(Script::new(assigned, None)) };
        let edits = self.assignments.iter().map(Assignment::edit);
        recording.script(level)?.with_edits(&edits.collect::<Vec<_>>()).map_err(Failure::message)
    }

    /// Runs ticks 1 to `ticks`, and shows the game to `after_tick` after each.
    pub fn run(
        &self,
        registry: &Arc<Registry>,
        ticks: u64,
        after_tick: impl FnMut(&Game),
    ) -> Outcome<Game> {
        let script = self.script(registry)?;
        let mut game = start(script.level().clone())?;
        script.play(&mut game, ticks, after_tick);
        Ok(game)
    }
}
