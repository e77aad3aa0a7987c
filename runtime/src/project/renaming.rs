//! Changes the name of an asset wherever a file uses it.

use std::path::Path;
use std::sync::Arc;

use super::{PROJECT_FILE, Project, ProjectSettings};
use crate::replay::Recording;
use crate::scene::{Edit, Level, Scene};
use crate::schema::{AssetKind, Reader, quoted, struct_info};
use crate::syntax::{Splice, Tree};
use crate::tiles::Tileset;

/// An asset's old and new name.
#[derive(Clone, Debug, PartialEq)]
pub struct AssetRename {
    /// The kind of asset. Others of the same name are left alone.
    pub kind: AssetKind,
    /// The name that it has.
    pub from: String,
    /// The name that it gets.
    pub to: String,
}

impl AssetRename {
    /// The splices for the asset names that `reader` has met.
    pub(crate) fn splices(&self, reader: &Reader) -> Vec<Splice> {
        let uses =
            reader.assets.iter().filter(|used| used.kind == self.kind && self.is_old(&used.name));
        uses.map(|used| Splice::new(used.span.clone(), quoted(&self.to).to_string())).collect()
    }

    /// A file may name an asset with its folder and its extension too.
    fn is_old(&self, name: &str) -> bool {
        let name = name.replace('\\', "/");
        let name = name.strip_suffix(self.kind.extension()).unwrap_or(&name);
        name == self.from
            || name.strip_prefix(self.kind.folder()).and_then(|rest| rest.strip_prefix('/'))
                == Some(&self.from)
    }

    /// The `text` of `file` with the new name: a scene, a prefab, a tileset, a recording or the
    /// project file. `None` if it is none of these, or cannot be read.
    pub fn in_file(&self, project: &Arc<Project>, file: &Path, text: &str) -> Option<String> {
        let is = |kind: AssetKind| file.to_string_lossy().ends_with(kind.extension());
        if is(AssetKind::Scene) || is(AssetKind::Prefab) {
            let level =
                Level::new(file, Scene::parse(text.to_owned(), file).ok()?, project.clone());
            return Some(level.edited([&Edit::RenameAsset(self.clone())]).ok()?.scene.text());
        }
        let info = if is(AssetKind::Tileset) {
            struct_info::<Tileset>()
        } else if file.to_string_lossy().ends_with(Recording::EXTENSION) {
            Recording::schema()
        } else {
            file.ends_with(PROJECT_FILE).then(struct_info::<ProjectSettings>)?
        };
        let mut reader = Reader::default();
        reader.fields(Tree::parse(text).ok()?.root(), &info);
        Some(Splice::apply(text, self.splices(&reader)))
    }
}
