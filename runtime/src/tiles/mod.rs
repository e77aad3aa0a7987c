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
mod palette;
mod solids;

pub use levelsmith_format::grid::{CHUNK_SIDE, Cell, Flip, Tile, TileGrid};
pub(crate) use levelsmith_format::grid::{Chunk, text};
pub use levelsmith_format::tiles::*;
pub use palette::Palette;
pub use solids::{Solid, solids};

use crate::schema::Registry;
pub use crate::world::Atlas;
use crate::world::World;

pub(crate) fn register(registry: &mut Registry) {
    registry.component::<TileLayer>();
    registry.check_structure(checks::tiles_exist);
}

/// How many tiles the layers of `world` hold, hidden ones and each of a stack too. Cells that
/// [hold values](TileLayer::holds_values) are not tiles.
pub fn count(world: &World) -> usize {
    world
        .query::<&TileLayer>()
        .iter()
        .filter(|layer| !layer.holds_values)
        .map(|layer| layer.cells.len())
        .sum()
}
