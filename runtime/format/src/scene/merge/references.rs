//! Finds the references that one side has made to what the other has taken away.

use std::ops::Range;

use foldhash::{HashMap, HashSet};

use super::context::Context;
use super::renames::Changes;
use crate::scene::entry::Entry;
use crate::scene::keys::{PARTS, PREFAB, REMOVED};
use crate::schema::Catalog;
use crate::syntax::Node;
use crate::value::{EntityId, Value};

pub(super) struct Reference {
    pub span: Range<usize>,
    /// An id, or a formula that may hold some.
    pub value: Value,
    /// If not, it is text in a component that has no schema here, and so could be an id.
    pub is_certain: bool,
}

/// The references in `entity`.
pub(super) fn references(entity: Node<'_>, catalog: &Catalog) -> Vec<Reference> {
    fn visit<'r>(node: Node<'_>, context: &Context<'r>, catalog: &'r Catalog) -> Vec<Reference> {
        let node = node.inside_some();
        if let Some(text) = node.string().filter(|_| context.may_refer()) {
            let is_certain = context.is_reference();
            let found = |value| Reference { span: node.span(), value, is_certain };
            return Vec::from_iter(context.referring(&text).map(found));
        }
        let items = node.items().filter(|_| !context.is_cells());
        let inside = |item: Node<'_>| {
            visit(item, &context.child(&item.key().unwrap_or_default(), catalog).1, catalog)
        };
        items.flat_map(inside).collect()
    }
    visit(entity, &Context::entity("", catalog), catalog)
}

/// `id`, and then each id of an instance that it could be a part of.
pub(super) fn instances_of(id: &str) -> impl Iterator<Item = &str> {
    std::iter::once(id).chain(id.rmatch_indices('/').map(|(at, _)| &id[..at]))
}

/// For an entity that the other side has changed: who newly refers to it or a part of it, and to what.
#[derive(Default)]
pub(super) struct NewReferences(HashMap<EntityId, Vec<(EntityId, EntityId)>>);

impl NewReferences {
    pub fn of(side: &Changes<'_>, other: &Changes<'_>, catalog: &Catalog) -> Self {
        let at_risk: HashSet<&str> =
            other.0.iter().filter_map(|[old, _]| Some((*old)?.id.as_str())).collect();
        let targets = |entry: &Entry| -> Vec<EntityId> {
            let mut ids = Vec::new();
            let trees = entry.outline_tree().into_iter();
            for mut found in trees.flat_map(|tree| references(tree.root(), catalog)) {
                found.value.visit_references(&mut |id| ids.push(id.clone()));
            }
            ids
        };
        let mut found = Self::default();
        for [old, new] in side.0.iter().filter(|_| !at_risk.is_empty()) {
            let Some(new) = new else { continue };
            let mut now = targets(new);
            now.retain(|target| instances_of(target).any(|id| at_risk.contains(id)));
            let mut known = HashMap::<EntityId, usize>::default();
            for target in old.filter(|_| !now.is_empty()).into_iter().flat_map(targets) {
                *known.entry(target).or_default() += 1;
            }
            for target in now {
                if let Some(count @ 1..) = known.get_mut(&target) {
                    *count -= 1;
                } else if let Some(id) = instances_of(&target).find(|id| at_risk.contains(id)) {
                    let users = found.0.entry(EntityId::new(id)).or_default();
                    users.push((new.id.clone(), target.clone()));
                }
            }
        }
        found
    }

    /// A user and its target, if the change of the entity `id` from `old` to `new` takes that away.
    pub fn broken_by(
        &self,
        id: &EntityId,
        old: Option<&Entry>,
        new: Option<&Entry>,
    ) -> Option<&(EntityId, EntityId)> {
        self.0.get(id)?.iter().find(|(_, target)| match target[id.len()..].strip_prefix('/') {
            Some(part) => new.is_none() || source_of(part, old) != source_of(part, new),
            None => new.is_none(),
        })
    }
}

/// The prefab that gives `instance` its `part`, unless it leaves that out.
fn source_of(part: &str, instance: Option<&Entry>) -> Option<String> {
    let tree = instance?.outline_tree().ok()?;
    let removed = tree.root().get(PARTS).and_then(|parts| parts.get(part)?.get(REMOVED));
    let is_removed = removed.is_some_and(|flag| flag.text().eq_ignore_ascii_case("true"));
    tree.root().get(PREFAB).filter(|_| !is_removed).map(Node::meaning)
}
