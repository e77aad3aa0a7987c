//! Prefabs: scenes whose first entity is a root that other files can place.

use std::path::Path;

use foldhash::HashSet;

use super::locate::Report;
use super::size::Size;
use super::{Blueprint, Order, Resolver, Scene};
use crate::files::decode_text;
use crate::problem::{Finding, Problem, Severity};
use crate::project::Project;
use crate::schema::{EntityId, PrefabName};

/// A prefab file, with the prefabs inside it expanded.
#[derive(Debug, Default)]
pub(crate) struct Prefab {
    /// The root comes first.
    blueprints: Vec<Blueprint>,
    ids: HashSet<EntityId>,
    pub size: Size,
    /// Its own problems, and those of the prefabs inside it.
    pub problems: Vec<Problem>,
}

impl Prefab {
    /// `within` lists the prefabs being expanded, this one last.
    pub fn expand(bytes: &[u8], file: &Path, project: &Project, within: &[PrefabName]) -> Self {
        let scene =
            match decode_text(bytes.to_vec(), file).and_then(|text| Scene::parse(text, file)) {
                Ok(scene) => scene,
                Err(problems) => return Self { problems: problems.to_vec(), ..Self::default() },
            };
        let (mut resolver, mut report) = (Resolver::new(project, within), Report::default());
        let (mut blueprints, mut size) = (Vec::new(), Size::default());
        let mut names = HashSet::default();
        for (place, entry) in scene.entries() {
            size += resolver.size(entry);
            if let Some(message) = size.excess(Size::LARGEST_PREFAB) {
                report.add(Finding::new(Severity::Error, message).at(&entry.id, &[]));
                (blueprints, size) = Default::default();
                break;
            }
            for blueprint in resolver.resolve(place, entry) {
                let root = blueprints.first().map_or("", |root: &Blueprint| root.id.as_str());
                let name = part_name(&blueprint.id, root);
                if root.is_empty() || names.insert(EntityId::new(name)) {
                    blueprints.push(blueprint);
                } else {
                    let message = format!("two parts of this prefab are called `{name}`");
                    report.add(Finding::new(Severity::Error, message).at(&entry.id, &[]));
                }
            }
            report.take_flaws(&entry.id, &mut resolver);
        }
        if scene.is_empty() {
            report.add(Finding::new(Severity::Error, "a prefab needs at least one entity"));
        }
        let problems = report.finish(&scene, file, resolver);
        let ids = blueprints.iter().map(|blueprint| blueprint.id.clone()).collect();
        Self { blueprints, ids, size, problems }
    }

    /// The entities of an instance called `id`: the root as `id`, the others as `id/NAME`.
    pub fn instantiate(&self, id: &EntityId, order: Order) -> Vec<Blueprint> {
        let Some(root) = self.blueprints.first().map(|root| &root.id) else { return Vec::new() };
        let mut rename = |local: &mut EntityId| {
            if local == root {
                *local = id.clone();
            } else if self.ids.contains(local) {
                *local = EntityId::new(format!("{id}/{}", part_name(local, root)));
            }
        };
        let mut blueprints = self.blueprints.clone();
        for (blueprint, part) in blueprints.iter_mut().zip(0..) {
            blueprint.order = Order { part, ..order };
            rename(&mut blueprint.id);
            for (_, fields) in &mut blueprint.components {
                fields.visit_references(&mut rename);
            }
        }
        blueprints
    }
}

/// What follows an instance's id for the entity `local`. The root's own parts count as the prefab's.
fn part_name<'a>(local: &'a str, root: &str) -> &'a str {
    local.strip_prefix(root).and_then(|rest| rest.strip_prefix('/')).unwrap_or(local)
}
