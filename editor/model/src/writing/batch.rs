//! Changes to several files, which are all made or all taken back.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::seal::Standing;
use super::swap::{Manner, move_to_free_place};
use super::{Cause, Copies, Existing, Lock, Seal, WriteError, is_stream, read};

/// Nothing is touched before [`commit`](Self::commit).
#[derive(Default)]
pub struct Batch {
    steps: Vec<Step>,
}

enum Step {
    Change(Change),
    Move { from: PathBuf, to: PathBuf },
    Unlink { path: PathBuf, target: PathBuf },
}

/// `None` is no file.
struct Change {
    path: PathBuf,
    seen: Option<Vec<u8>>,
    new: Option<Vec<u8>>,
    is_program: bool,
    /// Whether a new file has to be on the disk before the next step.
    is_durable: bool,
    /// Where `seen` is kept first.
    copies: Option<Copies>,
}

impl Batch {
    /// Takes the file from `seen` to `new`, where `None` is no file.
    pub fn change(
        &mut self,
        path: PathBuf,
        seen: Option<Vec<u8>>,
        new: Option<Vec<u8>>,
    ) -> Options<'_> {
        self.steps.push(Step::Change(Change {
            path,
            seen,
            new,
            is_program: false,
            is_durable: false,
            copies: None,
        }));
        Options(self)
    }

    pub fn create(&mut self, path: PathBuf, contents: impl Into<Vec<u8>>) {
        self.change(path, None, Some(contents.into()));
    }

    /// Removes a file that holds `seen`, which goes to `copies`. Of a link it removes the link alone.
    pub fn remove(&mut self, path: PathBuf, seen: Option<Vec<u8>>, copies: &Copies) {
        match path.read_link() {
            Ok(target) => self.steps.push(Step::Unlink { path, target }),
            Err(_) => _ = self.change(path, seen, None).keeping(Some(copies)),
        }
    }

    /// Moves a file to a place that is free.
    pub fn rename(&mut self, from: PathBuf, to: PathBuf) {
        self.steps.push(Step::Move { from, to });
    }

    /// Writes `contents` with a seal, by which the next run knows it for an untouched output.
    /// Any other file is replaced only if `existing` allows, and with a copy.
    pub fn output(
        &mut self,
        path: &Path,
        seal: Seal,
        contents: &[u8],
        existing: &Existing,
    ) -> Result<(), WriteError> {
        let seen = read(path)?;
        let standing = seen.as_deref().map_or(Standing::Untouched, |old| seal.judge(old, contents));
        match standing {
            Standing::Foreign if !existing.may_replace => return Err(Cause::Foreign.at(path)),
            Standing::Edited if !existing.may_replace => return Err(Cause::Edited.at(path)),
            _ => {}
        }
        let copies = (standing != Standing::Untouched).then_some(&existing.copies);
        self.change(path.to_owned(), seen, Some(seal.put_on(contents))).keeping(copies);
        Ok(())
    }

    /// Has new files wait for the disk too, since others will be gone or refer to them.
    pub(super) fn durable(mut self) -> Self {
        for step in &mut self.steps {
            if let Step::Change(change) = step {
                change.is_durable = true;
            }
        }
        self
    }

    /// Takes the steps in order, and makes the folders that they need. If one fails, those before
    /// it are taken back.
    pub fn commit(self) -> Result<(), WriteError> {
        self.steps.iter().try_for_each(Step::keep_copy)?;
        let mut folders = Folders::default();
        for (index, step) in self.steps.iter().enumerate() {
            let Err(mut error) = step.take(&mut folders) else { continue };
            for done in self.steps[..index].iter().rev() {
                if let Err(stuck) = done.take_back(&mut folders) {
                    let cause = format!("{}; but this could not be put back: {stuck}", error.cause);
                    error.cause = io::Error::other(cause).into();
                }
            }
            folders.remove_new();
            return Err(error);
        }
        Ok(())
    }
}

