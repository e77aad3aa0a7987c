//! Where files come from: a folder on disk, with the cargo feature `fs`, or memory.

#[cfg(feature = "fs")]
mod disk;
mod download;
mod memory;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[cfg(feature = "fs")]
pub use disk::{Folder, follow_links, has_other_case, link_chain, read_bytes, read_text};
pub use download::Download;
pub(crate) use download::GAME_SCHEMA;
pub use memory::Memory;

use crate::limits::MAX_FILE_BYTES;
use crate::problem::{Flaw, Locator, Problem, Problems};

/// The files of one project. Every path is relative to its top folder, which is the empty path.
pub trait Files: Send + Sync {
    /// What goes before a path when messages and levels name its file.
    fn root(&self) -> &Path;

    /// Whether there is a file at `path`.
    fn is_file(&self, path: &Path) -> bool;

    /// The contents of a file.
    ///
    /// # Errors
    /// It is missing, unreadable, or larger than [`MAX_FILE_BYTES`].
    fn read(&self, path: &Path) -> io::Result<Arc<[u8]>>;

    /// What lies directly in `folder`, in any order.
    ///
    /// # Errors
    /// It cannot be read. A missing one may count as empty.
    fn list(&self, folder: &Path) -> io::Result<Vec<Listed>>;

    /// The contents of a UTF-8 file. A byte-order mark stays in the text.
    ///
    /// # Errors
    /// It cannot be read, or has another encoding.
    fn read_text(&self, path: &Path) -> Result<String, Problems> {
        let file = self.root().join(path);
        let bytes = self.read(path).map_err(|error| unreadable(&file, &error))?;
        decode_text(bytes.to_vec(), &file)
    }
}

/// One item of a folder.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Listed {
    /// Its path, from the project's top folder.
    pub path: PathBuf,
    /// Whether it is a folder. A link to one is not, so that a search never goes in circles.
    pub is_folder: bool,
}

/// The contents of the file `path` as text.
///
/// # Errors
/// They are not UTF-8.
pub fn decode_text(bytes: Vec<u8>, path: &Path) -> Result<String, Problems> {
    if let [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [0, 1..=127, ..] | [1..=127, 0, ..] = bytes[..] {
        return Err(Problem::in_file(path, "this file is UTF-16: save it as UTF-8").into());
    }
    String::from_utf8(bytes).map_err(|error| {
        let flaw = Flaw::error(
            error.utf8_error().valid_up_to(),
            "this is not UTF-8: save the file as UTF-8",
        );
        Locator::new(path, &String::from_utf8_lossy(error.as_bytes())).problem(flaw).into()
    })
}

/// [`Path::canonicalize`], without the `\\?\` that Windows puts first. A path with that is no
/// prefix of one without.
///
/// # Errors
/// There is no such file.
pub fn real_path(path: impl AsRef<Path>) -> io::Result<PathBuf> {
    dunce::canonicalize(path)
}

/// Whether both paths lead to one file.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    a == b || cfg!(feature = "fs") && real_path(a).is_ok_and(|a| real_path(b).is_ok_and(|b| a == b))
}

fn too_large() -> io::Error {
    io::Error::other(format!("it is larger than {} MiB", MAX_FILE_BYTES >> 20))
}

fn unreadable(file: &Path, error: &io::Error) -> Problem {
    Problem::in_file(file, format!("cannot read this file: {error}"))
}
