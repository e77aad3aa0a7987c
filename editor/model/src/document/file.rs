//! A document's file: what it held when last seen, and how it has changed since.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use levelsmith_runtime::project::Project;
use levelsmith_runtime::scene::{Level, Scene};
use levelsmith_runtime::{Problem, Problems, files};

use super::relocate;
use crate::writing::{self, Cause, Copies, WriteError};

/// Where a document came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The user's file, which Save writes.
    File,
    /// Nowhere yet.
    Untitled,
    /// The sample, in a folder of ours. Save asks for a place.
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
    #[error(
        "the scene could not be read, and the empty one that stands in for it replaces no file"
    )]
    StandIn,
    #[error("its folder has been moved, renamed or deleted")]
    FolderGone,
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

impl From<WriteError> for SaveError {
    fn from(error: WriteError) -> Self {
        Self::Io(std::io::Error::other(error.cause))
    }
}

#[derive(Default)]
pub struct Saved {
    /// Whether the place was chosen for this save.
    pub is_elsewhere: bool,
    /// The project of that place, if it is another one.
    pub new_project: Option<Arc<Project>>,
    /// How many files were copied into it.
    pub copied_assets: usize,
    /// Where the file that it replaced is kept.
    pub copies: Option<Copies>,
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
    /// The nearest folder above the file that was there when it was opened or last saved.
    folder: Option<PathBuf>,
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
            folder: nearest_folder(&level.path).filter(|_| origin != Origin::Untitled),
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

    /// Whether the scene is an empty one in the place of a file that could not be read.
    pub fn is_stand_in(&self) -> bool {
        self.has_existed && !self.is_read
    }

    /// Whether a save would have to make a folder again that has gone since.
    pub fn is_folder_gone(&self) -> bool {
        self.folder.as_ref().is_some_and(|folder| !folder.is_dir())
    }

    /// Notes that the file at `path` could not be read, for a reason that is not in its text.
    pub fn refusing(self, path: &Path, cause: impl ToString) -> Self {
        Self { problems: Some(Problem::in_file(path, cause.to_string()).into()), ..self }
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
        // A scene that was opened with errors may be mended one at a time.
        if self.is_read && !self.accepts_errors {
            Problems::refuse_errors(newer.new_errors(&level.with_scene(self.saved.clone())))?;
        }
        Ok(Some(newer.scene))
    }

    /// Writes `level` to its file, unless that would overwrite what is not merged into it.
    pub fn save(&mut self, level: &Level) -> Result<Saved, SaveError> {
        let path = &level.path;
        if self.is_folder_gone() {
            return Err(SaveError::FolderGone);
        }
        // The watcher may not have told of the latest outside change yet.
        self.refuse_outside_change(level)?;
        let seen = path.exists().then(|| self.saved.text());
        if level.scene == self.saved && seen.is_some() {
            return Ok(Saved::default());
        }
        let text = level.scene.text_to_save()?;
        let seen = seen.as_deref().filter(|_| self.is_read).map(str::as_bytes);
        if let Err(error) = writing::replace(path, seen, text.as_bytes()) {
            if matches!(error.cause, Cause::Changed) {
                self.refuse_outside_change(level)?;
            }
            return Err(error.into());
        }
        self.note_written(&level.scene, path);
        Ok(Saved::default())
    }

    fn refuse_outside_change(&mut self, level: &Level) -> Result<(), SaveError> {
        if let Some(before) = self.read(level) {
            return Err(SaveError::Changed { before });
        }
        match self.problems.is_some() && level.path.exists() {
            false => Ok(()),
            true if self.is_stand_in() => Err(SaveError::StandIn),
            true => {
                Err(SaveError::UnreadChange { is_scene: Self::read_scene(&level.path).is_ok() })
            }
        }
    }

    /// Writes `level` to `path`, with the assets that the project there lacks. That is the
    /// document's file from now on. A file that is there goes to `copies`.
    pub fn save_as(
        &mut self,
        level: &Level,
        path: &Path,
        copies: Copies,
    ) -> Result<Saved, SaveError> {
        if self.is_stand_in() && path.exists() {
            return Err(SaveError::StandIn);
        }
        let text = level.scene.text_to_save()?;
        let project = Project::containing(path, level.project.registry().clone());
        let copied_assets = relocate::copy_assets(level, project.root().unwrap_or(path))?;
        writing::overwrite(path, text.as_bytes(), &copies)?;
        self.note_written(&level.scene, path);
        // It is read again, since its schema files may have come along.
        let new_project = (project.root() != level.project.root())
            .then(|| Arc::new(project.refreshed().unwrap_or(project)));
        Ok(Saved { is_elsewhere: true, new_project, copied_assets, copies: Some(copies) })
    }

    fn note_written(&mut self, scene: &Scene, path: &Path) {
        self.origin = Origin::File;
        self.saved = scene.clone();
        self.is_read = true;
        self.has_existed = true;
        self.folder = nearest_folder(path);
        self.problems = None;
    }
}

fn nearest_folder(file: &Path) -> Option<PathBuf> {
    file.ancestors().skip(1).find(|folder| folder.is_dir()).map(Path::to_owned)
}
