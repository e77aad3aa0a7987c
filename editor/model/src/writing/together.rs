//! Saves several files of a project as one. All that is to be written goes into a journal in the
//! project's folder first, so that a save which is killed can be finished.

use std::io;
use std::path::{Path, PathBuf};

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use levelsmith_runtime::files::has_other_case;
use levelsmith_runtime::project::{FileChanges, ProjectPath};
use levelsmith_runtime::scene::FORMAT_VERSION;
use serde::{Deserialize, Serialize};

use super::{Batch, Cause, Copies, Lock, WriteError, checksum, read};

const JOURNAL: &str = ".levelsmith-save.json";

#[derive(Serialize, Deserialize)]
struct Journal {
    version: u32,
    files: Vec<Entry>,
}

/// `None` is no file.
#[derive(Serialize, Deserialize)]
struct Entry {
    path: String,
    /// The checksum of what it held.
    seen: Option<String>,
    /// What it is to hold, in Base64.
    new: Option<String>,
}

/// One file's part in a save.
pub struct Write {
    /// Its place in the project.
    pub path: ProjectPath,
    /// What it has to hold now.
    pub seen: Option<Vec<u8>>,
    /// What it is to hold.
    pub new: Option<Vec<u8>>,
}

impl Write {
    /// Those that make `changes`.
    ///
    /// # Errors
    /// A scene could not be opened again.
    pub fn all(changes: &FileChanges) -> io::Result<Vec<Self>> {
        let mut writes = Vec::new();
        for (path, change) in changes.iter() {
            let new = match change.after.as_ref().map(|it| it.scene().ok_or(it)) {
                Some(Ok(scene)) => Some(scene.text_to_save()?.into_bytes()),
                Some(Err(other)) => Some(other.bytes().to_vec()),
                None => None,
            };
            let seen = change.before.as_ref().map(|contents| contents.bytes().to_vec());
            writes.push(Self { path: path.clone(), seen, new });
        }
        Ok(writes)
    }
}

/// Makes all of `writes` in the project at `root`, or none. What is deleted goes to `copies`.
///
/// # Errors
/// A file is not as it was seen, or cannot be written.
pub fn save_together(root: &Path, writes: Vec<Write>, copies: &Copies) -> Result<(), WriteError> {
    if writes.len() < 2 {
        return batch_of(root, writes, copies).commit();
    }
    std::fs::create_dir_all(Path::new(".").join(root))
        .map_err(|error| WriteError::io(root, error))?;
    let path = root.join(JOURNAL);
    let lock = Lock::take(&path).map_err(|error| WriteError::io(&path, error))?;
    finish(root, &lock, copies)?;
    // Once the journal is there the save counts, so all that can be known to fail does so now.
    for write in &writes {
        let file = root.join(write.path.as_str());
        if read(&file)? != write.seen && !is_recased(root, write, &writes) {
            return Err(Cause::Changed.at(&file));
        }
    }
    let entry = |write: &Write| Entry {
        path: write.path.to_string(),
        seen: write.seen.as_deref().map(checksum),
        new: write.new.as_ref().map(|bytes| BASE64.encode(bytes)),
    };
    let journal = Journal { version: FORMAT_VERSION, files: writes.iter().map(entry).collect() };
    let journal = serde_json::to_vec(&journal).map_err(|it| WriteError::io(&path, it.into()))?;
    lock.change(None, Some(&journal)).map_err(|cause| cause.at(&path))?;
    let outcome = batch_of(root, writes, copies).durable().commit();
    let removed = lock.change(Some(&journal), None).map_err(|cause| cause.at(&path));
    outcome.and(removed)
}

/// Whether `write` makes a file that is there under a name of other letter case, which goes.
fn is_recased(root: &Path, write: &Write, writes: &[Write]) -> bool {
    let is_twin = |other: &Write| {
        let [this, that] = [write, other].map(|it| root.join(it.path.as_str()));
        other.new.is_none() && same_file::is_same_file(this, that).unwrap_or(false)
    };
    write.seen.is_none() && writes.iter().any(is_twin)
}

