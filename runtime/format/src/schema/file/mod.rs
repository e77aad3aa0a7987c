//! Schema files: components described as data, for a program that lacks their Rust types.

mod read;
mod write;

use std::path::{Path, PathBuf};

pub use read::unlimited;

use crate::files;
use crate::problem::{Problem, Problems};
use crate::schema::StructInfo;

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
}

impl SchemaFile {
    /// How the name of a schema file ends.
    pub const EXTENSION: &str = ".schema.ron";

    /// The name of the file that a game writes its own schema to.
    pub const GAME: &str = "game.schema.ron";

    /// A file of `components`. Pass names from other tools through
    /// [`Identifiers`](super::Identifiers) first.
    pub fn new(components: Vec<StructInfo>) -> Self {
        Self { components }
    }

    /// Reads a schema file, and gives its warnings too.
    ///
    /// # Errors
    /// The file cannot be read or has errors.
    pub fn read(path: &Path) -> Result<(Self, Vec<Problem>), Problems> {
        Self::parse(&files::read_text(path)?, path)
    }

    /// The schema files of the project in the folder `root`, sorted.
    pub(crate) fn paths_in(root: &Path) -> Vec<PathBuf> {
        let folder = if root.as_os_str().is_empty() { Path::new(".") } else { root };
        let names = folder.read_dir().into_iter().flatten().flatten().map(|file| file.file_name());
        let is_schema = |name: &str| name.ends_with(Self::EXTENSION) && !name.starts_with('.');
        let names = names.filter(|name| name.to_str().is_some_and(is_schema));
        let mut paths: Vec<_> =
            names.map(|name| root.join(name)).filter(|path| path.is_file()).collect();
        paths.sort();
        paths
    }
}
