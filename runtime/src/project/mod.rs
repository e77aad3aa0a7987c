//! The folder that scenes take their prefabs, textures and sounds from.

pub(crate) mod cache;
mod layout;
mod renaming;
mod schemas;
mod settings;
mod watcher;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use cache::Cache;
pub use renaming::AssetRename;
use schemas::Schemas;
pub use settings::{EXPORT_MANIFEST, PROJECT_FILE, ProjectSettings};
pub use watcher::Watcher;

use crate::files;
use crate::problem::{Problem, Problems};
use crate::render::Texture;
use crate::scene::{Level, Prefab, Scene};
use crate::schema::{AssetKind, Name, PrefabName, Registry, SchemaFile, did_you_mean};
use crate::tiles::{Atlas, Tileset};

/// A registry, and the assets of one folder backed by the built-in ones.
///
/// A file is read when it is first needed and never again, so a level keeps its meaning while
/// files change. [`refreshed`](Self::refreshed) gives the project as it is now.
pub struct Project {
    root: Option<PathBuf>,
    registry: Arc<Registry>,
    schemas: Arc<Schemas>,
    sources: Cache<(AssetKind, Name), Option<Source>>,
    /// What stands in for a file, as an editor's unsaved version does.
    pins: Cache<(AssetKind, Name), Source>,
    textures: Cache<Name, Result<Texture, String>>,
    prefabs: Cache<Name, Arc<Prefab>>,
    tilesets: Cache<Name, Result<Arc<Atlas>, Problems>>,
}

/// The contents of an asset.
#[derive(Clone, PartialEq)]
struct Source {
    /// The file, or what messages call a built-in asset.
    path: PathBuf,
    bytes: Arc<[u8]>,
}

impl Project {
    /// The project in the folder `root`; with none, only the built-in assets. Its schema files
    /// add to `registry`.
    pub fn new(root: Option<PathBuf>, registry: impl Into<Arc<Registry>>) -> Self {
        let mut schemas = Schemas::read(root.as_deref());
        Self {
            root,
            registry: schemas.extend(registry.into()),
            schemas: Arc::new(schemas),
            sources: Cache::default(),
            pins: Cache::default(),
            textures: Cache::default(),
            prefabs: Cache::default(),
            tilesets: Cache::default(),
        }
    }

    /// The project of `file`: the nearest folder above it with a project file, else its own.
    pub fn containing(file: &Path, registry: impl Into<Arc<Registry>>) -> Self {
        Self::new(Some(layout::root_of(file)), registry)
    }

    /// Its folder.
    pub fn root(&self) -> Option<&Path> {
        self.root.as_deref()
    }

    /// Its components and systems.
    pub fn registry(&self) -> &Arc<Registry> {
        &self.registry
    }

    /// What is wrong with its schema files. Checking a level reports this too.
    pub fn schema_problems(&self) -> &[Problem] {
        &self.schemas.problems
    }

    /// The names of its assets of one kind, the built-in ones included, sorted.
    pub fn names(&self, kind: AssetKind) -> Vec<String> {
        let mut names = [layout::names(self.root(), kind), self.pinned(kind)].concat();
        names.sort();
        names.dedup();
        names
    }

    /// The contents of an asset.
    pub fn bytes(&self, kind: AssetKind, name: &str) -> Option<Arc<[u8]>> {
        self.source(kind, name).map(|source| source.bytes)
    }

    /// The file of an asset, unless it is built in or missing.
    pub fn file(&self, kind: AssetKind, name: &str) -> Option<PathBuf> {
        layout::candidates(self.root(), kind, name).into_iter().find(|path| path.is_file())
    }

    /// The texture called `name`.
    ///
    /// # Errors
    /// Why there is none: it is missing, too large or not a PNG.
    pub fn texture(&self, name: &str) -> Result<Texture, String> {
        self.textures.get_or_insert(Name::new(name), || {
            let bytes = self.bytes(AssetKind::Texture, name);
            let bytes = bytes.ok_or_else(|| self.missing(AssetKind::Texture, name))?;
            Texture::decode(&bytes).map_err(|cause| format!("the texture `{name}` {cause}"))
        })
    }

    /// The tileset called `name`.
    ///
    /// # Errors
    /// It is missing, or its file has errors.
    pub fn tileset(&self, name: &str) -> Result<Arc<Atlas>, Problems> {
        self.tilesets.get_or_insert(Name::new(name), || {
            let missing =
                || Problem::in_file(name.as_ref(), self.missing(AssetKind::Tileset, name));
            let Source { path, bytes, .. } =
                self.source(AssetKind::Tileset, name).ok_or_else(missing)?;
            let (tileset, _) = Tileset::parse(&files::decode_text(bytes.to_vec(), &path)?, &path)?;
            Ok(Arc::new(Atlas::new(tileset, self)))
        })
    }

    /// The scene or the prefab called `name`, as a level in this project.
    ///
    /// # Errors
    /// It is missing, or is not a scene.
    pub fn level(self: &Arc<Self>, kind: AssetKind, name: &str) -> Result<Level, Problems> {
        let missing = || Problem::in_file(name.as_ref(), self.missing(kind, name));
        let Source { path, bytes, .. } = self.source(kind, name).ok_or_else(missing)?;
        let scene = Scene::parse(files::decode_text(bytes.to_vec(), &path)?, &path)?;
        Ok(Level::new(path, scene, self.clone()))
    }

