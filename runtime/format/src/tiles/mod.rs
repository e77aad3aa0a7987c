//! Tile layers and tilesets, and the rules that turn terrains into tiles.

mod components;
mod lattice;
mod layer;
mod region;
mod rule;
mod ruling;
mod terrain;
mod tileset;
mod transitions;

pub use components::TileComponents;
pub use lattice::{Grid, Lattice, Shifted};
pub use layer::{CellRange, RenderOrder, Solidity, TileLayer};
pub use region::Region;
pub use rule::{ANY_TERRAIN, Need, Neighbor, Noise, Rule, RuleGroup, Stagger, TileStamp};
pub use ruling::{Drawing, Hit, Inputs, Program, RuleId, RulePlace, Sheet};
pub use terrain::{Role, Terrain};
pub use tileset::{Frame, Outline, TileInfo, Tileset};
pub use transitions::{Colored, TransitionColor, TransitionTile, Transitions};
