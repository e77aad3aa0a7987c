//! Reads a prefab, and expands the prefabs inside it.

use std::path::Path;
use std::sync::Arc;

use foldhash::HashSet;

use super::report::Report;
use super::resolve::Resolver;
use crate::files::decode_text;
use crate::problem::{Finding, Severity};
use crate::project::{Project, Source};
use crate::scene::{Blueprint, Prefab, Scene, Size, part_name};
use crate::value::{AssetKind, EntityId, PrefabName};

impl Project {
    /// The prefab called `name`, unless it is missing.
    pub fn prefab(&self, name: &PrefabName) -> Option<Arc<Prefab>> {
        self.prefab_within(name, &[])
    }

    /// `within` lists the prefabs that are being expanded.
    pub(crate) fn prefab_within(
        &self,
        name: &PrefabName,
        within: &[PrefabName],
    ) -> Option<Arc<Prefab>> {
        let Source { path, bytes, .. } = match self.prefabs.get(name.as_str()) {
            Some(prefab) => return Some(prefab),
            None => self.source(AssetKind::Prefab, name)?,
        };
        let within = [within, std::slice::from_ref(name)].concat();
        let expand = || Arc::new(Prefab::expand(&bytes, &path, self, &within));
        Some(self.prefabs.get_or_insert(name.as_str().into(), expand))
    }
}

impl Prefab {
    /// `within` lists the prefabs being expanded, this one last.
    fn expand(bytes: &[u8], file: &Path, project: &Project, within: &[PrefabName]) -> Self {
        let scene =
            match decode_text(bytes.to_vec(), file).and_then(|text| Scene::parse(text, file)) {
                Ok(scene) => scene,
                Err(problems) => return Self { problems: problems.to_vec(), ..Self::default() },
            };
        let mut resolver = Resolver::new(project, within);
        let mut report = Report::default();
        let mut blueprints = Vec::new();
        let mut size = Size::default();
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
}
