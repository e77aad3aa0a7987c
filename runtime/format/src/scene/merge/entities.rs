//! Merges scenes, entity by entity.

use std::sync::Arc;

use super::Conflict;
use super::assets::Swaps;
use super::choices::{BASE, Merger, OURS, REMOVED, SIDES, THEIRS};
use super::context::Context;
use super::items::Item;
use super::references::NewReferences;
use super::renames::Changes;
use crate::edit::written_id;
use crate::scene::Scene;
use crate::scene::entry::Entry;
use crate::scene::order::{agreed_order, merged_order};
use crate::scene::text::Frame;
use crate::value::EntityId;

/// What one side has done that bears on the other side's changes to other entities.
#[derive(Default)]
struct Bearings {
    references: NewReferences,
    /// The ids that may stand for another entity than they did.
    reused: foldhash::HashSet<EntityId>,
}

impl Merger<'_> {
    /// Merges `[base, ours, theirs]`.
    pub(super) fn scenes(&mut self, versions: [&Scene; 3]) -> Scene {
        let [base, ours, theirs] = versions;
        if self.is_base_unknown {
            let nothing = Scene::framed(Frame::clone(&base.frame));
            return self.joined([&nothing, ours, theirs], &Default::default()).following(ours);
        }
        if theirs == base {
            return ours.clone();
        }
        if ours == base {
            return theirs.clone().following(ours);
        }
        let renamed = self.with_renames_shared(versions);
        let versions = renamed.as_ref().map_or(versions, <[Scene; 3]>::each_ref);
        let swaps = Swaps::in_scenes(versions, self.catalog);
        let followed = swaps.with_tilesets_followed(versions, self.catalog);
        let versions = followed.as_ref().map_or(versions, <[Scene; 3]>::each_ref);
        let changes = versions.map(|side| Changes::between(versions[BASE], side));
        let mut bearings = <[Bearings; 3]>::default();
        for (side, other) in SIDES {
            bearings[side] = Bearings {
                references: NewReferences::of(&changes[side], &changes[other], self.catalog),
                reused: changes[side].reused_ids(),
            };
        }
        let mut merged = self.joined(versions, &bearings);
        self.settle_cycles(&mut merged, versions, &changes);
        self.settle_assets(&mut merged, &swaps);
        merged.following(ours)
    }

    fn joined(&mut self, versions: [&Scene; 3], bearings: &[Bearings; 3]) -> Scene {
        let [_, ours, theirs] = versions;
        let frame = self.frames(versions.map(|scene| &scene.frame));
        let entries: Vec<_> = (self.order(versions).into_iter())
            .filter_map(|id| {
                self.entries(id, versions.map(|scene| Some(scene.entry(id)?.1)), bearings)
            })
            .collect();
        let mut scene = Scene::framed(frame);
        if !entries.is_empty() && scene.frame.tail.is_empty() {
            // One side took out the `entities` map that the other added to.
            scene.frame = if ours.is_empty() { &theirs.frame } else { &ours.frame }.clone();
        }
        entries.into_iter().for_each(|entry| scene.insert(entry, None));
        scene
    }

    fn order<'s>(&mut self, versions: [&'s Scene; 3]) -> Vec<&'s EntityId> {
        let ids = versions.map(|scene| scene.ids().collect::<Vec<_>>());
        let shared = |version: usize| {
            let is_shared = |id: &&EntityId| SIDES.iter().all(|(it, _)| versions[*it].contains(id));
            ids[version].iter().copied().filter(is_shared).collect::<Vec<_>>()
        };
        let [base, ours, theirs] = &ids;
        let agreed = match self.is_base_unknown {
            true => (shared(OURS) == shared(THEIRS)).then(|| merged_order(theirs, ours, theirs)),
            false => agreed_order(base, ours, theirs),
        };
        if let Some(order) = agreed {
            return order;
        }
        let orders = [OURS, THEIRS].map(shared);
        let alike = orders[0].iter().zip(&orders[1]).take_while(|(a, b)| a == b).count();
        let shown = orders.map(|order| {
            order[alike..].iter().map(|id| written_id(id)).collect::<Vec<_>>().join(", ")
        });
        let chosen = self.choose(Conflict::new("the order of the entities", shown));
        let all = merged_order(theirs, ours, theirs);
        merged_order(&all, &ids[chosen], &all)
    }

    fn frames(&mut self, frames: [&Arc<Frame>; 3]) -> Frame {
        let [base, ours, theirs] = frames;
        if theirs == ours || (theirs == base && !self.is_base_unknown) {
            return Frame::clone(ours);
        }
        if ours == base && !self.is_base_unknown {
            return Frame::clone(theirs);
        }
        let texts = frames.map(|frame| frame.text());
        let known = self.conflicts.len();
        match Scene::parse(self.texts(texts.each_ref().map(String::as_str)), "".as_ref()) {
            Ok(scene) => Frame::clone(&scene.frame),
            Err(problems) => {
                self.conflicts.truncate(known);
                let [_, ours, theirs] = texts;
                let conflict = Conflict::new("", [ours, theirs]).because(&problems.first().message);
                Frame::clone(frames[self.choose(conflict)])
            }
        }
    }

    fn entries(
        &mut self,
        id: &EntityId,
        versions: [Option<&Entry>; 3],
        bearings: &[Bearings; 3],
    ) -> Option<Entry> {
        let [base, ours, theirs] = versions;
        if theirs == ours {
            return ours.cloned();
        }
        for (side, other) in SIDES {
            if let Some((user, target)) =
                bearings[other].references.broken_by(id, base, versions[side])
            {
                let cause = format!("{} now refers to {}", written_id(user), written_id(target));
                return self.whole_entry(id, versions, cause, side);
            }
        }
        if !self.is_base_unknown && theirs == base {
            return ours.cloned();
        }
        if !self.is_base_unknown && ours == base {
            return theirs.cloned();
        }
        if bearings.iter().any(|side| side.reused.contains(id)) {
            let cause = "one side may have given this id to another entity";
            return self.whole_entry(id, versions, cause.into(), OURS);
        }
        let known = self.conflicts.len();
        self.entry_by_parts(id, versions).unwrap_or_else(|error| {
            self.conflicts.truncate(known);
            self.whole_entry(id, versions, error.message, OURS)
        })
    }

    fn entry_by_parts(
        &mut self,
        id: &EntityId,
        versions: [Option<&Entry>; 3],
    ) -> Result<Option<Entry>, crate::syntax::SyntaxError> {
        let [base, ours, theirs] = versions.map(|entry| entry.map(Entry::tree).transpose());
        let trees = [base?, ours?, theirs?];
        let items = trees.each_ref().map(|tree| Some(Item::alone(tree.as_ref()?.root())));
        let context = Context::entity(id, self.catalog);
        let merged = self.item(items, &context).zip(versions[OURS].or(versions[THEIRS]));
        merged.map(|(item, entry)| entry.rewritten(item.text(false))).transpose()
    }

    /// A conflict over all of an entity.
    fn whole_entry(
        &mut self,
        id: &EntityId,
        versions: [Option<&Entry>; 3],
        cause: String,
        suggested: usize,
    ) -> Option<Entry> {
        let shown = [OURS, THEIRS].map(|side| versions[side].map_or(REMOVED.into(), Entry::body));
        let conflict = Conflict::new(&written_id(id), shown).because(cause).suggesting(suggested);
        versions[self.choose(conflict)].cloned()
    }
}

impl Entry {
    /// Its value, without its id, the comments round it, and cells that are apart.
    pub(super) fn body(&self) -> String {
        self.outline_tree().map_or(self.outline().into(), |tree| tree.root().text().into())
    }
}
