//! The folder that one editor keeps its drafts in.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::draft::EXTENSION;
use super::{Draft, Drafts};
use crate::paths::entries;
use crate::writing::{self, discard, discard_folder};

const LOCK: &str = "lock";

/// This editor's folder. It is there only while something is unsaved.
pub(super) struct Folder {
    path: PathBuf,
    lock: Option<File>,
    /// Each draft on disk, with the name of its base's file.
    written: BTreeMap<u64, (Draft, String)>,
    bases: u64,
}

impl Folder {
    pub fn new(root: &Path) -> Self {
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        let path = root.join(format!("{}-{}", now.as_micros(), std::process::id()));
        Self { path, lock: None, written: BTreeMap::new(), bases: 0 }
    }

    pub fn store(&mut self, drafts: Drafts) -> io::Result<()> {
        let gone = self.written.extract_if(.., |number, _| !drafts.contains_key(number));
        for (number, (_, base)) in gone.collect::<Vec<_>>() {
            discard(&self.file_of(number));
            discard(&self.path.join(base));
        }
        if drafts.is_empty() && self.lock.take().is_some() {
            discard_folder(&self.path);
        }
        let results = drafts.into_iter().map(|(number, draft)| self.write(number, draft));
        results.fold(Ok(()), Result::and)
    }

    fn file_of(&self, number: u64) -> PathBuf {
        self.path.join(format!("{number:012}.{EXTENSION}"))
    }

    fn write(&mut self, number: u64, draft: Draft) -> io::Result<()> {
        self.create()?;
        let base = match self.written.get(&number) {
            Some((old, _)) if *old == draft => return Ok(()),
            Some((old, base)) if old.base == draft.base => base.clone(),
            _ => {
                self.bases += 1;
                let name = format!("{}.base", self.bases);
                writing::create(&self.path.join(&name), draft.base.text().as_bytes())?;
                name
            }
        };
        draft.write(&self.file_of(number), &base)?;
        let old = self.written.insert(number, (draft, base.clone()));
        if let Some((_, stale)) = old.filter(|(_, old)| *old != base) {
            discard(&self.path.join(stale));
        }
        Ok(())
    }

    fn create(&mut self) -> io::Result<()> {
        if self.lock.is_none() || !self.path.exists() {
            self.written.clear();
            fs::create_dir_all(&self.path)?;
            let lock = File::create(self.path.join(LOCK))?;
            // Drafts are worth keeping on a file system without locks too.
            if let Err(error) = lock.lock() {
                log::warn!("cannot lock {}: {error}", self.path.display());
            }
            self.lock = Some(lock);
        }
        Ok(())
    }
}

/// The folder of an editor that did not quit. No other editor finds it while this is held.
pub struct Abandoned {
    path: PathBuf,
    lock: File,
    pub drafts: Vec<Draft>,
    /// The files that the drafts came from. One that cannot be read is never deleted.
    files: Vec<PathBuf>,
}

impl Abandoned {
    pub(super) fn find(root: &Path) -> Vec<Self> {
        entries(root).into_iter().filter_map(Self::claim).collect()
    }

    fn claim(path: PathBuf) -> Option<Self> {
        let lock = File::options().write(true).open(path.join(LOCK)).ok()?;
        if matches!(lock.try_lock(), Err(fs::TryLockError::WouldBlock)) {
            return None;
        }
        let read = |file: PathBuf| {
            let draft = Draft::read(&file);
            if draft.is_none() {
                log::warn!("the unsaved work in {} cannot be read, and stays", file.display());
            }
            Some((draft?, file))
        };
        let (drafts, files): (Vec<_>, _) = draft_files(&path).filter_map(read).unzip();
        (!drafts.is_empty()).then_some(Self { path, lock, drafts, files })
    }

    pub(super) fn delete(self) {
        self.files.iter().for_each(|file| discard(file));
        drop(self.lock);
        if draft_files(&self.path).next().is_none() {
            discard_folder(&self.path);
        }
    }
}

fn draft_files(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let is_draft = |file: &PathBuf| file.extension().is_some_and(|found| found == EXTENSION);
    entries(folder).into_iter().filter(is_draft)
}
