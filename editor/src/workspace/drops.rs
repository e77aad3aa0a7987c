//! Files that are dropped on the window.

use std::path::Path;

use levelsmith_runtime::Vec2;
use levelsmith_runtime::schema::AssetKind;

use super::Workspace;

const MEDIA: [AssetKind; 2] = [AssetKind::Texture, AssetKind::Sound];

impl Workspace {
    pub(crate) fn take_dropped_files(&mut self) {
        let dropped = self.ctx.input_mut(|input| std::mem::take(&mut input.raw.dropped_files));
        if !dropped.is_empty() && !self.dialogs.is_empty() {
            return self.complain("Close the dialog before you drop a file");
        }
        // Not every desktop says where the cursor is during a drop.
        let screen = self.tab().view.screen;
        let cell = self.settings.cell();
        let cursor = self.ctx.pointer_hover_pos().filter(|pos| screen.area().contains(*pos));
        let point =
            (cursor.map_or(screen.view.center, |pos| screen.world(pos)) / cell).round() * cell;
        for (file, index) in dropped.iter().zip(0_u16..) {
            self.take_dropped(file.path(), point + Vec2::X * 2.0 * cell * f32::from(index));
        }
    }

    fn take_dropped(&mut self, file: &Path, position: Vec2) {
        let extension = file.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let is_media =
            MEDIA.iter().any(|kind| kind.extension_of(&file.to_string_lossy()).is_some())
                || levelsmith_model::library::converted_ending(file).is_some();
        match extension.as_str() {
            _ if is_media => {
                if let Err(cause) = self.import_asset(file, Some(position)) {
                    self.complain(cause);
                }
            }
            "ron" => self.open(file, Vec::new()),
            _ if file.is_dir() || self.map_formats().is_map(file) => self.open(file, Vec::new()),
            _ => self.complain(format!(
                "{} is not a kind of file that Levelsmith reads",
                file.display()
            )),
        }
    }
}
