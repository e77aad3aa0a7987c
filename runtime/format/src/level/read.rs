//! A scene together with the project that gives it meaning.

use std::path::PathBuf;
use std::sync::Arc;

use super::resolve::Resolver;
use crate::edit::{EditError, FieldPath};
use crate::problem::Problems;
use crate::project::Project;
use crate::scene::{Blueprint, Scene, descend, steps_to_entity, steps_to_field};
use crate::schema::{CELLS_APART, Catalog, FieldInfo, StructInfo};
use crate::syntax::Tree;
use crate::value::{AssetKind, EntityId, Value};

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
    /// The file is not a scene. [`check`](Self::check) looks at its values.
    #[cfg(feature = "fs")]
    pub fn open(
        path: impl AsRef<std::path::Path>,
        catalog: impl Into<Arc<Catalog>>,
    ) -> Result<Self, Problems> {
        let path = path.as_ref();
        Ok(Self::new(path, Scene::read(path)?, Arc::new(Project::containing(path, catalog))))
    }

    /// The scene or the prefab called `name` in `project`.
    ///
    /// # Errors
    /// It is missing, or is not a scene.
    pub fn named(project: &Arc<Project>, kind: AssetKind, name: &str) -> Result<Self, Problems> {
        let (path, scene) = project.scene(kind, name)?;
        Ok(Self::new(path, scene, project.clone()))
    }

    /// This level with another text.
    #[must_use]
    pub fn with_scene(&self, scene: Scene) -> Self {
        Self { scene, ..self.clone() }
    }

    /// Whether its file is a prefab.
    pub fn is_prefab(&self) -> bool {
        self.path.to_string_lossy().ends_with(AssetKind::Prefab.extension())
    }

    /// The components of its project.
    pub fn catalog(&self) -> &Catalog {
        self.project.catalog()
    }

    /// The files whose change would change this level, whether or not they exist.
    pub fn files(&self) -> Vec<PathBuf> {
        let mut files = self.project.files();
        files.extend(self.project.root().map(|root| root.join(crate::project::PROJECT_FILE)));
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
        let info = self.catalog().find(&path.component)?;
        let component = info.complete(self.blueprint(&path.entity)?.component(info.id())?);
        path.fields.iter().try_fold(Value::Struct(component), |value, step| value.part(step))
    }

    /// The text that this file has at `path`, if it says anything there.
    pub fn written(&self, path: &FieldPath) -> Option<String> {
        let whole = self.written_whole(path);
        if whole != *path {
            return self.written(&whole).filter(|text| text != "()");
        }
        let (_, entry) = self.scene.entry_for(&path.entity)?;
        let mut steps = steps_to_entity(&entry.id, &path.entity);
        steps.extend(steps_to_field(self.catalog(), &path.component, &path.fields));
        let lift = |tree: Tree<'_>| {
            let nodes = descend(tree.root(), &steps);
            nodes.get(steps.len()).map(|node| self.scene.frame.style.lift(*node))
        };
        match lift(entry.outline_tree().ok()?)? {
            text if text.contains(CELLS_APART) => lift(entry.tree().ok()?),
            text => Some(text),
        }
    }

    /// The outermost tuple that `path` leads into, which a file has whole or not at all; else `path`.
    pub(super) fn written_whole(&self, path: &FieldPath) -> FieldPath {
        let mut owner = self.catalog().find(&path.component).map(|info| &**info.schema());
        let mut length = 0;
        for step in &path.fields {
            if owner.is_some_and(StructInfo::is_tuple) {
                break;
            }
            owner = owner.and_then(|owner| owner.field(step)?.kind.as_struct());
            length += 1;
        }
        FieldPath { fields: path.fields[..length].to_vec(), ..path.clone() }
    }

    /// The components that this file gives `id` and the catalog does not know, with their text.
    pub fn unknown_components(&self, id: &EntityId) -> Vec<(String, String)> {
        let Some((_, entry)) = self.scene.entry_for(id) else { return Vec::new() };
        let Ok(tree) = entry.outline_tree() else { return Vec::new() };
        let mut steps = steps_to_entity(&entry.id, id);
        steps.extend(steps_to_field(self.catalog(), "", &[]).into_iter().take(1));
        let components = descend(tree.root(), &steps).get(steps.len()).copied();
        let named =
            components.into_iter().flat_map(|map| map.items()).filter_map(|n| Some((n.key()?, n)));
        named
            .filter(|(name, _)| self.catalog().find(name).is_none())
            .map(|(name, node)| (name.into_owned(), self.scene.frame.style.lift(node)))
            .collect()
    }

    /// `path` in the schema's own spelling, with the description of what it addresses.
    ///
    /// # Errors
    /// The schema has no such component or field. The entity need not be there.
    pub fn describe(&self, path: &FieldPath) -> Result<(FieldPath, FieldInfo), EditError> {
        self.catalog().describe_path_in(path, |whole| self.value(whole))
    }
}
