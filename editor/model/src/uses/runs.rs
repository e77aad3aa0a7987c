//! The names in recordings and tuning files, which hold fields and values inside their strings.

use std::sync::Arc;

use levelsmith_runtime::playtest::{Goal, Place};
use levelsmith_runtime::replay::{Expectation, Probe};
use levelsmith_runtime::scene::{Address, FieldPath};
use levelsmith_runtime::schema::formula::Subject;
use levelsmith_runtime::schema::{AssetId, AssetKind, EntityId, Kind, Value};
use levelsmith_runtime::syntax::{Node, Splice, Tree};

use super::Named;
use super::mentions::{Walk, items};

// A string that does not parse names nothing here. `check` reports it.
impl Walk<'_> {
    pub fn recording(&mut self, root: Node<'_>) {
        if let Some(scene) = root.get("scene") {
            self.below("scene", |walk| walk.value(scene, &Kind::Asset(AssetKind::Scene)));
            if let Some(name) = scene.string().filter(|name| !name.is_empty()) {
                self.home = Some(AssetId::spelt(AssetKind::Scene, &name));
            }
        }
        self.list(root, "tweaks", |walk, tweak| {
            tweak.get("change").into_iter().for_each(|change| walk.change(change));
        });
        self.list(root, "expect", |walk, expected| {
            expected.get("that").into_iter().for_each(|claim| walk.string(claim, Self::claim));
        });
    }

    pub fn tuning(&mut self, root: Node<'_>) {
        self.list(root, "pins", |walk, pin| walk.string(pin, Self::address));
        self.list(root, "plots", |walk, plot| walk.string(plot, Self::address));
        self.list(root, "sets", |walk, set| walk.list(set, "changes", Self::change));
        self.list(root, "tests", |walk, test| {
            walk.list(test, "goals", |walk, goal| walk.string(goal, Self::goal));
        });
    }

    fn list(&mut self, node: Node<'_>, key: &str, walk_item: impl Fn(&mut Self, Node<'_>)) {
        for (index, item) in items(node, key).enumerate() {
            self.below(format!("{key}.{index}"), |walk| walk_item(walk, item));
        }
    }

    fn change(&mut self, change: Node<'_>) {
        let Some(first) = change.items().next() else { return };
        match change.name() {
            "Set" | "Write" => self.string(first, Self::assignment),
            "Reset" | "RemoveComponent" => self.string(first, Self::address),
            "Remove" => self.string(first, Self::entity_address),
            "Add" => self.addition(change),
            "Kit" => first.items().for_each(|item| self.string(item, Self::entity_address)),
            _ => {}
        }
    }

    fn addition(&mut self, change: Node<'_>) {
        let Some(id) = change.get("id") else { return };
        self.string(id, Self::entity_address);
        let (file, _) = Address::split_file(&id.string().unwrap_or_default());
        self.inside(file.as_ref(), |walk| {
            if let Some(before) = change.get("before") {
                walk.string(before, Self::meet_entity);
            }
            if let Some(body) = change.get("entity") {
                walk.string(body, |walk, ron| walk.ron(ron, |walk, it| walk.entity("entity", it)));
            }
        });
    }

    /// Has bare ids mean the entities of `file`, if there is one.
    fn inside<R>(&mut self, file: Option<&AssetId>, walk: impl FnOnce(&mut Self) -> R) -> R {
        let outer = self.home.clone();
        self.home = file.cloned().or(outer.clone());
        let result = walk(self);
        self.home = outer;
        result
    }

    /// The text `ron`, with the names that `walk` changes in it.
    pub(super) fn ron(
        &mut self,
        ron: &str,
        walk: impl FnOnce(&mut Self, Node<'_>),
    ) -> Option<String> {
        let tree = Tree::parse(ron).ok()?;
        let outer = std::mem::take(&mut self.splices);
        walk(self, tree.root());
        let inner = std::mem::replace(&mut self.splices, outer);
        (!inner.is_empty()).then(|| Splice::apply(ron, inner))
    }

    fn file(&mut self, file: Option<&AssetId>) -> Option<AssetId> {
        let file = file?;
        let name = self.meet(Named::Asset(file.clone()));
        Some(name.map_or_else(|| file.clone(), |name| AssetId::new(file.kind, &name)))
    }

    /// A game calls what it spawns `PREFAB#N`.
    fn live_id(&mut self, id: &EntityId) -> EntityId {
        let new = match id.split_once('#') {
            Some((prefab, rest)) => {
                let prefab = self.meet(Named::Asset(AssetId::new(AssetKind::Prefab, prefab)));
                prefab.map(|prefab| format!("{prefab}#{rest}"))
            }
            None => {
                let at_home = self.home.clone().map(|home| Named::Entity(home, id.clone()));
                let beyond = at_home.and_then(|named| self.beyond_exits.get(&named));
                self.inside(beyond, |walk| walk.meet_entity(id))
            }
        };
        new.map_or_else(|| id.clone(), EntityId::new)
    }

    fn entity_address(&mut self, text: &str) -> Option<String> {
        let (file, id) = Address::split_file(text);
        let id = self.inside(file.as_ref(), |walk| walk.live_id(&EntityId::new(id)));
        Some(Address::join_file(self.file(file.as_ref()).as_ref(), &id))
    }

    fn followed(&mut self, Address { file, path }: &Address) -> Address {
        let entity = self.inside(file.as_ref(), |walk| walk.live_id(&path.entity));
        Address { file: self.file(file.as_ref()), path: FieldPath { entity, ..path.clone() } }
    }

    fn address(&mut self, text: &str) -> Option<String> {
        let old = text.parse().ok()?;
        let new = self.followed(&old);
        (new != old).then(|| new.to_string())
    }

    fn assignment(&mut self, text: &str) -> Option<String> {
        let (old, ron) = Address::split_assignment(text).ok()?;
        let new = self.followed(&old);
        let new_ron = self.inside(old.file.as_ref(), |walk| walk.value_at(&old.path, ron));
        (new != old || new_ron.is_some())
            .then(|| format!("{new}={}", new_ron.as_deref().unwrap_or(ron)))
    }

    pub(super) fn value_at(&mut self, path: &FieldPath, ron: &str) -> Option<String> {
        let (_, info) = self.project.registry().describe_path(path).ok()?;
        let scene = self.scene_beside(path, &info.entity_in);
        self.ron(ron, |walk, node| match scene {
            Some(scene) => {
                walk.string(node, |walk, id| walk.meet(Named::Entity(scene, EntityId::new(id))));
            }
            None => walk.value(node, &info.kind),
        })
    }

    /// The scene that the field called `name`, beside the one at `path`, is authored to lead to.
    fn scene_beside(&self, path: &FieldPath, name: &str) -> Option<AssetId> {
        let home = self.home.as_ref().filter(|_| !name.is_empty())?;
        let mut beside = path.clone();
        *beside.fields.last_mut()? = name.into();
        let level = Arc::new(self.project.detached()).level(home.kind, &home.name).ok()?;
        match level.value(&beside)?.present()? {
            Value::Text(scene) => Some(AssetId::spelt(AssetKind::Scene, scene.as_str())),
            _ => None,
        }
    }

    fn goal(&mut self, text: &str) -> Option<String> {
        let old: Goal = text.parse().ok()?;
        let mut new = old.clone();
        let scene = old.measure.place.scene().filter(|name| !name.is_empty());
        let file = scene.map(|name| AssetId::new(AssetKind::Scene, name));
        if let Place::Encounter { id, .. } = &mut new.measure.place {
            *id = self
                .inside(file.as_ref(), |walk| walk.live_id(&EntityId::new(id.clone())))
                .to_name();
        }
        if let Place::Scene { scene } | Place::Encounter { scene, .. } = &mut new.measure.place
            && let Some(file) = self.file(file.as_ref())
        {
            *scene = file.name;
        }
        (new != old).then(|| new.to_string())
    }

    fn claim(&mut self, text: &str) -> Option<String> {
        self.formula(&*Expectation::read_claim(text).ok()?, |walk, subject| {
            // An entity may have the id `player`.
            let old =
                if let Subject::Id(id) = subject { id.clone() } else { Probe::CONTROLLED.into() };
            let new =
                matches!(subject, Subject::Id(_) | Subject::Player).then(|| walk.live_id(&old));
            new.filter(|new| *new != old).map(|new| new.to_string())
        })
    }
}
