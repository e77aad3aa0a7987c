//! `levelsmith play`.

use std::path::PathBuf;
use std::sync::Arc;

use levelsmith_runtime::scene::Level;
use levelsmith_runtime::schema::Registry;

use super::output::{Failure, Outcome};
use super::run_options;
use crate::paths;

#[derive(clap::Args)]
pub struct Play {
    /// A scene, or a project for the scene that it starts in
    scene: PathBuf,

    /// Let the editor and `levelsmith attach` look into the game, from this account and machine
    #[arg(long)]
    attach: bool,
}

/// Plays this game.
#[derive(clap::Parser)]
#[command(name = "play", version)]
struct Exported {
    /// Let the Levelsmith editor look into the game
    #[arg(long)]
    attach: bool,
}

/// The command line of the player that was exported to `folder`.
pub fn exported(folder: PathBuf) -> Play {
    Play { scene: folder, attach: <Exported as clap::Parser>::parse().attach }
}

impl Play {
    pub fn run(self, registry: &Arc<Registry>) -> Outcome {
        let level = Level::open(paths::start_scene(&self.scene, registry)?, registry.clone())?;
        let mut game = run_options::start(level)?;
        if self.attach {
            let failed = |error| Failure::message(format_args!("cannot allow attaching: {error}"));
            game.allow_attach().map_err(failed)?;
        }
        Ok(levelsmith_player::play(game)?)
    }
}
