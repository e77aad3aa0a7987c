//! `levelsmith check`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use levelsmith_model::paths::{self, has_extension};
use levelsmith_runtime::project::{PROJECT_FILE, Project, ProjectSettings};
use levelsmith_runtime::replay::Recording;
use levelsmith_runtime::scene::Level;
use levelsmith_runtime::schema::{AssetKind, Registry, SchemaFile};
use levelsmith_runtime::tiles::Tileset;
use levelsmith_runtime::{Problem, Problems, files};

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
        ];
        let (mut problems, mut file_count) = (Vec::new(), 0);
        for path in &self.paths {
            match paths::files_at(path, &kinds) {
                Ok(files) => {
                    file_count += files.len();
                    let checked = files.iter().map(|file| check_file(file, registry));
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

fn check_file(file: &Path, registry: &Arc<Registry>) -> Result<Vec<Problem>, Problems> {
    if let Some(root) = paths::folder_of(file) {
        let (_, warnings) = ProjectSettings::read(root)?;
        paths::start_scene(root, registry)?;
        Ok(warnings)
    } else if has_extension(file, SchemaFile::EXTENSION) {
        Ok(SchemaFile::read(file)?.1)
    } else if has_extension(file, Recording::EXTENSION) {
        let (recording, mut warnings) = Recording::read(file)?;
        // A schema file does not list actions and metrics, so only the game's own program knows them.
        let project = Project::containing(file, registry.clone());
        if missing_systems(&project).is_none() {
            warnings.extend(recording.unknown_metrics(project.registry()));
            warnings.extend(recording.unknown_actions(registry));
        }
        Ok(warnings)
    } else if has_extension(file, AssetKind::Tileset.extension()) {
        Ok(Tileset::parse(&files::read_text(file)?, file)?.1)
    } else {
        Ok(Level::open_tolerantly(file, registry.clone())?.check())
    }
}
