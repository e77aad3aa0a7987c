//! A level with its history.

use std::path::PathBuf;
use std::sync::Arc;

use levelsmith_runtime::project::{FileChanges, Project, ProjectPath};
use levelsmith_runtime::scene::{EditError, Level, Scene, Side};

use super::history::{Gesture, History, Step};
use super::unsaved_steps::{Moment, UnsavedSteps};
use super::{Change, Transaction, prefabs};
use crate::uses::Renaming;

/// A version of a whole project, seen from one scene, with the steps that led to it.
#[derive(Clone)]
pub struct Document {
    level: Level,
    history: History,
    unsaved_steps: UnsavedSteps,
    /// The project's unsaved files as the other documents last knew them.
    shared: FileChanges,
    /// The renames that they have yet to hear of.
    unshared: Vec<Arc<Renaming>>,
}

/// What a document has done that concerns the others of its project.
pub struct News {
    /// The renames, the oldest first.
    pub renamings: Vec<Arc<Renaming>>,
    /// What has become of files, by moves too.
    pub files: FileChanges,
}

impl Document {
    /// `level`, with nothing to undo.
    pub fn new(level: Level) -> Self {
        Self {
            shared: level.project.unsaved().clone(),
            level,
            history: History::default(),
            unsaved_steps: UnsavedSteps::default(),
            unshared: Vec::new(),
        }
    }

    /// The scene and its project, with all edits.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// What can be undone and redone.
    pub fn history(&self) -> &History {
        &self.history
    }

    /// What it has done since it was saved.
    pub fn unsaved_steps(&self) -> &UnsavedSteps {
        &self.unsaved_steps
    }

    /// Makes all of `transaction`, or nothing.
    ///
    /// # Errors
    /// One of its edits is refused, or a file cannot be moved.
    pub fn apply(&mut self, transaction: &Transaction) -> Result<(), EditError> {
        let (changed, made) = transaction.change.made_to(&self.level)?;
        let edited = changed.edited(&transaction.edits)?;
        prefabs::refuse_cycles(&edited, &transaction.edits)?;
        if made.renaming.is_none() {
            self.go_to(&transaction.label, edited);
            return Ok(());
        }
        self.end_gesture();
        self.level = changed;
        self.finish(Step::new(&transaction.label, made));
        self.go_to(&transaction.label, edited);
        Ok(())
    }

    fn go_to(&mut self, label: &str, level: Level) {
        if level.is_same(&self.level) {
            return;
        }
        if self.history.gesture.as_ref().is_none_or(|gesture| gesture.label != label) {
            self.end_gesture();
            let start = self.level.clone();
            self.history.gesture = Some(Gesture { label: label.to_owned(), start });
        }
        self.level = level;
    }

    fn finish(&mut self, step: Step) {
        self.note(&step);
        self.history.past.push(step);
        self.history.future.clear();
    }

    fn note(&mut self, step: &Step) {
        self.unshared.extend(step.change.renaming.clone());
        self.unsaved_steps.push(step.clone());
    }

    /// Makes `change` an undo step of its own.
    pub fn change(&mut self, label: &str, change: &Change) {
        self.end_gesture();
        self.go_to(label, change.merged_into(&self.level, Side::Ours));
        self.end_gesture();
    }

    /// Takes `files` up again after a crash. Each remembers the version that it was made from, so
    /// that a save still meets whatever has been stored since.
    pub fn recover_files(&mut self, label: &str, files: &FileChanges) {
        let mut unsaved = self.level.project.unsaved().clone();
        let mut changed_twice = FileChanges::default();
        for (path, change) in files.iter() {
            let list = if unsaved.get(path).is_some() { &mut changed_twice } else { &mut unsaved };
            list.push(path.clone(), change.clone());
        }
        let level = self.level.with_unsaved(unsaved);
        self.end_gesture();
        self.go_to(label, Change::of_files(changed_twice).merged_into(&level, Side::Ours));
        self.end_gesture();
    }

    /// Becomes `level`, which is another version of its own, as an undo step.
    pub fn replace(&mut self, label: &str, level: &Level) {
        let scene = level.scene.clone().following(&self.level.scene);
        self.change(label, &Change::between(&self.level, &level.with_scene(scene)));
    }

