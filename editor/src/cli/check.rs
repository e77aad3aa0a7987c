//! `levelsmith check`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use levelsmith_model::paths::{self, has_extension};
use levelsmith_model::tuning::Tuning;
use levelsmith_runtime::project::{PROJECT_FILE, Project, ProjectSettings};
use levelsmith_runtime::replay::Recording;
use levelsmith_runtime::scene::{Level, Scene};
use levelsmith_runtime::schema::{AssetKind, Registry, SchemaFile};
use levelsmith_runtime::tiles::{Atlas, Tileset};
use levelsmith_runtime::{Problem, Problems, Severity, files, format};

use super::output::{Failure, Outcome, print_problems, say};
use crate::export::missing_systems;
use crate::ui::counted;

#[derive(clap::Args)]
pub struct Check {
    /// Scene, prefab, tileset and inputs files, projects, or folders
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// Exit with 1 on warnings too
    #[arg(long)]
    strict: bool,
}

impl Check {
    pub fn run(self, registry: &Arc<Registry>) -> Outcome {
        let kinds = [
            AssetKind::Scene.extension(),
            AssetKind::Prefab.extension(),
            AssetKind::Tileset.extension(),
            Recording::EXTENSION,
            PROJECT_FILE,
            SchemaFile::EXTENSION,
            Tuning::EXTENSION,
        ];
        let mut projects = Projects { registry, by_root: HashMap::new() };
        let mut problems = Vec::new();
        let mut file_count = 0;
        for path in &self.paths {
            match paths::files_at(path, &kinds) {
                Ok(files) => {
                    file_count += files.len();
                    let checked = files.iter().map(|file| check_file(file, &mut projects));
                    problems.extend(
                        checked.flat_map(|found| found.unwrap_or_else(|errors| errors.to_vec())),
                    );
                }
                Err(errors) => problems.extend(errors.to_vec()),
            }
        }
        // A broken prefab is found once for itself, and once by each scene that uses it.
        let mut seen = std::collections::HashSet::new();
        problems.retain(|problem| seen.insert(problem.to_string()));
        drop_quotes_of_tilesets(&mut problems);
        problems.sort_by_key(|problem| !problem.is_error());
        print_problems(&problems);
        let errors = problems.iter().filter(|problem| problem.is_error()).count();
        let warnings = problems.len() - errors;
        say(format_args!(
            "{} in {}",
            [counted(errors, "error", "errors"), counted(warnings, "warning", "warnings")]
                .join(" and "),
            counted(file_count, "file", "files")
        ));
        if errors > 0 || self.strict && warnings > 0 { Err(Failure::Reported) } else { Ok(()) }
    }
}

/// A scene repeats the warnings of its tilesets. Where those are checked too, once is enough.
fn drop_quotes_of_tilesets(problems: &mut Vec<Problem>) {
    let quote = |problem: &Problem| {
        let file = paths::file_name(&problem.file);
        let name = file.strip_suffix(AssetKind::Tileset.extension())?;
        Some(format!("in the tileset `{name}`, {}", problem.message))
    };
    let quotes: Vec<_> = problems.iter().filter_map(quote).collect();
    problems.retain(|problem| !quotes.contains(&problem.message));
}

/// Each project is read once, however many of its files are checked.
struct Projects<'a> {
    registry: &'a Arc<Registry>,
    by_root: HashMap<PathBuf, Arc<Project>>,
}

impl Projects<'_> {
    fn containing(&mut self, file: &Path) -> Arc<Project> {
        let read =
            |root: &PathBuf| Arc::new(Project::new(Some(root.clone()), self.registry.clone()));
        self.by_root.entry(format::project::Project::root_of(file)).or_insert_with_key(read).clone()
    }
}

fn warning(mut problem: Problem) -> Problem {
    problem.severity = Severity::Warning;
    problem
}

fn check_tuning(file: &Path, project: &Arc<Project>) -> Result<Vec<Problem>, Problems> {
    let tuning = Tuning::parse(&files::read_text(file)?, file)?;
    let scene = project.path_in(file).and_then(|path| Tuning::scene_of(&path));
    let faults = match scene {
        Some(scene) if !project.has(scene.kind, &scene.name) => {
            vec![project.missing(scene.kind, &scene.name)]
        }
        // A scene with errors is reported by itself.
        Some(scene) => {
            project.level(scene.kind, &scene.name).map_or(Vec::new(), |it| tuning.faults(&it))
        }
        None => Vec::new(),
    };
    Ok(faults.into_iter().map(|fault| warning(Problem::in_file(file, fault))).collect())
}

fn check_file(file: &Path, projects: &mut Projects<'_>) -> Result<Vec<Problem>, Problems> {
    let registry = projects.registry;
    if let Some(root) = paths::folder_of(file) {
        let (_, warnings) = ProjectSettings::read(root)?;
        paths::start_scene(root, registry)?;
        Ok(warnings)
    } else if has_extension(file, SchemaFile::EXTENSION) {
        Ok(SchemaFile::read(file)?.1)
    } else if has_extension(file, Recording::EXTENSION) {
        let (recording, mut warnings) = Recording::read(file)?;
        // A schema file does not list actions and metrics, so only the game's own program knows them.
        let project = projects.containing(file);
        if missing_systems(&project).is_none() {
            warnings.extend(recording.unknown_metrics(project.registry()));
            warnings.extend(recording.unknown_actions(registry));
        }
        if !recording.scene.is_empty() && !project.has(AssetKind::Scene, &recording.scene) {
            warnings.push(warning(
                recording.at_scene(project.missing(AssetKind::Scene, &recording.scene)),
            ));
        }
        Ok(warnings)
    } else if has_extension(file, Tuning::EXTENSION) {
        check_tuning(file, &projects.containing(file))
    } else if has_extension(file, AssetKind::Tileset.extension()) {
        let (tileset, mut warnings) = Tileset::parse(&files::read_text(file)?, file)?;
        let project = projects.containing(file);
        let atlas = Atlas::new(tileset, &project);
        let faults = atlas.advice_on_columns().into_iter().chain(atlas.faults(&project));
        warnings.extend(faults.map(|fault| warning(Problem::in_file(file, fault))));
        Ok(warnings)
    } else {
        let scene = Scene::parse_tolerantly(files::read_text(file)?, file)?;
        Ok(Level::new(file, scene, projects.containing(file)).check())
    }
}
