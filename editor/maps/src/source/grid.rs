//! The cells of layers.

use std::sync::Arc;

use levelsmith_runtime::glam::{BVec2, IVec2, UVec2};
use levelsmith_runtime::schema::Color;
use levelsmith_runtime::tiles::{self, Cell, Flip, Lattice, RuleGroup, TileGrid};
use levelsmith_runtime::{Rect, Vec2};

use super::to_world;

/// The cells of a layer. Cell (0, 0) is at the top left.
#[derive(Default)]
pub struct Grid {
    /// In pixels.
    pub cell_size: UVec2,
    /// The shape of its cells.
    pub shape: tiles::Grid,
    /// Where the box round cell (0, 0) starts, if that is not shifted.
    pub origin: Vec2,
    /// Whether columns are drawn from the right, and rows from the bottom.
    pub reversed: BVec2,
    /// Whether tiles are drawn in the order of their list instead, as in LDtk.
    pub drawn_as_listed: bool,
    /// A cell may have several.
    pub tiles: Vec<PlacedTile>,
    /// The cells of an IntGrid layer.
    pub values: Vec<(IVec2, u32)>,
    /// What each of the `values` means.
    pub legend: Vec<GridValue>,
    /// Whether the values are drawn, in their colours.
    pub shows_values: bool,
    /// The rules that its tiles come from. If it has no tiles, the importer fills them in.
    pub ruling: Option<Ruling>,
}

impl Grid {
    pub(crate) fn lattice(&self) -> Lattice {
        Lattice { grid: self.shape, cell_size: self.cell_size.as_vec2() }
    }

    /// The box round `cell`.
    pub(crate) fn rect(&self, cell: IVec2) -> Rect {
        let Rect { min, max } = self.lattice().rect(Cell::new(cell.x, cell.y));
        Rect::between(to_world(min) + self.origin, to_world(max) + self.origin)
    }
}

/// How the tiles of a layer follow from values.
#[derive(Clone, Default)]
pub struct Ruling {
    /// They call a value by [`GridValue::terrain`].
    pub groups: Arc<[RuleGroup]>,
    /// The tileset that they draw from, as an index into [`Source::tilesets`](super::Source::tilesets).
    pub tileset: u32,
    /// Those of its tiles that nothing shows through.
    pub opaque: Vec<u32>,
    /// The [`PlacedTile::nudge`] of a tile that no rule moves.
    pub nudge: IVec2,
    /// The layer whose values they see, as an index into [`Map::layers`](super::Map::layers); with none, their own.
    pub reads: Option<usize>,
    /// The layer under whose tiles they draw nothing, likewise.
    pub hidden_by: Option<usize>,
    /// Turns on the groups that ask for these words.
    pub options: Vec<String>,
    /// For their chances.
    pub seed: i32,
    /// The columns and rows that they work in.
    pub size: UVec2,
    /// Its values, and the tiles that are not as the rules make them. The importer fills it in.
    pub cells: TileGrid,
}

/// What a number in a layer of values means.
#[derive(Clone)]
pub struct GridValue {
    /// The number.
    pub value: u32,
    /// What a mapping knows it by.
    pub name: String,
    /// The group that the source lists it under.
    pub group: String,
    /// How it is drawn.
    pub color: Color,
}

impl GridValue {
    /// The name of its terrain, which no other of `legend` and none of their groups has.
    pub fn terrain(&self, legend: &[Self]) -> String {
        let is_taken = |it: &Self| {
            it.group == self.name
                || it.value != self.value && [&it.name, &it.value.to_string()].contains(&&self.name)
        };
        match self.name.as_str() {
            "" => self.value.to_string(),
            name if name == tiles::ANY_TERRAIN || legend.iter().any(is_taken) => {
                format!("{name} {}", self.value)
            }
            name => name.to_owned(),
        }
    }
}

/// A tile whose bottom left corner is that of its cell, plus `nudge`.
#[derive(Clone, Copy)]
pub struct PlacedTile {
    /// Its column and row.
    pub cell: IVec2,
    /// Which tile.
    pub tile: TileId,
    /// How it is mirrored and turned.
    pub flip: Flip,
    /// How many sixths of a full turn it is then turned clockwise.
    pub turn: u8,
    /// The cell whose rule has drawn it, if that is known.
    pub anchor: Option<IVec2>,
    /// In pixels.
    pub nudge: IVec2,
    /// From 0 to 1.
    pub opacity: f32,
}

impl PlacedTile {
    /// `tile` in `cell`, as it is.
    pub fn new(cell: IVec2, tile: TileId) -> Self {
        Self {
            cell,
            tile,
            flip: Flip::default(),
            turn: 0,
            anchor: None,
            nudge: IVec2::ZERO,
            opacity: 1.0,
        }
    }
}

/// A tile of a tileset.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct TileId {
    /// An index into [`Source::tilesets`](super::Source::tilesets).
    pub tileset: u32,
    /// Its number there, in reading order from 0.
    pub index: u32,
}
