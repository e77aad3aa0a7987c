//! `levelsmith test`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use levelsmith_model::paths;
use levelsmith_model::playtesting::TargetTest;
use levelsmith_model::tuning::Tuning;
use levelsmith_runtime::playtest::RunProgress;
use levelsmith_runtime::project::Project;
use levelsmith_runtime::replay::{Recording, first_desync, verify};
use levelsmith_runtime::scene::Level;
use levelsmith_runtime::schema::{AssetKind, Registry};
use levelsmith_runtime::sim::Game;
use levelsmith_runtime::{Problem, Problems, files};

use super::output::{Failure, Outcome, print_problems, print_text};
use super::run_options::read_inputs;
use crate::ui::counted;

#[derive(clap::Args)]
pub struct Test {
    /// Recordings and tuning files, or projects and folders that hold some
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,

    /// The scene to run them in, in place of the one that each names
    #[arg(long, value_name = "SCENE")]
    scene: Option<PathBuf>,

    /// Also rewind on every tick, and fail if the game then turns out differently
    #[arg(long)]
    rewind: bool,
}

#[derive(Default)]
struct Tally {
    passed: usize,
    failed: usize,
    skipped: usize,
}

impl Tally {
    /// `outcome` is how many of `noun` were met.
    fn add(&mut self, name: &str, outcome: Result<usize, Problems>, noun: &str) -> Outcome {
        let (count, word, detail) = match outcome {
            Ok(0) => (&mut self.skipped, "skip", format!(": it has no {noun}s")),
            Ok(met) => {
                (&mut self.passed, "ok  ", format!(": {}", counted(met, noun, &format!("{noun}s"))))
            }
            Err(problems) => {
                print_problems(&problems);
                (&mut self.failed, "FAIL", String::new())
            }
        };
        *count += 1;
        print_text(&format!("{word} {name}{detail}\n"))
    }
}

impl Test {
    pub fn run(self, registry: &Arc<Registry>) -> Outcome {
        let kinds = [Recording::EXTENSION, Tuning::EXTENSION];
        let files = self.paths.iter().map(|path| paths::files_at(path, &kinds));
        let mut tally = Tally::default();
        for file in files.collect::<Result<Vec<_>, _>>()?.concat() {
            let name = file.display().to_string();
            if !paths::has_extension(&file, Tuning::EXTENSION) {
                tally.add(&name, self.test(&file, registry), "expectation")?;
                continue;
            }
            match files::read_text(&file).and_then(|text| Tuning::parse(&text, &file)) {
                Ok(tuning) => tuning.tests.iter().try_for_each(|test| {
                    let name = format!("{name}, {}", test.name);
                    tally.add(&name, self.test_targets(&file, test, registry), "target")
                })?,
                Err(problems) => tally.add(&name, Err(problems), "target")?,
            }
        }
        let Tally { passed, failed, skipped } = tally;
        print_text(&format!("{passed} passed, {failed} failed, {skipped} skipped\n"))?;
        match (passed, failed) {
            (0, 0) => Err(Failure::message(
                "nothing was tested: no recording has an `expect` list, and no targets are saved",
            )),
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

    /// How many targets `test` has, if all are met.
    fn test_targets(
        &self,
        file: &Path,
        test: &TargetTest,
        registry: &Arc<Registry>,
    ) -> Result<usize, Problems> {
        let fail =
            |cause: &str| Problem::in_file(file, format!("in the test `{}`, {cause}", test.name));
        let project = Arc::new(Project::containing(file, registry.clone()));
        let own = project.path_in(file).and_then(|path| Tuning::scene_of(&path));
        let level = match (&self.scene, own) {
            (Some(scene), _) => {
                Level::open(paths::start_scene(scene, registry)?, registry.clone())?
            }
            (None, Some(own)) => project.level(own.kind, &own.name)?,
            (None, None) => return Err(fail("there is no scene that it is for").into()),
        };
        let goals = test.parsed_goals(&level).map_err(|cause| fail(&cause))?;
        let progress = RunProgress::default();
        let playtest = test.setup.playtest(&test.setup.first_level(&level)?, &[], &progress)?;
        let verdict = playtest.map(|it| it.verify(&goals, &progress)).transpose()?.flatten();
        let (missed, report) = verdict.ok_or_else(|| fail("the runs were cancelled"))?;
        let why = report.failures.first().filter(|_| report.win_rate < 0.5).map(|failure| {
            let [x, y] = failure.position;
            format!(
                ". Of {} runs, {} ended in {} at {x}, {y}: {}",
                report.runs, failure.runs, failure.scene, failure.why
            )
        });
        let failures = missed
            .iter()
            .map(|goal| fail(&(goal.shortfall(&report) + why.as_deref().unwrap_or(""))));
        Problems::refuse_errors(failures.collect()).map(|_| goals.len())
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