    /// Takes in `scene`, which holds a change to its file. It can be undone, but it is not unsaved.
    pub fn reload(&mut self, label: &str, scene: Scene) {
        self.end_gesture();
        let unsaved_steps = std::mem::take(&mut self.unsaved_steps);
        self.replace(label, &self.level.with_scene(scene));
        self.unsaved_steps = unsaved_steps;
    }

    /// Takes over the step from `old` to `new`, which it is a fork of, and keeps its own changes.
    pub fn rebase(&mut self, old: &Level, new: &Level) {
        self.end_gesture();
        self.level = Change::rebase(&self.level, old, new);
    }

    /// Takes over `project`, which has read the files again. Undo leaves that alone.
    pub fn set_project(&mut self, project: Arc<Project>) {
        let unsaved = self.level.project.unsaved().clone();
        self.level.project = project;
        self.level = self.level.with_unsaved(unsaved);
    }

    /// Takes over `project`, which has another folder. The documents there have yet to hear of its
    /// unsaved files.
    pub fn enter_folder(&mut self, project: Arc<Project>) {
        self.set_project(project);
        self.shared = FileChanges::default();
    }

    /// Has it be the scene at `path`.
    pub fn set_path(&mut self, path: PathBuf) {
        self.level.path = path;
    }

    /// Lets no more edits join the last step. A gesture that ends where it began leaves none.
    pub fn end_gesture(&mut self) {
        if let Some(Gesture { label, start }) = self.history.gesture.take() {
            let change = Change::between(&start, &self.level);
            if !change.is_empty() {
                self.finish(Step::new(&label, change));
            }
        }
    }

    /// Takes back the gesture that is under way, and says whether there was one.
    pub fn cancel_gesture(&mut self) -> bool {
        let Some(Gesture { start, .. }) = self.history.gesture.take() else { return false };
        self.level = self.level.with_unsaved(start.project.unsaved().clone());
        self.level.scene = start.scene;
        true
    }

    /// Takes back its last step, and leaves what other documents have done since. Gives the files
    /// that the step added, and that stay because they hold such work.
    ///
    /// # Errors
    /// A file cannot be moved back.
    pub fn undo(&mut self) -> Result<Vec<ProjectPath>, EditError> {
        self.end_gesture();
        let Some(step) = self.history.past.last().cloned() else { return Ok(Vec::new()) };
        let (undoing, spared) = self.take_back(&step)?;
        self.history.past.pop();
        self.history.future.push(undoing);
        Ok(spared)
    }

    /// Makes the step again that was undone last. Gives the files that stay, likewise.
    ///
    /// # Errors
    /// A file cannot be moved.
    pub fn redo(&mut self) -> Result<Vec<ProjectPath>, EditError> {
        self.end_gesture();
        let Some(undoing) = self.history.future.last().cloned() else { return Ok(Vec::new()) };
        let (step, spared) = self.take_back(&undoing)?;
        self.history.future.pop();
        self.history.past.push(step);
        Ok(spared)
    }

    fn take_back(&mut self, step: &Step) -> Result<(Step, Vec<ProjectPath>), EditError> {
        let mut change = step.way_back(&self.level);
        let spared = change.spare_changed_files(&self.level.project);
        let (level, made) = change.made_to(&self.level)?;
        self.level = level;
        let step = Step::new(&step.label, made);
        self.note(&step);
        Ok((step, spared))
    }

    /// Takes back all that it has done since it was saved, in steps that can be undone.
    ///
    /// # Errors
    /// A file cannot be moved back.
    pub fn give_up_unsaved_steps(&mut self) -> Result<(), EditError> {
        self.end_gesture();
        for step in self.unsaved_steps.newest_first() {
            let label = format!("Give up: {}", step.label);
            let mut change = step.way_back(&self.level);
            change.spare_changed_files(&self.level.project);
            self.apply(&Transaction::new(label, []).after(change))?;
            self.end_gesture();
        }
        Ok(())
    }

