//! Renames or moves an asset, and updates the files that use it.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use levelsmith_runtime::internal::files;
use levelsmith_runtime::internal::project::{AssetRename, Project};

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
        let after = rename.in_file(project, &path, &before).ok_or_else(unreadable)?;
        if after != before {
            rewrites.push(Rewrite { path, before, after });
        }
    }
    Ok(rewrites)
}
