//! Finds a project's folder on disk.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{PROJECT_FILE, Project};
use crate::files::Folder;
use crate::schema::Catalog;
use crate::value::AssetKind;

impl Project {
    /// The project of `file`: the nearest folder above it with a project file, else its own.
    pub fn containing(file: &Path, catalog: impl Into<Arc<Catalog>>) -> Self {
        Self::of(Arc::new(Folder::new(Self::root_of(file))), catalog)
    }

    /// The folder of the project that `file` belongs to.
    pub fn root_of(file: &Path) -> PathBuf {
        let own =
            file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(".".as_ref());
        let has_project_file = |folder: &&Path| folder.join(PROJECT_FILE).is_file();
        let real = crate::files::real_path(own).unwrap_or_else(|_| own.to_owned());
        let Some(root) = real.ancestors().find(has_project_file) else {
            return lone_root(file, own);
        };
        // Messages should name files as the user did, where that way leads to the same folder.
        let as_given = own
            .ancestors()
            .find(|folder| crate::files::real_path(folder).is_ok_and(|real| real == root));
        as_given.unwrap_or(root).to_owned()
    }
}

/// With no project file, a prefab in `prefabs/` belongs with the scenes beside that folder.
fn lone_root(file: &Path, own: &Path) -> PathBuf {
    let kind = AssetKind::Prefab;
    let is_prefab = file.to_string_lossy().ends_with(kind.extension());
    let usual = own.ancestors().find(|folder| is_prefab && folder.ends_with(kind.folder()));
    let root = usual.and_then(Path::parent).unwrap_or(own);
    if root.as_os_str().is_empty() { ".".into() } else { root.to_owned() }
}
