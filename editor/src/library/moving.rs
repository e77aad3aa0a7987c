//! Renames or moves an asset, and updates the files that use it.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use levelsmith_runtime::internal::files;
use levelsmith_runtime::internal::project::{AssetRename, Project};

use crate::paths;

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
    let mut written = 0;
    let outcome = (|| {
        for rewrite in &rewrites {
            files::write_atomically(&rewrite.path, rewrite.after.as_bytes())?;
            written += 1;
        }
        target.parent().map_or(Ok(()), std::fs::create_dir_all)?;
        std::fs::rename(&source, &target)
    })();
    if outcome.is_err() {
        for rewrite in &rewrites[..written] {
            files::write_atomically(&rewrite.path, rewrite.before.as_bytes())?;
        }
    }
    outcome.map(|()| (target, rewrites.len()))
}

fn rewrites(project: &Arc<Project>, rename: &AssetRename) -> io::Result<Vec<Rewrite>> {
    let users = [".scene.ron", ".prefab.ron", ".tileset.ron", ".project.ron", ".inputs.ron"];
    let mut rewrites = Vec::new();
    for path in project.root().map(|root| paths::project_files(root, &users)).unwrap_or_default() {
        let Ok(before) = files::read_text(&path) else { continue };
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
