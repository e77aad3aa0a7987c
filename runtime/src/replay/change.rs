//! A change to a running level, as a file writes it.

use serde::{Deserialize, Serialize};

use super::Effect;
use crate::scene::{Edit, EntityText, FieldPath, Level};
use crate::schema::{EntityId, Field, Value};

/// A change to a running level, in the words of the command line.
#[derive(Field, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Change {
    /// `FIELD=VALUE`, in the level.
    Set(String),
    /// `FIELD=VALUE`, in the world alone.
    Write(String),
    /// A field or a component that goes back to its prefab's value or its default.
    Reset(String),
    /// `ID.Component`.
    RemoveComponent(String),
    /// An entity's id.
    Remove(String),
    /// A new entity.
    Add {
        /// Its id.
        id: String,
        /// Its RON.
        entity: String,
        /// The entity that it goes before; last if empty.
        before: String,
    },
}

impl Default for Change {
    fn default() -> Self {
        Self::Set(String::new())
    }
}

impl Change {
    /// `None` for an edit that files have no words for.
    pub fn of(edit: &Edit) -> Option<Self> {
        Some(match edit {
            Edit::Set(path, ron) => Self::Set(format!("{path}={ron}")),
            Edit::Reset(path) => Self::Reset(path.to_string()),
            Edit::RemoveComponent(path) => Self::RemoveComponent(path.to_string()),
            Edit::Remove(id) => Self::Remove(id.to_string()),
            Edit::Add { id, body, before } => Self::Add {
                id: id.to_string(),
                entity: body.as_str().to_owned(),
                before: before.as_deref().unwrap_or_default().to_owned(),
            },
            _ => return None,
        })
    }

    /// The write of `value` to `path`, in the world alone.
    pub fn write(path: &FieldPath, value: &Value) -> Self {
        Self::Write(format!("{path}={value}"))
    }

    /// The edit that says the same.
    ///
    /// # Errors
    /// It names no field.
    pub fn edit(&self) -> Result<Edit, String> {
        let edit = match self {
            Self::Set(text) | Self::Write(text) => {
                FieldPath::split_assignment(text).map(|(path, ron)| Edit::Set(path, ron.to_owned()))
            }
            Self::Reset(path) => path.parse().map(Edit::Reset),
            Self::RemoveComponent(path) => path.parse().map(Edit::RemoveComponent),
            Self::Remove(id) => Ok(Edit::Remove(EntityId::new(id))),
            Self::Add { id, entity, before } => Ok(Edit::Add {
                id: EntityId::new(id),
                body: EntityText::from_ron(entity).map_err(|error| error.to_string())?,
                before: (!before.is_empty()).then(|| EntityId::new(before)),
            }),
        };
        edit.map_err(|error| error.to_string())
    }

    /// What it does to a game of `level`.
    pub(super) fn effect(&self, level: &Level) -> Result<Effect, String> {
        let edit = self.edit()?;
        match (self, &edit) {
            (Self::Write(_), Edit::Set(path, ron)) => {
                let (path, mut info) = level.describe(path).map_err(|error| error.to_string())?;
                info.runtime = false;
                return Ok(Effect::Write(path, info.parse(ron)?));
            }
            // A field that the schema lacks is a typing mistake, unless the file has it already.
            (_, Edit::Set(path, _)) if level.written(path).is_none() => {
                level.describe(path).map_err(|error| error.to_string())?;
            }
            _ => {}
        }
        level.edited([&edit]).map(Effect::Level).map_err(|error| error.to_string())
    }
}
