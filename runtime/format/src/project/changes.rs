//! Versions of files, and the steps between them.

use std::sync::Arc;

use imbl::ordmap::DiffItem;

use super::ProjectPath;
use crate::scene::Scene;
use crate::value::AssetKind;

/// What a file holds. Cheap to clone.
#[derive(Clone, Debug)]
pub enum Contents {
    /// A scene or a prefab, which shares with its other versions what they have in common.
    Scene(Scene),
    /// Anything else, and a scene that cannot be read.
    Bytes(Arc<[u8]>),
}

impl Contents {
    /// `bytes`, as the file at `path` has them.
    pub fn of(path: &ProjectPath, bytes: Arc<[u8]>) -> Self {
        let kind = path.asset().map(|asset| asset.kind);
        let text = std::str::from_utf8(&bytes).ok();
        let text = text.filter(|_| matches!(kind, Some(AssetKind::Scene | AssetKind::Prefab)));
        let scene = text.and_then(|it| Scene::parse_tolerantly(it.to_owned(), path.as_ref()).ok());
        scene.map_or(Self::Bytes(bytes), Self::Scene)
    }

    /// Another version of the same file.
    #[must_use]
    pub fn with_text(&self, text: String) -> Self {
        let reread =
            |old| Some(Scene::parse_tolerantly(text.clone(), "".as_ref()).ok()?.following(old));
        let scene = self.scene().and_then(reread);
        scene.map_or_else(|| Self::Bytes(text.into_bytes().into()), Self::Scene)
    }

    /// The scene that it is.
    pub fn scene(&self) -> Option<&Scene> {
        match self {
            Self::Scene(scene) => Some(scene),
            Self::Bytes(_) => None,
        }
    }

    /// As its file has it.
    pub fn bytes(&self) -> Arc<[u8]> {
        match self {
            Self::Scene(scene) => scene.text().into_bytes().into(),
            Self::Bytes(bytes) => bytes.clone(),
        }
    }
}

impl PartialEq for Contents {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Scene(a), Self::Scene(b)) => a == b,
            (Self::Bytes(a), Self::Bytes(b)) if Arc::ptr_eq(a, b) => true,
            _ => self.bytes() == other.bytes(),
        }
    }
}

/// Two versions of one file. `None` is no file.
#[derive(Clone, Debug, PartialEq)]
pub struct FileChange {
    /// The earlier one.
    pub before: Option<Contents>,
    /// The later one.
    pub after: Option<Contents>,
}

impl FileChange {
    /// The one that takes it back.
    #[must_use]
    pub fn reversed(&self) -> Self {
        Self { before: self.after.clone(), after: self.before.clone() }
    }
}

/// The files that differ between two versions of a project. Cheap to clone.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FileChanges(imbl::OrdMap<ProjectPath, FileChange>);

impl FileChanges {
    /// Whether no file differs.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// How many files differ.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// The change to one file.
    pub fn get(&self, path: &ProjectPath) -> Option<&FileChange> {
        self.0.get(path)
    }

    /// Each file with its change, in the order of their paths.
    pub fn iter(&self) -> impl Iterator<Item = (&ProjectPath, &FileChange)> {
        self.0.iter()
    }

    /// The files.
    pub fn paths(&self) -> impl Iterator<Item = &ProjectPath> {
        self.0.keys()
    }

    /// Leaves a file out, and gives its change.
    pub fn remove(&mut self, path: &ProjectPath) -> Option<FileChange> {
        self.0.contains_key(path).then(|| self.0.remove(path))?
    }

    /// Adds `change`, which goes on from any that the file has. A file that is back as it was drops out.
    pub fn push(&mut self, path: ProjectPath, mut change: FileChange) {
        if let Some(earlier) = self.remove(&path) {
            change.before = earlier.before;
        }
        if change.before != change.after {
            self.0.insert(path, change);
        }
    }

    /// The way from where `earlier` leads to where these lead. Both start from the same files.
    #[must_use]
    pub fn since(&self, earlier: &Self) -> Self {
        let change = |item: DiffItem<'_, '_, ProjectPath, FileChange>| match item {
            DiffItem::Add(path, new) => (path.clone(), new.clone()),
            DiffItem::Remove(path, old) => (path.clone(), old.reversed()),
            DiffItem::Update { old: (path, old), new: (_, new) } => {
                (path.clone(), FileChange { before: old.after.clone(), after: new.after.clone() })
            }
        };
        earlier.0.diff(&self.0).map(change).collect()
    }
}

impl Extend<(ProjectPath, FileChange)> for FileChanges {
    fn extend<I: IntoIterator<Item = (ProjectPath, FileChange)>>(&mut self, changes: I) {
        changes.into_iter().for_each(|(path, change)| self.push(path, change));
    }
}

impl FromIterator<(ProjectPath, FileChange)> for FileChanges {
    fn from_iter<I: IntoIterator<Item = (ProjectPath, FileChange)>>(changes: I) -> Self {
        let mut all = Self::default();
        all.extend(changes);
        all
    }
}
