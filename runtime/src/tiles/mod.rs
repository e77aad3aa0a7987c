//! Tile layers, and the tilesets that they draw from. `docs/tiles.md` describes the files.
//!
//! ```
//! use levelsmith_runtime::tiles::{Cell, Tile, TileLayer};
//!
//! let mut layer = TileLayer::of("dungeon");
//! layer.cells.set(Cell::new(2, -1), &[Tile::new(0, 16)]);
//! assert_eq!(layer.cells.len(), 1);
//! // For `Edit::Add`. `Edit::Paint` changes the cells of a layer that is there already.
//! let entity = layer.entity_text(None);
//! assert!(entity.as_str().contains("\". . 16 . ."));
//! ```

mod atlas;
mod checks;
mod grid;
mod layer;
mod solids;
mod terrain;
pub(crate) mod text;
mod tile;
mod tileset;

pub use atlas::{Atlas, Palette};
pub(crate) use grid::Chunk;
pub use grid::{CHUNK_SIDE, Cell, TileGrid};
pub use layer::{RenderOrder, Solidity, TileLayer};
pub use solids::{Solid, solids};
pub use terrain::{Neighbor, Role, Rule, Terrain};
pub use tile::{Flip, Tile};
pub use tileset::{Frame, Outline, TileInfo, Tileset};

use crate::schema::Registry;
use crate::sim::World;

pub(crate) fn register(registry: &mut Registry) {
    registry.component::<TileLayer>();
    registry.check(checks::tiles_exist);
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
