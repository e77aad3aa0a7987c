//! Changes the name of an asset wherever a file uses it.

use std::path::Path;
use std::sync::Arc;

use crate::project::{AssetRename, PROJECT_FILE, Project, ProjectSettings};
use crate::replay::Recording;
use crate::scene::{Edit, Level, Scene};
use crate::schema::{AssetKind, Reader, struct_info};
use crate::syntax::{Splice, Tree};
use crate::tiles::Tileset;

impl Project {
    /// The `text` of `file` with the new name: a scene, a prefab, a tileset, a recording or the
    /// project file. `None` if it is none of these, or cannot be read.
    pub fn renamed_in(
        self: &Arc<Self>,
        rename: &AssetRename,
        file: &Path,
        text: &str,
    ) -> Option<String> {
        let is = |kind: AssetKind| file.to_string_lossy().ends_with(kind.extension());
        if is(AssetKind::Scene) || is(AssetKind::Prefab) {
            let level = Level::new(file, Scene::parse(text.to_owned(), file).ok()?, self.clone());
            return Some(level.edited([&Edit::RenameAsset(rename.clone())]).ok()?.scene.text());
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
        Some(Splice::apply(text, reader.renames(rename)))
    }
}
