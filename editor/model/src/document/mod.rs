//! The edited level: transactions, history and the file. Nothing here knows egui.

pub mod arrange;
pub mod clipboard;
mod file;
pub mod hierarchy;
mod history;
pub mod layers;
pub mod overrides;
pub mod placing;
pub mod prefab_log;
pub mod prefabs;
pub mod references;
mod relocate;
#[cfg(test)]
mod undo_law;

use std::path::PathBuf;
use std::sync::Arc;

pub use file::{Origin, SaveError, Saved, SceneFile};
use history::History;
use levelsmith_runtime::project::Project;
use levelsmith_runtime::scene::{Edit, EditError, Level, Scene};
use levelsmith_runtime::schema::{AssetKind, EntityId, PrefabName};
use prefab_log::{PrefabChange, PrefabLog};

/// Edits that are made and undone together.
#[derive(Clone, Debug, PartialEq)]
pub struct Transaction {
    /// What Undo says it undoes. Within a gesture, transactions with one label are one step.
    pub label: String,
    pub edits: Vec<Edit>,
    /// These are made first. They are unsaved until Save writes the prefabs' files too.
    pub prefab_edits: Vec<PrefabEdit>,
    /// What is selected afterwards, if that changes.
    pub selection: Option<Vec<EntityId>>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum PrefabEdit {
    /// An edit that names entities as the prefab's own file does.
    Change(PrefabName, Edit),
    /// Makes the prefab, or gives it another text.
    Replace(PrefabName, Scene),
}

impl Transaction {
    pub fn new(label: impl Into<String>, edits: impl IntoIterator<Item = Edit>) -> Self {
        let edits = edits.into_iter().collect();
        Self { label: label.into(), edits, prefab_edits: Vec::new(), selection: None }
    }

    pub fn with_prefab_edits(self, edits: impl IntoIterator<Item = PrefabEdit>) -> Self {
        Self { prefab_edits: edits.into_iter().collect(), ..self }
    }

    pub fn selecting(self, ids: impl IntoIterator<Item = EntityId>) -> Self {
        Self { selection: Some(ids.into_iter().collect()), ..self }
    }
}

/// All that undo brings back.
#[derive(Clone, PartialEq)]
pub struct Version {
    scene: Scene,
    prefabs: PrefabLog,
}

/// A level with its undo history.
#[derive(Clone)]
pub struct Document {
    level: Level,
    history: History<Version>,
    prefabs: PrefabLog,
    /// How far the prefabs' files have followed `prefabs`.
    saved_prefabs: PrefabLog,
    /// How far the other tabs have.
    shared_prefabs: PrefabLog,
}

impl Document {
    pub fn new(level: Level) -> Self {
        let [prefabs, saved_prefabs, shared_prefabs] = Default::default();
        Self { level, history: History::default(), prefabs, saved_prefabs, shared_prefabs }
    }

    pub fn level(&self) -> &Level {
        &self.level
    }

    pub fn history(&self) -> &History<Version> {
        &self.history
    }

    /// Makes all of the edits, or none.
    pub fn apply(&mut self, transaction: &Transaction) -> Result<(), EditError> {
        let (mut level, mut prefabs) = (self.level.clone(), self.prefabs.clone());
        for edit in &transaction.prefab_edits {
            let (name, after) = match edit {
                PrefabEdit::Change(name, edit) => {
                    let prefab = level.project.level(AssetKind::Prefab, name);
                    (name, prefab.map_err(|it| EditError::new(it.first()))?.edited([edit])?.scene)
                }
                PrefabEdit::Replace(name, scene) => (name, scene.clone()),
            };
            let before = prefab_log::current(&level.project, name);
            level.project = Arc::new(prefab_log::pin(&level.project, name, Some(&after)));
            prefabs.push(name, PrefabChange::new(before, Some(after)));
        }
        let level = level.edited(&transaction.edits)?;
        prefabs::refuse_cycles(&level, &transaction.edits)?;
        let scene = level.scene;
        self.record(&transaction.label, Version { scene, prefabs });
        Ok(())
    }

