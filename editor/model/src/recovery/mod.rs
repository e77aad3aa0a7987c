//! Keeps unsaved work on disk, so that it outlives a crash. Nothing here knows egui.
//!
//! Each running editor has a folder under `HOME/recovery`, which it holds a lock in. A folder whose
//! lock is free was left by an editor that did not quit.

mod draft;
mod folder;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::JoinHandle;

pub use draft::{Draft, TilesetDraft};
pub use folder::Abandoned;
use folder::Folder;

/// The unsaved work of all tabs, by a number for each.
pub type Drafts = BTreeMap<u64, Draft>;

struct Job {
    drafts: Drafts,
    /// Folders whose work is among `drafts` now, or was given up.
    superseded: Vec<Abandoned>,
}

/// Writes drafts off the UI thread. If it falls behind, it skips to the newest.
pub struct Journal {
    root: PathBuf,
    sent: Drafts,
    superseded: Vec<Abandoned>,
    worker: Option<(Sender<Job>, JoinHandle<()>)>,
    failures: Receiver<std::io::Error>,
}

impl Journal {
    pub fn new(home: &Path) -> Self {
        let root = home.join("recovery");
        let ((sender, jobs), (report, failures)) = (channel(), channel());
        let folder = Folder::new(&root);
        let worker = std::thread::spawn(move || work(folder, &jobs, &report));
        let worker = Some((sender, worker));
        Self { root, sent: Drafts::new(), superseded: Vec::new(), worker, failures }
    }

    /// What editors that did not quit have left, the oldest first.
    pub fn abandoned(&self) -> Vec<Abandoned> {
        Abandoned::find(&self.root)
    }

    /// Whether any editor, running or not, has drafts.
    pub fn has_folders(&self) -> bool {
        self.root.read_dir().is_ok_and(|mut folders| folders.next().is_some())
    }

    /// Deletes `folders` once the next drafts are safe.
    pub fn supersede(&mut self, folders: Vec<Abandoned>) {
        self.superseded.extend(folders);
    }

    /// Makes `drafts` all that is kept. It is cheap when they have not changed.
    pub fn keep(&mut self, drafts: Drafts) {
        if drafts == self.sent && self.superseded.is_empty() {
            return;
        }
        self.sent = drafts.clone();
        let job = Job { drafts, superseded: std::mem::take(&mut self.superseded) };
        if self.worker.as_ref().is_some_and(|(sender, _)| sender.send(job).is_err()) {
            log::error!("unsaved work is no longer kept: the journal has stopped");
        }
    }

    /// Why drafts have stopped being written, once each time that they do.
    pub fn take_failure(&self) -> Option<std::io::Error> {
        self.failures.try_recv().ok()
    }
}

impl Drop for Journal {
    fn drop(&mut self) {
        if let Some((sender, worker)) = self.worker.take() {
            drop(sender);
            // A panic there has been reported already.
            _ = worker.join();
        }
    }
}

fn work(mut folder: Folder, jobs: &Receiver<Job>, report: &Sender<std::io::Error>) {
    let mut superseded = Vec::new();
    let mut is_failing = false;
    while let Ok(first) = jobs.recv() {
        let mut newest = Drafts::new();
        for job in std::iter::once(first).chain(jobs.try_iter()) {
            newest = job.drafts;
            superseded.extend(job.superseded);
        }
        let stored = folder.store(newest);
        let was_failing = std::mem::replace(&mut is_failing, stored.is_err());
        match stored {
            Ok(()) => superseded.drain(..).for_each(Abandoned::delete),
            // The journal outlives this thread, so it is there to hear.
            Err(error) if !was_failing => _ = report.send(error),
            Err(_) => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use levelsmith_runtime::project::{Contents, FileChange, FileChanges, ProjectPath};
    use levelsmith_runtime::scene::Scene;

    use super::*;

    #[test]
    fn a_running_editors_drafts_are_left_alone_and_then_read_back() {
        let home = tempfile::tempdir().expect("a folder");
        let [base, edited] = ["base", "edited"].map(Scene::new);
        let new = |path, contents| {
            let change = FileChange { before: None, after: Some(contents) };
            FileChanges::from_iter([(ProjectPath::new(path).expect("a path"), change)])
        };
        let tweaked = Some(Scene::new("tweaked"));
        let draft = Draft {
            file: None,
            project: None,
            started_on: None,
            base,
            edited,
            tweaked,
            files: new("a.png", Contents::Bytes([0, 255].into())),
            tweaked_files: new("b.prefab.ron", Contents::Scene(Scene::new("prefab"))),
            is_tied: true,
            tileset: None,
        };
        let mut running = Folder::new(home.path());
        running.store(Drafts::from([(1, draft.clone())])).expect("a draft");
        assert!(Abandoned::find(home.path()).is_empty());
        drop(running);
        assert_eq!(Abandoned::find(home.path())[0].drafts, [draft]);
    }
}
