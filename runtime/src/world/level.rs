//! A scene together with the project that gives it meaning.

#[cfg(feature = "fs")]
use std::path::Path;
use std::path::PathBuf;
use std::sync::Arc;

use levelsmith_format::edit::{Address, Edit, EditError, EntityText, FieldPath};
#[cfg(feature = "fs")]
use levelsmith_format::files;
use levelsmith_format::level::Arrival;
use levelsmith_format::level::Level as LevelData;
use levelsmith_format::problem::Problems;
use levelsmith_format::project::{FileChanges, ProjectPath};
use levelsmith_format::scene::{Blueprint, Scene};
use levelsmith_format::schema::{FieldInfo, SchemaFile};
use levelsmith_format::value::{AssetId, AssetKind, EntityId, Value};

use super::{Project, Registry};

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
    #[cfg(feature = "fs")]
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
    #[cfg(feature = "fs")]
    pub fn open_tolerantly(
        path: impl AsRef<Path>,
        registry: impl Into<Arc<Registry>>,
    ) -> Result<Self, Problems> {
        let path = path.as_ref();
        let scene = Scene::parse_tolerantly(files::read_text(path)?, path)?;
        Ok(Self::new(path, scene, Arc::new(Project::containing(path, registry))))
    }

    /// This level with another text.
    #[must_use]
    pub fn with_scene(&self, scene: Scene) -> Self {
        Self { scene, ..self.clone() }
    }

    /// Whether both have one text, one path and the same version of one project.
    pub fn is_same(&self, other: &Self) -> bool {
        (Arc::ptr_eq(&self.project, &other.project) || self.project.is_same(&other.project))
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
        self.data().files()
    }

    /// The level as the format crate knows it, without systems or decoded assets.
    pub fn data(&self) -> LevelData {
        LevelData::new(&self.path, self.scene.clone(), self.project.data().clone())
    }

    /// The listed entity `id`, then the entities inside it if it is a prefab instance.
    pub fn blueprints(&self, id: &str) -> Vec<Blueprint> {
        self.data().blueprints(id)
    }

    /// The entity `id`, which may lie inside a prefab instance.
    pub fn blueprint(&self, id: &str) -> Option<Blueprint> {
        self.data().blueprint(id)
    }

    /// The authored value at `path`, or its default.
    pub fn value(&self, path: &FieldPath) -> Option<Value> {
        self.data().value(path)
    }

    /// The text that this file has at `path`, if it says anything there.
    pub fn written(&self, path: &FieldPath) -> Option<String> {
        self.data().written(path)
    }

    /// The components that this file gives `id` and the registry does not know, with their text.
    pub fn unknown_components(&self, id: &EntityId) -> Vec<(String, String)> {
        self.data().unknown_components(id)
    }

    /// `path` in the schema's own spelling, with the description of what it addresses.
    ///
    /// # Errors
    /// The schema has no such component or field. The entity need not be there.
    pub fn describe(&self, path: &FieldPath) -> Result<(FieldPath, FieldInfo), EditError> {
        self.data().describe(path)
    }

    /// The text of the listed entity `id`, with each reference that `remap` knows replaced.
    pub fn entity_text(
        &self,
        id: &str,
        remap: impl Fn(&str) -> Option<EntityId>,
    ) -> Option<EntityText> {
        self.data().entity_text(id, remap)
    }

    /// Whether it differs from `earlier` in well-formed numbers and flags alone.
    pub fn is_retuning_of(&self, earlier: &Self) -> bool {
        self.data().is_retuning_of(&earlier.data())
    }

    /// This level with all of `edits` made, in order.
    ///
    /// # Errors
    /// One of them names no entity, needs an id that is taken, or sets a value that the schema
    /// refuses. Components and fields that the schema lacks take any RON.
    pub fn edited<'e>(&self, edits: impl IntoIterator<Item = &'e Edit>) -> Result<Self, EditError> {
        let edited = self.data().edited(edits)?;
        let mut level = self.with_scene(edited.scene);
        if !Arc::ptr_eq(&edited.project, self.project.data()) {
            level.project = Arc::new(self.project.with_data(edited.project));
        }
        Ok(level)
    }

    /// Like [`edited`](Self::edited), for edits that were typed. A field that the schema lacks is
    /// taken for a slip, unless the file has it already.
    ///
    /// # Errors
    /// One of them is refused.
    pub fn edited_strictly(&self, edits: &[Edit]) -> Result<Self, EditError> {
        for edit in edits {
            if let (file, Edit::Set(path, _)) = edit.split() {
                let home = file.map_or_else(|| Ok(self.clone()), |file| self.at(file));
                if home.is_ok_and(|home| home.written(path).is_none()) {
                    self.describe(path)?;
                }
            }
        }
        self.edited(edits)
    }

    /// This level in the version of its project that has `changes` unsaved.
    #[must_use]
    pub fn with_unsaved(&self, changes: FileChanges) -> Self {
        if *self.project.unsaved() == changes {
            return self.clone();
        }
        let project = self.project.with_data(self.project.with_unsaved(changes));
        Self { project: Arc::new(project), ..self.clone() }
    }

    /// This level, read by the components of `schema` in place of the project's described ones.
    #[must_use]
    pub fn describing(&self, schema: SchemaFile) -> Self {
        let project = self.project.with_data(self.project.describing(schema));
        Self { project: Arc::new(project), ..self.clone() }
    }

    /// The place of its file, if that is a scene or a prefab of its project.
    pub fn file(&self) -> Option<ProjectPath> {
        self.data().file()
    }

    /// What other files call it.
    pub fn asset(&self) -> Option<AssetId> {
        self.data().asset()
    }

    /// The scene or the prefab `asset` of its project, which may be itself.
    ///
    /// # Errors
    /// It is missing, or is not a scene.
    pub fn at(&self, asset: &AssetId) -> Result<Self, Problems> {
        let other = self.data().at(asset)?;
        Ok(Self::new(other.path, other.scene, self.project.clone()))
    }

    /// The level that `address` lies in.
    ///
    /// # Errors
    /// It names a file that is missing, or is not a scene.
    pub fn home_of(&self, address: &Address) -> Result<Self, Problems> {
        address.file.as_ref().map_or_else(|| Ok(self.clone()), |file| self.at(file))
    }

    /// Its references to entities of other scenes, those that its prefabs give included.
    pub fn arrivals(&self) -> Vec<Arrival> {
        self.data().arrivals()
    }
}