    /// Takes over `changes` to prefabs that were made elsewhere, as an undo step of its own.
    pub fn adopt_prefab_changes(&mut self, label: &str, changes: &PrefabLog) {
        let mut version = self.version();
        for name in changes.names() {
            changes.of(name).iter().for_each(|change| version.prefabs.push(name, change.clone()));
        }
        self.end_gesture();
        self.record(label, version);
        self.end_gesture();
    }

    /// What Save has yet to write into prefabs' files.
    pub fn unsaved_prefabs(&self) -> PrefabLog {
        self.prefabs.since(&self.saved_prefabs)
    }

    /// What the other tabs have yet to see.
    pub fn unshared_prefabs(&self) -> PrefabLog {
        self.prefabs.since(&self.shared_prefabs)
    }

    pub fn note_prefab_saved(&mut self, name: &PrefabName) {
        self.saved_prefabs.catch_up(&self.prefabs, name);
        self.level.project = Arc::new(prefab_log::pin(&self.level.project, name, None));
    }

    /// Takes prefabs as all tabs together have made them; with `None`, as their files have them.
    pub fn take_shared_prefabs(&mut self, drafts: &[(&PrefabName, Option<Scene>)]) {
        self.shared_prefabs = self.prefabs.clone();
        for (name, draft) in drafts {
            let project = &self.level.project;
            let is_pinned = project.pinned(AssetKind::Prefab).iter().any(|it| it == name.as_str());
            if is_pinned.then(|| prefab_log::current(project, name)).flatten() != *draft {
                self.level.project = Arc::new(prefab_log::pin(project, name, draft.as_ref()));
            }
            if draft.is_none() {
                self.saved_prefabs.catch_up(&self.prefabs, name);
            }
        }
    }

    /// Takes `scene` over as an undo step of its own.
    pub fn replace(&mut self, label: &str, scene: Scene) {
        self.end_gesture();
        self.record(label, Version { scene: scene.following(&self.level.scene), ..self.version() });
        self.end_gesture();
    }

    fn version(&self) -> Version {
        Version { scene: self.level.scene.clone(), prefabs: self.prefabs.clone() }
    }

    fn record(&mut self, label: &str, version: Version) {
        if version != self.version() {
            self.history.record(label, self.version());
            self.go_to(version);
        }
    }

    fn travel<R>(&mut self, step: impl FnOnce(&mut History<Version>, &mut Version) -> R) -> R {
        let mut version = self.version();
        let result = step(&mut self.history, &mut version);
        self.go_to(version);
        result
    }

    fn go_to(&mut self, Version { scene, prefabs }: Version) {
        if let Some(project) = prefabs.since(&self.prefabs).made_to(&self.level.project) {
            self.level.project = Arc::new(project);
        }
        (self.level.scene, self.prefabs) = (scene, prefabs);
    }

    /// Assets follow their files, so undo leaves them alone.
    pub fn set_project(&mut self, project: Arc<Project>) {
        self.level.project = self.unshared_prefabs().made_to(&project).map_or(project, Arc::new);
    }

    pub fn set_path(&mut self, path: PathBuf) {
        self.level.path = path;
    }

    pub fn end_gesture(&mut self) {
        self.history.end_gesture(&self.version());
    }

    /// Takes back the gesture that is under way, and says whether there was one.
    pub fn cancel_gesture(&mut self) -> bool {
        self.travel(History::cancel_gesture)
    }

    pub fn undo(&mut self) {
        self.travel(History::undo);
    }

    pub fn redo(&mut self) {
        self.travel(History::redo);
    }
}

/// What instances call `level`, if it is a prefab.
pub fn prefab_name(level: &Level) -> Option<PrefabName> {
    let kind = AssetKind::Prefab;
    let name = match level.project.root().filter(|_| level.is_prefab()) {
        Some(root) => kind.name_of(root, &level.path)?,
        None => level.path.to_str()?.strip_suffix(kind.extension())?.to_owned(),
    };
    Some(PrefabName::new(name))
}
