//! A tab's dealings with its file. They happen off the UI thread, one at a time: each works on a
//! copy of the [`SceneFile`], which takes the place of the tab's own when it is done.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use levelsmith_model::document::{Moment, SaveError, Saved, SceneFile};
use levelsmith_model::tuning::Tuning;
use levelsmith_runtime::format::project::FilesDigest;
use levelsmith_runtime::project::{FileChange, FileChanges, Watcher};
use levelsmith_runtime::scene::{Level, Scene};

use super::Tab;
use crate::environment::Environment;
use crate::task::Task;

/// The window does not wait for more assets than this to be read again.
const MANY_ASSETS: usize = 200;

pub struct Disk {
    ctx: egui::Context,
    pub file: SceneFile,
    /// Where that is. An unsaved rename takes the scene elsewhere first.
    path: PathBuf,
    /// The reading sets it to work, which takes long in a large project.
    watcher: Arc<Mutex<Watcher>>,
    /// What it was last set to, with the scene's own file.
    watched: Option<(FilesDigest, PathBuf)>,
    /// Whether the files may have changed since they were last read.
    is_stale: bool,
    /// It gives what the file held before, if it has changed, and whether any asset has.
    reading: Option<Task<(SceneFile, Option<Scene>, bool)>>,
    saving: Option<Saving>,
}

struct Saving {
    task: Task<(SceneFile, Result<Saved, SaveError>)>,
    /// Where the scene was, and where it goes.
    old_path: PathBuf,
    path: PathBuf,
    start: Moment,
    is_asked_again: bool,
}

/// How a save has ended.
pub struct SaveReport {
    pub path: PathBuf,
    pub start: Moment,
    pub outcome: Result<Saved, SaveError>,
    /// Whether Save was chosen again meanwhile.
    pub is_asked_again: bool,
}

/// Where a save goes.
pub enum Destination {
    /// The tab's file, if all that others have done to it is merged.
    OwnFile,
    /// This file, with a copy kept of what it holds. It is the tab's from then on.
    Replacing(PathBuf),
}

impl Disk {
    pub fn new(ctx: &egui::Context, file: SceneFile, path: PathBuf) -> Self {
        let waker = ctx.clone();
        let watcher = Arc::new(Mutex::new(Watcher::new(move || waker.request_repaint())));
        Self {
            ctx: ctx.clone(),
            file,
            path,
            watcher,
            watched: None,
            is_stale: false,
            reading: None,
            saving: None,
        }
    }

    /// What a reading has found is out of date once the file is dealt with in another way.
    fn give_up_reading(&mut self) {
        self.is_stale |= self.reading.take().is_some();
    }
}

fn files_to_watch(level: &Level) -> Vec<PathBuf> {
    let tuning = level.file().and_then(|own| Tuning::file_of(&own));
    level.files().into_iter().chain(tuning.map(|it| level.project.locate(&it))).collect()
}

impl Tab {
    pub(crate) fn file(&self) -> &SceneFile {
        &self.disk.file
    }

    /// Whether a save has started, and its end is yet to be taken in.
    pub(crate) fn is_saving(&self) -> bool {
        self.disk.saving.is_some()
    }

    /// The file that is being written right now.
    pub(crate) fn file_being_written(&self) -> Option<&Path> {
        let saving = self.disk.saving.as_ref().filter(|saving| !saving.task.is_done())?;
        Some(&saving.path)
    }

    pub(crate) fn is_using_file(&self) -> bool {
        self.is_saving() || self.disk.reading.is_some()
    }

    /// Has its file be the one that a rename has made of it, which is `pending` if it is not stored.
    pub(in crate::workspace) fn follow_move(&mut self, pending: Option<&FileChange>) {
        let level = self.authored.level();
        if self.disk.path != level.path {
            self.disk.give_up_reading();
            self.disk.file = SceneFile::with_pending(self.disk.file.origin(), level, pending);
            self.disk.path = level.path.clone();
        }
    }

    /// Notes that the save of another tab has written `scene` to its file.
    pub(in crate::workspace) fn note_written(&mut self, scene: &Scene) {
        self.disk.give_up_reading();
        self.disk.file.note_written(scene, &self.disk.path);
    }

    /// Takes over the assets that have changed.
    pub(crate) fn reread_assets(&mut self) {
        if let Some(project) = self.authored.level().project.refreshed() {
            self.change_authored(|document| document.set_project(Arc::new(project)));
        }
    }

