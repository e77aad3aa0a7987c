//! Takes a scene's assets along when it is saved outside its project.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use levelsmith_runtime::files;
use levelsmith_runtime::project::{PROJECT_FILE, Project};
use levelsmith_runtime::scene::{Level, Scene};
use levelsmith_runtime::schema::AssetKind;

use crate::writing;

/// Copies the files that `level` needs into the project at `root`, and says how many. A file that
/// is there already stays as it is.
pub fn copy_assets(level: &Level, root: &Path) -> io::Result<usize> {
    let mut count = copy_unsaved_prefabs(level, root)?;
    let Some(old_root) = level.project.root().filter(|old| *old != root) else { return Ok(count) };
    for file in needed_files(level) {
        let Ok(target) = file.strip_prefix(old_root).map(|relative| place_in(root, relative))
        else {
            continue;
        };
        if !target.exists() {
            writing::create(&target, &files::read_bytes(&file)?)?;
            count += 1;
        }
    }
    Ok(count)
}

/// With no project file a scene finds its assets from its own folder, so it has to lie at the top.
fn place_in(root: &Path, relative: &Path) -> PathBuf {
    let at_top = relative.strip_prefix(AssetKind::Scene.folder()).ok();
    root.join(at_top.filter(|_| !root.join(PROJECT_FILE).is_file()).unwrap_or(relative))
}

/// The prefabs that `level` sees in a version that no file has yet.
fn copy_unsaved_prefabs(level: &Level, root: &Path) -> io::Result<usize> {
    let (kind, mut count) = (AssetKind::Prefab, 0);
    let target = Project::new(Some(root.to_owned()), level.project.registry().clone());
    let own_name = super::prefab_name(level).unwrap_or_default();
    for name in level.project.pinned(kind).iter().filter(|name| *name != own_name.as_str()) {
        let path = target.place_for(kind, name).filter(|path| !path.exists());
        if let Some((path, bytes)) = path.zip(level.project.bytes(kind, name)) {
            writing::create(&path, &bytes)?;
            count += 1;
        }
    }
    Ok(count)
}

/// The asset files of `level`, and those of the scenes that its exits lead to.
fn needed_files(level: &Level) -> BTreeSet<PathBuf> {
    let root = level.project.root().map(Path::to_owned);
    let pin = |project: Project, name: String| {
        project.pinning(AssetKind::Prefab, &name, level.project.bytes(AssetKind::Prefab, &name))
    };
    let fresh = Project::new(root, level.project.registry().clone());
    let project = Arc::new(level.project.pinned(AssetKind::Prefab).into_iter().fold(fresh, pin));
    let (mut found, mut unchecked) = (BTreeSet::new(), vec![level.scene.clone()]);
    while let Some(scene) = unchecked.pop() {
        // A check looks up every asset, and the project remembers where.
        Level::new(&level.path, scene, project.clone()).check();
        for file in project.files().into_iter().filter(|file| file.is_file()) {
            if found.insert(file.clone())
                && file.to_string_lossy().ends_with(AssetKind::Scene.extension())
            {
                unchecked.extend(Scene::read(&file));
            }
        }
    }
    found
}
