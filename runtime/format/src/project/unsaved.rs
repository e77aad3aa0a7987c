//! A version of a project: its stored files, with the changes that are not saved laid over them.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Contents, FileChange, FileChanges, Project, ProjectPath, layout};
use crate::files::{Files, Listed};
use crate::problem::{Problem, Problems};
use crate::schema::SchemaFile;
use crate::value::{AssetId, AssetKind};

pub(super) struct Overlay {
    pub stored: Arc<dyn Files>,
    pub changes: FileChanges,
}

impl Overlay {
    fn change(&self, path: &Path) -> Option<&FileChange> {
        if self.changes.is_empty() {
            return None;
        }
        self.changes.get(&ProjectPath::from_relative(path)?)
    }
}

impl Files for Overlay {
    fn root(&self) -> &Path {
        self.stored.root()
    }

    fn is_file(&self, path: &Path) -> bool {
        self.change(path).map_or_else(|| self.stored.is_file(path), |it| it.after.is_some())
    }

    fn read(&self, path: &Path) -> io::Result<Arc<[u8]>> {
        match self.change(path) {
            Some(change) => Ok(change.after.as_ref().ok_or(io::ErrorKind::NotFound)?.bytes()),
            None => self.stored.read(path),
        }
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<Listed>> {
        let listed = |(path, change): (&ProjectPath, &FileChange)| {
            change.after.as_ref()?;
            let mut steps = Path::strip_prefix(path.as_ref(), folder).ok()?.iter();
            Some(Listed { path: folder.join(steps.next()?), is_folder: steps.next().is_some() })
        };
        let mut items: Vec<_> = self.changes.iter().filter_map(listed).collect();
        match self.stored.list(folder) {
            Ok(stored) => {
                items.extend(stored.into_iter().filter(|it| self.change(&it.path).is_none()))
            }
            Err(error) if items.is_empty() => return Err(error),
            // Saving makes the folder.
            Err(_) => {}
        }
        items.sort();
        items.dedup();
        Ok(items)
    }
}

impl Project {
    /// The files that are not as they are stored. Each `before` is what was stored when it was changed.
    pub fn unsaved(&self) -> &FileChanges {
        &self.storage.changes
    }

    /// The version of the project that has `changes` in place of its own unsaved ones.
    #[must_use]
    pub fn with_unsaved(&self, changes: FileChanges) -> Self {
        let changed = changes.since(self.unsaved());
        let stored = self.storage.stored.clone();
        let project = Self { storage: Arc::new(Overlay { stored, changes }), ..self.copy() };
        project.forget(changed.paths());
        let is_schema = |path: &ProjectPath| {
            path.as_str().ends_with(SchemaFile::EXTENSION) || path.as_str() == super::PROJECT_FILE
        };
        let is_described_anew = changed.paths().any(is_schema);
        is_described_anew.then(|| project.with_schemas_read()).flatten().unwrap_or(project)
    }

    /// The project with `paths` read again, whether or not it had noticed a change.
    #[must_use]
    pub fn rereading<'a>(&self, paths: impl IntoIterator<Item = &'a ProjectPath>) -> Self {
        let project = self.next_reading();
        project.forget(paths);
        project
    }

    fn forget<'a>(&self, paths: impl IntoIterator<Item = &'a ProjectPath>) {
        let assets: foldhash::HashSet<_> =
            paths.into_iter().filter_map(ProjectPath::asset).collect();
        let kinds: foldhash::HashSet<_> = assets.iter().map(|asset| asset.kind).collect();
        let stays = |(kind, name): &(AssetKind, crate::names::Name)| {
            !kinds.contains(kind) || !assets.contains(&AssetId::spelt(*kind, name))
        };
        self.sources.retain(|key, _| stays(key));
        self.scenes.retain(|key, _| stays(key));
        if kinds.contains(&AssetKind::Prefab) {
            // Any prefab may contain this one.
            self.prefabs.retain(|_, _| false);
        }
    }

    /// Whether both are one reading of the stored files, with equal unsaved changes.
    pub fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.reading, &other.reading) && self.unsaved() == other.unsaved()
    }

    /// Whether both are one reading of the stored files, in which no file has come or gone.
    pub fn has_same_files(&self, other: &Self) -> bool {
        let stays = |(_, it): (_, &FileChange)| it.before.is_some() && it.after.is_some();
        Arc::ptr_eq(&self.reading, &other.reading)
            && self.unsaved().since(other.unsaved()).iter().all(stays)
    }

    /// What the file at `path` holds in this version. A stored file is read anew.
    ///
    /// # Errors
    /// It is there, and cannot be read.
    pub fn contents(&self, path: &ProjectPath) -> Result<Option<Contents>, Problems> {
        self.unsaved().get(path).map_or_else(|| self.stored(path), |it| Ok(it.after.clone()))
    }

    /// What is stored at `path` right now.
    ///
    /// # Errors
    /// A file is there, and cannot be read.
    pub fn stored(&self, path: &ProjectPath) -> Result<Option<Contents>, Problems> {
        let stored = &self.storage.stored;
        let bytes = stored.is_file(path.as_ref()).then(|| stored.read(path.as_ref())).transpose();
        let unreadable =
            |it| Problem::in_file(&self.locate(path), format!("cannot read this file: {it}"));
        Ok(bytes.map_err(unreadable)?.map(|bytes| Contents::of(path, bytes)))
    }

    /// What the file at `path` holds, if it is a prefab or has been read already.
    pub fn known(&self, path: &ProjectPath) -> Option<Option<Contents>> {
        let asset = path.asset()?;
        let key = (asset.kind, asset.name.clone());
        let source = match asset.kind {
            AssetKind::Prefab => self.source(asset.kind, &asset.name),
            _ => self.sources.get(&key)?,
        };
        let Some(source) = source.filter(|it| it.path == self.locate(path)) else {
            return Some(None);
        };
        let parsed = self.scenes.get(&key).and_then(Result::ok);
        Some(Some(
            parsed.map_or_else(|| Contents::of(path, source.bytes), |it| Contents::Scene(it.1)),
        ))
    }

    /// The built-in asset that a file at `path` would replace.
    pub fn built_in(&self, path: &ProjectPath) -> Option<Contents> {
        let asset = path.asset()?;
        let bytes = self.built_in_bytes(asset.kind, &asset.name)?;
        Some(Contents::of(path, bytes.into()))
    }

    /// The place of an asset's file, unless it is built in or missing.
    pub fn path_of(&self, asset: &AssetId) -> Option<ProjectPath> {
        ProjectPath::from_relative(&self.find(asset.kind, &asset.name)?)
    }

    /// The place of an asset's file, or else where that would go.
    pub fn path_for(&self, asset: &AssetId) -> Option<ProjectPath> {
        self.path_of(asset).or_else(|| ProjectPath::usual(asset))
    }

    /// The place in the project of `file`, if it lies inside.
    pub fn path_in(&self, file: &Path) -> Option<ProjectPath> {
        layout::relative(self.storage.root(), file).and_then(|it| ProjectPath::from_relative(&it))
    }

    /// The file at `path`, as messages name it and as it is opened.
    pub fn locate(&self, path: &ProjectPath) -> PathBuf {
        self.storage.root().join(path)
    }
}
