//! Finds the entities that would hang from themselves, by links that each side has made a part of.

use std::collections::VecDeque;

use foldhash::{HashMap, HashSet};

use super::Conflict;
use super::choices::{BASE, Merger, OURS, SIDES, THEIRS};
use super::context::Context;
use super::references::instances_of;
use super::renames::Changes;
use crate::edit::written_id;
use crate::scene::Scene;
use crate::scene::keys::COMPONENTS;
use crate::schema::{Catalog, ComponentId};
use crate::value::EntityId;

/// An entity hangs from another, such as its parent.
#[derive(Clone)]
struct Link {
    from: EntityId,
    to: EntityId,
    /// The side that alone has it. `None` if both do.
    maker: Option<usize>,
}

/// The links that the merged scene may have.
struct Links<'s> {
    versions: [&'s Scene; 3],
    catalog: &'s Catalog,
    known: HashMap<EntityId, Vec<Link>>,
}

impl Links<'_> {
    fn written(&self, version: usize, id: &str) -> Vec<(ComponentId, EntityId)> {
        let scene = self.versions[version];
        let tree = scene.entry(id).and_then(|(_, entry)| entry.outline_tree().ok());
        let components = tree.as_ref().and_then(|tree| tree.root().get(COMPONENTS));
        let links = components.into_iter().flat_map(|all| all.items()).filter_map(|component| {
            let info = self.catalog.find(&component.key()?)?;
            let [_, field] = self.catalog.links.iter().find(|[name, _]| info.name() == name)?;
            let context = Context::component(info.name(), self.catalog);
            let target = context.field(component, field, self.catalog)?.inside_some().string()?;
            let listed = instances_of(&target).find(|id| scene.contains(id))?;
            Some((info.id(), EntityId::new(listed)))
        });
        links.collect()
    }

    fn of(&mut self, id: &EntityId) -> Vec<Link> {
        if let Some(links) = self.known.get(id) {
            return links.clone();
        }
        let written = [BASE, OURS, THEIRS].map(|version| self.written(version, id));
        let mut links = Vec::new();
        for (side, other) in SIDES {
            for link in &written[side] {
                let maker = match (written[BASE].contains(link), written[other].contains(link)) {
                    (false, false) => Some(side),
                    (_, true) if side == OURS => None,
                    _ => continue,
                };
                links.push(Link { from: id.clone(), to: link.1.clone(), maker });
            }
        }
        self.known.insert(id.clone(), links.clone());
        links
    }

    /// The links of a cycle through our link `first` and one of theirs.
    fn cycle_through(&mut self, first: Link) -> Option<Vec<Link>> {
        // Each step has the place of the one before it, and whether a link of theirs led to it.
        let start = first.from.clone();
        let mut steps = vec![(first, None, false)];
        let mut waiting = VecDeque::from([0]);
        let mut reached = HashSet::default();
        while let Some(index) = waiting.pop_front() {
            let (link, _, has_theirs) = steps[index].clone();
            if link.to == start && has_theirs {
                let way_back = std::iter::successors(Some(index), |index| steps[*index].1);
                return Some(way_back.map(|index| steps[index].0.clone()).collect());
            }
            if link.to != start && reached.insert((link.to.clone(), has_theirs)) {
                for next in self.of(&link.to) {
                    let has_theirs = has_theirs || next.maker == Some(THEIRS);
                    waiting.push_back(steps.len());
                    steps.push((next, Some(index), has_theirs));
                }
            }
        }
        None
    }
}

impl Merger<'_> {
    /// Where a link is dropped, all of its entity is the other side's, since its place is given
    /// relative to what it hangs from.
    pub(super) fn settle_cycles(
        &mut self,
        merged: &mut Scene,
        versions: [&Scene; 3],
        changes: &[Changes<'_>; 3],
    ) {
        let mut links = Links { versions, catalog: self.catalog, known: HashMap::default() };
        let mut made_by = |side: usize| {
            let changed = changes[side].0.iter().filter_map(|[_, new]| *new);
            let all = changed.flat_map(|entry| links.of(&entry.id));
            all.filter(|link| link.maker == Some(side)).collect::<Vec<_>>()
        };
        let ours = made_by(OURS);
        if ours.is_empty() || made_by(THEIRS).is_empty() {
            return;
        }
        let mut settled = HashSet::default();
        for first in ours {
            let from = first.from.clone();
            let is_open = !settled.contains(&from);
            let Some(cycle) = is_open.then(|| links.cycle_through(first)).flatten() else {
                continue;
            };
            let shown = [OURS, THEIRS].map(|side| {
                let own = cycle.iter().rev().filter(|link| link.maker == Some(side));
                let words = |it: &Link| {
                    format!("{} hangs from {}", written_id(&it.from), written_id(&it.to))
                };
                format!("({})", own.map(words).collect::<Vec<_>>().join(", "))
            });
            let cause = "together these form a cycle, so one side's version of them has to stay";
            let chosen = self.choose(Conflict::new(&written_id(&from), shown).because(cause));
            for link in cycle.iter().filter(|link| link.maker.is_some()) {
                settled.insert(link.from.clone());
                if link.maker != Some(chosen)
                    && let Some((_, entry)) = versions[chosen].entry(&link.from)
                    && let Some((place, _)) = merged.entry(&link.from)
                {
                    merged.put(place, entry.clone());
                }
            }
        }
    }
}
