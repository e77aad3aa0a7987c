//! Tile layers. The manual's page "Tile files" describes them and their tilesets.
//!
//! ```
//! use levelsmith_runtime::tiles::{Cell, Tile, TileLayer};
//!
//! let mut layer = TileLayer::of("dungeon");
//! layer.cells.set(Cell::new(2, -1), &[Tile::new(0, 16)]);
//! assert_eq!(layer.cells.len(), 1);
//! ```

mod checks;
mod data;
mod drawings;
mod outlines;
mod painting;
mod palette;
mod plain;
mod solids;

pub use data::{TileArea, TileAreas};
pub use levelsmith_format::grid::{Area, CHUNK_SIDE, Cell, Flip, Tile, TileGrid};
pub(crate) use levelsmith_format::grid::{Chunk, text};
pub use levelsmith_format::tiles::*;
pub use outlines::outlines;
pub use painting::{mend, put_terrain};
pub use palette::Palette;
pub use plain::{PlainLayer, PlainTile, PlainTiles};
pub use solids::{Solid, solids};

use crate::Rect;
use crate::schema::Registry;
pub use crate::world::Atlas;
use crate::world::{Entity, World};

pub(crate) fn register(registry: &mut Registry) {
    registry.component::<TileLayer>();
    registry.check_structure(checks::tiles_exist);
}

/// How many tiles the layers of `world` show: those of rules, hidden ones and each of a stack too.
/// Terrains, and cells that [hold values](TileLayer::holds_values), are not tiles.
pub fn count(world: &World) -> usize {
    let mut layers = world.query::<(Entity, &TileLayer)>();
    let art = layers.iter().filter(|(_, layer)| !layer.holds_values);
    art.filter_map(|(entity, _)| Some(world.drawing(entity)?.count())).sum()
}

/// The smallest rectangle round the cells that the layers of `world` [cover](TileLayer::extent).
pub fn extent(world: &World) -> Option<Rect> {
    let corners = |(entity, layer): (Entity, &TileLayer)| {
        let at = world.placement(entity).unwrap_or_default();
        Some(layer.lattice().corners(layer.extent()?).map(|corner| at.apply(corner)))
    };
    Rect::around(world.query::<(Entity, &TileLayer)>().iter().filter_map(corners).flatten())
}
