//! What a tileset file says.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::path::Path;

use glam::Vec2;

use super::{Region, Role, Terrain};
use crate::problem::{Problem, Problems};
use crate::schema::{Field, given_fields, read_file_struct, struct_info};
use crate::value::{TextureName, Value};

/// Numbered tiles: cut from one texture row by row, or each with a picture of its own.
#[derive(Field, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tileset {
    /// The version of the file format.
    pub version: u32,
    /// The sheet. With none, each tile names its own texture.
    pub texture: TextureName,
    /// The width and height of a tile in the sheet.
    #[schema(unit = "px", min = 1, max = 8192)]
    pub tile_size: Vec2,
    /// The border round the sheet.
    #[schema(unit = "px", max = 8192)]
    pub margin: u32,
    /// The gap between tiles.
    #[schema(unit = "px", max = 8192)]
    pub spacing: u32,
    /// How many tiles of each row are numbered before the next row. With 0, as many as fit, and
    /// then a wider sheet changes the numbers.
    #[schema(max = 8192)]
    pub columns: u32,
    /// How far right and up its tiles are drawn.
    #[schema(unit = "px")]
    pub offset: Vec2,
    /// Stretches each tile to its cell. Otherwise it stands on the cell's lower left corner.
    pub fit_cell: bool,
    /// The tiles that there is more to say about.
    pub tiles: Vec<TileInfo>,
    /// The kinds of ground that choose their own tiles.
    pub terrains: Vec<Terrain>,
}

/// What is special about one tile.
#[derive(Field, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TileInfo {
    /// Its number.
    pub id: u32,
    /// Its own image, in place of the sheet.
    pub texture: TextureName,
    /// The part of its image, or of the sheet, that it shows.
    pub region: Option<Region>,
    /// Whether its whole cell stops movers and shots. Left out, only that of a wall does.
    pub solid: bool,
    /// The parts of it that are solid, if not all.
    pub shapes: Vec<Outline>,
    /// Draws it 1 above its layer's z_position, as a wall stands above the floor.
    pub raised: bool,
    /// The tiles that it shows in turn.
    pub frames: Vec<Frame>,
    /// How often it is chosen among random tiles, relative to the others.
    #[schema(min = 0, max = 1_000_000, slider = 0..=10)]
    pub weight: f32,
}

/// A solid polygon on a tile.
#[derive(Field, Clone, Debug, Default, PartialEq)]
pub struct Outline {
    /// Its corners, in pixels right of and below the top left of the tile's picture.
    pub points: Vec<Vec2>,
}

/// One step of a tile's animation.
#[derive(Field, Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    /// The tile that shows.
    pub tile: u32,
    /// For how long.
    #[schema(unit = "s", min = 0, max = 86_400)]
    pub duration: f32,
}

impl Default for Frame {
    fn default() -> Self {
        Self { tile: 0, duration: 0.2 }
    }
}

impl Default for TileInfo {
    fn default() -> Self {
        Self::new(0)
    }
}

impl TileInfo {
    /// The tile `id` of a terrain for walls, with nothing else special.
    pub fn wall(id: u32) -> Self {
        Self { solid: true, ..Self::new(id) }
    }

    /// The tile `id`, with nothing special.
    pub fn new(id: u32) -> Self {
        Self {
            id,
            texture: TextureName::default(),
            region: None,
            solid: false,
            shapes: Vec::new(),
            raised: false,
            frames: Vec::new(),
            weight: 1.0,
        }
    }
}

impl Default for Tileset {
    fn default() -> Self {
        Self {
            version: 1,
            texture: TextureName::default(),
            tile_size: Vec2::splat(16.0),
            margin: 0,
            spacing: 0,
            columns: 0,
            offset: Vec2::ZERO,
            fit_cell: false,
            tiles: Vec::new(),
            terrains: Vec::new(),
        }
    }
}

impl Tileset {
    /// Reads the `text` of `file`, and gives its warnings too.
    ///
    /// # Errors
    /// It is not a tileset, or has a bad value.
    pub fn parse(text: &str, file: &Path) -> Result<(Self, Vec<Problem>), Problems> {
        let (fields, warnings) = read_file_struct(text, file, &struct_info::<Self>(), |_, _| {})?;
        let is_silent = |tile: &Value| tile.part("solid").is_none();
        let silent: Vec<_> = match fields.get("tiles") {
            Some(Value::List(tiles)) => tiles.iter().map(is_silent).collect(),
            _ => Vec::new(),
        };
        let mut tileset = Self::from_value(&Value::Struct(fields));
        let walls = tileset.walls();
        for (info, is_silent) in tileset.tiles.iter_mut().zip(silent) {
            info.solid |= is_silent && info.shapes.is_empty() && walls.contains(&info.id);
        }
        Ok((tileset, warnings))
    }

    /// The names of its sheet and of its tiles' own images, some more than once.
    pub fn textures(&self) -> impl Iterator<Item = &TextureName> {
        let own = self.tiles.iter().map(|info| &info.texture);
        own.chain([&self.texture]).filter(|name| !name.is_empty())
    }

    /// The tiles of its terrains for walls. Those that `tiles` does not list are solid.
    pub fn walls(&self) -> BTreeSet<u32> {
        let terrains = self.terrains.iter().filter(|terrain| terrain.role == Role::Wall);
        terrains.flat_map(Terrain::tiles).collect()
    }

    /// The text of its file, with a line for each tile and each rule.
    pub fn to_ron(&self) -> String {
        let plain = Self { version: 1, tiles: Vec::new(), terrains: Vec::new(), ..self.clone() };
        let mut text = String::from("Tileset(\n    version: 1,\n");
        for (name, value) in given_fields(&plain).iter() {
            _ = writeln!(text, "    {name}: {value},");
        }
        let walls = self.walls();
        let tiles = self.tiles.iter().map(|info| info.to_ron(walls.contains(&info.id)));
        text += &list("tiles", tiles, "    ");
        text += &list("terrains", self.terrains.iter().map(Terrain::to_ron), "    ");
        text + ")\n"
    }
}

impl TileInfo {
    fn to_ron(&self, is_wall: bool) -> String {
        let is_passable_wall = is_wall && !self.solid && self.shapes.is_empty();
        let solid = if is_passable_wall { ", solid: false" } else { "" };
        let rest = given_fields(&Self { id: 0, ..self.clone() });
        let rest: String = rest.iter().map(|(name, value)| format!(", {name}: {value}")).collect();
        format!("(id: {}{solid}{rest})", self.id)
    }
}

/// The field `name` with an item to a line; nothing if there are no items.
pub(crate) fn list(name: &str, items: impl Iterator<Item = String>, indent: &str) -> String {
    let lines: String = items.map(|item| format!("{indent}    {item},\n")).collect();
    if lines.is_empty() { lines } else { format!("{indent}{name}: [\n{lines}{indent}],\n") }
}
