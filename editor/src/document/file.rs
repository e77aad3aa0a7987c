//! A document's file: what it held when last seen, and how it has changed since.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use levelsmith_runtime::internal::files;
use levelsmith_runtime::internal::project::{Project, Watcher};
use levelsmith_runtime::internal::scene::Scene;
use levelsmith_runtime::scene::Level;
use levelsmith_runtime::{Problem, Problems};

/// Where a document came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The user's file, which Save writes.
    File,
    /// Nowhere yet.
    Untitled,
    /// A copy of the sample, which is replaced at each start. Save asks for a place.
    Sample,
}

#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error("it was changed outside the editor, and that version has errors")]
    UnreadChange,
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

/// What others have done to the level's files.
#[derive(Default)]
pub struct DiskChange {
    /// What the scene's file held before; [`SceneFile::saved`] is what it holds now.
    pub scene_before: Option<Scene>,
    pub project: Option<Arc<Project>>,
}

pub struct SceneFile {
    origin: Origin,
    /// The last good contents: the base of a merge, and what "unsaved" is measured from.
    saved: Scene,
    /// Whether `saved` came from the file, rather than standing in for one that could not be read.
    is_read: bool,
    /// Whether the file was ever there. One that Save is yet to create is not missed.
    has_existed: bool,
    problems: Option<Problems>,
    /// Whether the next reading takes a version with new errors too.
    accepts_errors: bool,
    watcher: Watcher,
}

impl SceneFile {
    pub fn new(origin: Origin, level: &Level, wake: impl Fn() + Send + 'static) -> Self {
        let has_existed = origin != Origin::Untitled && level.path.exists();
        Self {
            origin,
            saved: level.scene.clone(),
            is_read: origin != Origin::Untitled,
            has_existed,
            problems: None,
            accepts_errors: false,
            watcher: Watcher::new(wake),
        }
    }

    /// The scene at `path`, with any bad values and repeated ids kept for the user to mend.
    pub fn read_scene(path: &Path) -> Result<Scene, Problems> {
        Scene::parse_tolerantly(files::read_text(path)?, path)
    }

    pub fn is_read(&self) -> bool {
        self.is_read
    }

    pub fn accept_errors_once(&mut self) {
        self.accepts_errors = true;
    }

    pub fn mark_unread(&mut self) {
        self.is_read = false;
    }

    pub fn origin(&self) -> Origin {
        self.origin
    }

    pub fn saved(&self) -> &Scene {
        &self.saved
    }

    /// Why the file as it is now cannot be used.
    pub fn problems(&self) -> Option<&Problems> {
        self.problems.as_ref()
    }

    /// Whether closing `level` would lose anything.
    pub fn lacks(&self, level: &Level) -> bool {
        level.scene != self.saved || self.problems.is_some() && !level.path.exists()
    }

    /// Call this once a frame: it reads the files again if they may have changed.
    pub fn poll(&mut self, level: &Level) -> DiskChange {
        self.watcher.watch(level.files());
        if self.watcher.take_change() { self.read(level) } else { DiskChange::default() }
    }

    /// Reads the level's files again. Our own save is known by its contents, and is no change.
    pub fn read(&mut self, level: &Level) -> DiskChange {
        let project = level.project.refreshed().map(Arc::new);
        self.has_existed |= self.origin != Origin::Untitled && level.path.exists();
        let newer = if self.has_existed { self.read_newer(level) } else { Ok(None) };
        self.accepts_errors = false;
        self.problems = newer.as_ref().err().cloned();
        let scene_before =
            newer.ok().flatten().map(|scene| std::mem::replace(&mut self.saved, scene));
        self.is_read |= scene_before.is_some();
        DiskChange { scene_before, project }
    }

    fn read_newer(&self, level: &Level) -> Result<Option<Scene>, Problems> {
        let text = files::read_text(&level.path)?;
        if text == self.saved.text() {
            return Ok(None);
        }
        let scene = Scene::parse_tolerantly(text, &level.path)?.following(&self.saved);
        let mut newer = level.with_scene(scene);
        // Its prefabs may have come with it.
        newer.project = level.project.refreshed().map_or(newer.project, Arc::new);
        if newer.is_retuning_of(&level.with_scene(self.saved.clone())) {
            return Ok(Some(newer.scene));
        }
        let mut errors: Vec<_> = newer.check().into_iter().filter(Problem::is_error).collect();
        // A scene that was opened with errors may be mended one at a time.
        if !errors.is_empty() && self.is_read && !self.accepts_errors {
            let known = level.with_scene(self.saved.clone()).check();
            let known: HashSet<_> = known.into_iter().map(|old| old.message).collect();
            errors.retain(|error| !known.contains(&error.message));
            Problems::refuse_errors(errors)?;
        }
        Ok(Some(newer.scene))
    }

    /// Writes `level` to its file, unless that would overwrite what could not be merged.
    pub fn save(&mut self, level: &Level) -> Result<(), SaveError> {
        if self.problems.is_some() && level.path.exists() {
            return Err(SaveError::UnreadChange);
        }
        if level.scene == self.saved && level.path.exists() {
            return Ok(());
        }
        // A `git checkout` may have taken the folder along with the file.
        level.path.parent().map(std::fs::create_dir_all).transpose()?;
        Ok(self.save_as(&level.scene, &level.path)?)
    }

    /// Writes `scene` to `path`, whatever is there. That is the document's file from now on.
    pub fn save_as(&mut self, scene: &Scene, path: &Path) -> std::io::Result<()> {
        scene.save(path)?;
        (self.origin, self.has_existed, self.is_read) = (Origin::File, true, true);
        (self.saved, self.problems) = (scene.clone(), None);
        Ok(())
    }
}
