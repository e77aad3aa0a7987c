//! Tile layers and tilesets.

mod layer;
mod region;
mod terrain;
mod tileset;

pub use layer::{RenderOrder, Solidity, TileLayer};
pub use region::Region;
pub use terrain::{Neighbor, Role, Rule, Terrain};
pub use tileset::{Frame, Outline, TileInfo, Tileset};
