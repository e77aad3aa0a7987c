//! The folder that scenes take their prefabs, textures and sounds from.

mod cache;
mod layout;
#[cfg(feature = "fs")]
mod on_disk;
mod schemas;
mod settings;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use cache::Cache;
use schemas::Schemas;
pub use settings::{EXPORT_MANIFEST, PROJECT_FILE, ProjectSettings};

use crate::files::{self, Files, Memory};
use crate::names::{Name, did_you_mean};
use crate::problem::{Problem, Problems};
use crate::scene::Prefab;
use crate::schema::{Catalog, SchemaFile};
use crate::value::AssetKind;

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
    storage: Arc<dyn Files>,
    /// Whether it has no place for files, as that of a scene that was never saved.
    is_rootless: bool,
    catalog: Arc<Catalog>,
    shelves: Option<Arc<dyn Shelves>>,
    schemas: Arc<Schemas>,
    sources: Cache<(AssetKind, Name), Option<Source>>,
    /// What stands in for a file, as an editor's unsaved version does.
    pins: Cache<(AssetKind, Name), Source>,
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
            storage: files,
            is_rootless: false,
            catalog: schemas.extend(catalog),
            shelves: None,
            schemas: Arc::new(schemas),
            sources: Cache::default(),
            pins: Cache::default(),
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

    /// Where its files come from.
    pub fn storage(&self) -> &Arc<dyn Files> {
        &self.storage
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
        let mut names = [layout::names(&*self.storage, kind), self.pinned(kind)].concat();
        names.extend(self.built_in_names(kind).into_iter().map(str::to_owned));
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
        let mut schemas = Schemas::read(&*self.storage, &self.catalog);
        if schemas.is_same(&self.schemas) {
            return (!changed.is_empty()).then(|| self.replacing(changed));
        }
        let project = Self {
            catalog: schemas.extend(self.catalog.clone()),
            schemas: Arc::new(schemas),
            prefabs: Cache::default(),
            ..self.replacing(changed)
        };
        // A plug-in that went on or off takes its prefabs with it.
        project.sources.retain(|(kind, _), _| *kind != AssetKind::Prefab);
        Some(project)
    }

    /// The project with `bytes` standing in for an asset's file; with `None`, the file again.
    #[must_use]
    pub fn pinning(&self, kind: AssetKind, name: &str, bytes: Option<Arc<[u8]>>) -> Self {
        let project = self.replacing(vec![(kind, name.into(), self.read(kind, name))]);
        let (key, path) = ((kind, name.into()), self.place_for(kind, name));
        match bytes {
            Some(bytes) => {
                project.pins.insert(key, Source { path: path.unwrap_or(name.into()), bytes })
            }
            None => project.pins.retain(|pinned, _| *pinned != key),
        }
        project
    }

    /// The names of the assets of one kind that something stands in for.
    pub fn pinned(&self, kind: AssetKind) -> Vec<String> {
        let keys = self.pins.entries().into_iter().map(|(key, _)| key);
        keys.filter(|(pinned, _)| *pinned == kind).map(|(_, name)| name.into()).collect()
    }

    /// The contents of an asset's file, or of the built-in asset, whatever stands in for it.
    pub fn stored(&self, kind: AssetKind, name: &str) -> Option<Arc<[u8]>> {
        self.stored_source(kind, name).map(|source| source.bytes)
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
        Self { catalog: catalog.into(), prefabs: Cache::default(), ..self.replacing(Vec::new()) }
    }

    fn replacing(&self, changed: Vec<(AssetKind, Name, Option<Source>)>) -> Self {
        let project = Self {
            storage: self.storage.clone(),
            is_rootless: self.is_rootless,
            catalog: self.catalog.clone(),
            shelves: self.shelves.clone(),
            schemas: self.schemas.clone(),
            sources: self.sources.clone(),
            pins: self.pins.clone(),
            prefabs: self.prefabs.clone(),
        };
        for (kind, name, source) in changed {
            if kind == AssetKind::Prefab {
                // Any prefab may contain this one.
                project.prefabs.retain(|_, _| false);
            }
            project.sources.insert((kind, name), source);
        }
        project
    }

    /// The assets that `earlier` has read, and that are different in this project.
    pub fn changed_assets(&self, earlier: &Self) -> Vec<(AssetKind, Name)> {
        let stored = earlier.sources.entries().into_iter().map(|(key, _)| key);
        let pinned = earlier.pins.entries().into_iter().map(|(key, _)| key);
        let has_changed = |(kind, name): &(AssetKind, Name)| {
            self.source(*kind, name) != earlier.source(*kind, name)
        };
        stored.chain(pinned).filter(has_changed).collect()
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
        format!("there is no {noun} `{name}`{}", did_you_mean(name, self.names(kind)))
    }

    pub(crate) fn source(&self, kind: AssetKind, name: &str) -> Option<Source> {
        self.pins.get(&(kind, name.into())).or_else(|| self.stored_source(kind, name))
    }

    fn stored_source(&self, kind: AssetKind, name: &str) -> Option<Source> {
        self.sources.get_or_insert((kind, name.into()), || self.read(kind, name))
    }

    fn read(&self, kind: AssetKind, name: &str) -> Option<Source> {
        if let Some(path) = self.find(kind, name) {
            // `missing` gives the cause. A built-in asset of that name must not hide it.
            return Some(Source {
                bytes: self.storage.read(&path).ok()?,
                path: self.storage.root().join(path),
            });
        }
        let of_plugin = self.plugin_assets(kind).find(|(found, _)| *found == name);
        let shelved = || self.shelves.as_ref()?.get(kind, name);
        let bytes = of_plugin.map(|(_, text)| text).or_else(shelved)?.into();
        Some(Source { path: format!("built-in/{name}{}", kind.extension()).into(), bytes })
    }
}
