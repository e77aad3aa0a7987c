//! `levelsmith set`, and the `FIELD=VALUE` that other commands take too.

use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;

use levelsmith_model::writing::{self, WriteError};
use levelsmith_runtime::project::{PROJECT_FILE, Project, ProjectSettings};
use levelsmith_runtime::scene::{Edit, FieldPath, Level, PathError, Scene};
use levelsmith_runtime::schema::Registry;
use levelsmith_runtime::{Problem, Problems};

use super::output::{Failure, Outcome};

#[derive(clap::Args)]
pub struct Set {
    /// A scene, prefab or project file
    scene: PathBuf,

    /// `ID.Component.field=VALUE`, with VALUE in RON; in a project file, `field=VALUE`
    #[arg(required = true, value_name = "FIELD=VALUE")]
    assignments: Vec<String>,
}

impl Set {
    pub fn run(self, registry: &Arc<Registry>) -> Outcome {
        match levelsmith_model::paths::folder_of(&self.scene) {
            Some(root) => self.set_in_project(root, registry),
            None => self.set_in_scene(registry),
        }
    }

    fn set_in_scene(&self, registry: &Arc<Registry>) -> Outcome {
        let assignments = self.assignments.iter().map(|text| text.parse::<Assignment>());
        let assignments = assignments.collect::<Result<Vec<_>, _>>().map_err(Failure::usage)?;
        Self::in_scene(&self.scene, &assignments, registry)
    }

    pub fn in_scene(file: &Path, assignments: &[Assignment], registry: &Arc<Registry>) -> Outcome {
        writing::edit_existing(file, |text| {
            let project = Arc::new(Project::containing(file, registry.clone()));
            let before = Level::new(file, Scene::parse(text.to_owned(), file)?, project);
            Problems::refuse_errors(before.project.schema_problems().to_vec())?;
            let after = Assignment::apply_all(assignments, &before)?;
            Problems::refuse_errors(after.new_errors(&before))?;
            Ok(after.scene.text_to_save().map_err(|error| WriteError::io(file, error))?)
        })
    }

    fn set_in_project(&self, root: &Path, registry: &Registry) -> Outcome {
        let file = root.join(PROJECT_FILE);
        let assign = |text: String, assignment: &String| {
            let missing = || Failure::usage(format_args!("`{assignment}` is not `field=VALUE`"));
            let (field, ron) = assignment.split_once('=').ok_or_else(missing)?;
            ProjectSettings::edited(&text, field.trim(), ron).map_err(|error| {
                Failure::from(Problem::in_file(&file, format!("cannot set {field}: {error}")))
            })
        };
        let known: Vec<_> = registry.plugin_names().collect();
        let gameplay = |text: &str| ProjectSettings::gameplay_in(text, &file, &known);
        writing::edit_existing(&file, |text| {
            let edited = self.assignments.iter().try_fold(text.into(), assign)?;
            let (list, unknown) = gameplay(&edited);
            if list != gameplay(text).0 {
                Problems::refuse_errors(unknown)?;
            }
            Ok(edited)
        })
    }
}

#[derive(Clone)]
pub struct Assignment {
    pub path: FieldPath,
    pub ron: String,
}

impl FromStr for Assignment {
    type Err = PathError;

    fn from_str(text: &str) -> Result<Self, PathError> {
        FieldPath::split_assignment(text).map(|(path, ron)| Self { path, ron: ron.to_owned() })
    }
}

impl Assignment {
    pub fn apply_all(assignments: &[Self], level: &Level) -> Outcome<Level> {
        let mut edits = Vec::new();
        assignments.iter().try_fold(level.clone(), |level, Self { path, ron }| {
            let refuse = |error| Failure::message(format_args!("cannot set {path}: {error}"));
            // A field that the schema lacks is a typing mistake, unless the file has it already.
            if level.written(path).is_none() {
                level.describe(path).map_err(refuse)?;
            }
            edits.push(Edit::Set(path.clone(), ron.clone()));
            level.edited(edits.last()).map_err(refuse)
        })?;
        // Made together, a `max` leaves alone a `current` that is given beside it.
        level.edited(&edits).map_err(Failure::message)
    }
}
