//! Turns an entry into blueprints: reads its components, and lays them over its prefab's.

use std::sync::Arc;

use foldhash::HashSet;

use crate::limits::{MAX_PREFAB_NESTING, MAX_PROBLEMS};
use crate::names::did_you_mean;
use crate::problem::{Problem, Severity};
use crate::project::Project;
use crate::scene::{
    Blueprint, COMPONENTS, Entry, Order, PARTS, PREFAB, Place, Prefab, REMOVED, Size, WITHOUT,
    used_twice,
};
use crate::schema::{ComponentSchema, Reader};
use crate::syntax::{Node, Shape, SyntaxError, Tree};
use crate::value::{AssetKind, EntityId, PrefabName};

pub(crate) struct Resolver<'a> {
    pub(crate) project: &'a Project,
    within: &'a [PrefabName],
    /// Its flaws and references are at offsets into the entries that were resolved.
    pub(crate) reader: Reader,
    faulty_prefabs: Vec<Arc<Prefab>>,
    /// The most entities, and the most bytes, of any prefab that was used.
    pub(crate) largest_prefab: Size,
}

impl<'a> Resolver<'a> {
    /// `within` lists the prefabs whose expansion this is part of.
    pub fn new(project: &'a Project, within: &'a [PrefabName]) -> Self {
        Self {
            project,
            within,
            reader: Reader::default(),
            faulty_prefabs: Vec::new(),
            largest_prefab: Size::default(),
        }
    }

