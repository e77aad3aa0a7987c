//! Finds the place in a scene's text that a path or a finding is about.

use std::path::Path;

use foldhash::HashMap;

use super::resolve::{COMPONENTS, PARTS};
use super::{Resolver, Scene};
use crate::problem::{Finding, Flaw, Locator, Problem, Tally};
use crate::schema::{EntityId, Name, Reader, Registry, StructInfo};
use crate::syntax::{Node, Tree};

/// One step down an entry's text.
pub(super) enum Step<'a> {
    /// A field of the file format.
    Format(&'static str),
    Part(&'a str),
    Component(&'a str, &'a Registry),
    /// A field of a struct that the schema may know.
    Field(&'a str, Option<&'a StructInfo>),
}

impl Step<'_> {
    /// The item of `container` that this step leads to, however it is spelt.
    pub fn find<'n>(&self, container: Node<'n>) -> Option<Node<'n>> {
        let is_meant = |key: &str| match *self {
            Self::Format(name) => key == name,
            Self::Part(name) | Self::Field(name, None) => key == name,
            Self::Component(name, registry) => {
                key == name || registry.find(key).is_some_and(|info| info.name() == name)
            }
            Self::Field(name, Some(owner)) => {
                key == name || owner.field(key).is_some_and(|field| field.name == name)
            }
        };
        container.items().find(|item| item.key().is_some_and(|key| is_meant(&key)))
    }
}

/// The steps from the entry of `listed` to the body of `entity`: itself, or a part of it.
pub(super) fn steps_to_entity<'a>(listed: &str, entity: &'a str) -> Vec<Step<'a>> {
    let part = entity.get(listed.len() + 1..);
    part.map(|part| vec![Step::Format(PARTS), Step::Part(part)]).unwrap_or_default()
}

/// The steps from an entity's body to `component`, and on through `fields`.
pub(super) fn steps_to_field<'a>(
    registry: &'a Registry,
    component: &'a str,
    fields: &'a [Name],
) -> Vec<Step<'a>> {
    let mut steps = vec![Step::Format(COMPONENTS), Step::Component(component, registry)];
    let mut owner = registry.find(component).map(|info| &**info.schema());
    for name in fields {
        steps.push(Step::Field(name, owner));
        owner = owner.and_then(|owner| owner.field(name)?.kind.as_struct());
    }
    steps
}

/// The nodes along `steps`, starting with `root`, as far as the text goes.
pub(super) fn descend<'n>(root: Node<'n>, steps: &[Step<'_>]) -> Vec<Node<'n>> {
    let below = steps.iter().scan(root, |node, step| {
        *node = step.find(*node)?;
        Some(*node)
    });
    std::iter::once(root).chain(below).collect()
}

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
        for finding in self.findings {
            let offset = offset_of(scene, resolver.project.registry(), &finding);
            let Finding { severity, message, entity, trail, fixes } = finding;
            let flaw = Flaw { severity, offset: offset.unwrap_or(0), message, trail };
            placed.push((entity.filter(|_| offset.is_some()), flaw, fixes));
        }
        let mut problems = resolver.prefab_problems();
        if placed.is_empty() {
            return problems;
        }

        let listed = |entity: &Option<EntityId>| scene.listed_for(entity.as_ref()?);
        let mut starts: HashMap<_, _> =
            placed.iter().filter_map(|(id, ..)| Some((listed(id)?, 0))).collect();
        let head = &scene.frame.head;
        let is_in_head = |offset: usize| head.get(offset..).is_some_and(|rest| rest.contains('\n'));
        let text = if starts.is_empty() && placed.iter().all(|(_, flaw, _)| is_in_head(flaw.offset))
        {
            scene.frame.text()
        } else {
            scene.text_noting(|entry, start| {
                starts.get_mut(&entry.id).into_iter().for_each(|slot| *slot = start);
            })
        };
        let entries_length = text.len() - scene.frame.head.len() - scene.frame.tail.len();
        for (entity, flaw, _) in &mut placed {
            flaw.offset += match listed(entity) {
                Some(id) => starts[id],
                None if flaw.offset >= scene.frame.head.len() => entries_length,
                None => 0,
            };
        }
        placed.sort_by_key(|(_, flaw, _)| flaw.offset);
        let mut locator = Locator::new(file, &text);
        for (entity, flaw, fixes) in placed {
            let mut problem = locator.problem(flaw);
            (problem.entity, problem.fixes) = (entity, fixes);
            problems.push(problem);
        }
        problems
    }
}

/// The offset, in its entity's entry, of what `finding` is about.
fn offset_of(scene: &Scene, registry: &Registry, finding: &Finding) -> Option<usize> {
    let entity = finding.entity.as_ref()?;
    let (_, entry) = scene.entry_for(entity)?;
    let mut steps = steps_to_entity(&entry.id, entity);
    let entity_depth = steps.len();
    if let Some((component, fields)) = finding.trail.split_first() {
        steps.extend(steps_to_field(registry, component, fields));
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
    let (text, mut reader) = (scene.frame.text(), Reader::default());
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
