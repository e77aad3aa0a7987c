//! The attributes that mean nothing to a game, by element. The report names all others that are
//! not read. `tests/src/import/attributes/tiled.txt` gives the reason for each.

pub const MAP: &str = "version tiledversion compressionlevel nextlayerid nextobjectid
    editorsettings skewx skewy hexsidelength staggeraxis staggerindex";
pub const LAYER: &str = "x y width height startx starty color";
pub const TILESET: &str = "type version tiledversion firstgid grid backgroundcolor editorsettings";
pub const IMAGE: &str = "id format";
/// The layer that holds the collision shapes of a tile.
pub const SHAPES: &str = "type id name draworder color opacity visible locked x y width height";
pub const TEMPLATE: &str = "type";
pub const WORLD: &str = "onlyShowAdjacentMaps gridWidth gridHeight";
pub const WORLD_MAP: &str = "width height";
pub const WORLD_PATTERN: &str = "mapWidth mapHeight";
pub const PROJECT: &str = "folders commands extensionsPath compatibilityVersion";
pub const CUSTOM_TYPE: &str = "id color drawFill useAs storageType";