/// More about the change that was added last.
pub struct Options<'a>(&'a mut Batch);

impl Options<'_> {
    /// With `Some`, what the file loses is kept there.
    pub fn keeping(self, copies: Option<&Copies>) -> Self {
        self.with(|change| change.copies = copies.cloned())
    }

    /// Whether the file can be run.
    pub fn program(self, is_program: bool) -> Self {
        self.with(|change| change.is_program = is_program)
    }

    fn with(self, set: impl FnOnce(&mut Change)) -> Self {
        if let Some(Step::Change(change)) = self.0.steps.last_mut() {
            set(change);
        }
        self
    }
}

impl Step {
    fn keep_copy(&self) -> Result<(), WriteError> {
        match self {
            Self::Change(Change { path, seen: Some(old), new, copies: Some(copies), .. })
                if new.as_ref() != Some(old) =>
            {
                copies.keep(path, old)
            }
            _ => Ok(()),
        }
    }

    fn take(&self, folders: &mut Folders) -> Result<(), WriteError> {
        match self {
            Self::Change(change) => change.make(&change.seen, &change.new, folders),
            Self::Move { from, to } => rename(from, to, folders).map_err(|cause| cause.at(to)),
            Self::Unlink { path, .. } => {
                fs::remove_file(path).map_err(|it| WriteError::io(path, it))
            }
        }
    }

    fn take_back(&self, folders: &mut Folders) -> Result<(), WriteError> {
        match self {
            Self::Change(change) => change.make(&change.new, &change.seen, folders),
            Self::Move { from, to } => rename(to, from, folders).map_err(|cause| cause.at(from)),
            Self::Unlink { path, target } => {
                link(target, path).map_err(|it| WriteError::io(path, it))
            }
        }
    }
}

impl Change {
    fn make(
        &self,
        from: &Option<Vec<u8>>,
        to: &Option<Vec<u8>>,
        folders: &mut Folders,
    ) -> Result<(), WriteError> {
        let mut make = || {
            if let Some(contents) = to.as_ref().filter(|_| is_stream(&self.path)) {
                return Ok(fs::write(&self.path, contents)?);
            }
            let manner = Manner {
                is_program: self.is_program,
                is_hasty: from.is_none() && !self.is_durable,
            };
            folders.lock(&self.path)?.change_in(
                manner,
                from.as_deref(),
                to.as_deref().as_ref().map(std::slice::from_ref),
            )
        };
        make().map_err(|cause| cause.at(&self.path))
    }
}

fn link(target: &Path, path: &Path) -> io::Result<()> {
    #[cfg(unix)]
    return std::os::unix::fs::symlink(target, path);
    #[cfg(windows)]
    return std::os::windows::fs::symlink_file(target, path);
}

fn rename(from: &Path, to: &Path, folders: &mut Folders) -> Result<(), Cause> {
    let _lock = folders.lock(from)?;
    folders.enter(to)?;
    move_to_free_place(from, to)
}

#[derive(Default)]
struct Folders {
    entered: BTreeSet<PathBuf>,
    made: BTreeSet<PathBuf>,
}

impl Folders {
    /// Makes the folder of `file`, and says whether this is the first file there.
    fn enter(&mut self, file: &Path) -> io::Result<bool> {
        let folder = file.parent().unwrap_or(file);
        let is_missing = |folder: &&Path| !folder.as_os_str().is_empty() && !folder.exists();
        self.made.extend(folder.ancestors().take_while(is_missing).map(Path::to_owned));
        fs::create_dir_all(folder)?;
        Ok(self.entered.insert(folder.to_owned()))
    }

    fn lock(&mut self, file: &Path) -> io::Result<Lock> {
        if self.enter(file)? { Lock::take(file) } else { Lock::take_again(file) }
    }

    fn remove_new(&self) {
        // One that is not empty holds another's file, and stays.
        self.made.iter().rev().for_each(|folder| _ = fs::remove_dir(folder));
    }
}
