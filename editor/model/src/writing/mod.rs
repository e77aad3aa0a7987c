//! The one way in which files are written. Nothing here knows egui.
//!
//! A write holds the file's lock, says what it expects to find there, and fails if it finds
//! anything else. It happens entirely or not at all.
//!
//! | To | Use |
//! |---|---|
//! | Make a file, or replace the version that was read | [`create`], [`replace`] |
//! | Read, change and write a file, with no other Levelsmith in between | [`edit`] |
//! | Replace whatever is there, and keep that among the [`Copies`] | [`overwrite`] |
//! | Change several files, or none | [`Batch`] |
//! | Change several files of a project, or none, even if the process is killed | [`save_together`] |
//! | Write what is made from a level, and can be made again | [`Batch::output`] |

mod batch;
mod busy;
mod copies;
mod lock;
mod seal;
mod swap;
#[cfg(test)]
mod tests;
mod together;

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

pub use batch::Batch;
pub use copies::{Copies, Existing};
use levelsmith_runtime::scene::Scene;
use levelsmith_runtime::{Problem, Problems, files};
use lock::Lock;
pub use lock::is_leftover;
pub use seal::{Seal, checksum};
pub use together::{Write, finish_killed_save, save_together};

/// How often a write starts afresh because a program that takes no lock got in first.
const TRIES: usize = 20;

/// Why a file was not written. It is as it was.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct WriteError {
    pub path: PathBuf,
    pub cause: Cause,
}

#[derive(Debug, thiserror::Error)]
pub enum Cause {
    #[error("another program has changed it meanwhile")]
    Changed,
    #[error("Levelsmith did not write this file")]
    Foreign,
    #[error("this file was edited after Levelsmith wrote it")]
    Edited,
    /// It is not in the way, but would become a part of what is written round it.
    #[error("this file is no part of an earlier export")]
    Stray,
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl Cause {
    pub fn at(self, path: &Path) -> WriteError {
        WriteError { path: path.to_owned(), cause: self }
    }
}

impl WriteError {
    pub fn io(path: &Path, error: io::Error) -> Self {
        Cause::Io(error).at(path)
    }

    /// Whether the write would go ahead if the user allowed it.
    pub fn needs_consent(&self) -> bool {
        matches!(self.cause, Cause::Foreign | Cause::Edited | Cause::Stray)
    }
}

impl From<WriteError> for Problems {
    fn from(error: WriteError) -> Self {
        let cause = &error.cause;
        let message = match cause {
            Cause::Foreign | Cause::Edited => {
                format!(
                    "{cause}: choose another name, or give --force to replace it and keep a copy"
                )
            }
            Cause::Stray => {
                format!(
                    "{cause}: choose a new or an empty folder, or give --force to export beside it"
                )
            }
            _ => format!("cannot write here, so the file is as it was: {cause}"),
        };
        Problem::in_file(&error.path, message).into()
    }
}

impl From<WriteError> for io::Error {
    fn from(error: WriteError) -> Self {
        Self::other(error)
    }
}

/// What the file at `path` holds, if there is one.
pub fn read(path: &Path) -> Result<Option<Vec<u8>>, WriteError> {
    if is_stream(path) {
        return Ok(None);
    }
    swap::read(path).map_err(|error| WriteError::io(path, error))
}

/// Makes a file where there is none, with the folders on the way to it.
pub fn create(path: &Path, contents: &[u8]) -> Result<(), WriteError> {
    replace(path, None, contents)
}

/// Replaces the file if it still holds `seen`. With `None` it is [`create`].
pub fn replace(path: &Path, seen: Option<&[u8]>, contents: &[u8]) -> Result<(), WriteError> {
    let write = || {
        if is_stream(path) {
            return Ok(fs::write(path, contents)?);
        }
        if seen.is_none() {
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
        }
        Lock::take(path)?.change(seen, Some(contents))
    };
    write().map_err(|cause| cause.at(path))
}

/// Replaces whatever is at `path`, once that is safe among `copies`.
pub fn overwrite(path: &Path, contents: &[u8], copies: &Copies) -> Result<(), WriteError> {
    let old = read(path)?;
    if let Some(old) = old.as_deref().filter(|old| *old != contents) {
        copies.keep(path, old)?;
    }
    replace(path, old.as_deref(), contents)
}

/// Gives the file the text that `change` makes of its own; that is `None` if there is no file.
/// `change` is asked again if another program writes the file meanwhile.
pub fn edit<E: From<Problems>>(
    path: &Path,
    mut change: impl FnMut(Option<&str>) -> Result<String, E>,
) -> Result<(), E> {
    edit_shared(path, |text| change(text.map(|text| text.as_str())))
}

/// What a text file can be given.
pub trait Text {
    /// Its text, one part after another.
    fn pieces(&self) -> io::Result<Vec<Cow<'_, str>>>;
}

impl Text for String {
    fn pieces(&self) -> io::Result<Vec<Cow<'_, str>>> {
        Ok(vec![self.into()])
    }
}

impl Text for Scene {
    fn pieces(&self) -> io::Result<Vec<Cow<'_, str>>> {
        self.pieces_to_save()
    }
}

fn edit_shared<T: Text, E: From<Problems>>(
    path: &Path,
    mut change: impl FnMut(Option<&Arc<String>>) -> Result<T, E>,
) -> Result<(), E> {
    let failed = |cause: Cause| E::from(cause.at(path).into());
    let lock = Lock::take(path).map_err(|error| failed(error.into()))?;
    for _ in 0..TRIES {
        let before = path.exists().then(|| files::read_text(path)).transpose()?.map(Arc::new);
        let after = change(before.as_ref())?;
        let pieces = after.pieces().map_err(|error| failed(error.into()))?;
        let pieces: Vec<_> = pieces.iter().map(|piece| piece.as_bytes()).collect();
        let seen = before.as_deref().map(String::as_bytes);
        if swap::is_same(seen, Some(&pieces)) {
            return Ok(());
        }
        match lock.change_in(swap::Manner::default(), seen, Some(&pieces)) {
            Err(Cause::Changed) => {}
            outcome => return outcome.map_err(failed),
        }
    }
    Err(failed(Cause::Changed))
}

/// [`edit`], for a file that has to be there. Its text is shared, since a scene may be large.
pub fn edit_existing<T: Text, E: From<Problems>>(
    path: &Path,
    mut change: impl FnMut(&Arc<String>) -> Result<T, E>,
) -> Result<(), E> {
    let missing = |cause| Problems::from(Problem::in_file(path, cause));
    path.metadata().map_err(|error| missing(format!("cannot read this file: {error}")))?;
    edit_shared(path, |text| change(text.ok_or_else(|| missing("this file was removed".into()))?))
}

/// Whether it is a device or a pipe, such as `/dev/stdout`. That holds nothing to lose, and a
/// rename would put a file in its place.
fn is_stream(path: &Path) -> bool {
    path.metadata().is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir())
}

/// Removes a file of our own. If that fails it is only litter, so the failure is logged.
pub fn discard(path: &Path) {
    if let Err(error) = fs::remove_file(path)
        && error.kind() != io::ErrorKind::NotFound
    {
        log::warn!("cannot remove {}: {error}", path.display());
    }
}

/// [`discard`], for a folder of our own with all that is in it.
pub fn discard_folder(path: &Path) {
    if let Err(error) = fs::remove_dir_all(path)
        && error.kind() != io::ErrorKind::NotFound
    {
        log::warn!("cannot remove {}: {error}", path.display());
    }
}
