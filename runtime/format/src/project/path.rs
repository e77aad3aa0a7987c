//! The place of a file in a project.

use std::fmt;
use std::path::{Component, Path};
use std::sync::Arc;

use super::layout::stays_inside;
use crate::value::{AssetId, AssetKind};

/// The way from a project's folder to a file in it, with `/` between the steps. It is the same on
/// every machine, however the folder itself is spelt.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ProjectPath(Arc<str>);

impl ProjectPath {
    /// `None` if `path` is empty, or leads out of the project.
    pub fn new(path: &str) -> Option<Self> {
        let steps = path.split(['/', '\\']).filter(|step| !matches!(*step, "" | "."));
        let plain = steps.collect::<Vec<_>>().join("/");
        (stays_inside(path) && !plain.is_empty()).then(|| Self(plain.into()))
    }

    /// The same for a path from the project's folder.
    pub fn from_relative(path: &Path) -> Option<Self> {
        let is_inside = |step| matches!(step, Component::Normal(_) | Component::CurDir);
        Self::new(path.to_str().filter(|_| path.components().all(is_inside))?)
    }

    /// Where a new file of `asset` goes.
    pub fn usual(asset: &AssetId) -> Option<Self> {
        Self::from_relative(super::layout::candidates(asset.kind, &asset.name).first()?)
    }

    /// This place of an asset, with the ending that a file like `other` has.
    #[must_use]
    pub fn with_ending_of(self, other: &str) -> Self {
        let endings = |kind: AssetKind| kind.extension_of(&self.0).zip(kind.extension_of(other));
        let swap = |(own, new): (&str, &str)| Some(format!("{}{new}", self.0.strip_suffix(own)?));
        let changed = self.asset().and_then(|asset| endings(asset.kind)).and_then(swap);
        changed.map_or(self.clone(), |path| Self(path.into()))
    }

    /// As text.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The asset that a file here is.
    pub fn asset(&self) -> Option<AssetId> {
        let named = |kind: AssetKind| Some(AssetId::new(kind, &kind.name_at(self.as_ref())?));
        AssetKind::ALL.into_iter().find_map(named)
    }
}

impl AsRef<Path> for ProjectPath {
    fn as_ref(&self) -> &Path {
        Path::new(&*self.0)
    }
}

impl fmt::Display for ProjectPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
