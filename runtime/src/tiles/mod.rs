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
pub(crate) use internal::*;
pub use layer::{RenderOrder, Solidity, TileLayer};
pub use tile::{Flip, Tile};

pub(crate) mod internal {
    pub use super::atlas::{Atlas, Palette};
    pub use super::grid::CHUNK_SIDE;
    pub use super::layer::count;
    pub use super::solids::{Solid, solids};
    pub use super::terrain::{Neighbor, Role, Rule, Terrain};
    pub use super::tileset::{Frame, Outline, TileInfo, Tileset};
}

use crate::schema::Registry;

pub(crate) fn register(registry: &mut Registry) {
    registry.component::<TileLayer>();
    registry.check_structure(checks::tiles_exist);
}
