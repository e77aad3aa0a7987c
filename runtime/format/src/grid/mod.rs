//! Cells with stacks of tiles, and their text.

mod chunks;
pub mod text;
mod tile;

pub use chunks::{CHUNK_SIDE, Cell, Chunk, TileGrid};
pub use tile::{Flip, Tile};
