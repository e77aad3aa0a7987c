//! The folder that scenes take their prefabs, textures and sounds from.

mod cache;
mod changes;
mod layout;
#[cfg(feature = "fs")]
mod on_disk;
mod path;
mod schemas;
mod settings;
mod unsaved;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use cache::Cache;
pub use changes::{Contents, FileChange, FileChanges};
pub use path::ProjectPath;
use schemas::Schemas;
pub use settings::{EXPORT_MANIFEST, PROJECT_FILE, ProjectSettings, ToolPrefab};
use unsaved::Overlay;

use crate::files::{self, Files, Memory};
use crate::names::{Name, nearest, suggestion};
use crate::problem::{Problem, Problems};
use crate::scene::{Prefab, Scene};
use crate::schema::{Catalog, SchemaFile};
use crate::value::{AssetId, AssetKind};

/// Assets that a program carries inside itself, which a project has unless its own files replace them.
pub trait Shelves: Send + Sync {
    /// The contents of an asset.
    fn get(&self, kind: AssetKind, name: &str) -> Option<&'static [u8]>;

    /// The names of the assets of one kind.
    fn names(&self, kind: AssetKind) -> Vec<&'static str>;
}

/// A catalog, and the assets of one folder backed by the built-in ones.
///
/// A file is read when it is first needed and never again, so a level keeps its meaning while
/// files change. [`refreshed`](Self::refreshed) gives the project as it is now.
pub struct Project {
    storage: Arc<Overlay>,
    /// The same for versions that differ only in their unsaved changes.
    reading: Arc<()>,
    /// Whether it has no place for files, as that of a scene that was never saved.
    is_rootless: bool,
    catalog: Arc<Catalog>,
    shelves: Option<Arc<dyn Shelves>>,
    schemas: Arc<Schemas>,
    sources: Cache<(AssetKind, Name), Option<Source>>,
    scenes: Cache<(AssetKind, Name), Result<(PathBuf, Scene), Problems>>,
    /// What was probably meant by names that are missing.
    suggestions: Cache<(AssetKind, Name), Option<String>>,
    pub(crate) prefabs: Cache<Name, Arc<Prefab>>,
}

/// The contents of an asset.
#[derive(Clone)]
pub(crate) struct Source {
    /// The file, or what messages call a built-in asset.
    pub path: PathBuf,
    pub bytes: Arc<[u8]>,
}

impl PartialEq for Source {
    fn eq(&self, other: &Self) -> bool {
        self.path == other.path
            && (Arc::ptr_eq(&self.bytes, &other.bytes) || self.bytes == other.bytes)
    }
}

/// Stands for the files that a project has looked for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FilesDigest {
    /// How many assets those are of.
    pub assets: usize,
    hash: u64,
    schemas: Vec<PathBuf>,
}

impl Project {
    /// A project with no files and no folder.
    pub fn rootless(catalog: impl Into<Arc<Catalog>>) -> Self {
        Self { is_rootless: true, ..Self::of(Arc::new(Memory::default()), catalog) }
    }

    /// The project of `files`. Its schema files add to `catalog`.
    pub fn of(files: Arc<dyn Files>, catalog: impl Into<Arc<Catalog>>) -> Self {
        let catalog = catalog.into();
        let mut schemas = Schemas::read(&*files, &catalog);
        Self {
            storage: Arc::new(Overlay { stored: files, changes: FileChanges::default() }),
            reading: Arc::default(),
            is_rootless: false,
            catalog: schemas.extend(catalog),
            shelves: None,
            schemas: Arc::new(schemas),
            sources: Cache::default(),
            scenes: Cache::default(),
            suggestions: Cache::default(),
            prefabs: Cache::default(),
        }
    }

    /// The project with built-in assets behind its files.
    #[must_use]
    pub fn with_shelves(self, shelves: Arc<dyn Shelves>) -> Self {
        Self {
            shelves: Some(shelves),
            sources: Cache::default(),
            prefabs: Cache::default(),
            ..self
        }
    }

