//! Importing from Tiled and LDtk, and exporting to Tiled.

use std::path::Path;

use levelsmith_runtime::sim::Game;

use super::Workspace;
use crate::dialogs::{FileRequest, Question, ReadingMap, Report};
use crate::import::{EXTENSIONS, Existing, export_tiled};
use crate::paths::scene_name;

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
        let name = scene_name(&self.tab().level().path) + ".tmx";
        let request = FileRequest::save("Export to Tiled", ".tmx", self.browsing_folder(), &name);
        self.ask_for_file(request, |workspace, path| workspace.export_tiled(&path));
    }

    fn export_tiled(&mut self, file: &Path) {
        let game = Game::new(self.tab().authored().level().clone());
        let summary =
            format!("Exported {}, with its images in a folder beside it.", file.display());
        match export_tiled(&game, file, Existing::Replace) {
            Ok(warnings) if warnings.is_empty() => self.inform(summary),
            Ok(warnings) => self.show_dialog(Report::new("Export report", summary, warnings)),
            Err(problems) => self.show_dialog(Question::new("Not exported", problems.first())),
        }
    }
}
