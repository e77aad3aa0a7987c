//! Sizes past which input is refused. Each is far above real use.

/// The largest scene, prefab, project or inputs file, in bytes.
pub const MAX_FILE_BYTES: u64 = 512 << 20;

/// How deep brackets may nest in a file.
pub const MAX_NESTING: usize = 64;

/// The most values in one entity, or in a file that is not a scene.
pub const MAX_VALUES: usize = 4_000_000;

/// The most problems of each severity that are listed for one file.
pub const MAX_PROBLEMS: usize = 10_000;

/// The most entities in a scene, with those inside prefab instances.
pub const MAX_ENTITIES: usize = 1_000_000;

/// The most entities that one prefab may expand to.
pub const MAX_PREFAB_ENTITIES: usize = 10_000;

/// The most text that one prefab may expand to, in bytes.
pub const MAX_PREFAB_BYTES: usize = 16 << 20;

/// The most text that a scene may expand to, with its prefabs, in bytes.
pub const MAX_EXPANDED_BYTES: usize = 512 << 20;

/// How deep prefabs may nest.
pub const MAX_PREFAB_NESTING: usize = 32;

/// The most parents and owners above one entity.
pub const MAX_HIERARCHY_DEPTH: usize = 1024;

/// The most components in a schema file, fields in one of its structs, or variants in an enum.
pub const MAX_SCHEMA_ITEMS: usize = 4096;

/// The most values that the defaults in a schema file may expand to.
pub const MAX_DEFAULT_VALUES: usize = 1_000_000;

/// The most tiles in a scene, counting each of a stack.
pub const MAX_TILES: usize = 1 << 24;

/// How many cells from its origin a tile layer reaches, in each direction.
pub const MAX_CELL_DISTANCE: i32 = 1 << 20;

/// The most values, names and brackets in one formula.
pub const MAX_FORMULA_PARTS: usize = 256;

/// How many cells from its own a tile rule may look.
pub const MAX_RULE_REACH: i32 = 4;

/// The most terrains, groups and marks that the rules of one tile layer can ask for.
pub const MAX_RULE_NAMES: usize = 126;

/// The most cells in the area of a layer whose rules fill it.
pub const MAX_RULED_CELLS: u64 = 1 << 24;

/// How many cells away an edit can change what the rules draw, by way of marks.
pub const MAX_MARK_REACH: i32 = 64;
