//! The component that holds tiles.

use glam::Vec2;

use super::{Grid, Lattice};
use crate::edit::EntityText;
use crate::geometry::Rect;
use crate::grid::{Area, Cell, TileGrid};
use crate::schema::{Component, Field, Record, given_fields};
use crate::value::{Color, EntityId, Fields, TilesetName};

/// A grid of tiles without bounds. With a Transform, it lies there.
#[derive(Component, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TileLayer {
    /// The tilesets that its tiles come from. Cells name them by their place in this list.
    pub tilesets: Vec<TilesetName>,
    /// The width and height of a cell.
    #[schema(unit = "px", min = 1, max = 8192)]
    pub cell_size: Vec2,
    /// The shape of its cells.
    pub grid: Grid,
    /// Higher is drawn on top: floor 0, characters 2. Raised tiles, such as walls, are 1 higher.
    #[schema(slider = 0..=10)]
    pub z_position: f32,
    /// Multiplies the tiles' colours.
    pub tint: Color,
    /// Which of its tiles stop movers and shots.
    pub solid: Solidity,
    /// The order in which tiles that overlap are drawn, on a square grid.
    pub render_order: RenderOrder,
    /// Whether its cells mark values, such as what is solid, and are not art.
    pub holds_values: bool,
    /// Other tile layers, whose terrains its rules see too.
    #[schema(group = "Tile rules")]
    pub reads: Vec<EntityId>,
    /// A tile layer under whose tiles its rules draw nothing.
    #[schema(group = "Tile rules")]
    pub hidden_by: Option<EntityId>,
    /// Turns on the groups of rules that ask for these words, such as a biome.
    #[schema(group = "Tile rules")]
    pub options: Vec<String>,
    /// The cells that its rules work in, empty ones too. It grows round what is painted beyond it.
    #[schema(group = "Tile rules")]
    pub area: Option<CellRange>,
    /// Another number gives other random tiles.
    #[schema(group = "Tile rules")]
    pub seed: i32,
    /// The terrains and the tiles that were painted.
    pub cells: TileGrid,
}

/// A rectangle of cells.
#[derive(Field, Clone, Copy, Debug, PartialEq, Eq)]
pub struct CellRange {
    /// Its first column.
    #[schema(min = -1_048_576, max = 1_048_576)]
    pub column: i32,
    /// Its first row.
    #[schema(min = -1_048_576, max = 1_048_576)]
    pub row: i32,
    /// How many columns it has.
    #[schema(min = 1, max = 1_048_576)]
    pub columns: u32,
    /// How many rows it has.
    #[schema(min = 1, max = 1_048_576)]
    pub rows: u32,
}

impl Default for CellRange {
    fn default() -> Self {
        Self { column: 0, row: 0, columns: 16, rows: 16 }
    }
}

impl From<CellRange> for Area {
    fn from(range: CellRange) -> Self {
        let size = Cell::new(range.columns.max(1) as i32, range.rows.max(1) as i32);
        Self::sized(Cell::new(range.column, range.row), size)
    }
}

/// Which tiles of a layer are solid.
#[derive(Field, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Solidity {
    /// Those that their tileset calls solid, or gives shapes.
    #[default]
    ByTile,
    /// Every cell that holds a tile.
    All,
    /// None of them.
    Never,
}

/// The way along a row, and then from row to row. Later tiles cover earlier ones.
#[derive(Field, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RenderOrder {
    /// From the top left.
    #[default]
    RightDown,
    /// From the bottom left.
    RightUp,
    /// From the top right.
    LeftDown,
    /// From the bottom right.
    LeftUp,
}

impl RenderOrder {
    /// Cells are drawn by ascending rank.
    pub fn rank(self, cell: Cell) -> Cell {
        let sign = |ascends: bool| if ascends { 1 } else { -1 };
        Cell::new(
            cell.column * sign(matches!(self, Self::RightDown | Self::RightUp)),
            cell.row * sign(matches!(self, Self::RightDown | Self::LeftDown)),
        )
    }
}

impl Default for TileLayer {
    fn default() -> Self {
        Self {
            tilesets: Vec::new(),
            cell_size: Vec2::splat(16.0),
            grid: Grid::Square,
            z_position: 0.0,
            tint: Color::WHITE,
            solid: Solidity::ByTile,
            render_order: RenderOrder::RightDown,
            holds_values: false,
            reads: Vec::new(),
            hidden_by: None,
            options: Vec::new(),
            area: None,
            seed: 0,
            cells: TileGrid::default(),
        }
    }
}

impl TileLayer {
    /// An empty layer with one tileset.
    pub fn of(tileset: &str) -> Self {
        Self { tilesets: vec![tileset.into()], ..Self::default() }
    }

    /// Where its cells lie, and which of them touch.
    pub fn lattice(&self) -> Lattice {
        Lattice { grid: self.grid, cell_size: self.cell_size }
    }

    /// The cell at `point`, which is relative to the layer.
    pub fn cell_at(&self, point: Vec2) -> Cell {
        self.lattice().cell_at(point)
    }

    /// The box round `cell`, relative to the layer.
    pub fn cell_rect(&self, cell: Cell) -> Rect {
        self.lattice().rect(cell)
    }

    /// The cells that it covers: its `area`, and all that is painted.
    pub fn extent(&self) -> Option<Area> {
        self.area.map(Area::from).into_iter().chain(self.cells.area()).reduce(Area::union)
    }

    /// Cells are drawn by ascending rank.
    pub fn rank(&self, cell: Cell) -> Cell {
        match self.grid {
            Grid::Square => self.render_order.rank(cell),
            _ => self.lattice().band(cell),
        }
    }

    /// The fields that are not at their default, for [`EntityText::new`].
    pub fn fields(&self) -> Fields {
        given_fields(self)
    }

    /// An entity with this component alone.
    pub fn entity_text(&self) -> EntityText {
        EntityText::new(None, [(Self::NAME, self.fields())])
    }
}
