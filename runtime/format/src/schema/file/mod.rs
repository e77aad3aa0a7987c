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
    pub const GAME: &str = crate::files::GAME_SCHEMA;

    /// A file of `components`. Pass names from other tools through
    /// [`Identifiers`](super::Identifiers) first.
    pub fn new(components: Vec<StructInfo>) -> Self {
        Self { components, variants: Vec::new() }
    }

    /// Makes it the `game.schema.ron` of the project in `root`, and says whether that has changed.
    ///
    /// # Errors
    /// It cannot be written, or the file that is there was not written by a game.
    #[cfg(feature = "fs")]
    pub fn write_to(&self, root: &std::path::Path) -> std::io::Result<bool> {
        use std::io::{Error, ErrorKind};
        const MARK: &str = "// Written by the game";
        let file = root.join(Self::GAME);
        let body = self.to_string();
        match std::fs::read_to_string(&file) {
            Ok(old) if old.replace("\r\n", "\n").contains(&body) => return Ok(false),
            Ok(old) if !old.trim_start_matches('\u{feff}').starts_with(MARK) => {
                return Err(Error::other(format!(
                    "{} was not written by the game: move it away",
                    file.display()
                )));
            }
            Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
            _ => {}
        }
        // An editor that watches the file must never read half of it.
        let draft = root.join(format!(".{}.{}", Self::GAME, std::process::id()));
        std::fs::write(&draft, format!("{MARK}, which replaces any edit.\n{body}"))?;
        std::fs::rename(draft, file).map(|()| true)
    }
}
