//! Who refers to what in a project, and how references follow a new name.

mod beyond_exits;
mod index;
mod mentions;
mod renaming;
mod runs;

use std::fmt;
use std::str::FromStr;

pub use index::{Index, IndexedFile, Use};
use levelsmith_runtime::schema::{AssetId, AssetKind, EntityId, Name};
pub use mentions::{FileKind, Holder, Mention};
pub use renaming::Renaming;

/// Something that files refer to by name.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Named {
    /// A file of the project, or a built-in asset.
    Asset(AssetId),
    /// An entity, as its own scene or prefab calls it.
    Entity(AssetId, EntityId),
    /// An entity of a prefab, as instances call it under `parts`.
    Part(AssetId, Name),
}

impl Named {
    /// The asset that it is, or lies in.
    pub fn asset(&self) -> &AssetId {
        match self {
            Self::Asset(asset) | Self::Entity(asset, _) | Self::Part(asset, _) => asset,
        }
    }

    /// The name that a rename changes.
    pub fn name(&self) -> &str {
        match self {
            Self::Asset(asset) => &asset.name,
            Self::Entity(_, id) => id,
            Self::Part(_, name) => name,
        }
    }

    /// The same thing under another name.
    #[must_use]
    pub fn called(&self, name: &str) -> Self {
        match self {
            Self::Asset(asset) => Self::Asset(AssetId::new(asset.kind, name)),
            Self::Entity(asset, _) => Self::Entity(asset.clone(), EntityId::new(name)),
            Self::Part(asset, _) => Self::Part(asset.clone(), name.into()),
        }
    }
}

/// `post.prefab`, or `post.prefab:lamp` for an entity in it.
impl FromStr for Named {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let Some((file, id)) = text.split_once(':') else { return text.parse().map(Self::Asset) };
        let asset: AssetId = file.parse()?;
        if !matches!(asset.kind, AssetKind::Scene | AssetKind::Prefab) {
            return Err(format!("a {} holds no entities", asset.kind.noun()));
        }
        Ok(Self::Entity(asset, EntityId::new(id)))
    }
}

impl fmt::Display for Named {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Asset(asset) => write!(f, "{asset}"),
            _ => write!(f, "{}:{}", self.asset(), self.name()),
        }
    }
}