    /// Call this once a frame. Once the files have been read again it gives `Some`, with what the
    /// scene's held before if that has changed.
    pub(crate) fn poll_files(&mut self, environment: &Environment) -> Option<Option<Scene>> {
        let disk = &mut self.disk;
        let level = self.authored.level();
        let digest = level.project.files_digest();
        let is_large = digest.assets > MANY_ASSETS;
        let watched = Some((digest, level.path.clone()));
        disk.is_stale |= disk.watched != watched;
        disk.watched = watched;
        disk.is_stale |= disk.watcher.try_lock().is_ok_and(|it| it.has_change());
        if disk.is_stale && disk.reading.is_none() && disk.saving.is_none() {
            let mut file = disk.file.clone();
            let copy = level.clone();
            let watcher = disk.watcher.clone();
            let read = move || {
                let mut watcher = watcher.lock().unwrap_or_else(PoisonError::into_inner);
                watcher.take_change();
                watcher.watch(files_to_watch(&copy));
                drop(watcher);
                let before = file.read(&copy);
                (file, before, copy.project.refreshed().is_some())
            };
            disk.is_stale = false;
            disk.reading = Some(match is_large {
                true => environment.work_on_project(&disk.ctx, read),
                false => environment.work_on(&disk.ctx, &level.path, read),
            });
        }
        let (file, before, has_new_assets) = match Task::finish(&mut disk.reading)? {
            Ok(read) => read,
            Err(crash) => (disk.file.clone().refusing(&level.path, crash), None, true),
        };
        disk.file = file;
        if disk.is_stale {
            disk.ctx.request_repaint();
        }
        if has_new_assets {
            self.reread_assets();
        }
        Some(before)
    }

    /// Like [`poll_files`](Self::poll_files), without waiting for the watcher or for a thread.
    pub(crate) fn read_files_now(&mut self) -> Option<Scene> {
        self.disk.give_up_reading();
        self.reread_assets();
        self.disk.file.read(self.authored.level())
    }

    pub(crate) fn accept_errors_once(&mut self) {
        self.disk.give_up_reading();
        self.disk.file.accept_errors_once();
    }

    /// Starts to save the scene as it is now, with `others`. During a save, it asks for another one after that.
    pub(crate) fn start_save(
        &mut self,
        destination: Destination,
        others: FileChanges,
        environment: &Environment,
    ) {
        let disk = &mut self.disk;
        let level = self.authored.level();
        if let Some(saving) = &mut disk.saving {
            saving.is_asked_again = true;
            return;
        }
        disk.give_up_reading();
        let path = match &destination {
            Destination::OwnFile => level.path.clone(),
            Destination::Replacing(path) => path.clone(),
        };
        let mut file = disk.file.clone();
        let copy = level.clone();
        let copies = environment.copies();
        const FEW_FILES: usize = 8;
        let is_quick = others.len() <= FEW_FILES;
        let save = move || {
            let outcome = match destination {
                Destination::OwnFile => file.save(&copy, others, copies),
                Destination::Replacing(path) => file.save_as(&copy, &path, others, copies),
            };
            (file, outcome)
        };
        let start = Moment::now();
        let task = match is_quick {
            true => environment.work_on(&disk.ctx, &level.path, save),
            false => environment.work_on_project(&disk.ctx, save),
        };
        disk.saving =
            Some(Saving { task, old_path: level.path.clone(), path, start, is_asked_again: false });
    }

    /// Takes in the end of the save, if that has come.
    pub(crate) fn finish_save(&mut self) -> Option<SaveReport> {
        let ended = self.disk.saving.as_mut()?.task.take()?;
        let Saving { old_path, path, start, is_asked_again, .. } = self.disk.saving.take()?;
        // An undo may have moved the scene meanwhile. What was saved is then not its file.
        let is_own = self.disk.path == old_path;
        let outcome = ended.map_err(|crash| std::io::Error::other(crash).into());
        let outcome = outcome.and_then(|(file, outcome)| {
            if is_own {
                self.disk.file = file;
            }
            outcome
        });
        Some(SaveReport { path, start, outcome, is_asked_again })
    }

    /// Notes that Save as has made `path` its file.
    pub(in crate::workspace) fn take_path(&mut self, path: &Path) {
        self.disk.path = path.to_owned();
        self.change_authored(|document| document.set_path(path.to_owned()));
    }
}
