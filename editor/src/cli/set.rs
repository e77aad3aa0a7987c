//! `levelsmith set`, and the `FIELD=VALUE` that other commands take too.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;

use levelsmith_runtime::internal::project::{PROJECT_FILE, Project, ProjectSettings};
use levelsmith_runtime::internal::scene::{Edit, FieldPath, PathError, Scene};
use levelsmith_runtime::internal::schema::Kind;
use levelsmith_runtime::scene::Level;
use levelsmith_runtime::schema::Registry;
use levelsmith_runtime::{Problem, Problems};

use super::output::{Failure, Outcome};
use crate::writing::{self, WriteError};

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
        match crate::paths::folder_of(&self.scene) {
            Some(root) => self.set_in_project(root),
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
            // Values were checked one by one. Only a name can make the level as a whole wrong.
            if assignments.iter().any(|assignment| assignment.holds_names(&before)) {
                let known: HashSet<_> = before.check().into_iter().map(|old| old.message).collect();
                let new =
                    after.check().into_iter().filter(|problem| !known.contains(&problem.message));
                Problems::refuse_errors(new.collect())?;
            }
            Ok(after.scene.text_to_save().map_err(|error| WriteError::io(file, error))?)
        })
    }

    fn set_in_project(&self, root: &Path) -> Outcome {
        let file = root.join(PROJECT_FILE);
        let assign = |text: String, assignment: &String| {
            let missing = || Failure::usage(format_args!("`{assignment}` is not `field=VALUE`"));
            let (field, ron) = assignment.split_once('=').ok_or_else(missing)?;
            ProjectSettings::edited(&text, field.trim(), ron).map_err(|error| {
                Failure::from(Problem::in_file(&file, format!("cannot set {field}: {error}")))
            })
        };
        writing::edit_existing(&file, |text| self.assignments.iter().try_fold(text.into(), assign))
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

    fn holds_names(&self, level: &Level) -> bool {
        let is_name = |kind: &Kind| matches!(kind, Kind::Entity | Kind::Asset(_));
        let component = FieldPath::new(&self.path.entity, &self.path.component);
        let checked = if level.value(&component).is_some() { &self.path } else { &component };
        level.describe(checked).is_ok_and(|(_, info)| info.kind.contains(&is_name))
    }
}
