//! The tilesets of a layer.

use std::sync::Arc;

use glam::Vec2;

use super::{Atlas, Cell, Tile, TileInfo, TileLayer};
use crate::project::Project;

/// The tilesets of one layer. Equal to another while none of their files has changed.
#[derive(Clone, Debug, Default)]
pub struct Palette(Vec<Option<Arc<Atlas>>>);

impl PartialEq for Palette {
    fn eq(&self, other: &Self) -> bool {
        let address = |atlas: &Option<Arc<Atlas>>| atlas.as_ref().map(Arc::as_ptr);
        self.0.iter().map(address).eq(other.0.iter().map(address))
    }
}

impl Palette {
    /// The tilesets that `layer` names, as `project` has them.
    pub fn new(layer: &TileLayer, project: &Project) -> Self {
        // The level checks report a tileset that cannot be read.
        Self(layer.tilesets.iter().map(|name| project.tileset(name).ok()).collect())
    }

    /// The layer's tileset number `tileset`, unless it is missing or broken.
    pub fn atlas(&self, tileset: u16) -> Option<&Atlas> {
        self.0.get(usize::from(tileset))?.as_deref()
    }

    /// What is special about `tile`, if anything.
    pub fn info(&self, tile: Tile) -> Option<&TileInfo> {
        self.atlas(tile.tileset)?.info(tile.id)
    }

    /// Takes a point of a picture of `size`, from (0, 0) at its top left to (1, 1), to the layer.
    pub(crate) fn placing(
        &self,
        layer: &TileLayer,
        cell: Cell,
        tile: Tile,
        size: Option<Vec2>,
    ) -> impl Fn(Vec2) -> Vec2 {
        let tileset = self.atlas(tile.tileset).map(Atlas::tileset);
        let own = size.filter(|_| tileset.is_some_and(|tileset| !tileset.fit_cell));
        let turned = |size: Vec2| if tile.flip.diagonal { Vec2::new(size.y, size.x) } else { size };
        let size = own.map_or(layer.cell_size, turned);
        let corner = layer.cell_rect(cell).min
            + Vec2::from(tile.offset.map(f32::from))
            + tileset.map_or(Vec2::ZERO, |tileset| tileset.offset);
        move |point| {
            let flipped = tile.flip.apply(point);
            corner + Vec2::new(flipped.x, 1.0 - flipped.y) * size
        }
    }
}
