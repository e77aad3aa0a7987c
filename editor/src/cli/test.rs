//! `levelsmith test`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use levelsmith_model::paths;
use levelsmith_runtime::project::Project;
use levelsmith_runtime::replay::{Recording, first_desync, verify};
use levelsmith_runtime::scene::Level;
use levelsmith_runtime::schema::{AssetKind, Registry};
use levelsmith_runtime::sim::Game;
use levelsmith_runtime::{Problem, Problems};

use super::output::{Failure, Outcome, print_problems, print_text};
use super::run_options::read_inputs;
use crate::ui::counted;

#[derive(clap::Args)]
pub struct Test {
    /// Recordings, or projects and folders that hold some
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,

    /// The scene to run them in, in place of the one that each names
    #[arg(long, value_name = "SCENE")]
    scene: Option<PathBuf>,

    /// Also rewind on every tick, and fail if the game then turns out differently
    #[arg(long)]
    rewind: bool,
}

impl Test {
    pub fn run(self, registry: &Arc<Registry>) -> Outcome {
        let files = self.paths.iter().map(|path| paths::files_at(path, &[Recording::EXTENSION]));
        let mut passed = 0;
        let mut failed = 0;
        let mut skipped = 0;
        for file in files.collect::<Result<Vec<_>, _>>()?.concat() {
            let (count, word, detail) = match self.test(&file, registry) {
                Ok(0) => (&mut skipped, "skip", ": it has no expectations".to_owned()),
                Ok(met) => (
                    &mut passed,
                    "ok  ",
                    format!(": {}", counted(met, "expectation", "expectations")),
                ),
                Err(problems) => {
                    print_problems(&problems);
                    (&mut failed, "FAIL", String::new())
                }
            };
            *count += 1;
            print_text(&format!("{word} {}{detail}\n", file.display()))?;
        }
        print_text(&format!("{passed} passed, {failed} failed, {skipped} skipped\n"))?;
        match (passed, failed) {
            (0, 0) => {
                Err(Failure::message("nothing was tested: no recording has an `expect` list"))
            }
            (_, 0) => Ok(()),
            _ => Err(Failure::Reported),
        }
    }

    /// How many expectations the recording `file` has, if all are met.
    fn test(&self, file: &Path, registry: &Arc<Registry>) -> Result<usize, Problems> {
        let recording = read_inputs(file, registry)?;
        if recording.expectations.is_empty() {
            return Ok(0);
        }
        let level = Level::open(self.scene_of(&recording, file, registry)?, registry.clone())?;
        Problems::refuse_errors(recording.unknown_metrics(level.registry()))?;
        let (game, problems) = Game::checked(level.clone());
        Problems::refuse_errors(problems)?;
        let script = recording.script(level)?;
        let desync = self.rewind.then(|| first_desync(&script, game.clone(), recording.ticks));
        if let Some(tick) = desync.flatten() {
            let cause = "some system keeps state outside the world, or depends on a query's order";
            let message = format!("tick {tick} turns out differently after a rewind: {cause}");
            return Err(Problem::in_file(file, message).into());
        }
        let verdicts = verify(&script, game, recording.ticks, &recording.expectations, || true);
        let verdicts = verdicts.into_iter().flatten().enumerate();
        let failures: Vec<Problem> = verdicts
            .filter_map(|(index, it)| Some(recording.at_expectation(index, it.err()?)))
            .collect();
        Problems::refuse_errors(failures).map(|_| recording.expectations.len())
    }

    fn scene_of(
        &self,
        recording: &Recording,
        file: &Path,
        registry: &Arc<Registry>,
    ) -> Result<PathBuf, Problems> {
        let project = Project::containing(file, registry.clone());
        let name = &recording.scene;
        match &self.scene {
            Some(scene) => paths::start_scene(scene, registry),
            None if name.is_empty() => paths::start_scene(project.root().unwrap_or(file), registry),
            None => project.file(AssetKind::Scene, name).ok_or_else(|| {
                recording.at_scene(format_args!("there is no scene `{name}` in its project")).into()
            }),
        }
    }
}
