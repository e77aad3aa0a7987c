//! A document's file: what it held when last seen, and how it has changed since.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use levelsmith_runtime::internal::files;
use levelsmith_runtime::internal::project::Project;
use levelsmith_runtime::internal::scene::Scene;
use levelsmith_runtime::scene::Level;
use levelsmith_runtime::{Problem, Problems};

use super::relocate;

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
    /// It held `before`, and [`SceneFile::saved`] is what it holds now. Merge, then save again.
    #[error("it was changed outside the editor")]
    Changed { before: Scene },
    #[error("it was changed outside the editor, and that version has errors")]
    UnreadChange {
        /// Whether it is a scene all the same, and so could be merged.
        is_scene: bool,
    },
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

#[derive(Default)]
pub struct Saved {
    /// Whether the place was chosen for this save.
    pub is_elsewhere: bool,
    /// The project of that place, if it is another one.
    pub new_project: Option<Arc<Project>>,
    /// How many files were copied into it.
    pub copied_assets: usize,
}

#[derive(Clone)]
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
}

impl SceneFile {
    pub fn new(origin: Origin, level: &Level) -> Self {
        let has_existed = origin != Origin::Untitled && level.path.exists();
        Self {
            origin,
            saved: level.scene.clone(),
            is_read: origin != Origin::Untitled,
            has_existed,
            problems: None,
            accepts_errors: false,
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

    /// Notes that the scene stands in for a file that could not be read.
    pub fn standing_in(self) -> Self {
        Self { is_read: false, ..self }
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

    /// Reads the file again, and gives what it held before if it has changed. Our own save is known
    /// by its contents, and is no change.
    pub fn read(&mut self, level: &Level) -> Option<Scene> {
        self.has_existed |= self.origin != Origin::Untitled && level.path.exists();
        let newer = if self.has_existed { self.read_newer(level) } else { Ok(None) };
        self.accepts_errors = false;
        self.problems = newer.as_ref().err().cloned();
        let before = std::mem::replace(&mut self.saved, newer.ok().flatten()?);
        self.is_read = true;
        Some(before)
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

    /// Writes `level` to its file, unless that would overwrite what is not merged into it.
    pub fn save(&mut self, level: &Level) -> Result<Saved, SaveError> {
        let path = &level.path;
        let _lock = files::lock(path);
        // The watcher may not have told of the latest outside change yet.
        if let Some(before) = self.read(level) {
            return Err(SaveError::Changed { before });
        }
        if self.problems.is_some() && path.exists() {
            return Err(SaveError::UnreadChange { is_scene: Self::read_scene(path).is_ok() });
        }
        if level.scene != self.saved || !path.exists() {
            // A `git checkout` may have taken the folder along with the file.
            path.parent().map(std::fs::create_dir_all).transpose()?;
            self.write(&level.scene, path)?;
        }
        Ok(Saved::default())
    }

    /// Writes `level` to `path`, whatever is there, with the assets that the project there lacks.
    /// That is the document's file from now on.
    pub fn save_as(&mut self, level: &Level, path: &Path) -> Result<Saved, SaveError> {
        let project = Project::containing(path, level.project.registry().clone());
        let copied_assets = relocate::copy_assets(level, project.root().unwrap_or(path))?;
        self.write(&level.scene, path)?;
        // It is read again, since its schema files may have come along.
        let new_project = (project.root() != level.project.root())
            .then(|| Arc::new(project.refreshed().unwrap_or(project)));
        Ok(Saved { is_elsewhere: true, new_project, copied_assets })
    }

    fn write(&mut self, scene: &Scene, path: &Path) -> std::io::Result<()> {
        scene.save(path)?;
        (self.origin, self.has_existed, self.is_read) = (Origin::File, true, true);
        (self.saved, self.problems) = (scene.clone(), None);
        Ok(())
    }
}
