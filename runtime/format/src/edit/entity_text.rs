//! The text of an entity that is to be added.

use super::EditError;
use crate::syntax::{Style, Tree};
use crate::value::{Fields, PrefabName, quoted};

/// An entity without its id: the RON `(components: {…})`, indented from the margin.
#[derive(Clone, Debug, PartialEq)]
pub struct EntityText(pub(crate) String);

impl EntityText {
    /// An entity with the given prefab, and components by name.
    pub fn new<N: AsRef<str>>(
        prefab: Option<&PrefabName>,
        components: impl IntoIterator<Item = (N, Fields)>,
    ) -> Self {
        let prefab =
            prefab.map(|name| format!("    prefab: {},\n", quoted(name))).unwrap_or_default();
        let line = |(name, fields): (N, Fields)| {
            let fields = Style::default().fit(&fields.to_string(), "        ");
            format!("        {}: {fields},\n", quoted(name.as_ref()))
        };
        let lines: String = components.into_iter().map(line).collect();
        Self(format!("(\n{prefab}    components: {{\n{lines}    }},\n)"))
    }

    /// The entity that `ron` writes.
    ///
    /// # Errors
    /// It is not RON.
    pub fn from_ron(ron: &str) -> Result<Self, EditError> {
        Ok(Self(Tree::parse(ron)?.root().text().to_owned()))
    }

    /// The RON.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}
