//! The component that holds tiles.

use glam::Vec2;

use crate::edit::EntityText;
use crate::geometry::Rect;
use crate::grid::{Cell, TileGrid};
use crate::schema::{Component, Field, Record, given_fields};
use crate::value::{Color, Fields, TilesetName};

/// A grid of tiles without bounds. With a Transform, it lies there.
#[derive(Component, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TileLayer {
    /// The tilesets that its tiles come from. Cells name them by their place in this list.
    pub tilesets: Vec<TilesetName>,
    /// The width and height of a cell.
    #[schema(unit = "px", min = 1, max = 8192)]
    pub cell_size: Vec2,
    /// Higher is drawn on top: floor 0, characters 2. Raised tiles, such as walls, are 1 higher.
    #[schema(slider = 0..=10)]
    pub z_position: f32,
    /// Multiplies the tiles' colours.
    pub tint: Color,
    /// Which of its tiles stop movers and shots.
    pub solid: Solidity,
    /// The order in which tiles that overlap are drawn.
    pub render_order: RenderOrder,
    /// Whether its cells mark values, such as what is solid, and are not art.
    pub holds_values: bool,
    /// The tiles.
    pub cells: TileGrid,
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
            z_position: 0.0,
            tint: Color::WHITE,
            solid: Solidity::ByTile,
            render_order: RenderOrder::RightDown,
            holds_values: false,
            cells: TileGrid::default(),
        }
    }
}

impl TileLayer {
    /// An empty layer with one tileset.
    pub fn of(tileset: &str) -> Self {
        Self { tilesets: vec![tileset.into()], ..Self::default() }
    }

    /// The cell at `point`, which is relative to the layer.
    pub fn cell_at(&self, point: Vec2) -> Cell {
        let place = (point * Vec2::new(1.0, -1.0) / self.cell_size).floor();
        Cell::new(place.x as i32, place.y as i32)
    }

    /// Where `cell` lies, relative to the layer.
    pub fn cell_rect(&self, cell: Cell) -> Rect {
        let corner = |column: f32, row: f32| Vec2::new(column, -row) * self.cell_size;
        let column = cell.column as f32;
        let row = cell.row as f32;
        Rect { min: corner(column, row + 1.0), max: corner(column + 1.0, row) }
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