fn batch_of(root: &Path, writes: Vec<Write>, copies: &Copies) -> Batch {
    let file = |write: &Write| root.join(write.path.as_str());
    let (removals, mut others): (Vec<_>, _) = writes.into_iter().partition(|it| it.new.is_none());
    let mut batch = Batch::default();
    for removal in removals {
        // A real move keeps a link a link, and a file's mode and time.
        match others.iter().position(|it| it.seen.is_none() && it.new == removal.seen) {
            Some(arrival) => batch.rename(file(&removal), file(&others.remove(arrival))),
            None => batch.remove(file(&removal), removal.seen, copies),
        }
    }
    for write in others {
        batch.change(file(&write), write.seen, write.new);
    }
    batch
}

/// Finishes the save that a killed Levelsmith has left in the project that `path` lies in, and
/// says what it did.
///
/// # Errors
/// The journal cannot be read, or a file cannot be written. The journal then stays.
pub fn finish_killed_save(path: &Path, copies: &Copies) -> Result<Option<String>, WriteError> {
    let path =
        std::path::absolute(Path::new(".").join(path)).map_err(|it| WriteError::io(path, it))?;
    let Some(root) = path.ancestors().find(|folder| folder.join(JOURNAL).is_file()) else {
        return Ok(None);
    };
    let journal = root.join(JOURNAL);
    let lock = Lock::take(&journal).map_err(|error| WriteError::io(&journal, error))?;
    let is_finished = finish(root, &lock, copies)?;
    let message = format!("Finished a save in {} that had been cut short", root.display());
    Ok(is_finished.then(|| copies.noted(message)))
}

fn finish(root: &Path, lock: &Lock, copies: &Copies) -> Result<bool, WriteError> {
    let path = root.join(JOURNAL);
    let Some(bytes) = read(&path)? else { return Ok(false) };
    let unreadable = |cause: &dyn std::fmt::Display| {
        let message =
            format!("a save was cut short, and this record of it cannot be used: {cause}");
        WriteError::io(&path, io::Error::other(message))
    };
    let journal: Journal = serde_json::from_slice(&bytes).map_err(|error| unreadable(&error))?;
    if journal.version > FORMAT_VERSION {
        return Err(unreadable(&"a newer Levelsmith wrote it"));
    }
    let mut batch = Batch::default();
    for Entry { path, seen, new } in journal.files {
        let file =
            file_inside(root, &path).ok_or_else(|| unreadable(&format!("it names `{path}`")))?;
        let new = new.map(|text| BASE64.decode(text)).transpose().map_err(|it| unreadable(&it))?;
        // After a rename of letter case alone, both names open the one file.
        let current = read(&file)?.filter(|_| !has_other_case(root, path.as_ref()));
        match (current.as_deref().map(checksum) == seen, new) {
            (_, new) if new == current => {}
            (true, None) => batch.remove(file, current, copies),
            (true, new) => _ = batch.change(file, current, new),
            // Someone has worked on it since, which counts for more. Ours is kept all the same.
            (false, Some(new)) => copies.keep(&file, &new)?,
            (false, None) => {}
        }
    }
    batch.durable().commit()?;
    lock.change(Some(&bytes), None).map_err(|cause| cause.at(&path))?;
    Ok(true)
}

/// A journal may come with a stranger's project, so it reaches only files of our own kinds in it.
fn file_inside(root: &Path, path: &str) -> Option<PathBuf> {
    let path = ProjectPath::new(path)?;
    let is_ours = path.asset().is_some() || path.as_str().to_lowercase().ends_with(".ron");
    let is_hidden = path.as_str().split('/').any(|part| part.starts_with('.'));
    let file = root.join(path.as_str());
    let target = levelsmith_runtime::files::follow_links(&file);
    let is_disguised = target.extension() != file.extension();
    (is_ours && !is_hidden && !is_disguised).then_some(file)
}
