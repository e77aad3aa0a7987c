//! Notices when files change on disk.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant, SystemTime};

use notify::event::{AccessKind, AccessMode};
use notify::{Event, EventKind, RecursiveMode};

use crate::files::link_chain;

/// A save is often several writes. They count as one once there has been none for this long.
const QUIET: Duration = Duration::from_millis(40);
/// Writes that never pause are still reported this often.
const LONGEST_WAIT: Duration = Duration::from_millis(150);
const POLL_INTERVAL: Duration = Duration::from_millis(100);
/// How often to look whether the folders' paths still lead to the same folders. A folder's watch
/// says nothing when one above it is renamed, or when a symlink on the way is repointed.
const FOLDER_INTERVAL: Duration = Duration::from_millis(250);

/// Watches files that need not exist yet, and that may be written in place, renamed over, or
/// deleted and made again. It watches their folders, since a file's own watch ends with the file.
pub struct Watcher {
    backend: Option<Box<dyn notify::Watcher + Send>>,
    /// As last given to [`Self::watch`].
    requested: Vec<PathBuf>,
    folders: BTreeSet<Folder>,
    shared: Arc<Shared>,
    signal: mpsc::Sender<()>,
}

#[derive(Default)]
struct Shared {
    /// The files, and the missing folders on the way to them.
    targets: Mutex<BTreeSet<PathBuf>>,
    /// Where the path of each file's folder led when last looked at.
    ways: Mutex<BTreeMap<PathBuf, Option<Folder>>>,
    changed: AtomicBool,
}

impl Shared {
    fn has_a_folder_moved(&self) -> bool {
        let mut has_moved = false;
        for (path, known) in lock(&self.ways).iter_mut() {
            let now = Folder::at(path);
            has_moved |= now != *known;
            *known = now;
        }
        has_moved
    }
}

/// Tells a folder from another that takes its place.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Folder {
    real_path: PathBuf,
    /// Where the file system keeps it.
    created: Option<SystemTime>,
    #[cfg(unix)]
    inode: u64,
}

impl Folder {
    fn at(path: &Path) -> Option<Self> {
        let real_path = crate::files::real_path(Path::new(".").join(path)).ok()?;
        let metadata = real_path.metadata().ok()?;
        Some(Self {
            real_path,
            created: metadata.created().ok(),
            #[cfg(unix)]
            inode: std::os::unix::fs::MetadataExt::ino(&metadata),
        })
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Watcher {
    /// `wake` is called from another thread after a change, so that an idle program can sleep.
    pub fn new(wake: impl Fn() + Send + 'static) -> Self {
        let shared = Arc::new(Shared::default());
        let (signal, signals) = mpsc::channel();
        let flag = shared.clone();
        std::thread::spawn(move || {
            loop {
                match signals.recv_timeout(FOLDER_INTERVAL) {
                    Err(RecvTimeoutError::Disconnected) => return,
                    Err(RecvTimeoutError::Timeout) if !flag.has_a_folder_moved() => continue,
                    _ => {}
                }
                let first = Instant::now();
                while signals.recv_timeout(QUIET).is_ok() && first.elapsed() < LONGEST_WAIT {}
                flag.changed.store(true, Ordering::Release);
                wake();
            }
        });
        let mut watcher =
            Self { backend: None, requested: Vec::new(), folders: BTreeSet::new(), shared, signal };
        let native = notify::recommended_watcher(watcher.handler());
        watcher.backend =
            native.map_or_else(|_| watcher.polling(), |native| Some(Box::new(native)));
        watcher
    }

    /// Watches `files` from now on, and no others. A new file counts as changed, since it may have
    /// been written between being read and being watched.
    pub fn watch(&mut self, mut files: Vec<PathBuf>) {
        files.sort();
        if files != self.requested {
            self.requested = files;
            self.attach();
            // The thread that listens lasts as long as this sender.
            _ = self.signal.send(());
        }
    }

    /// What [`Self::take_change`] would say, without the work that it then does.
    pub fn has_change(&self) -> bool {
        self.shared.changed.load(Ordering::Acquire)
    }

    /// Whether a watched file may have changed since the last call.
    pub fn take_change(&mut self) -> bool {
        let changed = self.shared.changed.swap(false, Ordering::Acquire);
        if changed {
            // Folders may have come or gone, and links may lead elsewhere.
            self.attach();
        }
        changed
    }

    fn handler(&self) -> impl Fn(notify::Result<Event>) + Send + 'static {
        let shared = self.shared.clone();
        let signal = self.signal.clone();
        move |event| {
            let targets = lock(&shared.targets);
            let matters = |event: Event| {
                let is_read = matches!(event.kind, EventKind::Access(kind) if kind != AccessKind::Close(AccessMode::Write));
                event.need_rescan()
                    || !is_read && event.paths.iter().any(|path| targets.contains(path))
            };
            if event.inspect_err(|error| log::debug!("watching files: {error}")).is_ok_and(matters)
            {
                _ = signal.send(());
            }
        }
    }

    /// The fallback for when the system has no watches left.
    fn polling(&self) -> Option<Box<dyn notify::Watcher + Send>> {
        let config = notify::Config::default().with_poll_interval(POLL_INTERVAL);
        let watcher = notify::PollWatcher::new(self.handler(), config);
        let watcher = watcher.inspect_err(|error| log::warn!("no file is watched: {error}"));
        Some(Box::new(watcher.ok()?))
    }

    fn attach(&mut self) {
        let mut ways = BTreeMap::new();
        let mut targets = BTreeSet::new();
        let mut folders = BTreeSet::new();
        for file in self.requested.iter().flat_map(|file| link_chain(file)) {
            // It is watched in the nearest folder above it that exists.
            for path in file.ancestors().skip(1) {
                let way = ways.entry(path.to_owned()).or_insert_with(|| Folder::at(path));
                if let (Some(folder), Ok(rest)) = (way, file.strip_prefix(path)) {
                    targets.extend(rest.ancestors().map(|part| folder.real_path.join(part)));
                    folders.insert(folder.clone());
                    break;
                }
            }
        }
        *lock(&self.shared.ways) = ways;
        *lock(&self.shared.targets) = targets;
        if let Some(backend) = &mut self.backend {
            // It fails where the watch has ended with its folder.
            self.folders.difference(&folders).for_each(|old| _ = backend.unwatch(&old.real_path));
        }
        self.folders = folders;
        let mut watched = self.watch_folders();
        if watched.as_ref().is_err_and(|it| matches!(it.kind, notify::ErrorKind::MaxFilesWatch)) {
            self.backend = self.polling();
            watched = self.watch_folders();
        }
        if let Err(error) = watched {
            log::warn!("changes to some files may go unnoticed: {error}");
        }
    }

    fn watch_folders(&mut self) -> notify::Result<()> {
        let Some(backend) = &mut self.backend else { return Ok(()) };
        let watch = |folder: &Folder| backend.watch(&folder.real_path, RecursiveMode::NonRecursive);
        self.folders.iter().map(watch).fold(Ok(()), Result::and)
    }
}
