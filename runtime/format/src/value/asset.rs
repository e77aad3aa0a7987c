//! The kinds of asset, and how their files are named.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use crate::names::Name;

/// A kind of file that fields refer to by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum AssetKind {
    /// A PNG or an Aseprite image.
    Texture,
    /// A WAV, an OGG or an MP3 sound.
    Sound,
    /// A prefab file.
    Prefab,
    /// A scene file.
    Scene,
    /// A tileset file.
    Tileset,
}

impl AssetKind {
    /// Each of them.
    pub const ALL: [Self; 5] =
        [Self::Texture, Self::Sound, Self::Prefab, Self::Scene, Self::Tileset];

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

    /// The usual end of their file names, with the dot.
    pub fn extension(self) -> &'static str {
        self.extensions()[0]
    }

    /// Each end that their file names may have. Of two files with one name, the earlier counts.
    pub fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Texture => &[".png", ".aseprite", ".ase"],
            Self::Sound => &[".wav", ".ogg", ".mp3"],
            Self::Prefab => &[".prefab.ron"],
            Self::Scene => &[".scene.ron"],
            Self::Tileset => &[".tileset.ron"],
        }
    }

    /// The one of those that `file` ends in, in any letter case.
    pub fn extension_of(self, file: &str) -> Option<&'static str> {
        let file = file.to_lowercase();
        self.extensions().iter().copied().find(|extension| file.ends_with(extension))
    }

    fn stem(self, file: &str) -> Option<&str> {
        self.extensions().iter().find_map(|extension| file.strip_suffix(extension))
    }

    /// The name that the file at `path` has in the project at `root`, if it is of this kind.
    pub fn name_of(self, root: &Path, path: &Path) -> Option<String> {
        let root = std::path::absolute(root).ok()?;
        let path = std::path::absolute(path).ok()?;
        self.name_at(dunce::simplified(&path).strip_prefix(dunce::simplified(&root)).ok()?)
    }

    /// The same, for a path that starts at the project's top folder.
    pub fn name_at(self, relative: &Path) -> Option<String> {
        let relative = relative.strip_prefix(self.folder()).unwrap_or(relative);
        Some(self.stem(relative.to_str()?)?.replace('\\', "/"))
    }
}

/// An asset by its kind and its name. As text it is `post.prefab` or `props/barrel.texture`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AssetId {
    /// What it is.
    pub kind: AssetKind,
    /// What fields call it.
    pub name: Name,
}

impl AssetId {
    /// The asset called `name`.
    pub fn new(kind: AssetKind, name: &str) -> Self {
        Self { kind, name: name.into() }
    }

    /// The one that a file means by `spelling`, which may have the usual folder and the ending too.
    pub fn spelt(kind: AssetKind, spelling: &str) -> Self {
        let name = spelling.replace('\\', "/");
        let name = name.trim_start_matches("./");
        let name = kind.stem(name).unwrap_or(name);
        let inside = name.strip_prefix(kind.folder()).and_then(|rest| rest.strip_prefix('/'));
        Self::new(kind, inside.unwrap_or(name))
    }
}

/// It takes a file's own name too, such as `prefabs/post.prefab.ron`.
impl FromStr for AssetId {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let of_kind = |kind: AssetKind| {
            let name = text.strip_suffix(kind.noun()).and_then(|rest| rest.strip_suffix('.'));
            let name = name.or(kind.stem(text).map(|_| text))?;
            Some(Self::spelt(kind, name)).filter(|asset| !asset.name.is_empty())
        };
        AssetKind::ALL.into_iter().find_map(of_kind).ok_or_else(|| {
            format!("`{text}` has to end in .scene, .prefab, .texture, .tileset or .sound")
        })
    }
}

impl fmt::Display for AssetId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.name, self.kind.noun())
    }
}
