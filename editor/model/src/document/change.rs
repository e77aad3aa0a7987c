//! The step from one version of a project to another, which can also be made to a third.

use std::sync::Arc;

use levelsmith_runtime::project::{Contents, FileChange, FileChanges, Project, ProjectPath};
use levelsmith_runtime::scene::{EditError, FileMerge, Level, Scene, Side};

use crate::uses::{Holder, Renaming};

/// What becomes of a level's own scene, and of the other files of its project.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Change {
    /// The rename that it is. Its files are moved before all else.
    pub renaming: Option<Arc<Renaming>>,
    /// The level's own scene before and after, if that changes.
    pub scene: Option<[Scene; 2]>,
    /// The other files, by their places once they are moved.
    pub files: FileChanges,
}

impl Change {
    /// What differs between two versions of a level, between which no file has moved.
    pub fn between(before: &Level, after: &Level) -> Self {
        let is_edited = before.scene != after.scene;
        Self {
            renaming: None,
            scene: is_edited.then(|| [before.scene.clone(), after.scene.clone()]),
            files: after.project.unsaved().since(before.project.unsaved()),
        }
    }

    /// One that changes only other files than the level's.
    pub fn of_files(files: FileChanges) -> Self {
        Self { files, ..Self::default() }
    }

    /// Whether it changes nothing.
    pub fn is_empty(&self) -> bool {
        self.scene.is_none() && !self.spans_files()
    }

    /// Whether it reaches beyond the level's own scene.
    pub fn spans_files(&self) -> bool {
        self.renaming.is_some() || !self.files.is_empty()
    }

    /// The one that takes it back.
    #[must_use]
    pub fn reversed(&self) -> Self {
        let renaming = self.renaming.as_ref().map(|renaming| renaming.reversed());
        let place =
            |path: &ProjectPath| renaming.as_ref().map_or(path.clone(), |it| it.place_of(path));
        let files = self.files.iter().map(|(path, change)| (place(path), change.reversed()));
        Self {
            files: files.collect(),
            scene: self.scene.clone().map(|[before, after]| [after, before]),
            renaming: renaming.map(Arc::new),
        }
    }

    /// Leaves out the removal of each file that others have changed since, and gives those.
    pub fn spare_changed_files(&mut self, project: &Project) -> Vec<ProjectPath> {
        let is_changed = |(path, change): &(&ProjectPath, &FileChange)| {
            let now = || project.contents(path).ok().flatten();
            change.after.is_none() && now().is_some_and(|now| Some(now) != change.before)
        };
        let spared: Vec<_> = self.files.iter().filter(is_changed).map(|it| it.0.clone()).collect();
        spared.iter().for_each(|path| _ = self.files.remove(path));
        spared
    }

    /// The same change, in the names that hold after `renaming`.
    #[must_use]
    pub fn following(&self, renaming: &Renaming, level: &Level) -> Self {
        let follow_file = |(path, change): (&ProjectPath, &FileChange)| {
            let holder = Holder::of(path, &level.project);
            let follow = |contents: &Contents| match &holder {
                Some(holder) => renaming.follow(contents, holder, &level.project),
                None => contents.clone(),
            };
            let before = change.before.as_ref().map(follow);
            let after = change.after.as_ref().map(follow);
            (renaming.place_of(path), FileChange { before, after })
        };
        let follow_scenes =
            |scenes: &[Scene; 2]| scenes.each_ref().map(|it| renaming.follow_scene(it, level));
        Self {
            renaming: self.renaming.clone(),
            scene: self.scene.as_ref().map(follow_scenes),
            files: self.files.iter().map(follow_file).collect(),
        }
    }

    /// `level` with this change made, and what that really changed. The two differ where others
    /// have changed the same files since.
    ///
    /// # Errors
    /// A file that is to move is gone, or its new place is taken.
    pub fn made_to(&self, level: &Level) -> Result<(Level, Self), EditError> {
        let mut moved = level.clone();
        for (from, to) in self.renaming.iter().flat_map(|renaming| &renaming.moves) {
            moved = with_move(&moved, from, to)?;
        }
        let changed = self.merged_into(&moved, Side::Ours);
        let made = Self { renaming: self.renaming.clone(), ..Self::between(&moved, &changed) };
        Ok((changed, made))
    }

    /// `level` with this change, but for its moves. In a conflict the change is [`Side::Ours`].
    pub fn merged_into(&self, level: &Level, winner: Side) -> Level {
        let project = &level.project;
        let mut unsaved = project.unsaved().clone();
        for (path, change) in self.files.iter() {
            let current = match project.unsaved().get(path) {
                Some(pending) => pending.after.clone(),
                None => project.known(path).unwrap_or_else(|| change.before.clone()),
            };
            let after = merge_file(path, change, current.as_ref(), project).winner(winner);
            unsaved.push(path.clone(), FileChange { before: current, after });
        }
        let mut level = level.with_unsaved(unsaved);
        if let Some([before, after]) = &self.scene {
            level.scene = merge_scene(before, after, &level.scene, &level.project).winner(winner);
        }
        level
    }

