//! `levelsmith set`, and the `FIELD=VALUE` that other commands take too.

use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;

use levelsmith_model::writing::{self, Cause, WriteError};
use levelsmith_runtime::project::{Contents, FileChange, PROJECT_FILE, Project, ProjectSettings};
use levelsmith_runtime::scene::{Address, Edit, Level, PathError, Scene};
use levelsmith_runtime::schema::Registry;
use levelsmith_runtime::{Problem, Problems};

use super::output::{Failure, Outcome};
use super::rename::save_unsaved_files;
use super::uses::whole_project;

#[derive(clap::Args)]
pub struct Set {
    /// A scene, prefab or project file
    scene: PathBuf,

    /// `ID.Component.field=VALUE`, with VALUE in RON. It may start with another file, as in
    /// `slime.prefab:`. In a project file, `field=VALUE`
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
        Self::in_scene(&self.scene, &assignments, registry, |level| level)
    }

    /// `read` gives the level the schema that the assignments go by.
    pub fn in_scene(
        file: &Path,
        assignments: &[Assignment],
        registry: &Arc<Registry>,
        read: impl Fn(Level) -> Level,
    ) -> Outcome {
        if assignments.iter().any(|it| it.field.file.is_some()) {
            return Self::in_files(|| Level::open(file, registry.clone()).map(&read), assignments);
        }
        writing::edit_existing(file, |text| {
            let project = Arc::new(Project::containing(file, registry.clone()));
            let before = read(Level::new(file, Scene::parse_shared(text.clone(), file)?, project));
            Problems::refuse_errors(before.project.schema_problems().to_vec())?;
            let after = Assignment::apply_all(assignments, &before)?;
            Problems::refuse_errors(after.new_errors(&before))?;
            Ok(after.scene)
        })
    }

    /// Several files cannot be held at once, so it starts again if one is written meanwhile.
    fn in_files(open: impl Fn() -> Result<Level, Problems>, assignments: &[Assignment]) -> Outcome {
        const MOST_TRIES: usize = 200;
        let mut tries = 0;
        loop {
            let before = open()?;
            Problems::refuse_errors(before.project.schema_problems().to_vec())?;
            let after = Assignment::apply_all(assignments, &before)?;
            for Assignment { field, .. } in assignments {
                Problems::refuse_errors(after.home_of(field)?.new_errors(&before.home_of(field)?))?;
            }
            let mut files = after.project.unsaved().clone();
            if after.scene != before.scene {
                let own = before.project.path_in(&before.path);
                let own =
                    own.ok_or_else(|| Failure::message("set this scene's fields by themselves"))?;
                let [before, after] =
                    [&before, &after].map(|it| Some(Contents::Scene(it.scene.clone())));
                files.push(own, FileChange { before, after });
            }
            tries += 1;
            match save_unsaved_files(&after.with_unsaved(files)) {
                Err(WriteError { cause: Cause::Changed, .. }) if tries < MOST_TRIES => {}
                outcome => return Ok(outcome?),
            }
        }
    }

    fn set_in_project(&self, root: &Path, registry: &Arc<Registry>) -> Outcome {
        let has_file = |text: &&String| Address::split_file(text).0.is_some();
        if self.assignments.iter().any(|text| has_file(&text)) {
            if let Some(other) = self.assignments.iter().find(|text| !has_file(text)) {
                return Err(Failure::usage(format_args!(
                    "set `{other}` apart from the fields of scenes"
                )));
            }
            let assignments = self.assignments.iter().map(|text| text.parse::<Assignment>());
            let assignments = assignments.collect::<Result<Vec<_>, _>>().map_err(Failure::usage)?;
            return Self::in_files(|| whole_project(root, registry), &assignments);
        }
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
            let edited = self.assignments.iter().try_fold(text.to_string(), assign)?;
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
    pub field: Address,
    pub ron: String,
}

impl FromStr for Assignment {
    type Err = PathError;

    fn from_str(text: &str) -> Result<Self, PathError> {
        Address::split_assignment(text).map(|(field, ron)| Self { field, ron: ron.to_owned() })
    }
}

impl Assignment {
    /// `None` unless `edit` sets a field.
    pub fn of(edit: &Edit) -> Option<Self> {
        let (file, Edit::Set(path, ron)) = edit.split() else { return None };
        Some(Self { field: Address { file: file.cloned(), path: path.clone() }, ron: ron.clone() })
    }

    pub fn edit(&self) -> Edit {
        self.field.set(&self.ron)
    }

    pub fn apply_all(assignments: &[Self], level: &Level) -> Outcome<Level> {
        // One at a time, so that a refusal names its field.
        assignments.iter().try_fold(level.clone(), |level, assignment| {
            let refuse =
                |error| Failure::message(format_args!("cannot set {}: {error}", assignment.field));
            level.edited_strictly(&[assignment.edit()]).map_err(refuse)
        })?;
        // Made together, a `max` leaves alone a `current` that is given beside it.
        level
            .edited(&assignments.iter().map(Self::edit).collect::<Vec<_>>())
            .map_err(Failure::message)
    }
}
