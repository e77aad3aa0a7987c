//! Has tilesets write down how their tiles are numbered, so that a wider sheet scrambles no level.

use std::collections::BTreeSet;
use std::sync::{Arc, Weak};

use levelsmith_model::library::tilesets;
use levelsmith_runtime::project::Project;
use levelsmith_runtime::schema::{AssetKind, TilesetName};
use levelsmith_runtime::tiles::TileLayer;

use super::{Tab, TabId, Workspace};

/// The versions of projects that have been looked through for sheets that have grown.
#[derive(Default)]
pub struct Looked(Vec<Weak<Project>>);

impl Tab {
    pub(super) fn tilesets_of_layers(&self) -> BTreeSet<TilesetName> {
        let mut names = BTreeSet::new();
        for layer in &mut self.world().query::<&TileLayer>() {
            names.extend(layer.tilesets.iter().cloned());
        }
        names
    }
}

impl Workspace {
    /// For the tilesets of the layers in the tab `id`.
    pub(crate) fn learn_tileset_columns(&mut self, id: TabId) {
        let Some(tab) = self.tab_with(id) else { return };
        let project = tab.authored().level().project.clone();
        for name in tab.tilesets_of_layers() {
            self.learn_columns(&project, &name);
        }
    }

    /// Only this editor knows the width that a sheet had, so that is written down at once.
    pub(super) fn poll_sheets(&mut self) {
        let projects: Vec<_> =
            self.tabs.iter().map(|tab| tab.authored().level().project.clone()).collect();
        let now = Looked(projects.iter().map(Arc::downgrade).collect());
        let Looked(before) = std::mem::replace(&mut self.looked_at_sheets, now);
        for project in projects {
            if !before.iter().any(|old| old.as_ptr() == Arc::as_ptr(&project)) {
                for name in project.tilesets_of_changed_width() {
                    self.learn_columns(&project, &name);
                }
            }
        }
    }

    fn learn_columns(&mut self, project: &Project, name: &str) {
        match tilesets::learn_columns(project, name) {
            Ok(true) => self.reread_asset(AssetKind::Tileset, name),
            Ok(false) => {}
            Err(error) => {
                self.complain(format!("The tileset {name} did not get its `columns`: {error}"))
            }
        }
    }
}
