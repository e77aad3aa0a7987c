//! `levelsmith set`, and the `FIELD=VALUE` that other commands take too.

use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Arc;

use levelsmith_runtime::scene::{Edit, FieldPath, Level, PathError};
use levelsmith_runtime::schema::{Kind, Registry};
use levelsmith_runtime::{Problem, Problems};

use super::output::{Failure, Outcome};

#[derive(clap::Args)]
pub struct Set {
    /// A scene or prefab file
    pub scene: PathBuf,

    /// `ID.Component.field=VALUE`, with VALUE in RON
    #[arg(required = true, value_name = "FIELD=VALUE")]
    pub assignments: Vec<Assignment>,
}

impl Set {
    pub fn run(self, registry: &Arc<Registry>) -> Outcome {
        let before = Level::open(&self.scene, registry.clone())?;
        let after = Assignment::apply_all(&self.assignments, &before)?;
        // Values were checked one by one. Only a name can make the level as a whole wrong.
        if self.assignments.iter().any(|assignment| assignment.holds_names(&before)) {
            let known: Vec<_> = before.check().into_iter().map(|problem| problem.message).collect();
            let new = after.check().into_iter().filter(|problem| !known.contains(&problem.message));
            Problems::refuse_errors(new.collect())?;
        }
        if after.scene != before.scene {
            let failed = |error| {
                Problem::in_file(
                    &self.scene,
                    format!("cannot save, so the file is as it was: {error}"),
                )
            };
            after.scene.save(&self.scene).map_err(failed)?;
        }
        Ok(())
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
        assignments.iter().try_fold(level.clone(), |level, Self { path, ron }| {
            let refuse = |error| Failure::message(format_args!("cannot set {path}: {error}"));
            // A field that the schema lacks is a typing mistake, unless the file has it already.
            if level.written(path).is_none() {
                level.describe(path).map_err(refuse)?;
            }
            level.edited([&Edit::Set(path.clone(), ron.clone())]).map_err(refuse)
        })
    }

    fn holds_names(&self, level: &Level) -> bool {
        let is_name = |kind: &Kind| matches!(kind, Kind::Entity | Kind::Asset(_));
        let component = FieldPath::new(&self.path.entity, &self.path.component);
        let checked = if level.value(&component).is_some() { &self.path } else { &component };
        level.describe(checked).is_ok_and(|(_, info)| info.kind.contains(&is_name))
    }
}
