//! What the user does in one step.

use levelsmith_runtime::scene::Edit;
use levelsmith_runtime::schema::EntityId;

use super::Change;

/// Changes to any files of a project, which are made, undone and saved together.
#[derive(Clone, Debug, PartialEq)]
pub struct Transaction {
    /// What Undo says it undoes. Within a gesture, transactions with one label are one step.
    pub label: String,
    /// Whole files that are added, moved, rewritten or removed. This comes first.
    pub change: Change,
    /// Edits to the level, and with [`Edit::In`] to other scenes and prefabs.
    pub edits: Vec<Edit>,
    /// What is selected afterwards, if that changes.
    pub selection: Option<Vec<EntityId>>,
}

impl Transaction {
    /// One that makes `edits`.
    pub fn new(label: impl Into<String>, edits: impl IntoIterator<Item = Edit>) -> Self {
        let edits = edits.into_iter().collect();
        Self { label: label.into(), change: Change::default(), edits, selection: None }
    }

    /// The same, with `change` made first.
    #[must_use]
    pub fn after(self, change: Change) -> Self {
        Self { change, ..self }
    }

    /// The same, and it selects `ids`.
    #[must_use]
    pub fn selecting(self, ids: impl IntoIterator<Item = EntityId>) -> Self {
        Self { selection: Some(ids.into_iter().collect()), ..self }
    }
}
