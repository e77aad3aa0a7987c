//! Where in a project's folder an asset's name leads.

use std::path::{Path, PathBuf};

use super::{EXPORT_MANIFEST, PROJECT_FILE};
use crate::value::AssetKind;

pub(crate) fn root_of(file: &Path) -> PathBuf {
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

pub(crate) fn stays_inside(name: &str) -> bool {
    !name.starts_with(['/', '\\'])
        && !name.contains(':')
        && !name.split(['/', '\\']).any(|part| part == "..")
}

/// The files that `name` may mean, the preferred one first.
pub(crate) fn candidates(root: Option<&Path>, kind: AssetKind, name: &str) -> Vec<PathBuf> {
    let Some(root) = root.filter(|_| stays_inside(name) && !name.is_empty()) else {
        return Vec::new();
    };
    let name = name.replace('\\', "/");
    let has_extension = name.to_lowercase().ends_with(kind.extension());
    let file = if has_extension { name } else { name + kind.extension() };
    vec![root.join(kind.folder()).join(&file), root.join(file)]
}

pub(crate) fn names(root: Option<&Path>, kind: AssetKind) -> Vec<String> {
    let mut names = Vec::new();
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
    names
}
