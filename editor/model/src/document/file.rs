//! A document's file: what it held when last seen, and how it has changed since.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use levelsmith_runtime::project::{Contents, FileChange, FileChanges, Project, ProjectPath};
use levelsmith_runtime::scene::{Level, Scene};
use levelsmith_runtime::{Problem, Problems, files};

use super::Luggage;
use crate::writing::{self, Cause, Copies, Write, WriteError};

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
    /// Another file that is saved with it is not what its unsaved changes started from.
    #[error("{0} was changed outside the editor")]
    Outdated(ProjectPath),
    #[error("its folder has been moved, renamed or deleted")]
    FolderGone,
    #[error("{}", .0.cause)]
    Write(#[from] WriteError),
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

#[derive(Default)]
pub struct Saved {
    /// Whether the place was chosen for this save.
    pub is_elsewhere: bool,
    /// The other files of its project that were written with it.
    pub others: FileChanges,
    /// What has come of it, if that place is in another project.
    pub moved: Option<Moved>,
    /// Where the file that it replaced is kept.
    pub copies: Option<Copies>,
}

/// A scene that was saved into another project.
pub struct Moved {
    /// As it is there.
    pub level: Level,
    /// What was copied with it.
    pub luggage: Luggage,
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
    /// Whether the project counts on the file, which is yet to be made.
    is_pending: bool,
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
            is_pending: false,
            folder: nearest_folder(&level.path).filter(|_| origin != Origin::Untitled),
            problems: None,
            accepts_errors: false,
        }
    }

    /// That of `level`, which differs from what is stored by `change`, if there is one.
    pub fn with_pending(origin: Origin, level: &Level, change: Option<&FileChange>) -> Self {
        let file = Self::new(origin, level);
        match change.map(|change| change.before.as_ref().and_then(Contents::scene)) {
            None => file,
            Some(Some(saved)) => Self { saved: saved.clone(), has_existed: true, ..file },
            Some(None) => Self { is_pending: true, has_existed: false, ..file },
        }
    }

    /// How `level` differs from what is stored, for the other scenes of its project to see.
    pub fn change(&self, level: &Level) -> Option<FileChange> {
        let before = self.has_existed.then(|| Contents::Scene(self.saved.clone()));
        let is_changed = !self.is_stand_in() && (self.is_pending || level.scene != self.saved);
        is_changed.then(|| FileChange { before, after: Some(Contents::Scene(level.scene.clone())) })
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
        self.is_pending
            || level.scene != self.saved
            || self.problems.is_some() && !level.path.exists()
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

    /// Writes `level` to its file, and `others` with it, unless that would overwrite what is not
    /// merged into them. What is deleted goes to `copies`.
    pub fn save(
        &mut self,
        level: &Level,
        others: FileChanges,
        copies: Copies,
    ) -> Result<Saved, SaveError> {
        let path = &level.path;
        if self.is_folder_gone() {
            return Err(SaveError::FolderGone);
        }
        // The watcher may not have told of the latest outside change yet.
        self.refuse_outside_change(level)?;
        let seen = path.exists().then(|| self.saved.text());
        let is_unchanged = level.scene == self.saved && seen.is_some();
        let new = (!is_unchanged).then(|| level.scene.text_to_save()).transpose()?;
        let seen = seen.filter(|_| self.is_read).map(String::into_bytes);
        let own = new.map(|text| (path.as_path(), seen, text));
        if let Err(error) = write_all(&level.project, own, &others, &copies) {
            if matches!(&error, SaveError::Write(it) if matches!(it.cause, Cause::Changed)) {
                self.refuse_outside_change(level)?;
            }
            return Err(error);
        }
        self.note_written(&level.scene, path);
        Ok(Saved { others, copies: Some(copies), ..Saved::default() })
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

    /// Writes `level` to `path`, which is the document's file from now on. In its own project
    /// `others` are written with it, and in another one all that it needs there. A file that is at
    /// `path` goes to `copies`.
    pub fn save_as(
        &mut self,
        level: &Level,
        path: &Path,
        mut others: FileChanges,
        copies: Copies,
    ) -> Result<Saved, SaveError> {
        if self.is_stand_in() && path.exists() {
            return Err(SaveError::StandIn);
        }
        let seen = writing::read(path)?;
        let write = |project: &Project, scene: &Scene, others: &FileChanges| {
            let text = scene.text_to_save()?;
            if let Some(old) = seen.as_deref().filter(|old| *old != text.as_bytes()) {
                copies.keep(path, old)?;
            }
            write_all(project, Some((path, seen.clone(), text)), others, &copies)
        };
        let registry = level.project.registry();
        let target = Project::containing(path, registry.clone());
        let roots = target.root().zip(level.project.root());
        let mut saved =
            Saved { is_elsewhere: true, copies: Some(copies.clone()), ..Saved::default() };
        if roots.is_some_and(|(a, b)| {
            files::is_same_file(&Path::new(".").join(a), &Path::new(".").join(b))
        }) {
            level.project.path_in(path).inspect(|own| _ = others.remove(own));
            write(&level.project, &level.scene, &others)?;
            self.note_written(&level.scene, path);
            return Ok(Saved { others, ..saved });
        }
        let luggage = Luggage::of_scene(level, &target, target.path_in(path));
        let scene = luggage.renaming.follow_scene(&level.scene, level);
        write(&target, &scene, &luggage.files)?;
        self.note_written(&scene, path);
        // It is read anew, with all that has come along.
        let project = Arc::new(Project::containing(path, registry.clone()));
        saved.moved = Some(Moved { level: Level::new(path, scene, project), luggage });
        Ok(saved)
    }

    /// Notes that `scene` is what the file at `path` holds now.
    pub fn note_written(&mut self, scene: &Scene, path: &Path) {
        self.origin = Origin::File;
        self.saved = scene.clone();
        self.is_read = true;
        self.has_existed = true;
        self.is_pending = false;
        self.folder = nearest_folder(path);
        self.problems = None;
    }
}

/// `own` is a scene's path, what that holds, and its new text.
fn write_all(
    project: &Project,
    own: Option<(&Path, Option<Vec<u8>>, String)>,
    others: &FileChanges,
    copies: &Copies,
) -> Result<(), SaveError> {
    let mut writes = Write::all(others)?;
    if let Some((file, seen, text)) = own {
        match project.path_in(file).filter(|_| !writes.is_empty()) {
            Some(path) => writes.push(Write { path, seen, new: Some(text.into_bytes()) }),
            None => writing::replace(file, seen.as_deref(), text.as_bytes())?,
        }
    }
    let Some(root) = project.root().filter(|_| !writes.is_empty()) else { return Ok(()) };
    writing::save_together(root, writes, copies).map_err(|error| {
        let other = project.path_in(&error.path).filter(|path| others.get(path).is_some());
        match other {
            Some(path) if matches!(error.cause, Cause::Changed) => SaveError::Outdated(path),
            Some(_) => std::io::Error::other(error).into(),
            None => error.into(),
        }
    })
}

fn nearest_folder(file: &Path) -> Option<PathBuf> {
    file.ancestors().skip(1).find(|folder| folder.is_dir()).map(Path::to_owned)
}
