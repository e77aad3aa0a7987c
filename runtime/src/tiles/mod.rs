//! Tile layers. The manual's page "Tile files" describes them and their tilesets.
//!
//! ```
//! use levelsmith_runtime::tiles::{Cell, Tile, TileLayer};
//!
//! let mut layer = TileLayer::of("dungeon");
//! layer.cells.set(Cell::new(2, -1), &[Tile::new(0, 16)]);
//! assert_eq!(layer.cells.len(), 1);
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

pub(crate) use grid::Chunk;
pub use grid::{Cell, TileGrid};
pub use layer::{RenderOrder, Solidity, TileLayer};
pub use tile::{Flip, Tile};

pub use atlas::{Atlas, Palette};
pub use grid::CHUNK_SIDE;
pub use layer::count;
pub use solids::{Solid, solids};
pub use terrain::{Neighbor, Role, Rule, Terrain};
pub use tileset::{Frame, Outline, TileInfo, Tileset};

use crate::schema::Registry;

pub(crate) fn register(registry: &mut Registry) {
    registry.component::<TileLayer>();
    registry.check_structure(checks::tiles_exist);
}