    /// What `entry` would expand to, without expanding it.
    pub(crate) fn size(&mut self, entry: &Entry) -> Size {
        let named = |tree: Tree<'_>| {
            Some(PrefabName::new(tree.root().get(PREFAB)?.inside_some().string()?))
        };
        let tree = entry.outline().contains(PREFAB).then(|| entry.outline_tree().ok()).flatten();
        let prefab = tree.and_then(named).and_then(|name| self.prefab(&name).ok());
        let inside = prefab.map(|prefab| prefab.size).unwrap_or_default();
        Size { entities: inside.entities.max(1), bytes: inside.bytes + entry.len() }
    }

    /// The entity of `entry`, then those inside it.
    pub fn resolve(&mut self, place: Place, entry: &Entry) -> Vec<Blueprint> {
        self.reader.references.clear();
        self.reader.cells = entry.cells().and_then(|cells| cells.grid().cloned());
        if self.reader.cells.is_none() {
            return self.resolve_tree(place, entry, entry.tree());
        }
        let known = self.reader.flaws.len();
        let blueprints = self.resolve_tree(place, entry, entry.outline_tree());
        for flaw in &mut self.reader.flaws[known..] {
            flaw.offset = entry.offset_in_text(flaw.offset);
        }
        for (span, _) in &mut self.reader.references {
            *span = entry.offset_in_text(span.start)..entry.offset_in_text(span.end);
        }
        blueprints
    }

    fn resolve_tree(
        &mut self,
        place: Place,
        entry: &Entry,
        tree: Result<Tree<'_>, SyntaxError>,
    ) -> Vec<Blueprint> {
        let order = Order { entry: place, part: 0 };
        let bare = Blueprint { id: entry.id.clone(), order, ..Blueprint::default() };
        let tree = match tree {
            Ok(tree) => tree,
            Err(error) => {
                self.reader.report(Severity::Error, error.offset, error.message);
                return vec![bare];
            }
        };
        if let Some(id) = tree.root().key().filter(|id| *id != *entry.id) {
            self.reader.report(Severity::Error, tree.root().item_start(), used_twice(&id));
        }
        let first_flaw = self.reader.flaws.len();
        let blueprints = self.entity(tree.root(), bare);
        self.reader.typos(&tree, first_flaw);
        blueprints
    }

    fn entity(&mut self, body: Node<'_>, bare: Blueprint) -> Vec<Blueprint> {
        if !self.reader.expect_keys(body, "entity", &[PREFAB, COMPONENTS, WITHOUT, PARTS]) {
            return vec![bare];
        }
        let prefab = body.get(PREFAB).filter(|node| !node.is_none());
        let instance = prefab.and_then(|node| self.instance(node.inside_some(), &bare));
        let is_resolved = instance.is_some() || prefab.is_none();
        let mut blueprints = instance.unwrap_or_else(|| vec![bare]);
        self.override_entity(body, &mut blueprints[0]);
        if let Some(parts) = body.get(PARTS).filter(|_| is_resolved) {
            self.override_parts(parts, &mut blueprints);
        }
        blueprints
    }

    /// The problems of the prefabs that were used, each once.
    pub(crate) fn prefab_problems(&self) -> Vec<Problem> {
        let mut seen = HashSet::default();
        let mut problems: Vec<_> = self.faulty_prefabs.iter().flat_map(|p| &p.problems).collect();
        problems.retain(|p| seen.insert((&p.file, p.line, p.column, &p.message)));
        problems.sort_by_key(|problem| !problem.is_error());
        problems.into_iter().take(MAX_PROBLEMS).cloned().collect()
    }

    fn instance(&mut self, node: Node<'_>, root: &Blueprint) -> Option<Vec<Blueprint>> {
        let name = PrefabName::new(self.reader.text(node, "a prefab's name in double quotes")?);
        let prefab = self.prefab(&name);
        let prefab =
            prefab.map_err(|why| self.reader.report(Severity::Error, node.start(), why)).ok()?;
        let mut blueprints = prefab.instantiate(&root.id, root.order);
        self.largest_prefab = self.largest_prefab.max(prefab.size);
        let is_noted = self.faulty_prefabs.iter().any(|noted| Arc::ptr_eq(noted, &prefab));
        if !prefab.problems.is_empty() && !is_noted {
            self.faulty_prefabs.push(prefab);
        }
        blueprints.first_mut()?.prefab = Some(name);
        Some(blueprints)
    }

    fn prefab(&mut self, name: &PrefabName) -> Result<Arc<Prefab>, String> {
        if let Some(start) = self.within.iter().position(|outer| outer == name) {
            let cycle: Vec<_> = self.within[start..].iter().map(PrefabName::as_str).collect();
            return Err(format!(
                "the prefab `{name}` contains itself: {} > {name}",
                cycle.join(" > ")
            ));
        }
        if self.within.len() >= MAX_PREFAB_NESTING {
            return Err(format!("prefabs nest more than {MAX_PREFAB_NESTING} deep, the limit"));
        }
        self.project
            .prefab_within(name, self.within)
            .ok_or_else(|| self.project.missing(AssetKind::Prefab, name))
    }

    fn override_parts(&mut self, parts: Node<'_>, blueprints: &mut Vec<Blueprint>) {
        if parts.shape() != Shape::Map {
            self.reader.mismatch::<()>(parts, "a map from a part's id to its overrides");
            return;
        }
        let instance = blueprints[0].id.clone();
        for part in parts.items() {
            let name = part.key().unwrap_or_default();
            let id = EntityId::new(format!("{instance}/{name}"));
            let Some(index) = blueprints.iter().position(|blueprint| blueprint.id == id) else {
                let known = blueprints[1..].iter().map(|other| &other.id[instance.len() + 1..]);
                let message =
                    format!("the prefab has no part `{name}`{}", did_you_mean(&name, known));
                self.reader.report(Severity::Warning, part.item_start(), message);
                continue;
            };
            if self.reader.expect_keys(part, "part", &[COMPONENTS, WITHOUT, REMOVED]) {
                self.override_entity(part, &mut blueprints[index]);
                if part.get(REMOVED).and_then(|flag| self.reader.flag(flag)) == Some(true) {
                    blueprints.remove(index);
                }
            }
        }
    }

    fn override_entity(&mut self, body: Node<'_>, blueprint: &mut Blueprint) {
        let without = body.get(WITHOUT);
        if let Some(other) = without.filter(|node| node.shape() != Shape::List) {
            self.reader.mismatch::<()>(other, "a list, as in `[\"Health\"]`");
        }
        for item in without.into_iter().flat_map(Node::items) {
            let name = self.reader.text(item, "a component's name in double quotes");
            blueprint.unread.retain(|(unread, _)| Some(unread) != name.as_ref());
            if let Some(info) = name.and_then(|name| self.component(&name, item)) {
                blueprint.unread.retain(|(unread, _)| unread != info.name());
                blueprint.components.retain(|(id, _)| *id != info.id());
            }
        }
        let Some(components) = body.get(COMPONENTS) else { return };
        if components.shape() != Shape::Map {
            self.reader.mismatch::<()>(components, "a map, as in `{ \"Transform\": () }`");
            return;
        }
        let mut seen = Vec::new();
        for item in components.items() {
            let name = item.key().unwrap_or_default();
            let flaws = self.reader.flaws.len();
            let Some(info) = self.component(&name, item) else {
                blueprint.unread.push((name.into(), item.text().into()));
                continue;
            };
            self.reader.trail.push(info.name().clone());
            if seen.contains(&info.id()) {
                self.reader.repeated(item, info.name());
            } else {
                seen.push(info.id());
                let fields = self.reader.fields(item, info.schema());
                blueprint.overlay(info, fields.unwrap_or_default());
                if self.reader.flaws.len() > flaws {
                    blueprint.unread.push((info.name().clone(), item.text().into()));
                }
            }
            self.reader.trail.pop();
        }
    }

    fn component(&mut self, name: &str, item: Node<'_>) -> Option<&'a ComponentSchema> {
        let catalog = self.project.catalog();
        let message = match catalog.find(name) {
            Some(info) if !info.is_runtime() => return Some(info),
            _ if self.reader.tally.is_full(Severity::Warning) => return None,
            Some(_) => format!("only the running game adds `{name}`; it is ignored here"),
            None => {
                let known = catalog.components().map(ComponentSchema::name);
                format!("unknown component `{name}`, kept as it is{}", did_you_mean(name, known))
            }
        };
        self.reader.report(Severity::Warning, item.item_start(), message);
        None
    }
}
