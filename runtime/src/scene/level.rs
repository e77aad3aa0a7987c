//! A scene together with the project that gives it meaning.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::ahead::resolved_ahead;
use super::cut::used_twice;
use super::locate::{Report, descend, steps_to_entity, steps_to_field};
use super::size::Size;
use super::{Blueprint, EditError, FieldPath, Resolver, Scene};
use crate::crash::contain;
use crate::problem::{Finding, Problem, Problems, Severity};
use crate::project::Project;
use crate::schema::{
    AssetKind, ComponentInfo, EntityId, FieldInfo, Kind, Registry, Value, did_you_mean,
};
use crate::sim::World;
use crate::syntax::Tree;
use crate::tiles::text::CELLS_APART;

/// A scene with its project: all that is needed to spawn it. Cheap to clone.
#[derive(Clone)]
#[non_exhaustive]
pub struct Level {
    /// The scene's file, as messages name it.
    pub path: PathBuf,
    /// The scene's text.
    pub scene: Scene,
    /// Where its components, prefabs and textures come from.
    pub project: Arc<Project>,
}

impl Level {
    /// A level from its parts.
    pub fn new(path: impl Into<PathBuf>, scene: Scene, project: Arc<Project>) -> Self {
        Self { path: path.into(), scene, project }
    }

    /// Reads the scene at `path`, in the project that lies above it.
    ///
    /// # Errors
    /// The file is not a scene. Its values are checked when it is spawned.
    pub fn open(
        path: impl AsRef<Path>,
        registry: impl Into<Arc<Registry>>,
    ) -> Result<Self, Problems> {
        let path = path.as_ref();
        Ok(Self::new(path, Scene::read(path)?, Arc::new(Project::containing(path, registry))))
    }

    /// Like [`open`](Self::open), with [`Scene::parse_tolerantly`].
    ///
    /// # Errors
    /// The file is not a scene.
    pub fn open_tolerantly(
        path: impl AsRef<Path>,
        registry: impl Into<Arc<Registry>>,
    ) -> Result<Self, Problems> {
        let path = path.as_ref();
        let scene = Scene::parse_tolerantly(crate::files::read_text(path)?, path)?;
        Ok(Self::new(path, scene, Arc::new(Project::containing(path, registry))))
    }

    /// This level with another text.
    #[must_use]
    pub fn with_scene(&self, scene: Scene) -> Self {
        Self { scene, ..self.clone() }
    }

