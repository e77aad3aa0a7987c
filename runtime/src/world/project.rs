//! A project as a game needs it: with systems, and with its textures and sounds decoded.

use std::any::{Any, TypeId};
#[cfg(feature = "fs")]
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use levelsmith_format::files::Files;
#[cfg(feature = "fs")]
use levelsmith_format::files::Folder;
use levelsmith_format::names::Name;
use levelsmith_format::problem::{Problem, Problems};
use levelsmith_format::project::Project as ProjectData;
use levelsmith_format::project::{Cache, ProjectPath};
use levelsmith_format::tiles::Tileset;
use levelsmith_format::value::AssetKind;

use super::{Atlas, Level, Registry};
use crate::media::{Sound, Texture, TextureBudget, TextureFile};

/// A registry, and the assets of one folder backed by the built-in ones. It derefs to the format
/// crate's project, which finds and reads the files.
///
/// A file is read when it is first needed and never again, so a level keeps its meaning while
/// files change. [`refreshed`](Self::refreshed) gives the project as it is now.
pub struct Project {
    data: Arc<ProjectData>,
    registry: Arc<Registry>,
    textures: Cache<Name, Result<Arc<TextureFile>, String>>,
    texture_budget: TextureBudget,
    pixels: Arc<Mutex<PixelCheck>>,
    /// Why each sound that was tried cannot be played, if it cannot.
    sound_faults: Cache<Name, Option<String>>,
    /// How many columns fitted in the sheet of each tileset that states none, when it was first
    /// read. Its tiles keep those numbers while the sheet changes.
    first_columns: Cache<Name, u32>,
    tilesets: Cache<Name, Result<Arc<Atlas>, Problems>>,
    memos: Cache<TypeId, Arc<dyn Any + Send + Sync>>,
}

/// Keeps the check of a project of many scenes from going through all textures for each.
#[derive(Default)]
struct PixelCheck {
    waiting: Vec<std::sync::Weak<TextureFile>>,
    broken: usize,
}

/// What was wrong with the prefabs that games have spawned.
#[derive(Default)]
struct Reported(Mutex<Vec<Problem>>);

impl std::ops::Deref for Project {
    type Target = ProjectData;

    fn deref(&self) -> &ProjectData {
        &self.data
    }
}

impl Project {
    /// The project in the folder `root`; with none, only the built-in assets. Its schema files
    /// add to `registry`.
    #[cfg(feature = "fs")]
    pub fn new(root: Option<PathBuf>, registry: impl Into<Arc<Registry>>) -> Self {
        match root {
            Some(root) => Self::of(Arc::new(Folder::new(root)), registry),
            None => Self::rootless(registry),
        }
    }

    /// The project of `files`, which may be held in memory. Its schema files add to `registry`.
    pub fn of(files: Arc<dyn Files>, registry: impl Into<Arc<Registry>>) -> Self {
        let registry = registry.into();
        Self::around(ProjectData::of(files, registry.catalog().clone()), registry)
    }

    /// A project with only the built-in assets, and no folder.
    pub fn rootless(registry: impl Into<Arc<Registry>>) -> Self {
        let registry = registry.into();
        Self::around(ProjectData::rootless(registry.catalog().clone()), registry)
    }

    fn around(data: ProjectData, registry: Arc<Registry>) -> Self {
        #[cfg(feature = "assets")]
        let data = data.with_shelves(Arc::new(crate::media::BuiltInAssets));
        Self::with_nothing_decoded(data, registry)
    }

    fn with_nothing_decoded(data: ProjectData, registry: Arc<Registry>) -> Self {
        Self {
            pixels: Arc::default(),
            registry: registry.with_catalog(data.catalog()),
            data: Arc::new(data),
            textures: Cache::default(),
            texture_budget: TextureBudget::default(),
            sound_faults: Cache::default(),
            first_columns: Cache::default(),
            tilesets: Cache::default(),
            memos: Cache::default(),
        }
    }

    /// The project of `file`: the nearest folder above it with a project file, else its own.
    #[cfg(feature = "fs")]
    pub fn containing(file: &Path, registry: impl Into<Arc<Registry>>) -> Self {
        Self::new(Some(ProjectData::root_of(file)), registry)
    }

    /// Its files and its catalog.
    pub fn data(&self) -> &Arc<ProjectData> {
        &self.data
    }

    /// Its components and systems.
    pub fn registry(&self) -> &Arc<Registry> {
        &self.registry
    }

    /// The one `T` of this version of the project, which `make` works out when it is first needed.
    pub fn memo<T: Any + Send + Sync>(&self, make: impl Fn() -> T) -> Arc<T> {
        let memo = self.memos.get_or_insert(TypeId::of::<T>(), || Arc::new(make()));
        memo.downcast().unwrap_or_else(|_| Arc::new(make()))
    }

    /// Notes and logs each of `problems` that is new.
    pub(super) fn report(&self, problems: impl IntoIterator<Item = Problem>) {
        for problem in problems {
            let reported = self.memo(Reported::default);
            let mut known = reported.0.lock().unwrap_or_else(PoisonError::into_inner);
            if known.len() < crate::limits::MAX_PROBLEMS && !known.contains(&problem) {
                log::warn!("{problem}");
                known.push(problem);
            }
        }
    }

