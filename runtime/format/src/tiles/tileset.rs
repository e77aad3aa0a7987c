//! What a tileset file says.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::path::Path;

use glam::{UVec2, Vec2};

use super::{Region, Role, Rule, RuleGroup, Terrain, TileComponents, Transitions};
use crate::problem::{Problem, Problems};
use crate::schema::{Field, given_fields, read_file_struct, struct_info};
use crate::value::{Fields, TextureName, Value};

/// The tiles right of a tileset's `columns` are numbered from here, by their row and column, so
/// that no number changes however the sheet grows.
const FIRST_ADDED: u32 = 100_000_000;
const ADDED_IN_A_ROW: u32 = 10_000;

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
    /// The kinds of ground that cells can be painted with.
    pub terrains: Vec<Terrain>,
    /// Rules for every cell of a layer that has this tileset. They come before those of terrains.
    pub rule_groups: Vec<RuleGroup>,
    /// Tiles that nothing shows through. A rule that draws one in its place always stops there.
    pub opaque: Vec<u32>,
    /// The brushes that go by the colours of corners and edges.
    pub transitions: Vec<Transitions>,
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
    /// What its cell is to the game, such as a `Hazard`.
    pub components: TileComponents,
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
            components: TileComponents::default(),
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
            rule_groups: Vec::new(),
            opaque: Vec::new(),
            transitions: Vec::new(),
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

    /// Each terrain with its value.
    pub fn values(&self) -> impl Iterator<Item = (u32, &Terrain)> {
        let taken: BTreeSet<_> = self.terrains.iter().map(|terrain| terrain.value).collect();
        let mut free = (1..).filter(move |value| !taken.contains(value));
        self.terrains.iter().map(move |terrain| match terrain.value {
            0 => (free.next().unwrap_or(0), terrain),
            value => (value, terrain),
        })
    }

    /// Spells out each terrain's value, so that it stays when others come or go.
    pub fn number_terrains(&mut self) {
        let values: Vec<_> = self.values().map(|(value, _)| value).collect();
        self.terrains.iter_mut().zip(values).for_each(|(terrain, value)| terrain.value = value);
    }

    /// Adds `terrain` with a value above all others.
    pub fn add_terrain(&mut self, terrain: Terrain) {
        self.number_terrains();
        let highest = self.terrains.iter().map(|it| it.value).max().unwrap_or(0);
        self.terrains.push(Terrain { value: highest + 1, ..terrain });
    }

    /// Those of its groups and of its terrains.
    pub fn rules(&self) -> impl Iterator<Item = &Rule> {
        let of_groups = self.rule_groups.iter().flat_map(|group| &group.rules);
        of_groups.chain(self.terrains.iter().flat_map(|terrain| &terrain.rules))
    }

    /// The same, to change.
    pub fn rules_mut(&mut self) -> impl Iterator<Item = &mut Rule> {
        let of_groups = self.rule_groups.iter_mut().flat_map(|group| &mut group.rules);
        of_groups.chain(self.terrains.iter_mut().flat_map(|terrain| &mut terrain.rules))
    }

    /// The number of the tile at a place in a sheet whose rows are numbered with `columns` tiles.
    pub fn id_at(columns: u32, column: u32, row: u32) -> u32 {
        if column < columns {
            row * columns + column
        } else {
            FIRST_ADDED + row * ADDED_IN_A_ROW + column
        }
    }

    /// The other way round.
    pub fn place_of(columns: u32, id: u32) -> Option<UVec2> {
        let (index, columns) = match id.checked_sub(FIRST_ADDED) {
            Some(index) => (index, ADDED_IN_A_ROW),
            None => (id, columns),
        };
        Some(UVec2::new(index.checked_rem(columns)?, index / columns))
    }

    /// The text of its file, with a line for each tile and each rule.
    pub fn to_ron(&self) -> String {
        let plain = Self {
            version: 1,
            tiles: Vec::new(),
            terrains: Vec::new(),
            rule_groups: Vec::new(),
            transitions: Vec::new(),
            ..self.clone()
        };
        let mut text = String::from("Tileset(\n    version: 1,\n");
        for (name, value) in given_fields(&plain).iter() {
            _ = writeln!(text, "    {name}: {value},");
        }
        let walls = self.walls();
        let tiles = self.tiles.iter().map(|info| info.to_ron(walls.contains(&info.id)));
        text += &list("tiles", tiles, "    ");
        text += &list("terrains", self.terrains.iter().map(Terrain::to_ron), "    ");
        text += &list("rule_groups", self.rule_groups.iter().map(RuleGroup::to_ron), "    ");
        text += &list("transitions", self.transitions.iter().map(Transitions::to_ron), "    ");
        text + ")\n"
    }
}

impl TileInfo {
    fn to_ron(&self, is_wall: bool) -> String {
        let is_passable_wall = is_wall && !self.solid && self.shapes.is_empty();
        let solid = if is_passable_wall { ", solid: false" } else { "" };
        let plain = Self { id: 0, components: TileComponents::default(), ..self.clone() };
        let mut rest: String =
            given_fields(&plain).iter().map(|(name, value)| format!(", {name}: {value}")).collect();
        if !self.components.is_empty() {
            _ = write!(rest, ", components: {}", self.components);
        }
        format!("(id: {}{solid}{rest})", self.id)
    }
}

/// An item of one of the file's lists, with a line for each field of `head`, and then `lines`.
pub(super) fn block(head: &Fields, lines: &str) -> String {
    let head: String =
        head.iter().map(|(name, value)| format!("            {name}: {value},\n")).collect();
    format!("(\n{head}{lines}        )")
}

/// The field `name` with an item to a line; nothing if there are no items.
pub(crate) fn list(name: &str, items: impl Iterator<Item = String>, indent: &str) -> String {
    let lines: String = items.map(|item| format!("{indent}    {item},\n")).collect();
    if lines.is_empty() { lines } else { format!("{indent}{name}: [\n{lines}{indent}],\n") }
}
