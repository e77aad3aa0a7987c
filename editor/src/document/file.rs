//! A document's file: what it held when last seen, and how it has changed since.

use std::path::Path;
use std::sync::Arc;

use levelsmith_runtime::project::{Project, Watcher};
use levelsmith_runtime::scene::{Level, Scene};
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
    #[error("it was changed outside the editor, and that version cannot be read")]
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
    /// Whether the file was ever there. One that Save is yet to create is not missed.
    has_existed: bool,
    problems: Option<Problems>,
    watcher: Watcher,
}

impl SceneFile {
    pub fn new(origin: Origin, level: &Level, wake: impl Fn() + Send + 'static) -> Self {
        let has_existed = origin != Origin::Untitled && level.path.exists();
        Self {
            origin,
            saved: level.scene.clone(),
            has_existed,
            problems: None,
            watcher: Watcher::new(wake),
        }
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
        self.problems = newer.as_ref().err().cloned();
        let scene_before =
            newer.ok().flatten().map(|scene| std::mem::replace(&mut self.saved, scene));
        DiskChange { scene_before, project }
    }

    fn read_newer(&self, level: &Level) -> Result<Option<Scene>, Problems> {
        let scene = Scene::read(&level.path)?.following(&self.saved);
        if scene == self.saved {
            return Ok(None);
        }
        let mut newer = level.with_scene(scene);
        // Its prefabs may have come with it.
        newer.project = level.project.refreshed().map_or(newer.project, Arc::new);
        let mut errors: Vec<_> = newer.check().into_iter().filter(Problem::is_error).collect();
        // A scene that was opened with errors may be mended one at a time.
        if !errors.is_empty() && !self.saved.is_empty() {
            let known = level.with_scene(self.saved.clone()).check();
            errors.retain(|error| known.iter().all(|old| old.message != error.message));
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
        Ok(self.save_as(&level.scene, &level.path)?)
    }

    /// Writes `scene` to `path`, whatever is there. That is the document's file from now on.
    pub fn save_as(&mut self, scene: &Scene, path: &Path) -> std::io::Result<()> {
        scene.save(path)?;
        (self.origin, self.has_existed) = (Origin::File, true);
        (self.saved, self.problems) = (scene.clone(), None);
        Ok(())
    }
}
