//! The folder that scenes take their prefabs, textures and sounds from.

pub(crate) mod cache;
mod layout;
mod renaming;
mod schemas;
mod settings;
mod sound;
mod watcher;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use cache::Cache;
pub use renaming::AssetRename;
use schemas::Schemas;
pub use settings::{EXPORT_MANIFEST, PROJECT_FILE, ProjectSettings};
pub use sound::Sound;
pub use watcher::Watcher;

use crate::files;
use crate::problem::{Problem, Problems};
use crate::render::{Png, Texture, TextureBudget};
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
    textures: Cache<Name, Result<Arc<Png>, String>>,
    texture_budget: TextureBudget,
    /// Why each sound that was tried cannot be played, if it cannot.
    sound_faults: Cache<Name, Option<String>>,
    /// How many columns fitted in the sheet of each tileset that states none, when it was first
    /// read. Its tiles keep those numbers while the sheet changes.
    first_columns: Cache<Name, u32>,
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
            texture_budget: TextureBudget::default(),
            sound_faults: Cache::default(),
            first_columns: Cache::default(),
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

    /// The texture called `name`, to draw.
    ///
    /// # Errors
    /// Why there is none: it is missing, too large or not a PNG, or too many are decoded.
    pub fn texture(&self, name: &str) -> Result<Texture, String> {
        self.png(name)?.texture().cloned().map_err(String::clone)
    }

    /// The file of the texture called `name`, not yet decoded.
    pub(crate) fn png(&self, name: &str) -> Result<Arc<Png>, String> {
        self.textures.get_or_insert(Name::new(name), || {
            let bytes = self.bytes(AssetKind::Texture, name);
            let bytes = bytes.ok_or_else(|| self.missing(AssetKind::Texture, name))?;
            Png::open(name, bytes, self.texture_budget.clone()).map(Arc::new)
        })
    }

    /// What is known to be wrong with the texture called `name`, without decoding it.
    pub(crate) fn texture_fault(&self, name: &str) -> Option<String> {
        self.png(name).map_or_else(Some, |png| png.known_fault().cloned())
    }

    fn opened_pngs(&self) -> impl Iterator<Item = Arc<Png>> {
        self.textures.entries().into_iter().flat_map(|(_, png)| png)
    }

    /// Reads the pixels of each texture that was asked for, and says whether all are sound.
    pub(crate) fn verify_textures(&self) -> bool {
        self.opened_pngs().filter(|png| !png.verify()).count() == 0
    }

    /// Why a texture was not drawn, if the decoded ones left no room for it.
    pub fn texture_refusal(&self) -> Option<String> {
        self.opened_pngs().filter_map(|png| png.refusal().cloned()).min()
    }

    /// The sound called `name`, decoded anew.
    ///
    /// # Errors
    /// It is missing, or cannot be played.
    pub fn sound(&self, name: &str) -> Result<Sound, String> {
        let bytes = self.bytes(AssetKind::Sound, name);
        let bytes = bytes.ok_or_else(|| self.missing(AssetKind::Sound, name))?;
        Sound::decode(&bytes).map_err(|cause| format!("the sound `{name}` {cause}"))
    }

    pub(crate) fn sound_fault(&self, name: &str) -> Option<String> {
        self.sound_faults.get_or_insert(Name::new(name), || self.sound(name).err())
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
            let atlas = Atlas::new(tileset, self);
            if !atlas.lacks_columns() {
                return Ok(Arc::new(atlas));
            }
            let columns = self.first_columns.get_or_insert(Name::new(name), || atlas.layout()[0]);
            Ok(Arc::new(atlas.numbered_by(columns)))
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
            let open = |new: &Source| Png::open(&name, new.bytes.clone(), TextureBudget::default());
            let is_broken = |new: &Source| {
                kind == AssetKind::Texture && !open(new).is_ok_and(|png| png.verify())
            };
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
        // A name that is taken keeps its compiled component.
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
            texture_budget: self.texture_budget.clone(),
            sound_faults: self.sound_faults.clone(),
            first_columns: self.first_columns.clone(),
            prefabs: self.prefabs.clone(),
            tilesets: self.tilesets.clone(),
        };
        for (kind, name, source) in changed {
            match kind {
                AssetKind::Texture => {
                    self.textures
                        .get(&name)
                        .into_iter()
                        .flatten()
                        .for_each(|png| png.leave_budget());
                    project.textures.retain(|cached, _| *cached != name);
                }
                AssetKind::Sound => project.sound_faults.retain(|cached, _| *cached != name),
                AssetKind::Tileset => project.first_columns.retain(|cached, _| *cached != name),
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
        if let Some(error) = self.file(kind, name).and_then(|file| files::read_bytes(&file).err()) {
            return format!("the {noun} `{name}` cannot be read: {error}");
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
        if let Some(path) = self.file(kind, name) {
            // `missing` gives the cause. A built-in asset of that name must not hide it.
            return Some(Source { bytes: files::read_bytes(&path).ok()?.into(), path });
        }
        let layout = layout::Layout::of(kind);
        let bytes = layout.built_in?.get(name)?.into();
        Some(Source { path: format!("built-in/{name}{}", layout.extension).into(), bytes })
    }
}
