//! Writes a tile layer's new cells into its text.

use super::Level;
use crate::edit::{EditError, FieldPath};
use crate::grid::TileGrid;
use crate::limits::MAX_TILES;
use crate::scene::{steps_to_field, write_at};
use crate::schema::Record;
use crate::tiles::TileLayer;
use crate::value::{EntityId, Value};

impl Level {
    pub(crate) fn paint(&mut self, layer: &EntityId, new: &TileGrid) -> Result<(), EditError> {
        let path = FieldPath::new(layer, TileLayer::NAME).join("cells");
        let Some(Value::Tiles(old)) = self.value(&path) else {
            return Err(EditError::new(format!("`{layer}` is not a tile layer")));
        };
        if new.len() > MAX_TILES {
            return Err(EditError::new(format!("that is over {MAX_TILES} tiles, the limit")));
        }
        if old == *new {
            return Ok(());
        }
        let listed =
            self.scene.entry(layer).map(|(place, e)| (place, e.clone().with_cells_apart()));
        if let Some((place, entry)) = listed
            && let Some(cells) = entry.cells()
        {
            let painted = cells.painted(&old, new, &self.scene.frame.style)?;
            self.scene.put(place, entry.with_cells(painted));
            return Ok(());
        }
        let project = self.project.clone();
        let steps = steps_to_field(project.catalog(), &path.component, &path.fields);
        self.rewrite(layer, steps, |root, steps, style| {
            write_at(root, steps, &new.to_string(), style)
        })
    }
}