    /// Carries what `fork` has made of `old` over to `new`, which wins where both changed a value.
    pub fn rebase(fork: &Level, old: &Level, new: &Level) -> Level {
        if fork.is_same(old) {
            return new.clone();
        }
        let mut rebased = Self::between(old, fork).merged_into(new, Side::Theirs);
        if rebased.project.is_same(&fork.project) {
            rebased.project = fork.project.clone();
        }
        rebased
    }
}

fn with_move(level: &Level, from: &ProjectPath, to: &ProjectPath) -> Result<Level, EditError> {
    let project = &level.project;
    let is_own = level.file().as_ref() == Some(from);
    let read = |path| project.contents(path).map_err(|problems| EditError::new(problems.first()));
    let contents = if is_own { Some(Contents::Scene(level.scene.clone())) } else { read(from)? };
    if contents.is_none() {
        return Err(EditError::new(format!("{from} is gone, so it cannot become {to}")));
    }
    // Where letter case does not count, the new name finds the old file.
    if read(to)?.is_some()
        && !(from.as_str().eq_ignore_ascii_case(to.as_str()) && read(to)? == read(from)?)
    {
        return Err(EditError::new(format!("{from} cannot become {to}, which is there already")));
    }
    let mut unsaved = project.unsaved().clone();
    unsaved.push(from.clone(), FileChange { before: contents.clone(), after: None });
    unsaved.push(to.clone(), FileChange { before: None, after: contents });
    let mut level = level.with_unsaved(unsaved);
    if is_own {
        level.path = level.project.locate(to);
    }
    Ok(level)
}

/// A file with a change of ours and one of theirs.
pub enum Merged<T> {
    /// Both fit together.
    Clean(T),
    /// They do not. Each version has all that does fit, and one side of the rest.
    Conflict {
        /// With our side.
        ours: T,
        /// With their side.
        theirs: T,
        /// A sentence about the first conflict.
        cause: String,
    },
}

impl<T> Merged<T> {
    /// The version in which `side` wins.
    pub fn winner(self, side: Side) -> T {
        match (self, side) {
            (Self::Clean(version), _)
            | (Self::Conflict { ours: version, .. }, Side::Ours)
            | (Self::Conflict { theirs: version, .. }, Side::Theirs) => version,
        }
    }

    fn map<U>(self, convert: impl Fn(T) -> U) -> Merged<U> {
        match self {
            Self::Clean(version) => Merged::Clean(convert(version)),
            Self::Conflict { ours, theirs, cause } => {
                Merged::Conflict { ours: convert(ours), theirs: convert(theirs), cause }
            }
        }
    }

    fn of(conflicts: &[impl ToString], resolved: impl Fn(&[Side]) -> T) -> Self {
        let Some(first) = conflicts.first() else { return Self::Clean(resolved(&[])) };
        Self::Conflict {
            ours: resolved(&vec![Side::Ours; conflicts.len()]),
            theirs: resolved(&vec![Side::Theirs; conflicts.len()]),
            cause: format!("The two versions clash in {}.", first.to_string()),
        }
    }
}

fn merge_scene(base: &Scene, ours: &Scene, theirs: &Scene, project: &Project) -> Merged<Scene> {
    if base == theirs {
        return Merged::Clean(ours.clone());
    }
    let merge = Scene::merge(base, ours, theirs, project.registry());
    Merged::of(merge.conflicts(), |sides| merge.resolved(sides).following(theirs))
}

/// Makes `change` to the file at `path`, which holds `theirs` by now.
pub fn merge_file(
    path: &ProjectPath,
    change: &FileChange,
    theirs: Option<&Contents>,
    project: &Project,
) -> Merged<Option<Contents>> {
    if theirs == change.before.as_ref() || theirs == change.after.as_ref() {
        return Merged::Clean(change.after.clone());
    }
    let conflict = |cause: &str| Merged::Conflict {
        ours: change.after.clone(),
        theirs: theirs.cloned(),
        cause: cause.to_owned(),
    };
    // With no file, a built-in asset of its name counts.
    let built_in = project.built_in(path);
    let versions = [change.before.as_ref(), change.after.as_ref(), theirs];
    let versions = match versions.map(|version| version.or(built_in.as_ref())) {
        [Some(base), Some(ours), Some(theirs)] => [base, ours, theirs],
        [None, ..] => return conflict("It is another file than the one that you made."),
        [_, None, _] => return conflict("You have moved or deleted it."),
        [.., None] => return conflict("It has been moved or deleted."),
    };
    let merged = if let [Some(base), Some(ours), Some(theirs)] = versions.map(Contents::scene) {
        merge_scene(base, ours, theirs, project).map(Contents::Scene)
    } else {
        let texts = versions.map(|it| String::from_utf8_lossy(&it.bytes()).into_owned());
        let file = project.locate(path);
        match FileMerge::new(texts.each_ref().map(|text| (&*file, &**text)), project.registry()) {
            Ok(merge) => {
                Merged::of(merge.conflicts(), |it| versions[1].with_text(merge.resolved(it)))
            }
            Err(_) => return conflict("That version cannot be merged with yours."),
        }
    };
    let may_lack_file = change.after.is_none() || theirs.is_none();
    merged.map(|it| Some(it).filter(|it| !may_lack_file || Some(it) != built_in.as_ref()))
}
