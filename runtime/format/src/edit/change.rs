//! The changes that can be made to a level.

use std::fmt::Display;

use super::{EntityText, FieldPath};
use crate::grid::TileGrid;
use crate::syntax::SyntaxError;
use crate::value::{AssetId, EntityId, Value};

/// One change to a level. It touches only the bytes that it must.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Edit {
    /// Gives a field or a whole component a value, written in RON. The component is added if the
    /// entity lacks it.
    Set(FieldPath, String),
    /// Takes a field or a component's overrides out of the file, so that the prefab's value or
    /// the default applies.
    Reset(FieldPath),
    /// Removes the component at the path, also one that comes from a prefab.
    RemoveComponent(FieldPath),
    /// Takes back [`Edit::RemoveComponent`] for a component that comes from a prefab.
    RestoreComponent(FieldPath),
    /// Makes a part of an instance as its prefab has it, also one that was removed.
    RestorePart(EntityId),
    /// Gives a listed entity another place in the file, with its comments.
    Reorder {
        /// The entity.
        id: EntityId,
        /// The listed entity that it goes before; last if none.
        before: Option<EntityId>,
    },
    /// Adds an entity.
    Add {
        /// Its id, which must be free.
        id: EntityId,
        /// What it is.
        body: EntityText,
        /// The listed entity that it goes before; last if none.
        before: Option<EntityId>,
    },
    /// Removes an entity. References to it are left as they are.
    Remove(EntityId),
    /// Changes a listed entity's id, and every reference to it.
    Rename {
        /// The id that it has.
        from: EntityId,
        /// The id that it gets, which must be free.
        to: EntityId,
    },
    /// An edit to another scene or prefab, which the project then has among its unsaved changes. A
    /// built-in prefab gets a file by that, and so does a new one by its first [`Edit::Add`].
    In(AssetId, Box<Edit>),
    /// Changes the scene's `name`.
    SetName(String),
    /// Gives a tile layer other cells. Only the rows that differ are written.
    Paint {
        /// The entity with the `TileLayer`.
        layer: EntityId,
        /// All that it is to hold: usually a changed clone of what it holds.
        cells: TileGrid,
    },
}

impl Edit {
    /// Gives the field at `path` a value.
    pub fn set(path: FieldPath, value: &Value) -> Self {
        Self::Set(path, value.to_string())
    }

    /// The same edit, to `file`.
    #[must_use]
    pub fn inside(self, file: &AssetId) -> Self {
        match self {
            Self::In(..) => self,
            _ => Self::In(file.clone(), Box::new(self)),
        }
    }

    /// The other file that it is for, if any, and what it does there.
    pub fn split(&self) -> (Option<&AssetId>, &Self) {
        match self {
            Self::In(file, edit) => (Some(file), edit),
            _ => (None, self),
        }
    }
}

/// Why an edit was refused.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{0}")]
pub struct EditError(String);

impl EditError {
    /// A refusal for `cause`.
    pub fn new(cause: impl Display) -> Self {
        Self(cause.to_string())
    }
}

impl From<SyntaxError> for EditError {
    fn from(error: SyntaxError) -> Self {
        Self(error.message)
    }
}