    /// Its scene as the file has to keep it if the document's own work goes elsewhere: with what
    /// other documents did to it, and with the new names.
    pub fn scene_left_behind(&self) -> Scene {
        let mut level = self.level.clone();
        let steps = self.unsaved_steps.newest_first();
        for step in &steps {
            let scene = step.way_back(&level).scene;
            level = Change { scene, ..Change::default() }.merged_into(&level, Side::Ours);
        }
        let renamings = steps.iter().rev().filter_map(|step| step.change.renaming.as_ref());
        renamings.fold(level.scene.clone(), |scene, renaming| renaming.follow_scene(&scene, &level))
    }

    /// Becomes a scene of another project, which has `brought` of its files under `renaming`.
    pub fn move_to(&mut self, level: Level, renaming: Renaming, brought: &[ProjectPath]) {
        self.end_gesture();
        let renaming = Arc::new(renaming);
        for step in self.history.steps_mut() {
            // The other files of the old project are no longer its to change.
            let files = step.change.files.iter().filter(|(path, _)| brought.contains(path));
            step.change.files = files.map(|(path, it)| (path.clone(), it.clone())).collect();
            step.change.renaming = None;
            step.note(&renaming);
        }
        let scene = renaming.follow_scene(&self.level.scene, &self.level);
        let history = std::mem::take(&mut self.history);
        *self = Self { history, ..Self::new(level.with_scene(scene)) };
    }

    /// Notes that a save which began at `start` has written all that spans files.
    pub fn note_saved(&mut self, start: Moment, includes_own_file: bool) {
        self.unsaved_steps.forget(start, includes_own_file);
    }

    /// Notes that its scene is to be saved together with the other files.
    pub fn tie(&mut self) {
        self.unsaved_steps.tie();
    }

    /// Takes over from `other`, which is closing, the duty to save what that did to other files.
    pub fn inherit(&mut self, other: &Self) {
        self.unsaved_steps.inherit(&other.unsaved_steps);
    }

    /// What it has done to other files since this was last asked.
    pub fn take_news(&mut self) -> News {
        let unsaved = self.level.project.unsaved().clone();
        let files = unsaved.since(&std::mem::replace(&mut self.shared, unsaved.clone()));
        News { renamings: std::mem::take(&mut self.unshared), files }
    }

    /// Takes in what another document has done to its scene. That is no step of its own.
    pub fn receive(&mut self, news: &News) {
        self.end_gesture();
        let before = self.level.clone();
        for renaming in &news.renamings {
            self.history.steps_mut().for_each(|step| step.note(renaming));
            self.unsaved_steps.note(renaming);
            if let Some(place) = self.level.file().and_then(|own| renaming.moves.get(&own)) {
                self.level.path = self.level.project.locate(place);
            }
        }
        let change = self.level.file().and_then(|own| news.files.get(&own));
        if let Some(change) = change {
            let project = &self.level.project;
            let built_in = self.level.file().and_then(|own| project.built_in(&own));
            let [old, new] = [&change.before, &change.after]
                .map(|it| it.as_ref().or(built_in.as_ref()).and_then(|it| it.scene().cloned()));
            let scene = new.map(|new| [old.unwrap_or_else(|| before.scene.clone()), new]);
            self.level = Change { scene, ..Change::default() }.merged_into(&self.level, Side::Ours);
        }
        // The other document has not seen a scene without a file, or uses that are newer than the
        // rename which it has undone.
        for renaming in &news.renamings {
            self.level.scene = renaming.follow_scene(&self.level.scene, &self.level);
        }
        self.level.scene = self.level.scene.clone().following(&before.scene);
        if !self.level.is_same(&before) {
            self.tie();
        }
    }

    /// Takes over the project's unsaved files, as all documents together have made them.
    pub fn set_unsaved(&mut self, mut unsaved: FileChanges) {
        // The level holds its own scene, so that an edit to it leaves the project as it is. The
        // project has only to know that a new file is there.
        if let Some(own) = self.level.file()
            && let Some(change) = unsaved.remove(&own).filter(|change| change.before.is_none())
        {
            let known = self.level.project.unsaved().get(&own);
            let known = known.filter(|known| known.before.is_none()).cloned();
            unsaved.push(own, known.unwrap_or(change));
        }
        self.level = self.level.with_unsaved(unsaved.clone());
        self.shared = unsaved;
    }
}
