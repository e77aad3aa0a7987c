//! How an action names a command, a tool or a dialog.

use std::path::PathBuf;

use levelsmith_runtime::scene::FieldPath;
use levelsmith_runtime::schema::{AssetKind, EntityId};

/// A command, a tool or a dialog, by the id that it was registered with. An id converts into one.
#[derive(Clone, Debug, PartialEq)]
pub struct Call {
    /// Such as `file.save`. Start your own with your game's name.
    pub id: &'static str,
    /// What it is to work on.
    pub subject: Subject,
}

/// What a command, a tool or a dialog is to work on.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Subject {
    /// It was chosen from a menu, or by its key.
    #[default]
    Nothing,
    /// An asset of the project, by its name.
    Asset(AssetKind, String),
    /// An entity of the scene.
    Entity(EntityId),
    /// A field of an entity.
    Field(FieldPath),
    /// A file or a folder.
    File(PathBuf),
    /// Text, such as the clipboard's.
    Text(String),
}

impl Call {
    /// `id`, to work on `subject`.
    pub fn about(id: &'static str, subject: Subject) -> Self {
        Self { id, subject }
    }
}

impl From<&'static str> for Call {
    fn from(id: &'static str) -> Self {
        Self::about(id, Subject::Nothing)
    }
}

impl Subject {
    /// The asset of `kind` called `name`.
    pub fn asset(kind: AssetKind, name: &str) -> Self {
        Self::Asset(kind, name.to_owned())
    }

    /// The name of the asset; empty if it is no asset.
    pub fn asset_name(&self) -> &str {
        match self {
            Self::Asset(_, name) => name,
            _ => "",
        }
    }
}
