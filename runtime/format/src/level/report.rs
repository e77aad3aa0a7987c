//! Finds the place in a scene's text that each flaw and finding is about.

use std::path::Path;

use foldhash::HashMap;

use super::resolve::Resolver;
use crate::parallel;
use crate::problem::{Finding, Flaw, Locator, Problem, Tally};
use crate::scene::{Scene, descend, steps_to_entity, steps_to_field};
use crate::schema::{Catalog, Reader};
use crate::syntax::Tree;
use crate::value::EntityId;

/// Collects what is wrong with a scene, then places it all in one pass over the text.
#[derive(Default)]
pub(crate) struct Report {
    /// At offsets into the entry of the id.
    flaws: Vec<(EntityId, Flaw)>,
    findings: Vec<Finding>,
    tally: Tally,
}

impl Report {
    pub fn take_flaws(&mut self, listed: &EntityId, resolver: &mut Resolver<'_>) {
        self.flaws.extend(resolver.reader.flaws.drain(..).map(|flaw| (listed.clone(), flaw)));
    }

    pub fn add(&mut self, finding: Finding) {
        if self.tally.admits(finding.severity) {
            self.findings.push(finding);
        }
    }

    pub fn finish(self, scene: &Scene, file: &Path, resolver: Resolver<'_>) -> Vec<Problem> {
        let mut placed: Vec<_> = frame_flaws(scene).map(|flaw| (None, flaw, Vec::new())).collect();
        placed.extend(self.flaws.into_iter().map(|(id, flaw)| (Some(id), flaw, Vec::new())));
        let offsets = offsets_of(scene, resolver.project.catalog(), &self.findings);
        for (finding, offset) in self.findings.into_iter().zip(offsets) {
            let Finding { severity, message, entity, trail, fixes } = finding;
            let flaw = Flaw { severity, offset: offset.unwrap_or(0), message, trail };
            placed.push((entity.filter(|_| offset.is_some()), flaw, fixes));
        }
        let mut problems = resolver.prefab_problems();
        if placed.is_empty() {
            return problems;
        }

        let listed: Vec<_> = placed.iter().map(|(id, ..)| scene.listed_for(id.as_ref()?)).collect();
        let mut starts: HashMap<_, _> = listed.iter().flatten().map(|id| (*id, 0)).collect();
        let head = &scene.frame.head;
        let is_in_head = |offset: usize| head.get(offset..).is_some_and(|rest| rest.contains('\n'));
        let needs_tail = placed
            .iter()
            .zip(&listed)
            .any(|((_, flaw, _), id)| id.is_none() && !is_in_head(flaw.offset));
        let mut unseen = starts.len();
        let mut is_on_last_line = false;
        let text = scene.text_while(|entry, before| {
            let is_wanted = needs_tail || unseen > 0 || is_on_last_line && !before.ends_with('\n');
            if let Some(start) = starts.get_mut(&entry.id) {
                *start = before.len();
                unseen -= 1;
            }
            is_on_last_line = is_wanted;
            is_wanted
        });
        let entries_length = text.len() - scene.frame.head.len() - scene.frame.tail.len();
        for ((_, flaw, _), id) in placed.iter_mut().zip(listed) {
            flaw.offset += match id {
                Some(id) => starts[id],
                None if flaw.offset >= scene.frame.head.len() => entries_length,
                None => 0,
            };
        }
        placed.sort_by_cached_key(|(_, flaw, _)| flaw.offset);
        problems.reserve(placed.len());
        let mut locator = Locator::new(file, &text);
        for (entity, flaw, fixes) in placed {
            let mut problem = locator.problem(flaw);
            (problem.entity, problem.fixes) = (entity, fixes);
            problems.push(problem);
        }
        problems
    }
}

/// Each takes a reading of its entry, and there may be thousands.
fn offsets_of(scene: &Scene, catalog: &Catalog, findings: &[Finding]) -> Vec<Option<usize>> {
    const SHARE: usize = 512;
    let of_share = |share: &[Finding]| -> Vec<_> {
        share.iter().map(|finding| offset_of(scene, catalog, finding)).collect()
    };
    parallel::map(findings.chunks(SHARE).collect(), of_share).concat()
}

/// The offset, in its entity's entry, of what `finding` is about.
fn offset_of(scene: &Scene, catalog: &Catalog, finding: &Finding) -> Option<usize> {
    let entity = finding.entity.as_ref()?;
    let (_, entry) = scene.entry_for(entity)?;
    let mut steps = steps_to_entity(&entry.id, entity);
    let entity_depth = steps.len();
    if let Some((component, fields)) = finding.trail.split_first() {
        steps.extend(steps_to_field(catalog, component, fields));
    }
    let tree = entry.tree().ok()?;
    let nodes = descend(tree.root(), &steps);
    // What a prefab gives is not in the text, so the nearest id stands for it.
    if nodes.len() <= entity_depth + 2 {
        return nodes.get(entity_depth).or(nodes.first()).map(|node| node.item_start());
    }
    let is_value = nodes.len() > steps.len() && finding.trail.len() > 1;
    nodes.last().map(|node| if is_value { node.start() } else { node.item_start() })
}

fn frame_flaws(scene: &Scene) -> impl Iterator<Item = Flaw> {
    const KNOWN: [&str; 3] = ["version", "name", "entities"];
    let text = scene.frame.text();
    let mut reader = Reader::default();
    if let Ok(tree) = Tree::parse(&text) {
        for item in tree.root().items() {
            match item.key().as_deref() {
                Some("name") => _ = reader.text(item.inside_some(), "text in double quotes"),
                Some(key) if !KNOWN.contains(&key) => reader.unknown_field(item, "Scene", KNOWN),
                _ => {}
            }
        }
    }
    reader.flaws.into_iter()
}
