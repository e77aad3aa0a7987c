//! Where in a project's folder an asset's name leads.

use std::path::{Path, PathBuf};

use super::{EXPORT_MANIFEST, PROJECT_FILE};
use crate::files::{Files, Listed};
use crate::value::AssetKind;

pub(crate) fn stays_inside(name: &str) -> bool {
    !name.starts_with(['/', '\\'])
        && !name.contains(':')
        && !name.split(['/', '\\']).any(|part| part == "..")
}

/// The paths that `name` may mean, the preferred one first.
pub(crate) fn candidates(kind: AssetKind, name: &str) -> Vec<PathBuf> {
    if name.is_empty() || !stays_inside(name) {
        return Vec::new();
    }
    let name = name.replace('\\', "/");
    let endings = if kind.extension_of(&name).is_some() { &[""] } else { kind.extensions() };
    let files = endings.iter().map(|ending| format!("{name}{ending}"));
    let in_folder = files.clone().map(|file| Path::new(kind.folder()).join(file));
    in_folder.chain(files.map(PathBuf::from)).collect()
}

pub(crate) fn names(files: &dyn Files, kind: AssetKind) -> Vec<String> {
    // A lone scene may lie in a home folder, which is not to be searched.
    let is_project = files.is_file(PROJECT_FILE.as_ref());
    let is_searched = |folder: &Path| {
        let is_own = folder.starts_with(kind.folder()) || is_project && folder != "target";
        is_own && !files.is_file(&folder.join(EXPORT_MANIFEST))
    };
    let mut names = Vec::new();
    let mut folders = vec![PathBuf::new()];
    while let Some(folder) = folders.pop() {
        for item in visible_items(files, &folder) {
            if !item.is_folder {
                names.extend(kind.name_at(&item.path));
            } else if is_searched(&item.path) {
                folders.push(item.path);
            }
        }
    }
    names
}

/// What lies in `folder`, but for names that start with a dot.
pub(crate) fn visible_items(files: &dyn Files, folder: &Path) -> Vec<Listed> {
    let mut items = files.list(folder).unwrap_or_else(|error| {
        log::debug!("cannot list {}: {error}", files.root().join(folder).display());
        Vec::new()
    });
    items.retain(|item| {
        item.path.file_name().is_some_and(|name| !name.as_encoded_bytes().starts_with(b"."))
    });
    items
}

/// The way from `root` to `file`, which need not exist, if that lies inside.
pub(crate) fn relative(root: &Path, file: &Path) -> Option<PathBuf> {
    if let Some(inside) = file.strip_prefix(root).ok().filter(|inside| inside.is_relative()) {
        return Some(inside.to_owned());
    }
    let real_root =
        crate::files::real_path(Path::new(".").join(root)).ok().filter(|_| cfg!(feature = "fs"))?;
    // The file itself may be a link that leads elsewhere.
    file.ancestors().skip(1).find_map(|folder| {
        let real = crate::files::real_path(Path::new(".").join(folder)).ok()?;
        Some(real.strip_prefix(&real_root).ok()?.join(file.strip_prefix(folder).ok()?))
    })
}