    /// The names of the built-in assets of one kind.
    pub fn built_in_names(&self, kind: AssetKind) -> Vec<&'static str> {
        let shelved = self.shelves.iter().flat_map(|shelves| shelves.names(kind));
        shelved.chain(self.plugin_assets(kind).map(|(name, _)| name)).collect()
    }

    fn plugin_assets(
        &self,
        kind: AssetKind,
    ) -> impl Iterator<Item = (&'static str, &'static [u8])> {
        self.catalog.prefabs().filter(move |_| kind == AssetKind::Prefab)
    }

    /// Its folder.
    pub fn root(&self) -> Option<&Path> {
        (!self.is_rootless).then(|| self.storage.root())
    }

    /// Its files, with the unsaved changes.
    pub fn storage(&self) -> &dyn Files {
        &*self.storage
    }

    /// Its components.
    pub fn catalog(&self) -> &Arc<Catalog> {
        &self.catalog
    }

    /// What is wrong with its schema files and its `gameplay` list. Checking a level reports this too.
    pub fn schema_problems(&self) -> &[Problem] {
        &self.schemas.problems
    }

    /// The names of its assets of one kind, the built-in ones included, sorted.
    pub fn names(&self, kind: AssetKind) -> Vec<String> {
        let mut names = layout::names(&*self.storage, kind);
        names.extend(self.built_in_names(kind).into_iter().map(str::to_owned));
        names.sort();
        names.dedup();
        names
    }

    /// Those of its [`names`](Self::names) that it has files for.
    pub fn own_names(&self, kind: AssetKind) -> Vec<String> {
        let mut names = layout::names(&*self.storage, kind);
        names.sort();
        names.dedup();
        names
    }

    /// The contents of an asset.
    pub fn bytes(&self, kind: AssetKind, name: &str) -> Option<Arc<[u8]>> {
        self.source(kind, name).map(|source| source.bytes)
    }

    /// The text of an asset, with its file as messages name it.
    ///
    /// # Errors
    /// It is missing, or is not UTF-8.
    pub fn text(&self, kind: AssetKind, name: &str) -> Result<(PathBuf, String), Problems> {
        let missing = || Problem::in_file(name.as_ref(), self.missing(kind, name));
        let Source { path, bytes } = self.source(kind, name).ok_or_else(missing)?;
        let text = files::decode_text(bytes.to_vec(), &path)?;
        Ok((path, text))
    }

    /// Whether there is such an asset, as a file or built in.
    pub fn has(&self, kind: AssetKind, name: &str) -> bool {
        self.unsaved_scene(kind, name).is_some() || self.source(kind, name).is_some()
    }

    /// The scene or the prefab called `name`, with its file as messages name it.
    ///
    /// # Errors
    /// It is missing, or is not a scene.
    pub fn scene(&self, kind: AssetKind, name: &str) -> Result<(PathBuf, Scene), Problems> {
        let parse = || {
            let (path, text) = self.text(kind, name)?;
            Scene::parse(text, &path).map(|scene| (path, scene))
        };
        let read = || self.unsaved_scene(kind, name).map_or_else(parse, Ok);
        self.scenes.get_or_insert((kind, name.into()), read)
    }

    /// One that is at hand need not be written out to be read.
    fn unsaved_scene(&self, kind: AssetKind, name: &str) -> Option<(PathBuf, Scene)> {
        if self.unsaved().is_empty() {
            return None;
        }
        let path = self.path_of(&AssetId::new(kind, name))?;
        let scene = self.unsaved().get(&path)?.after.as_ref()?.scene()?;
        Some((self.locate(&path), scene.clone()))
    }

    /// The file of an asset, unless it is built in or missing.
    pub fn file(&self, kind: AssetKind, name: &str) -> Option<PathBuf> {
        self.find(kind, name).map(|path| self.storage.root().join(path))
    }

    /// The path of an asset's file, from the top folder.
    fn find(&self, kind: AssetKind, name: &str) -> Option<PathBuf> {
        layout::candidates(kind, name).into_iter().find(|path| self.storage.is_file(path))
    }

    /// The files that `name` may mean, the preferred one first.
    fn candidates(&self, kind: AssetKind, name: &str) -> Vec<PathBuf> {
        let Some(root) = self.root() else { return Vec::new() };
        layout::candidates(kind, name).iter().map(|path| root.join(path)).collect()
    }

    /// The files that it has looked for, whether or not it found them.
    pub fn files(&self) -> Vec<PathBuf> {
        let sources = self.sources.entries().into_iter();
        let assets = sources.flat_map(|((kind, name), _)| self.candidates(kind, &name));
        let usual_schema = self.root().map(|root| root.join(SchemaFile::GAME));
        assets.chain(self.schemas.paths()).chain(usual_schema).collect()
    }

    /// Tells whether [`files`](Self::files) has changed, far more quickly than that lists them.
    pub fn files_digest(&self) -> FilesDigest {
        let (assets, hash) = self.sources.digest();
        FilesDigest { assets, hash, schemas: self.schemas.paths().collect() }
    }

    /// The project with its files read again, if any has changed.
    pub fn refreshed(&self) -> Option<Self> {
        self.refreshed_unless(|_, _, _| false)
    }

    /// The same, but an asset keeps its old contents if `is_broken` says so of the new ones.
    pub fn refreshed_unless(
        &self,
        is_broken: impl Fn(AssetKind, &str, &Arc<[u8]>) -> bool,
    ) -> Option<Self> {
        let changed = self.sources.entries().into_iter().filter_map(|((kind, name), old)| {
            let new = self.read(kind, &name);
            let is_broken = |new: &Source| is_broken(kind, &name, &new.bytes);
            let keeps_old = new == old || (old.is_some() && new.as_ref().is_some_and(is_broken));
            (!keeps_old).then_some((kind, name, new))
        });
        let changed: Vec<_> = changed.collect();
        let replaced = (!changed.is_empty()).then(|| self.replacing(changed));
        replaced.as_ref().unwrap_or(self).with_schemas_read().or(replaced)
    }

    /// The project with its schema files read again, if they have changed.
    fn with_schemas_read(&self) -> Option<Self> {
        let mut schemas = Schemas::read(&*self.storage, &self.catalog);
        if schemas.is_same(&self.schemas) {
            return None;
        }
        let project = Self {
            catalog: schemas.extend(self.catalog.clone()),
            schemas: Arc::new(schemas),
            prefabs: Cache::default(),
            ..self.next_reading()
        };
        // A plug-in that went on or off takes its prefabs with it.
        project.sources.retain(|(kind, _), _| *kind != AssetKind::Prefab);
        project.scenes.retain(|(kind, _), _| *kind != AssetKind::Prefab);
        Some(project)
    }

    /// The file of an asset, or else where that would go.
    pub fn place_for(&self, kind: AssetKind, name: &str) -> Option<PathBuf> {
        let usual = || self.candidates(kind, name).into_iter().next();
        self.file(kind, name).or_else(usual)
    }

    /// The project with the components of `schema` for its described ones, and for any others of
    /// their names.
    #[must_use]
    pub fn describing(&self, schema: SchemaFile) -> Self {
        let mut catalog = Catalog::clone(&self.catalog);
        catalog.forget_described();
        schema.components.into_iter().for_each(|info| _ = catalog.describe_instead(info));
        Self { catalog: catalog.into(), prefabs: Cache::default(), ..self.next_reading() }
    }

    /// The same version, with nothing read yet. What it reads, this one neither keeps nor watches.
    #[must_use]
    pub fn detached(&self) -> Self {
        Self {
            sources: Cache::default(),
            scenes: Cache::default(),
            prefabs: Cache::default(),
            ..self.next_reading()
        }
    }

    fn copy(&self) -> Self {
        Self {
            storage: self.storage.clone(),
            reading: self.reading.clone(),
            is_rootless: self.is_rootless,
            catalog: self.catalog.clone(),
            shelves: self.shelves.clone(),
            schemas: self.schemas.clone(),
            sources: self.sources.clone(),
            scenes: self.scenes.clone(),
            suggestions: Cache::default(),
            prefabs: self.prefabs.clone(),
        }
    }

    fn next_reading(&self) -> Self {
        Self { reading: Arc::default(), ..self.copy() }
    }

    fn replacing(&self, changed: Vec<(AssetKind, Name, Option<Source>)>) -> Self {
        let project = self.next_reading();
        for (kind, name, source) in changed {
            if kind == AssetKind::Prefab {
                // Any prefab may contain this one.
                project.prefabs.retain(|_, _| false);
            }
            project.scenes.retain(|key, _| *key != (kind, name.clone()));
            project.sources.insert((kind, name), source);
        }
        project
    }

    /// The assets that `earlier` has read, and that are different in this project.
    pub fn changed_assets(&self, earlier: &Self) -> Vec<(AssetKind, Name)> {
        let read = earlier.sources.entries().into_iter();
        let changed = read.filter(|((kind, name), old)| self.source(*kind, name) != *old);
        changed.map(|(key, _)| key).collect()
    }

    /// Whether both have the same schema files and `gameplay` list.
    pub fn has_same_schemas(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.schemas, &other.schemas) || self.schemas.is_same(&other.schemas)
    }

    /// Whether every prefab that this project has expanded is the same in `other`.
    pub fn has_same_prefabs(&self, other: &Self) -> bool {
        let same = |(name, prefab): &(Name, _)| {
            other.prefabs.get(name).is_some_and(|p| Arc::ptr_eq(&p, prefab))
        };
        std::ptr::eq(self, other) || self.prefabs.entries().iter().all(same)
    }

    /// The message for an asset that is not there.
    pub fn missing(&self, kind: AssetKind, name: &str) -> String {
        let noun = kind.noun();
        if !layout::stays_inside(name) {
            return format!(
                "the {noun} `{name}` lies outside the project's folder: move it inside"
            );
        }
        if let Some(error) = self.find(kind, name).and_then(|path| self.storage.read(&path).err()) {
            return format!("the {noun} `{name}` cannot be read: {error}");
        }
        format!("there is no {noun} `{name}`{}", suggestion(self.likely_meant(kind, name)))
    }

    /// The asset that the missing `name` is probably a slip for, or that has moved into a folder.
    pub fn likely_meant(&self, kind: AssetKind, name: &str) -> Option<String> {
        // Each takes a search of the project, so one that has lost thousands gets the first few.
        const MOST_SEARCHES: usize = 20;
        let key = (kind, Name::new(name));
        if self.suggestions.entries().len() >= MOST_SEARCHES {
            return self.suggestions.get(&key)?;
        }
        self.suggestions.get_or_insert(key, || {
            let names = self.names(kind);
            let moved = names.iter().find(|known| known.rsplit('/').next() == Some(name));
            moved.cloned().or_else(|| nearest(name, names))
        })
    }

    pub(crate) fn source(&self, kind: AssetKind, name: &str) -> Option<Source> {
        self.sources.get_or_insert((kind, name.into()), || self.read(kind, name))
    }

    fn built_in_bytes(&self, kind: AssetKind, name: &str) -> Option<&'static [u8]> {
        let of_plugin = self.plugin_assets(kind).find(|(found, _)| *found == name);
        of_plugin.map(|(_, text)| text).or_else(|| self.shelves.as_ref()?.get(kind, name))
    }

    fn read(&self, kind: AssetKind, name: &str) -> Option<Source> {
        if let Some(path) = self.find(kind, name) {
            // `missing` gives the cause. A built-in asset of that name must not hide it.
            return Some(Source {
                bytes: self.storage.read(&path).ok()?,
                path: self.storage.root().join(path),
            });
        }
        let bytes = self.built_in_bytes(kind, name)?.into();
        Some(Source { path: format!("built-in/{name}{}", kind.extension()).into(), bytes })
    }
}
