//! Keeps what is overwritten, in the folder `replaced` of Levelsmith's home.

use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, SystemTime};
use std::{fs, io};

use super::{WriteError, discard_folder};

const DAYS_KEPT: u64 = 30;
const MOST_GIB: u64 = 1;

/// The copies of one command, in a folder that is made with the first. Clones share it.
#[derive(Clone)]
pub struct Copies {
    root: PathBuf,
    kept: Arc<Mutex<Option<Kept>>>,
}

struct Kept {
    folder: PathBuf,
    files: Vec<PathBuf>,
}

/// What to do about a file that is in the way, and that is not an untouched output of ours.
#[derive(Clone)]
pub struct Existing {
    /// Whether the user has said to replace it.
    pub may_replace: bool,
    pub copies: Copies,
}

impl Existing {
    /// For a command with a `--force` flag.
    pub fn replace_if(is_forced: bool) -> Self {
        Self { may_replace: is_forced, copies: Copies::in_users_home() }
    }
}

impl Copies {
    pub fn new(home: &Path) -> Self {
        Self { root: home.join("replaced"), kept: Arc::default() }
    }

    pub fn in_users_home() -> Self {
        Self::new(&crate::paths::home())
    }

    /// Keeps `contents`, which the file at `path` is about to lose.
    pub fn keep(&self, path: &Path, contents: &[u8]) -> Result<(), WriteError> {
        self.store(path, contents).map_err(|error| {
            let cause = format!("no copy of it can be kept in {}: {error}", self.root.display());
            WriteError::io(path, io::Error::other(cause))
        })
    }

    fn store(&self, path: &Path, contents: &[u8]) -> io::Result<()> {
        let mut kept = self.kept.lock().unwrap_or_else(PoisonError::into_inner);
        let kept = match &mut *kept {
            Some(kept) => kept,
            none => none.insert(Kept { folder: self.new_folder()?, files: Vec::new() }),
        };
        // A file goes by its name, and by as many of its folders as tell it from the others.
        let whole = std::path::absolute(path)?;
        let parts: Vec<_> =
            whole.components().filter(|part| matches!(part, Component::Normal(_))).collect();
        let tails = (0..parts.len()).rev().map(|start| parts[start..].iter().collect::<PathBuf>());
        let copy = tails.map(|tail| kept.folder.join(tail)).find(|copy| !copy.exists());
        let copy = copy.ok_or(io::ErrorKind::AlreadyExists)?;
        super::create(&copy, contents)?;
        kept.files.push(copy);
        Ok(())
    }

    fn new_folder(&self) -> io::Result<PathBuf> {
        fs::create_dir_all(&self.root)?;
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        prune(&self.root, now, MOST_GIB << 30);
        let prefix = format!("{}-", now.as_secs());
        Ok(tempfile::Builder::new().prefix(&prefix).tempdir_in(&self.root)?.keep())
    }

    /// A sentence that says where the copies are, if there are any.
    pub fn note(&self) -> Option<String> {
        let kept = self.kept.lock().unwrap_or_else(PoisonError::into_inner);
        let Kept { folder, files } = kept.as_ref()?;
        let place = match files.as_slice() {
            [] => return None,
            [file] => format!("The old file is kept as {}", file.display()),
            _ => format!("The {} old files are kept in {}", files.len(), folder.display()),
        };
        Some(format!("{place} (for {DAYS_KEPT} days, or until copies pass {MOST_GIB} GiB)."))
    }

    /// `message`, and then the [`note`](Self::note).
    pub fn noted(&self, message: String) -> String {
        match self.note() {
            Some(note) => format!("{}. {note}", message.trim_end_matches('.')),
            None => message,
        }
    }
}

/// Removes the folders that are too old at `now`, and the oldest of those past `most_bytes`.
pub(super) fn prune(root: &Path, now: Duration, most_bytes: u64) {
    let dated = |folder: PathBuf| {
        let seconds: u64 = folder.file_name()?.to_str()?.split_once('-')?.0.parse().ok()?;
        Some((seconds, folder))
    };
    let mut folders: Vec<_> = crate::paths::entries(root).into_iter().filter_map(dated).collect();
    folders.sort();
    let mut total = 0;
    for (seconds, folder) in folders.into_iter().rev() {
        // What cannot be listed cannot be removed either.
        let entries = walkdir::WalkDir::new(&folder).into_iter().flatten();
        let files = entries.filter(|entry| entry.file_type().is_file());
        total += files.flat_map(|file| file.metadata()).map(|file| file.len()).sum::<u64>();
        if total > most_bytes || now.as_secs().saturating_sub(seconds) > DAYS_KEPT * 24 * 3600 {
            discard_folder(&folder);
        }
    }
}
