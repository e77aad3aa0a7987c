//! Renames or moves an asset, and updates the files that use it.

use std::collections::BTreeSet;
use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use levelsmith_runtime::files;
use levelsmith_runtime::project::{AssetRename, Project};

use crate::paths;
use crate::writing::Batch;

/// A file's text before and after.
struct Rewrite {
    path: PathBuf,
    before: String,
    after: String,
}

/// Gives the asset's new file, and how many files used it. If a step fails, the others are taken back.
pub fn rename(project: &Arc<Project>, rename: &AssetRename) -> io::Result<(PathBuf, usize)> {
    let AssetRename { kind, from, to } = rename;
    let source = project
        .file(*kind, from)
        .ok_or_else(|| io::Error::other(format!("`{from}` is built in")))?;
    let target = super::path_for(project, *kind, to)?;
    if target.exists() || project.names(*kind).contains(to) {
        return Err(io::Error::other(format!("the name `{to}` is taken")));
    }
    let rewrites = rewrites(project, rename)?;
    let users = rewrites.len();
    let mut batch = Batch::default();
    for Rewrite { path, before, after } in rewrites {
        batch.change(path, Some(before.into()), Some(after.into()));
    }
    batch.rename(source, target.clone());
    batch.commit()?;
    Ok((target, users))
}

fn rewrites(project: &Arc<Project>, rename: &AssetRename) -> io::Result<Vec<Rewrite>> {
    let users = [".scene.ron", ".prefab.ron", ".tileset.ron", ".project.ron", ".inputs.ron"];
    let mut rewrites = Vec::new();
    let mut real_paths = BTreeSet::new();
    let paths = project.root().map(|root| paths::project_files(root, &users)).transpose();
    for path in paths.map_err(io::Error::other)?.unwrap_or_default() {
        let before = files::read_text(&path).map_err(|problems| {
            io::Error::other(format!("a file that may use it cannot be read: {}", problems.first()))
        })?;
        if !before.contains(rename.from.rsplit('/').next().unwrap_or_default()) {
            continue;
        }
        let unreadable = || {
            io::Error::other(format!(
                "{} may use it, but has errors: mend that first",
                path.display()
            ))
        };
        let after = project.renamed_in(rename, &path, &before).ok_or_else(unreadable)?;
        // A symlink may lead to a file that is listed already.
        if after != before && real_paths.insert(path.canonicalize()?) {
            rewrites.push(Rewrite { path, before, after });
        }
    }
    Ok(rewrites)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use levelsmith_runtime::schema::{AssetKind, Registry};

    use super::*;

    const SCENE: &str = r#"Scene(entities: {"a": (prefab: "gem")})"#;

    fn project() -> tempfile::TempDir {
        let root = tempfile::tempdir().unwrap();
        fs::write(root.path().join("gem.prefab.ron"), r#"Prefab(entities: {"g": ()})"#).unwrap();
        fs::write(root.path().join("a.scene.ron"), SCENE).unwrap();
        root
    }

    fn rename_gem(root: &std::path::Path) -> io::Result<(PathBuf, usize)> {
        let project = Arc::new(Project::new(Some(root.to_owned()), Registry::standard()));
        rename(
            &project,
            &AssetRename { kind: AssetKind::Prefab, from: "gem".into(), to: "ruby".into() },
        )
    }

    #[test]
    fn a_file_that_cannot_be_read_stops_the_rename() {
        let root = project();
        fs::write(root.path().join("b.scene.ron"), [b"// \xe9\n", SCENE.as_bytes()].concat())
            .unwrap();
        assert!(rename_gem(root.path()).unwrap_err().to_string().contains("b.scene.ron"));
        assert_eq!(fs::read_to_string(root.path().join("a.scene.ron")).unwrap(), SCENE);
    }

    #[cfg(unix)]
    #[test]
    fn a_scene_with_two_names_is_updated_once() {
        let root = project();
        std::os::unix::fs::symlink("a.scene.ron", root.path().join("b.scene.ron")).unwrap();
        assert_eq!(rename_gem(root.path()).unwrap().1, 1);
        assert!(fs::read_to_string(root.path().join("b.scene.ron")).unwrap().contains("ruby"));
    }
}
