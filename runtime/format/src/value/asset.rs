//! The kinds of asset, and how their files are named.

use std::path::Path;

/// A kind of file that fields refer to by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AssetKind {
    /// A PNG image.
    Texture,
    /// A WAV sound.
    Sound,
    /// A prefab file.
    Prefab,
    /// A scene file.
    Scene,
    /// A tileset file.
    Tileset,
}

impl AssetKind {
    /// What messages call one.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Texture => "texture",
            Self::Sound => "sound",
            Self::Prefab => "prefab",
            Self::Scene => "scene",
            Self::Tileset => "tileset",
        }
    }

    /// The folder of a project where assets of this kind usually lie.
    pub fn folder(self) -> &'static str {
        match self {
            Self::Texture => "textures",
            Self::Sound => "sounds",
            Self::Prefab => "prefabs",
            Self::Scene => "scenes",
            Self::Tileset => "tilesets",
        }
    }

    /// The end of their file names, with the dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Texture => ".png",
            Self::Sound => ".wav",
            Self::Prefab => ".prefab.ron",
            Self::Scene => ".scene.ron",
            Self::Tileset => ".tileset.ron",
        }
    }

    /// The name that the file at `path` has in the project at `root`, if it is of this kind.
    pub fn name_of(self, root: &Path, path: &Path) -> Option<String> {
        let root = std::path::absolute(root).ok()?;
        let path = std::path::absolute(path).ok()?;
        self.name_at(path.strip_prefix(root).ok()?)
    }

    /// The same, for a path that starts at the project's top folder.
    pub fn name_at(self, relative: &Path) -> Option<String> {
        let relative = relative.strip_prefix(self.folder()).unwrap_or(relative);
        Some(relative.to_str()?.strip_suffix(self.extension())?.replace('\\', "/"))
    }
}
