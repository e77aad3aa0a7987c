//! Importing from Tiled and LDtk, and exporting to Tiled.

use std::path::Path;

use levelsmith_runtime::sim::Game;

use super::Workspace;
use crate::dialogs::{FileRequest, ReadingMap};
use crate::export::export_scene;
use crate::import::{EXTENSIONS, export_tiled};

impl Workspace {
    pub fn ask_to_import(&mut self) {
        let request = FileRequest::open(
            "Import a Tiled map or an LDtk project",
            EXTENSIONS,
            self.browsing_folder(),
        );
        self.ask_for_file(request, |workspace, path| workspace.import(&path));
    }

    pub fn import(&mut self, file: &Path) {
        self.show_dialog(ReadingMap::new(&self.ctx, file.to_owned()));
    }

    pub fn ask_to_export_tiled(&mut self) {
        export_scene(self, "Export to Tiled", ".tmx", |level, file| {
            export_tiled(&Game::new(level.clone()), file)
        });
    }
}
