//! Makes a terrain, or transitions, of the selected tiles.

use egui::Ui;
use levelsmith_model::painting::Template;
use levelsmith_runtime::tiles::{Atlas, Cell, Rule};

use super::TilesetEditor;
use crate::ui;

impl TilesetEditor {
    /// `ids` lie in a block of `size`.
    pub(super) fn maker(&mut self, ui: &mut Ui, atlas: &Atlas, ids: &[u32], size: Cell) {
        let templates = Template::fitting(atlas, ids, size);
        let layouts: Vec<_> = templates
            .iter()
            .map(|it| (Some(*it), it.name))
            .chain([(None, "At random, by weight")])
            .collect();
        let id = ui.scope_id().with(("layout", ids));
        let mut layout = ui.data(|data| data.get_temp(id)).unwrap_or(layouts[0].0);
        if templates.is_empty() {
            ui.weak("A terrain of these paints them at random. Select 3 × 3 tiles, or a sheet of 16 or 47, for one with edges and corners.");
        } else {
            ui::choice_box(
                ui,
                "Layout of the tiles",
                ui.available_width() - 12.0,
                &mut layout,
                &layouts,
            );
            ui.data_mut(|data| data.insert_temp(id, layout));
        }
        if ui.button("Make a terrain").clicked() {
            match layout.map(|it| (it.rules(ids), it.transitions(ids))) {
                None => self.add_terrain(vec![Rule::of(ids)]),
                Some((rules, tiles)) if tiles.is_empty() => self.add_terrain(rules),
                Some((_, tiles)) => self.add_transitions(tiles),
            }
        }
    }
}
