//! Notices when files change on disk.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::time::{Duration, Instant};

use notify::event::{AccessKind, AccessMode};
use notify::{Event, EventKind, RecursiveMode};

use crate::files::follow_links;

/// A save is often several writes. They count as one once there has been none for this long.
const QUIET: Duration = Duration::from_millis(40);
/// Writes that never pause are still reported this often.
const LONGEST_WAIT: Duration = Duration::from_millis(150);
const POLL_INTERVAL: Duration = Duration::from_millis(100);

/// Watches files that need not exist yet, and that may be written in place, renamed over, or
/// deleted and made again. It watches their folders, since a file's own watch ends with the file.
pub struct Watcher {
    backend: Option<Box<dyn notify::Watcher + Send>>,
    /// As last given to [`Self::watch`].
    requested: Vec<PathBuf>,
    folders: BTreeSet<PathBuf>,
    shared: Arc<Shared>,
    signal: mpsc::Sender<()>,
}

#[derive(Default)]
struct Shared {
    /// The files, and the missing folders on the way to them.
    targets: Mutex<BTreeSet<PathBuf>>,
    changed: AtomicBool,
}

impl Watcher {
    /// `wake` is called from another thread after a change, so that an idle program can sleep.
    pub fn new(wake: impl Fn() + Send + 'static) -> Self {
        let shared = Arc::new(Shared::default());
        let (signal, signals) = mpsc::channel();
        let flag = shared.clone();
        std::thread::spawn(move || {
            while signals.recv().is_ok() {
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
            _ = self.signal.send(());
        }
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
        let (shared, signal) = (self.shared.clone(), self.signal.clone());
        move |event| {
            let targets = shared.targets.lock().unwrap_or_else(PoisonError::into_inner);
            let matters = |event: Event| {
                let is_read = matches!(event.kind, EventKind::Access(kind) if kind != AccessKind::Close(AccessMode::Write));
                event.need_rescan()
                    || !is_read && event.paths.iter().any(|path| targets.contains(path))
            };
            if event.is_ok_and(matters) {
                _ = signal.send(());
            }
        }
    }

    /// The fallback for when the system has no watches left.
    fn polling(&self) -> Option<Box<dyn notify::Watcher + Send>> {
        let config = notify::Config::default().with_poll_interval(POLL_INTERVAL);
        Some(Box::new(notify::PollWatcher::new(self.handler(), config).ok()?))
    }

    fn attach(&mut self) {
        let (mut targets, mut folders) = (BTreeSet::new(), BTreeSet::new());
        let files = self.requested.iter().filter_map(|file| std::path::absolute(file).ok());
        for (folder, rest) in
            files.flat_map(|file| [follow_links(&file), file]).filter_map(split_at_folder)
        {
            targets.extend(rest.ancestors().map(|part| folder.join(part)));
            folders.insert(folder);
        }
        *self.shared.targets.lock().unwrap_or_else(PoisonError::into_inner) = targets;
        let stale: Vec<_> = self.folders.difference(&folders).cloned().collect();
        self.folders = folders;
        if let Some(backend) = &mut self.backend {
            stale.iter().for_each(|folder| _ = backend.unwatch(folder));
        }
        if self
            .watch_folders()
            .is_err_and(|error| matches!(error.kind, notify::ErrorKind::MaxFilesWatch))
        {
            self.backend = self.polling();
            _ = self.watch_folders();
        }
    }

    fn watch_folders(&mut self) -> notify::Result<()> {
        let Some(backend) = &mut self.backend else { return Ok(()) };
        let results =
            self.folders.iter().map(|folder| backend.watch(folder, RecursiveMode::NonRecursive));
        results.fold(Ok(()), Result::and)
    }
}

/// The real path of the nearest folder above `file` that exists, and the way on from there.
fn split_at_folder(file: PathBuf) -> Option<(PathBuf, PathBuf)> {
    let split = |folder: &Path| {
        Some((folder.canonicalize().ok()?, file.strip_prefix(folder).ok()?.to_owned()))
    };
    file.ancestors().skip(1).find_map(split)
}