    /// Whether both have one text, one path and the very same project.
    pub fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.project, &other.project)
            && self.path == other.path
            && self.scene == other.scene
    }

    /// Whether its file is a prefab.
    pub fn is_prefab(&self) -> bool {
        self.path.to_string_lossy().ends_with(AssetKind::Prefab.extension())
    }

    /// The components and systems of its project.
    pub fn registry(&self) -> &Registry {
        self.project.registry()
    }

    /// The files whose change would change this level, whether or not they exist.
    pub fn files(&self) -> Vec<PathBuf> {
        let mut files = self.project.files();
        files.push(self.path.clone());
        files
    }

    /// The listed entity `id`, then the entities inside it if it is a prefab instance.
    pub fn blueprints(&self, id: &str) -> Vec<Blueprint> {
        let resolve = |(place, entry)| Resolver::new(&self.project, &[]).resolve(place, entry);
        self.scene.entry(id).map(resolve).unwrap_or_default()
    }

    /// The entity `id`, which may lie inside a prefab instance.
    pub fn blueprint(&self, id: &str) -> Option<Blueprint> {
        let blueprints = self.blueprints(self.scene.listed_for(id)?);
        blueprints.into_iter().find(|blueprint| blueprint.id.as_str() == id)
    }

    /// The authored value at `path`, or its default.
    pub fn value(&self, path: &FieldPath) -> Option<Value> {
        let info = self.registry().find(&path.component)?;
        let component = info.complete(self.blueprint(&path.entity)?.component(info.id())?);
        path.fields.iter().try_fold(Value::Struct(component), |value, step| value.part(step))
    }

    /// The text that this file has at `path`, if it says anything there.
    pub fn written(&self, path: &FieldPath) -> Option<String> {
        let (_, entry) = self.scene.entry_for(&path.entity)?;
        let mut steps = steps_to_entity(&entry.id, &path.entity);
        steps.extend(steps_to_field(self.registry(), &path.component, &path.fields));
        let lift = |tree: Tree<'_>| {
            let nodes = descend(tree.root(), &steps);
            nodes.get(steps.len()).map(|node| self.scene.frame.style.lift(*node))
        };
        match lift(entry.outline_tree().ok()?)? {
            text if text.contains(CELLS_APART) => lift(entry.tree().ok()?),
            text => Some(text),
        }
    }

    /// The components that this file gives `id` and the registry does not know, with their text.
    pub fn unknown_components(&self, id: &EntityId) -> Vec<(String, String)> {
        let Some((_, entry)) = self.scene.entry_for(id) else { return Vec::new() };
        let Ok(tree) = entry.outline_tree() else { return Vec::new() };
        let mut steps = steps_to_entity(&entry.id, id);
        steps.extend(steps_to_field(self.registry(), "", &[]).into_iter().take(1));
        let components = descend(tree.root(), &steps).get(steps.len()).copied();
        let named =
            components.into_iter().flat_map(|map| map.items()).filter_map(|n| Some((n.key()?, n)));
        named
            .filter(|(name, _)| self.registry().find(name).is_none())
            .map(|(name, node)| (name.into_owned(), self.scene.frame.style.lift(node)))
            .collect()
    }

    /// `path` in the schema's own spelling, with the description of what it addresses.
    ///
    /// # Errors
    /// The schema has no such component or field. The entity is not looked up.
    pub fn describe(&self, path: &FieldPath) -> Result<(FieldPath, FieldInfo), EditError> {
        let registry = self.registry();
        let component = registry.find(&path.component).ok_or_else(|| {
            let hint =
                did_you_mean(&path.component, registry.components().map(ComponentInfo::name));
            EditError::new(format!("there is no component `{}`{hint}", path.component))
        })?;
        let schema = component.schema();
        let mut info = FieldInfo::new(&schema.name, &schema.help, Kind::Struct(schema.clone()));
        info.runtime = component.is_runtime();
        let mut spelt = FieldPath::new(&path.entity, &schema.name);
        for step in &path.fields {
            info = info.part(step).ok_or_else(|| {
                let known = info.kind.as_struct().into_iter().flat_map(|owner| &owner.fields);
                let hint = did_you_mean(step, known.map(|field| &field.name));
                EditError::new(format!("`{}` has no field `{step}`{hint}", info.name))
            })?;
            spelt.fields.push(info.name.clone());
        }
        Ok((spelt, info))
    }

    /// Spawns every entity into a new world and poses it, without checking anything.
    pub(crate) fn spawn(&self) -> World {
        let mut world = self.spawn_unposed();
        world.pose();
        world
    }

    pub(crate) fn spawn_unposed(&self) -> World {
        self.spawn_reporting(&mut Resolver::new(&self.project, &[]), &mut Report::default())
    }

    /// Spawns every entity into a new world, poses it, and finds all that is wrong.
    pub(crate) fn spawn_checked(&self) -> (World, Vec<Problem>) {
        let (mut resolver, mut report) = (Resolver::new(&self.project, &[]), Report::default());
        let mut world = self.spawn_reporting(&mut resolver, &mut report);
        let mut crashes = Vec::from_iter(contain(|| world.pose()).err().map(|it| world.blame(it)));
        let mut findings = Vec::new();
        for check in self.registry().checks() {
            match contain(|| (check.run)(&world)) {
                Ok(found) => findings.extend(found),
                Err(crash) => crashes.push(crash.of("a level check")),
            }
        }
        for crash in crashes {
            report.add(Finding::new(Severity::Error, crash.to_string()));
        }
        // A prefab is no level: it need not have a player, and its player need not be armed.
        let is_prefab = self.is_prefab();
        findings
            .into_iter()
            .filter(|found| !is_prefab || found.entity.is_some() && found.trail != ["Player"])
            .for_each(|found| report.add(found));
        let mut problems = self.project.schema_problems().to_vec();
        problems.extend(report.finish(&self.scene, &self.path, resolver));
        (world, problems)
    }

    fn limit(&self) -> Size {
        if self.is_prefab() { Size::LARGEST_PREFAB } else { Size::LARGEST_SCENE }
    }

    /// Finds out, before any memory is spent on it, whether the level is too large to spawn.
    fn excess(&self) -> Option<Finding> {
        let (mut resolver, mut size) = (Resolver::new(&self.project, &[]), Size::default());
        let limit = self.limit();
        self.scene.entries().find_map(|(_, entry)| {
            size += resolver.size(entry);
            Some(Finding::new(Severity::Error, size.excess(limit)?).at(&entry.id, &[]))
        })
    }

    fn spawn_reporting(&self, resolver: &mut Resolver<'_>, report: &mut Report) -> World {
        let mut world = World::new(self.project.clone());
        let mut is_measured = false;
        for ((place, entry), resolved) in resolved_ahead(&self.scene, &self.project) {
            // Measuring costs a pass over the text, so it waits for a prefab that could matter.
            if !is_measured && resolver.largest_prefab.may_exceed(self.scene.len(), self.limit()) {
                is_measured = true;
                if let Some(refusal) = self.excess() {
                    report.add(refusal);
                    break;
                }
            }
            for blueprint in resolved.unwrap_or_else(|| resolver.resolve(place, entry)) {
                if world.entity(&blueprint.id).is_some() {
                    let message = used_twice(&blueprint.id);
                    report.add(Finding::new(Severity::Error, message).at(&entry.id, &[]));
                }
                world.spawn_blueprint(&blueprint);
            }
            report.take_flaws(&entry.id, resolver);
        }
        world
    }

    /// Every error and warning: in the file, in its prefabs, and from the registry's checks.
    pub fn check(&self) -> Vec<Problem> {
        let problems = self.spawn_checked().1;
        // Spawning reads only the headers of textures. It does report what is known of their pixels.
        if self.project.verify_textures() { problems } else { self.spawn_checked().1 }
    }
}
