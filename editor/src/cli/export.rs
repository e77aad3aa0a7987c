//! `levelsmith export`.

use std::path::PathBuf;
use std::sync::Arc;

use levelsmith_maps::export_tiled;
use levelsmith_model::paths::{self, has_extension};
use levelsmith_model::writing::Existing;
use levelsmith_runtime::format::project::{PROJECT_FILE, Project};
use levelsmith_runtime::scene::{Level, Scene};
use levelsmith_runtime::schema::Registry;
use levelsmith_runtime::sim::Game;

use super::output::{Outcome, print_problems, say, write_files};
use crate::export::{self, Contents};
use crate::ui::counted;

#[derive(clap::Args)]
pub struct Export {
    /// A project, or a scene with those that it leads to
    path: PathBuf,

    /// The folder to write, which `DIR/play` then starts; or a `.json`, `.png` or `.tmx` file
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,

    /// What to write, where the output's name does not say
    #[arg(long)]
    format: Option<Format>,

    /// For JSON: an earlier version of the scene, to list what has changed since
    #[arg(long, value_name = "SCENE")]
    since: Option<PathBuf>,

    /// Take the assets that no scene names too, for those that only the game's code asks for
    #[arg(long)]
    all_assets: bool,

    /// Replace a file that Levelsmith did not write, or that was edited since; a copy is kept
    #[arg(long)]
    force: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// A folder that plays on its own
    Game,
    /// One scene, with prefabs resolved and defaults filled in
    Json,
    /// A picture of one scene
    Png,
    /// One scene as a Tiled map, with its images in a folder beside it
    Tiled,
}

impl Export {
    pub fn run(self, registry: &Arc<Registry>) -> Outcome {
        let by_name =
            [(".json", Format::Json), (".png", Format::Png), (".tmx", Format::Tiled)].into_iter();
        let mut by_name = by_name.filter(|(extension, _)| has_extension(&self.output, extension));
        let level = || Level::open(paths::start_scene(&self.path, registry)?, registry.clone());
        match self.format.or(by_name.next().map(|(_, format)| format)).unwrap_or(Format::Game) {
            Format::Json => {
                let level = level()?;
                // A copy that lies outside any project has the prefabs of this one.
                let open =
                    |file: &PathBuf| match Project::root_of(file).join(PROJECT_FILE).is_file() {
                        true => Level::open(file, registry.clone()),
                        false => Ok(Level::new(file, Scene::read(file)?, level.project.clone())),
                    };
                let earlier = self.since.as_ref().map(open).transpose()?;
                write_files(
                    &export::json_since(&level, earlier.as_ref(), &self.output)?,
                    self.force,
                )?;
            }
            _ if self.since.is_some() => {
                return Err(super::output::Failure::message("--since is only for JSON"));
            }
            Format::Png => write_files(&export::png(&level()?, &self.output)?, self.force)?,
            Format::Tiled => {
                let (game, problems) = Game::checked(level()?);
                levelsmith_runtime::Problems::refuse_errors(problems)?;
                write_files(&export_tiled(&game, &self.output)?, self.force)?;
            }
            Format::Game => {
                let contents = Contents::gather(&self.path, registry, self.all_assets)?;
                print_problems(&contents.warnings);
                let existing = Existing::replace_if(self.force);
                contents.write(&self.output, &existing)?;
                existing.copies.note().into_iter().for_each(say);
                if contents.left_out > 0 {
                    let assets = counted(contents.left_out, "asset", "assets");
                    say(format_args!(
                        "left out {assets} that no scene names; --all-assets takes all"
                    ));
                }
                say(format_args!("exported; start it with {}", self.output.join("play").display()));
            }
        }
        Ok(())
    }
}
