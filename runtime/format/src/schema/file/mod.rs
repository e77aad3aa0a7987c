//! Schema files: components described as data, for a program that lacks their Rust types.

mod read;
mod write;

pub use read::unlimited;

use super::StructInfo;
use crate::names::Name;

/// The contents of a `NAME.schema.ron`. A project loads each one in its top folder, and its scenes
/// may then use these components. `Display` writes the file's text.
///
/// ```
/// use levelsmith_format::{schema::*, value::*};
///
/// let mut names = Identifiers::default();
/// let gold = FieldInfo::new(&names.claim("Gold pieces"), "What it holds.", i32::kind());
/// let defaults = Fields::from_iter([(gold.name.clone(), Value::Int(5))]);
/// let file = SchemaFile::new(vec![StructInfo::new("Hoard", "", vec![gold], defaults)]);
/// assert!(file.to_string().contains(r#""Gold_pieces": (kind: Int"#));
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SchemaFile {
    /// The components. A field with no default starts from [`Kind::blank`](super::Kind::blank).
    pub components: Vec<StructInfo>,
    /// What it adds to [open enums](super::Clause), each variant with its set.
    pub variants: Vec<(Name, StructInfo)>,
}

impl SchemaFile {
    /// How the name of a schema file ends.
    pub const EXTENSION: &str = ".schema.ron";

    /// The name of the file that a game writes its own schema to.
    pub const GAME: &str = "game.schema.ron";

    /// A file of `components`. Pass names from other tools through
    /// [`Identifiers`](super::Identifiers) first.
    pub fn new(components: Vec<StructInfo>) -> Self {
        Self { components, variants: Vec::new() }
    }
}
