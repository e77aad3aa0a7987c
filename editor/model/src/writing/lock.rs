//! Keeps other Levelsmith processes from writing a file.
//!
//! A save replaces the file, and Windows cannot lock a folder, so the lock is on a hidden file
//! beside it. Each holder removes that file as it lets go. So nothing stays in the project, and a
//! waiter can tell a queue that moves from a holder that is stuck.

use std::fs::{File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use levelsmith_runtime::files::follow_links;
use same_file::Handle;

use super::{busy, discard};

/// How long one holder is waited for. The wait starts afresh with each new holder.
const PATIENCE: Duration = Duration::from_secs(30);
const POLL_INTERVAL: Duration = Duration::from_millis(5);
const LOCK_ENDING: &str = ".levelsmith-lock";
/// The hidden files' names have to fit in 255 bytes.
const LONGEST_STEM: usize = 220;

pub struct Lock {
    /// The file itself, past any symlinks.
    pub(super) target: PathBuf,
    path: PathBuf,
    _held: Handle,
}

impl Lock {
    /// Waits for the lock of `file`, and clears its folder of what killed writers have left.
    pub fn take(file: &Path) -> io::Result<Self> {
        let lock = Self::take_within(file, PATIENCE)?;
        lock.sweep_folder();
        Ok(lock)
    }

    /// [`take`](Self::take) without the sweep, for one of many files in a folder.
    pub(super) fn take_again(file: &Path) -> io::Result<Self> {
        Self::take_within(file, PATIENCE)
    }

    pub(super) fn take_within(file: &Path, patience: Duration) -> io::Result<Self> {
        let target = std::path::absolute(follow_links(file))?;
        let name = target.file_name().ok_or(io::ErrorKind::IsADirectory)?.to_string_lossy();
        let stem = &name[..name.floor_char_boundary(LONGEST_STEM)];
        let path = target.with_file_name(format!(".{stem}{LOCK_ENDING}"));
        Self::acquire(target, path, patience)
    }

    fn acquire(target: PathBuf, path: PathBuf, patience: Duration) -> io::Result<Self> {
        loop {
            let file = open(&path)?;
            wait_for(&file, patience)?;
            let held = Handle::from_file(file)?;
            // Otherwise the last holder has removed this one, and the next may have made another.
            if Handle::from_path(&path).is_ok_and(|current| current == held) {
                let lock = Self { target, path, _held: held };
                lock.discard_spares();
                return Ok(lock);
            }
        }
    }

    /// Where the new version is written, and where the old one is while it is checked.
    pub(super) fn spares(&self) -> [PathBuf; 2] {
        ["levelsmith-new", "levelsmith-old"].map(|ending| self.path.with_extension(ending))
    }

    pub(super) fn discard_spares(&self) {
        self.spares().iter().for_each(|spare| discard(spare));
    }

    fn sweep_folder(&self) {
        let folder = self.path.parent().unwrap_or(&self.path);
        let is_other_lock =
            |path: &PathBuf| *path != self.path && path.to_string_lossy().ends_with(LOCK_ENDING);
        for path in crate::paths::entries(folder).into_iter().filter(is_other_lock) {
            // Taking a lock and letting it go tidies up. If that fails, its holder is alive.
            drop(Self::acquire(PathBuf::new(), path, Duration::ZERO));
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        self.discard_spares();
        discard(&self.path);
    }
}

/// Whether it is one of the hidden files of a write. The next write in its folder removes those.
pub fn is_leftover(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.to_string_lossy().starts_with("levelsmith-"))
}

fn open(path: &Path) -> io::Result<File> {
    let open = || File::options().read(true).write(true).create(true).truncate(false).open(path);
    match busy::wait_out(open) {
        // Another user's can still be locked.
        Err(error) if error.kind() == io::ErrorKind::PermissionDenied => {
            File::open(path).or(Err(error))
        }
        opened => opened,
    }
}

fn wait_for(file: &File, patience: Duration) -> io::Result<()> {
    let start = Instant::now();
    loop {
        match file.try_lock() {
            Ok(()) => return Ok(()),
            Err(TryLockError::WouldBlock) if start.elapsed() < patience => {
                std::thread::sleep(POLL_INTERVAL);
            }
            Err(TryLockError::WouldBlock) => {
                let seconds = patience.as_secs();
                let cause = format!("another Levelsmith has been writing it for {seconds} seconds");
                return Err(io::Error::new(io::ErrorKind::TimedOut, cause));
            }
            Err(TryLockError::Error(error)) => {
                return Err(io::Error::new(error.kind(), format!("it cannot be locked: {error}")));
            }
        }
    }
}
