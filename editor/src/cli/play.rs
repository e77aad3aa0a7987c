//! `levelsmith play`.

use std::path::PathBuf;
use std::sync::Arc;

use levelsmith_model::paths;
use levelsmith_runtime::project::ProjectSettings;
use levelsmith_runtime::scene::Level;
use levelsmith_runtime::schema::Registry;

use super::output::{Failure, Outcome};
use super::run_options;

#[derive(clap::Args)]
pub struct Play {
    /// A scene, or a project for the scene that it starts in
    scene: PathBuf,

    /// Let the editor and `levelsmith attach` look into the game, from this account and machine
    #[arg(long)]
    attach: bool,

    /// Whether `scene` is the folder of an exported game, whose window has the game's own name.
    #[arg(skip)]
    is_export: bool,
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
    Play { scene: folder, attach: <Exported as clap::Parser>::parse().attach, is_export: true }
}

impl Play {
    pub fn run(self, registry: &Arc<Registry>) -> Outcome {
        let level = Level::open(paths::start_scene(&self.scene, registry)?, registry.clone())?;
        let mut game = run_options::start(level)?;
        if self.attach {
            let failed = |error| Failure::message(format_args!("cannot allow attaching: {error}"));
            game.allow_attach().map_err(failed)?;
        }
        if !self.is_export {
            return Ok(levelsmith_player::play(game)?);
        }
        let names = [ProjectSettings::read(&self.scene)?.0.name, game.level().scene.name()];
        let title = names.iter().find(|name| !name.is_empty()).map_or("Game", String::as_str);
        let words =
            title.split(|letter: char| !letter.is_alphanumeric()).filter(|it| !it.is_empty());
        let name =
            Vec::from_iter(std::iter::once("game").chain(words).take(12)).join("-").to_lowercase();
        let folder = paths::home().join("games").join(&name[..name.floor_char_boundary(100)]);
        Ok(levelsmith_player::play_published(title, &folder, game)?)
    }
}
