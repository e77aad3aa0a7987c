//! Cells with stacks of tiles, and their text.

mod area;
mod chunks;
pub mod text;
mod tile;

pub use area::Area;
pub use chunks::{CHUNK_SIDE, Cell, Chunk, TileGrid};
pub use tile::{Flip, Tile};
