//! The edited level: transactions, history and the file. Nothing here knows egui.

pub mod arrange;
pub mod clipboard;
mod file;
mod history;
pub mod placing;
pub mod references;
pub mod relocate;

use std::path::PathBuf;
use std::sync::Arc;

pub use file::{DiskChange, Origin, SaveError, SceneFile};
use history::History;
use levelsmith_runtime::project::Project;
use levelsmith_runtime::scene::{Edit, EditError, Level, Scene};
use levelsmith_runtime::schema::EntityId;

/// Edits that are made and undone together.
#[derive(Clone, Debug)]
pub struct Transaction {
    /// What Undo says it undoes. Within a gesture, transactions with one label are one step.
    pub label: String,
    pub edits: Vec<Edit>,
    /// What is selected afterwards, if that changes.
    pub selection: Option<Vec<EntityId>>,
}

impl Transaction {
    pub fn new(label: impl Into<String>, edits: impl IntoIterator<Item = Edit>) -> Self {
        Self { label: label.into(), edits: edits.into_iter().collect(), selection: None }
    }

    pub fn selecting(self, ids: impl IntoIterator<Item = EntityId>) -> Self {
        Self { selection: Some(ids.into_iter().collect()), ..self }
    }
}

/// A level with its undo history.
#[derive(Clone)]
pub struct Document {
    level: Level,
    history: History<Scene>,
}

impl Document {
    pub fn new(level: Level) -> Self {
        Self { level, history: History::default() }
    }

    pub fn level(&self) -> &Level {
        &self.level
    }

    pub fn history(&self) -> &History<Scene> {
        &self.history
    }

    /// Makes all of the edits, or none.
    pub fn apply(&mut self, transaction: &Transaction) -> Result<(), EditError> {
        let scene = self.level.edited(&transaction.edits)?.scene;
        self.record(&transaction.label, scene);
        Ok(())
    }

    /// Takes `scene` over as an undo step of its own.
    pub fn replace(&mut self, label: &str, scene: Scene) {
        self.end_gesture();
        self.record(label, scene.following(&self.level.scene));
        self.end_gesture();
    }

    fn record(&mut self, label: &str, scene: Scene) {
        if scene != self.level.scene {
            self.history.record(label, std::mem::replace(&mut self.level.scene, scene));
        }
    }

    /// Assets follow their files, so undo leaves them alone.
    pub fn set_project(&mut self, project: Arc<Project>) {
        self.level.project = project;
    }

    pub fn set_path(&mut self, path: PathBuf) {
        self.level.path = path;
    }

    pub fn end_gesture(&mut self) {
        self.history.end_gesture(&self.level.scene);
    }

    /// Takes back the gesture that is under way, and says whether there was one.
    pub fn cancel_gesture(&mut self) -> bool {
        self.history.cancel_gesture(&mut self.level.scene)
    }

    pub fn undo(&mut self) {
        self.history.undo(&mut self.level.scene);
    }

    pub fn redo(&mut self) {
        self.history.redo(&mut self.level.scene);
    }
}
