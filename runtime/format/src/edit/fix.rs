//! Remedies that an editor can offer beside a problem.

use super::Edit;
use crate::value::PrefabName;

/// A way to mend a problem.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Fix {
    /// Edits to the level.
    Edit {
        /// What they do, as a button would say it.
        label: String,
        /// The edits.
        edits: Vec<Edit>,
    },
    /// Something is missing, and the user has to say where it goes.
    Place(PrefabName),
}

impl Fix {
    /// A fix of one edit.
    pub fn edit(label: impl Into<String>, edit: Edit) -> Self {
        Self::Edit { label: label.into(), edits: vec![edit] }
    }
}