    /// The files that it has looked for, whether or not it found them.
    pub fn files(&self) -> Vec<PathBuf> {
        let sources = self.sources.entries().into_iter();
        let assets =
            sources.flat_map(|((kind, name), _)| layout::candidates(self.root(), kind, &name));
        let usual_schema = self.root().map(|root| root.join(SchemaFile::GAME));
        assets.chain(self.schemas.paths()).chain(usual_schema).collect()
    }

    /// The project with its files read again, if any has changed. A texture that no longer
    /// decodes, as when it is half written, keeps its last good image.
    pub fn refreshed(&self) -> Option<Self> {
        let changed = self.sources.entries().into_iter().filter_map(|((kind, name), old)| {
            let new = self.read(kind, &name);
            let is_broken =
                |new: &Source| kind == AssetKind::Texture && Texture::decode(&new.bytes).is_err();
            let keeps_old = new == old || (old.is_some() && new.as_ref().is_some_and(is_broken));
            (!keeps_old).then_some((kind, name, new))
        });
        let changed: Vec<_> = changed.collect();
        let mut schemas = Schemas::read(self.root());
        if schemas.is_same(&self.schemas) {
            return (!changed.is_empty()).then(|| self.replacing(changed));
        }
        Some(Self {
            registry: schemas.extend(self.registry.clone()),
            schemas: Arc::new(schemas),
            prefabs: Cache::default(),
            ..self.replacing(changed)
        })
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
        let usual = || layout::candidates(self.root(), kind, name).into_iter().next();
        self.file(kind, name).or_else(usual)
    }

    /// The project with the components of `schema` that it lacks.
    #[cfg(feature = "attach")]
    pub(crate) fn describing(&self, schema: SchemaFile) -> Self {
        let mut registry = Registry::clone(&self.registry);
        registry.forget_described();
        schema.components.into_iter().for_each(|info| _ = registry.describe(info));
        Self { registry: registry.into(), prefabs: Cache::default(), ..self.replacing(Vec::new()) }
    }

    fn replacing(&self, changed: Vec<(AssetKind, Name, Option<Source>)>) -> Self {
        let project = Self {
            root: self.root.clone(),
            registry: self.registry.clone(),
            schemas: self.schemas.clone(),
            sources: self.sources.clone(),
            pins: self.pins.clone(),
            textures: self.textures.clone(),
            prefabs: self.prefabs.clone(),
            tilesets: self.tilesets.clone(),
        };
        for (kind, name, source) in changed {
            match kind {
                AssetKind::Texture => project.textures.retain(|cached, _| *cached != name),
                // Any prefab may contain this one.
                AssetKind::Prefab => project.prefabs.retain(|_, _| false),
                _ => {}
            }
            if matches!(kind, AssetKind::Texture | AssetKind::Tileset) {
                project.tilesets.retain(|_, _| false);
            }
            project.sources.insert((kind, name), source);
        }
        project
    }

    /// Whether both have the same schema files.
    pub(crate) fn has_same_schemas(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.schemas, &other.schemas) || self.schemas.is_same(&other.schemas)
    }

    /// Whether every prefab that this project has expanded is the same in `other`.
    pub(crate) fn has_same_prefabs(&self, other: &Self) -> bool {
        let same = |(name, prefab): &(Name, _)| {
            other.prefabs.get(name).is_some_and(|p| Arc::ptr_eq(&p, prefab))
        };
        std::ptr::eq(self, other) || self.prefabs.entries().iter().all(same)
    }

    /// `within` lists the prefabs that are being expanded.
    pub(crate) fn prefab(&self, name: &PrefabName, within: &[PrefabName]) -> Option<Arc<Prefab>> {
        let Source { path, bytes, .. } = match self.prefabs.get(name.as_str()) {
            Some(prefab) => return Some(prefab),
            None => self.source(AssetKind::Prefab, name)?,
        };
        let within = [within, std::slice::from_ref(name)].concat();
        let expand = || Arc::new(Prefab::expand(&bytes, &path, self, &within));
        Some(self.prefabs.get_or_insert(name.as_str().into(), expand))
    }

    /// The message for an asset that is not there.
    pub(crate) fn missing(&self, kind: AssetKind, name: &str) -> String {
        let noun = layout::Layout::of(kind).noun;
        if !layout::stays_inside(name) {
            return format!(
                "the {noun} `{name}` lies outside the project's folder: move it inside"
            );
        }
        format!("there is no {noun} `{name}`{}", did_you_mean(name, self.names(kind)))
    }

    fn source(&self, kind: AssetKind, name: &str) -> Option<Source> {
        self.pins.get(&(kind, name.into())).or_else(|| self.stored_source(kind, name))
    }

    fn stored_source(&self, kind: AssetKind, name: &str) -> Option<Source> {
        self.sources.get_or_insert((kind, name.into()), || self.read(kind, name))
    }

    fn read(&self, kind: AssetKind, name: &str) -> Option<Source> {
        let from_file = self
            .file(kind, name)
            .and_then(|path| Some((files::read_bytes(&path).ok()?.into(), path)));
        let (bytes, path) = from_file.or_else(|| {
            let layout = layout::Layout::of(kind);
            Some((
                layout.built_in?.get(name)?.into(),
                format!("built-in/{name}{}", layout.extension).into(),
            ))
        })?;
        Some(Source { path, bytes })
    }
}
