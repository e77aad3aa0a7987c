//! Writes a set of files into a folder, wholly or not at all.

use std::path::{Path, PathBuf};
use std::{fs, io};

use levelsmith_runtime::Problems;
use tempfile::TempDir;

use super::element::file_error;
use crate::export::cannot_write;
use crate::paths::is_occupied;

/// What to do when the folder is not empty.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Existing {
    Refuse,
    /// Replaces the files of the same names, and leaves the others.
    Replace,
}

impl Existing {
    pub fn replace_if(is_asked_for: bool) -> Self {
        if is_asked_for { Self::Replace } else { Self::Refuse }
    }
}

/// Files in a hidden folder inside the target, until they are committed.
pub struct Staging {
    folder: PathBuf,
    files: Vec<PathBuf>,
    // Dropped in this order: the new folders are empty only once the hidden one is gone.
    hidden: TempDir,
    made: NewFolders,
}

/// Folders that are removed again when this is dropped, if they are still empty.
#[derive(Default)]
struct NewFolders(Vec<PathBuf>);

impl NewFolders {
    fn make(&mut self, folder: &Path) -> io::Result<()> {
        let is_missing = |folder: &&Path| !folder.as_os_str().is_empty() && !folder.exists();
        let missing: Vec<_> = folder.ancestors().take_while(is_missing).collect();
        self.0.extend(missing.into_iter().rev().map(Path::to_owned));
        fs::create_dir_all(folder)
    }
}

impl Drop for NewFolders {
    fn drop(&mut self) {
        self.0.iter().rev().for_each(|folder| _ = fs::remove_dir(folder));
    }
}

impl Staging {
    pub fn new(folder: &Path, existing: Existing) -> Result<Self, Problems> {
        if existing == Existing::Refuse && folder.is_dir() && is_occupied(folder) {
            let message = "this folder exists and is not empty: choose another, or give --force to replace its files";
            return Err(file_error(folder, message));
        }
        let mut made = NewFolders::default();
        let hidden =
            made.make(folder).and_then(|()| TempDir::with_prefix_in(".importing-", folder));
        let hidden = hidden.map_err(cannot_write(folder))?;
        Ok(Self { folder: folder.to_owned(), files: Vec::new(), hidden, made })
    }

    /// The folder that holds the files so far.
    pub fn root(&self) -> PathBuf {
        self.hidden.path().join("new")
    }

    pub fn add(
        &mut self,
        name: impl AsRef<Path>,
        contents: impl AsRef<[u8]>,
    ) -> Result<(), Problems> {
        let (name, path) = (name.as_ref(), self.root().join(&name));
        let written = path
            .parent()
            .map_or(Ok(()), fs::create_dir_all)
            .and_then(|()| fs::write(&path, contents));
        self.files.push(name.to_owned());
        Ok(written.map_err(cannot_write(&self.folder.join(name)))?)
    }

    /// Moves the files into place in the order that they were added, or else puts all back.
    pub fn commit(mut self) -> Result<(), Problems> {
        let mut moves = Vec::new();
        for (index, name) in std::mem::take(&mut self.files).iter().enumerate() {
            if let Err(error) = self.move_in(name, index, &mut moves) {
                moves.iter().rev().for_each(|(from, to)| _ = fs::rename(to, from));
                return Err(cannot_write(&self.folder.join(name))(error).into());
            }
        }
        Ok(())
    }

    fn move_in(
        &mut self,
        name: &Path,
        index: usize,
        moves: &mut Vec<(PathBuf, PathBuf)>,
    ) -> io::Result<()> {
        let target = self.folder.join(name);
        if target.is_dir() {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        target.parent().map_or(Ok(()), |folder| self.made.make(folder))?;
        let aside = target
            .symlink_metadata()
            .ok()
            .map(|_| (target.clone(), self.hidden.path().join(index.to_string())));
        for (from, to) in aside.into_iter().chain([(self.root().join(name), target)]) {
            fs::rename(&from, &to)?;
            moves.push((from, to));
        }
        Ok(())
    }
}
