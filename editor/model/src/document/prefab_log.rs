//! What a document has done to prefabs. Other tabs and other programs change the same prefabs, so
//! a change is kept as two versions, and merged into whatever the prefab is by then.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicU64, Ordering};

use levelsmith_runtime::project::Project;
use levelsmith_runtime::scene::Scene;
use levelsmith_runtime::schema::{AssetKind, PrefabName, Registry};

/// `None` is a prefab that does not exist.
#[derive(Clone, Debug)]
pub struct PrefabChange {
    pub before: Option<Scene>,
    pub after: Option<Scene>,
    /// Puts the changes of all tabs in order.
    pub serial: u64,
}

impl PrefabChange {
    pub fn new(before: Option<Scene>, after: Option<Scene>) -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self { before, after, serial: NEXT.fetch_add(1, Ordering::Relaxed) }
    }

    fn reversed(&self) -> Self {
        Self { before: self.after.clone(), after: self.before.clone(), ..*self }
    }

    /// `current` with this change made.
    pub fn made_to(&self, current: Option<Scene>, registry: &Registry) -> Option<Scene> {
        match (&self.before, &self.after, current) {
            (Some(before), Some(after), Some(current)) if current != *before => {
                Some(Scene::merge(before, after, &current, registry).scene())
            }
            _ => self.after.clone(),
        }
    }
}

impl PartialEq for PrefabChange {
    fn eq(&self, other: &Self) -> bool {
        self.before == other.before && self.after == other.after
    }
}

/// The changes to each prefab, the oldest first.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PrefabLog(BTreeMap<PrefabName, Vec<PrefabChange>>);

impl PrefabLog {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn names(&self) -> impl Iterator<Item = &PrefabName> {
        self.0.keys()
    }

    pub fn of(&self, name: &PrefabName) -> &[PrefabChange] {
        self.0.get(name).map_or(&[], Vec::as_slice)
    }

    /// A change that goes on from the last one joins it.
    pub fn push(&mut self, name: &PrefabName, mut change: PrefabChange) {
        let mut changes = self.0.remove(name).unwrap_or_default();
        if let Some(last) = changes.pop_if(|last| last.after == change.before) {
            change.before = last.before;
        }
        if change.before != change.after {
            changes.push(change);
        }
        if !changes.is_empty() {
            self.0.insert(name.clone(), changes);
        }
    }

    /// Makes what this says of `name` the same as in `other`.
    pub fn catch_up(&mut self, other: &Self, name: &PrefabName) {
        self.0.remove(name);
        self.0.extend(other.0.get(name).map(|changes| (name.clone(), changes.clone())));
    }

    /// The changes that lead from the end of `earlier` to the end of this.
    pub fn since(&self, earlier: &Self) -> Self {
        let mut way = Self::default();
        for name in self.names().chain(earlier.names()).collect::<BTreeSet<_>>() {
            let (old, new) = (earlier.of(name), self.of(name));
            let common = old.iter().zip(new).take_while(|(old, new)| old == new).count();
            let back = old[common..].iter().rev().map(PrefabChange::reversed);
            back.chain(new[common..].iter().cloned()).for_each(|change| way.push(name, change));
        }
        way
    }

    /// `project` with these changes made to its prefabs, unless there are none.
    pub fn made_to(&self, project: &Project) -> Option<Project> {
        self.0.iter().fold(None, |changed: Option<Project>, (name, changes)| {
            let project = changed.as_ref().unwrap_or(project);
            let make = |scene, change: &PrefabChange| change.made_to(scene, project.registry());
            let scene = changes.iter().fold(current(project, name), make);
            Some(pin(project, name, scene.as_ref()))
        })
    }
}

/// The prefab as its instances see it, if it exists and can be read.
pub fn current(project: &Project, name: &str) -> Option<Scene> {
    parse(&project.bytes(AssetKind::Prefab, name)?)
}

/// The prefab without any unsaved edits.
pub fn stored(project: &Project, name: &str) -> Option<Scene> {
    parse(&project.stored(AssetKind::Prefab, name)?)
}

fn parse(bytes: &[u8]) -> Option<Scene> {
    Scene::parse(String::from_utf8(bytes.to_vec()).ok()?, "".as_ref()).ok()
}

/// `project` with `scene` standing in for the prefab's file; with `None`, the file again.
pub fn pin(project: &Project, name: &str, scene: Option<&Scene>) -> Project {
    project.pinning(AssetKind::Prefab, name, scene.map(|scene| scene.text().into_bytes().into()))
}
