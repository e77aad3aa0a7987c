//! Where in a project's folder an asset's name leads.

use std::path::{Path, PathBuf};

use levelsmith_assets::{PREFABS, SOUNDS, Shelf, TEXTURES, TILESETS};

use super::{EXPORT_MANIFEST, PROJECT_FILE};
use crate::schema::AssetKind;

pub(super) struct Layout {
    pub noun: &'static str,
    pub folder: &'static str,
    pub extension: &'static str,
    pub built_in: Option<&'static Shelf>,
}

impl Layout {
    pub fn of(kind: AssetKind) -> Self {
        let (noun, folder, extension, built_in) = match kind {
            AssetKind::Texture => ("texture", "textures", ".png", Some(&TEXTURES)),
            AssetKind::Sound => ("sound", "sounds", ".wav", Some(&SOUNDS)),
            AssetKind::Prefab => ("prefab", "prefabs", ".prefab.ron", Some(&PREFABS)),
            AssetKind::Tileset => ("tileset", "tilesets", ".tileset.ron", Some(&TILESETS)),
            AssetKind::Scene => ("scene", "scenes", ".scene.ron", None),
        };
        Self { noun, folder, extension, built_in }
    }
}

impl AssetKind {
    /// The folder of a project where assets of this kind usually lie.
    pub fn folder(self) -> &'static str {
        Layout::of(self).folder
    }

    /// The end of their file names, with the dot.
    pub fn extension(self) -> &'static str {
        Layout::of(self).extension
    }

    /// The name that the file at `path` has in the project at `root`, if it is of this kind.
    pub fn name_of(self, root: &Path, path: &Path) -> Option<String> {
        let (root, path) = (std::path::absolute(root).ok()?, std::path::absolute(path).ok()?);
        let relative = path.strip_prefix(root).ok()?;
        let relative = relative.strip_prefix(self.folder()).unwrap_or(relative);
        Some(relative.to_str()?.strip_suffix(self.extension())?.replace('\\', "/"))
    }
}

pub(super) fn root_of(file: &Path) -> PathBuf {
    let own = file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(".".as_ref());
    let has_project_file = |folder: &&Path| folder.join(PROJECT_FILE).is_file();
    let real = own.canonicalize().unwrap_or_else(|_| own.to_owned());
    let Some(root) = real.ancestors().find(has_project_file) else { return lone_root(file, own) };
    // Messages should name files as the user did, where that way leads to the same folder.
    let as_given =
        own.ancestors().find(|folder| folder.canonicalize().is_ok_and(|real| real == root));
    as_given.unwrap_or(root).to_owned()
}

/// With no project file, a prefab in `prefabs/` belongs with the scenes beside that folder.
fn lone_root(file: &Path, own: &Path) -> PathBuf {
    let kind = AssetKind::Prefab;
    let is_prefab = file.to_string_lossy().ends_with(kind.extension());
    let usual = own.ancestors().find(|folder| is_prefab && folder.ends_with(kind.folder()));
    let root = usual.and_then(Path::parent).unwrap_or(own);
    if root.as_os_str().is_empty() { ".".into() } else { root.to_owned() }
}

pub(super) fn stays_inside(name: &str) -> bool {
    !name.starts_with(['/', '\\'])
        && !name.contains(':')
        && !name.split(['/', '\\']).any(|part| part == "..")
}

/// The files that `name` may mean, the preferred one first.
pub(super) fn candidates(root: Option<&Path>, kind: AssetKind, name: &str) -> Vec<PathBuf> {
    let Some(root) = root.filter(|_| stays_inside(name) && !name.is_empty()) else {
        return Vec::new();
    };
    let name = name.replace('\\', "/");
    let has_extension = name.to_lowercase().ends_with(kind.extension());
    let file = if has_extension { name } else { name + kind.extension() };
    vec![root.join(kind.folder()).join(&file), root.join(file)]
}

pub(super) fn names(root: Option<&Path>, kind: AssetKind) -> Vec<String> {
    let built_in = Layout::of(kind).built_in.into_iter().flat_map(Shelf::names);
    let mut names: Vec<_> = built_in.map(str::to_owned).collect();
    if let Some(root) = root {
        // A lone scene may lie in a home folder, which is not to be searched.
        let is_project = root.join(PROJECT_FILE).is_file();
        let usual = root.join(kind.folder());
        let is_searched = |entry: &walkdir::DirEntry| match entry.depth() {
            0 => true,
            _ if entry.file_name().to_string_lossy().starts_with('.') => false,
            _ if entry.file_type().is_dir() && entry.path().join(EXPORT_MANIFEST).exists() => false,
            1 if entry.file_type().is_dir() => {
                entry.path() == usual || is_project && entry.file_name() != "target"
            }
            _ => true,
        };
        let files = walkdir::WalkDir::new(root).into_iter().filter_entry(is_searched);
        names.extend(files.flatten().filter_map(|file| kind.name_of(root, file.path())));
    }
    names.sort();
    names.dedup();
    names
}