    pub(crate) fn reported(&self) -> Vec<Problem> {
        self.memo(Reported::default).0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// The texture called `name`, to draw.
    ///
    /// # Errors
    /// Why there is none: it is missing, too large or not a PNG, or too many are decoded.
    pub fn texture(&self, name: &str) -> Result<Texture, String> {
        self.texture_file(name)?.texture().cloned().map_err(String::clone)
    }

    /// The file of the texture called `name`, not yet decoded.
    pub(crate) fn texture_file(&self, name: &str) -> Result<Arc<TextureFile>, String> {
        self.textures.get_or_insert(Name::new(name), || {
            let bytes = self.bytes(AssetKind::Texture, name);
            let bytes = bytes.ok_or_else(|| self.missing(AssetKind::Texture, name))?;
            let file = Arc::new(TextureFile::open(name, bytes, self.texture_budget.clone())?);
            self.pixel_check().waiting.push(Arc::downgrade(&file));
            Ok(file)
        })
    }

    /// What is known to be wrong with the texture called `name`, without decoding it.
    pub(crate) fn texture_fault(&self, name: &str) -> Option<String> {
        self.texture_file(name).map_or_else(Some, |file| file.known_fault().cloned())
    }

    fn opened_files(&self) -> impl Iterator<Item = Arc<TextureFile>> {
        self.textures.entries().into_iter().flat_map(|(_, file)| file)
    }

    fn pixel_check(&self) -> std::sync::MutexGuard<'_, PixelCheck> {
        self.pixels.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// How many textures are known to have broken pixels.
    pub(crate) fn broken_textures(&self) -> usize {
        self.pixel_check().broken
    }

    /// Reads the pixels of each texture that was asked for since the last call.
    pub(crate) fn verify_textures(&self) {
        loop {
            // A texture leaves the list only once it is read, since another thread may be asking too.
            let Some(next) = self.pixel_check().waiting.last().cloned() else { return };
            let is_broken = next.upgrade().is_some_and(|file| !file.verify());
            let mut check = self.pixel_check();
            check.broken += usize::from(is_broken);
            if let Some(index) = check.waiting.iter().rposition(|it| it.ptr_eq(&next)) {
                check.waiting.swap_remove(index);
            }
        }
    }

    /// Why a texture was not drawn, if the decoded ones left no room for it.
    pub fn texture_refusal(&self) -> Option<String> {
        self.opened_files().filter_map(|file| file.refusal().cloned()).min()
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
            let (path, text) = self.text(AssetKind::Tileset, name)?;
            let (tileset, _) = Tileset::parse(&text, &path)?;
            let atlas = Atlas::new(tileset, self);
            if !atlas.lacks_columns() {
                return Ok(Arc::new(atlas));
            }
            let columns = self.first_columns.get_or_insert(Name::new(name), || atlas.layout()[0]);
            Ok(Arc::new(atlas.numbered_by(columns)))
        })
    }

    /// The tilesets without `columns` whose sheets have changed their width since they were read.
    pub fn tilesets_of_changed_width(&self) -> Vec<Name> {
        let has_changed = |name: &Name| {
            self.tileset(name).is_ok_and(|it| it.lacks_columns() && it.tileset().columns > 0)
        };
        self.first_columns.entries().into_iter().map(|(name, _)| name).filter(has_changed).collect()
    }

    /// The scene or the prefab called `name`, as a level in this project.
    ///
    /// # Errors
    /// It is missing, or is not a scene.
    pub fn level(self: &Arc<Self>, kind: AssetKind, name: &str) -> Result<Level, Problems> {
        let (path, scene) = self.scene(kind, name)?;
        Ok(Level::new(path, scene, self.clone()))
    }

    /// The project with its files read again, if any has changed. A texture that no longer
    /// decodes, as when it is half written, keeps its last good image.
    pub fn refreshed(&self) -> Option<Self> {
        let is_broken = |kind, name: &str, bytes: &Arc<[u8]>| {
            let open = || TextureFile::open(name, bytes.clone(), TextureBudget::default());
            kind == AssetKind::Texture && !open().is_ok_and(|file| file.verify())
        };
        self.data.refreshed_unless(is_broken).map(|data| self.with_data(data))
    }

    /// The project with `paths` read again, whether or not it had noticed a change.
    #[must_use]
    pub fn rereading<'a>(&self, paths: impl IntoIterator<Item = &'a ProjectPath>) -> Self {
        self.with_data(self.data.rereading(paths))
    }

    /// The same version, with nothing read yet. What it reads, this one neither keeps nor watches.
    #[must_use]
    pub fn detached(&self) -> Self {
        Self::with_nothing_decoded(self.data.detached(), self.registry.clone())
    }

    /// The project with `data`, a later version of its own. What was decoded from files that are
    /// still the same is kept.
    #[must_use]
    pub fn with_data(&self, data: impl Into<Arc<ProjectData>>) -> Self {
        let data = data.into();
        let project = Self {
            pixels: self.pixels.clone(),
            registry: self.registry.clone().with_catalog(data.catalog()),
            data,
            textures: self.textures.clone(),
            texture_budget: self.texture_budget.clone(),
            sound_faults: self.sound_faults.clone(),
            first_columns: self.first_columns.clone(),
            tilesets: self.tilesets.clone(),
            memos: Cache::default(),
        };
        if !Arc::ptr_eq(project.catalog(), self.catalog()) {
            // The components of tiles were read by the old one.
            project.tilesets.retain(|_, _| false);
        }
        for (kind, name) in project.changed_assets(self) {
            match kind {
                AssetKind::Texture => {
                    if let Some(Ok(file)) = self.textures.get(&name) {
                        file.leave_budget();
                    }
                    project.textures.retain(|cached, _| *cached != name);
                }
                AssetKind::Sound => project.sound_faults.retain(|cached, _| *cached != name),
                AssetKind::Tileset => project.first_columns.retain(|cached, _| *cached != name),
                _ => {}
            }
            if matches!(kind, AssetKind::Texture | AssetKind::Tileset) {
                project.tilesets.retain(|_, _| false);
            }
        }
        project
    }
}
