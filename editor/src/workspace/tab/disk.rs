//! A tab's dealings with its file. They happen off the UI thread, one at a time: each works on a
//! copy of the [`SceneFile`], which takes the place of the tab's own when it is done.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use levelsmith_model::document::{SaveError, Saved, SceneFile};
use levelsmith_runtime::project::Watcher;
use levelsmith_runtime::scene::Scene;

use super::Tab;
use crate::environment::Environment;
use crate::task::Task;

pub struct Disk {
    ctx: egui::Context,
    pub file: SceneFile,
    watcher: Watcher,
    /// Whether the files may have changed since they were last read.
    is_stale: bool,
    /// It gives what the file held before, if it has changed.
    reading: Option<Task<(SceneFile, Option<Scene>)>>,
    saving: Option<Saving>,
}

struct Saving {
    task: Task<(SceneFile, Result<Saved, SaveError>)>,
    path: PathBuf,
    is_asked_again: bool,
}

/// How a save has ended.
pub struct SaveReport {
    pub path: PathBuf,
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
    pub fn new(ctx: &egui::Context, file: SceneFile) -> Self {
        let waker = ctx.clone();
        let watcher = Watcher::new(move || waker.request_repaint());
        Self { ctx: ctx.clone(), file, watcher, is_stale: false, reading: None, saving: None }
    }

    /// What a reading has found is out of date once the file is dealt with in another way.
    fn give_up_reading(&mut self) {
        self.is_stale |= self.reading.take().is_some();
    }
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

    /// Takes over the assets that have changed.
    pub(crate) fn reread_assets(&mut self) {
        if let Some(project) = self.authored.level().project.refreshed() {
            self.change_authored(|document| document.set_project(Arc::new(project)));
        }
    }

    /// Call this once a frame. When the scene's file has changed, it gives what that held before.
    pub(crate) fn poll_files(&mut self, environment: &Environment) -> Option<Scene> {
        let (disk, level) = (&mut self.disk, self.authored.level());
        disk.watcher.watch(level.files());
        disk.is_stale |= disk.watcher.take_change();
        if disk.is_stale && disk.reading.is_none() && disk.saving.is_none() {
            let (mut file, copy) = (disk.file.clone(), level.clone());
            disk.is_stale = false;
            disk.reading = Some(environment.work_on(&disk.ctx, &level.path, move || {
                let before = file.read(&copy);
                (file, before)
            }));
        }
        let (file, before) = match Task::finish(&mut disk.reading)? {
            Ok(read) => read,
            Err(crash) => (disk.file.clone().refusing(&level.path, crash), None),
        };
        disk.file = file;
        if disk.is_stale {
            disk.ctx.request_repaint();
        }
        self.reread_assets();
        before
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

    /// Starts to save the scene as it is now. During a save, it asks for another one after that.
    pub(crate) fn start_save(&mut self, destination: Destination, environment: &Environment) {
        let (disk, level) = (&mut self.disk, self.authored.level());
        if let Some(saving) = &mut disk.saving {
            saving.is_asked_again = true;
            return;
        }
        disk.give_up_reading();
        let path = match &destination {
            Destination::OwnFile => level.path.clone(),
            Destination::Replacing(path) => path.clone(),
        };
        let (mut file, copy) = (disk.file.clone(), level.clone());
        let copies = environment.copies();
        let task = environment.work_on(&disk.ctx, &level.path, move || {
            let outcome = match destination {
                Destination::OwnFile => file.save(&copy),
                Destination::Replacing(path) => file.save_as(&copy, &path, copies),
            };
            (file, outcome)
        });
        disk.saving = Some(Saving { task, path, is_asked_again: false });
    }

    /// Takes in the end of the save, if that has come.
    pub(crate) fn finish_save(&mut self) -> Option<SaveReport> {
        let ended = self.disk.saving.as_mut()?.task.take()?;
        let Saving { path, is_asked_again, .. } = self.disk.saving.take()?;
        let outcome = ended.map_err(|crash| std::io::Error::other(crash).into()).and_then(
            |(file, outcome)| {
                self.disk.file = file;
                outcome
            },
        );
        if let Ok(Saved { new_project, .. }) = &outcome {
            self.change_authored(|document| {
                document.set_path(path.clone());
                new_project.iter().for_each(|project| document.set_project(project.clone()));
            });
        }
        Some(SaveReport { path, outcome, is_asked_again })
    }
}
