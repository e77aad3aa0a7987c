//! What the commands that run a scene have in common.

use std::path::PathBuf;
use std::sync::Arc;

use levelsmith_runtime::Problems;
use levelsmith_runtime::scene::Level;
use levelsmith_runtime::schema::Registry;
use levelsmith_runtime::sim::{Game, Inputs};

use super::output::{Outcome, print_problems};
use super::set::Assignment;
use super::targets;

/// The game before its first tick. Warnings are printed, and errors refuse it.
pub fn start(level: Level) -> Outcome<Game> {
    let (game, problems) = Game::checked(level);
    print_problems(&Problems::refuse_errors(problems)?);
    Ok(game)
}

#[derive(clap::Args)]
pub struct RunOptions {
    /// A scene, or a project for the scene that it starts in
    scene: PathBuf,

    /// Change a field first, as in `gun.Weapon.cool_down_interval=0.1`; the file stays as it is
    #[arg(long = "set", value_name = "FIELD=VALUE")]
    assignments: Vec<Assignment>,

    /// An inputs file that drives the player
    #[arg(long, value_name = "FILE")]
    inputs: Option<PathBuf>,
}

impl RunOptions {
    /// Runs ticks 1 to `ticks`, and shows the game to `after_tick` after each.
    pub fn run(
        &self,
        registry: &Arc<Registry>,
        ticks: u64,
        mut after_tick: impl FnMut(&Game),
    ) -> Outcome<Game> {
        let inputs =
            self.inputs.as_deref().map(Inputs::read).transpose()?.map(|(inputs, warnings)| {
                print_problems(&warnings);
                inputs
            });
        let level = Level::open(targets::start_scene(&self.scene, registry)?, registry.clone())?;
        let mut game = start(Assignment::apply_all(&self.assignments, &level)?)?;
        for tick in 1..=ticks {
            game.step(inputs.as_ref().map(|inputs| inputs.at(tick)).as_ref());
            after_tick(&game);
        }
        Ok(game)
    }
}
