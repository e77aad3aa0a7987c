//! Where the cells of a grid lie, and which of them touch. All else knows grids through this.

use std::ops::Range;

use glam::Vec2;

use crate::geometry::Rect;
use crate::grid::{Area, CHUNK_SIDE, Cell};
use crate::schema::Field;

/// The shape of a layer's cells.
#[derive(Field, Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Grid {
    /// Rectangles.
    #[default]
    Square,
    /// Diamonds. Columns run down to the right, and rows down to the left.
    Isometric,
    /// Diamonds in level rows or upright columns.
    Staggered {
        /// Which of them are moved by half a cell.
        shifted: Shifted,
    },
    /// Hexagons. With shifted rows they have a point on top, and otherwise a side.
    Hexagonal {
        /// Which of them are moved by half a cell.
        shifted: Shifted,
        /// The length of the two sides that are upright or level. With 0, half of the cell.
        #[schema(unit = "px", min = 0, max = 8192)]
        side: f32,
    },
}

/// The rows that are moved right by half a cell, or the columns that are moved down.
#[derive(Field, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shifted {
    /// Rows 1, 3, 5 and so on.
    #[default]
    OddRows,
    /// Rows 0, 2, 4 and so on.
    EvenRows,
    /// Columns 1, 3, 5 and so on.
    OddColumns,
    /// Columns 0, 2, 4 and so on.
    EvenColumns,
}

impl Shifted {
    /// Whether it is columns that are moved.
    pub fn is_of_columns(self) -> bool {
        matches!(self, Self::OddColumns | Self::EvenColumns)
    }

    /// Whether it is the even ones.
    pub fn is_of_evens(self) -> bool {
        matches!(self, Self::EvenRows | Self::EvenColumns)
    }

    /// Swaps the two for shifted columns, so that the sums for rows serve both.
    fn as_rows<T>(self, [x, y]: [T; 2]) -> [T; 2] {
        if self.is_of_columns() { [y, x] } else { [x, y] }
    }

    /// 1 for a row that is moved.
    fn of_line(self, line: i32) -> i32 {
        (line & 1) ^ i32::from(self.is_of_evens())
    }
}

/// A grid with cells of one size. Points are relative to the layer, where the box round cell
/// (0, 0) has its top left corner unless that cell is shifted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lattice {
    /// The shape of a cell.
    pub grid: Grid,
    /// The width and height of the box round one.
    pub cell_size: Vec2,
}

/// Far beyond any layer's reach, and small enough to add up.
const FARTHEST: i32 = 1 << 26;

const DOWN: Vec2 = Vec2::new(1.0, -1.0);

fn whole(number: f32) -> i32 {
    (number.floor() as i32).clamp(-FARTHEST, FARTHEST)
}

impl Lattice {
    /// Which rows or columns are moved by half a cell, if any are.
    pub fn shifted(self) -> Option<Shifted> {
        match self.grid {
            Grid::Staggered { shifted } | Grid::Hexagonal { shifted, .. } => Some(shifted),
            Grid::Square | Grid::Isometric => None,
        }
    }

    /// The length of a hexagon's upright or level sides; 0 for any other cell.
    pub fn side(self) -> f32 {
        let Grid::Hexagonal { shifted, side } = self.grid else { return 0.0 };
        let [_, across] = shifted.as_rows(self.cell_size.to_array());
        if side > 0.0 { side.min(across) } else { across / 2.0 }
    }

    /// The box round `cell`.
    pub fn rect(self, cell: Cell) -> Rect {
        let column = cell.column as f32;
        let row = cell.row as f32;
        let top_left = match (self.grid, self.shifted()) {
            (_, Some(shifted)) => {
                let [along, line] = shifted.as_rows([cell.column, cell.row]);
                let [width, height] = shifted.as_rows(self.cell_size.to_array());
                let x = (along as f32 + shifted.of_line(line) as f32 / 2.0) * width;
                Vec2::from(shifted.as_rows([x, line as f32 * (height + self.side()) / 2.0]))
            }
            (Grid::Isometric, _) => Vec2::new(column - row, column + row) * self.cell_size / 2.0,
            _ => {
                let corner = |column: f32, row: f32| Vec2::new(column, -row) * self.cell_size;
                return Rect { min: corner(column, row + 1.0), max: corner(column + 1.0, row) };
            }
        };
        Rect::between(top_left * DOWN, (top_left + self.cell_size) * DOWN)
    }

    /// The box round the cells of `area`.
    pub fn bounds(self, area: Area) -> Rect {
        // Of a shifted grid, the line beside an edge may stick out further than the edge's ends.
        let near = |low: i32, high: i32| [low, high.min(low.saturating_add(1)), high];
        let columns = near(area.min.column, area.max.column);
        let cells =
            near(area.min.row, area.max.row).map(|row| columns.map(|it| Cell::new(it, row)));
        cells
            .as_flattened()
            .iter()
            .map(|cell| self.rect(*cell))
            .fold(self.rect(area.min), Rect::union)
    }

    /// Four corners round `area`, clockwise from the one at its first cell.
    pub fn corners(self, area: Area) -> [Vec2; 4] {
        if self.grid != Grid::Isometric {
            return self.bounds(area).corners();
        }
        let Area { min, max } = area;
        let half = self.cell_size / 2.0;
        let tip = |column, row, way: Vec2| self.rect(Cell::new(column, row)).center() + way * half;
        [
            tip(min.column, min.row, Vec2::Y),
            tip(max.column, min.row, Vec2::X),
            tip(max.column, max.row, Vec2::NEG_Y),
            tip(min.column, max.row, Vec2::NEG_X),
        ]
    }

    /// The corners of `cell`, in order.
    pub fn outline(self, cell: Cell) -> Vec<Vec2> {
        let Some(shifted) = self.shifted() else { return self.corners(Area::of(cell)).into() };
        let [x, y] = shifted.as_rows((self.cell_size / 2.0).to_array());
        let flank = self.side() / 2.0;
        let corners = [[0.0, y], [x, flank], [x, -flank], [0.0, -y], [-x, -flank], [-x, flank]];
        let center = self.rect(cell).center();
        let mut corners = corners.map(|it| center + Vec2::from(shifted.as_rows(it))).to_vec();
        corners.dedup();
        corners
    }

    /// The cell at `point`.
    pub fn cell_at(self, point: Vec2) -> Cell {
        let place = point * DOWN / self.cell_size;
        let Some(shifted) = self.shifted() else {
            let across = place.x - 0.5;
            return match self.grid {
                Grid::Isometric => Cell::new(whole(place.y + across), whole(place.y - across)),
                _ => Cell::new(whole(place.x), whole(place.y)),
            };
        };
        let [width, height] = shifted.as_rows(self.cell_size.to_array());
        let [x, y] = shifted.as_rows((point * DOWN).to_array());
        let nearest_in = |line: i32| {
            let along = whole(x / width - shifted.of_line(line) as f32 / 2.0);
            let [column, row] = shifted.as_rows([along, line]);
            Cell::new(column, row)
        };
        // The boxes of two lines overlap there, and the point is in the later one or else above it.
        let line = whole(y / ((height + self.side()) / 2.0));
        let later = nearest_in(line);
        let [dx, dy] = shifted.as_rows((point - self.rect(later).center()).abs().to_array());
        let is_inside = dy + dx * (height - self.side()) / width <= height / 2.0;
        if is_inside { later } else { nearest_in(line - 1) }
    }

    /// The place of `cell` if the grid is counted as an isometric one is. One step there is the
    /// same way from every cell.
    pub fn straight(self, cell: Cell) -> Cell {
        let Some(shifted) = self.shifted() else { return cell };
        let [along, line] = shifted.as_rows([cell.column, cell.row]);
        let halves = 2 * along + shifted.of_line(line) - i32::from(shifted.is_of_evens());
        let [x, y] = shifted.as_rows([halves, line]);
        Cell::new((y + x) >> 1, (y - x) >> 1)
    }

    /// The other way round.
    pub fn from_straight(self, place: Cell) -> Cell {
        let Some(shifted) = self.shifted() else { return place };
        let [halves, line] = shifted.as_rows([place.column - place.row, place.column + place.row]);
        let along = (halves + i32::from(shifted.is_of_evens())) >> 1;
        let [column, row] = shifted.as_rows([along, line]);
        Cell::new(column, row)
    }

    /// The cell that is `way` from `cell`, in [straight](Self::straight) steps.
    pub fn step(self, cell: Cell, way: Cell) -> Cell {
        self.from_straight(self.straight(cell) + way)
    }

    /// Where `cell` goes if a shape that it is part of moves as from `from` to `to`.
    pub fn moved(self, cell: Cell, from: Cell, to: Cell) -> Cell {
        self.step(cell, self.straight(to) - self.straight(from))
    }

    /// The cells that a block of `size` covers, if it is moved from cell (0, 0) to `origin`.
    pub fn covered(self, size: Cell, origin: Cell) -> impl Iterator<Item = Cell> {
        Area::sized(Cell::default(), size)
            .cells()
            .map(move |it| self.moved(it, Cell::default(), origin))
    }

    /// The cells that share a side with `cell`.
    pub fn neighbors(self, cell: Cell) -> impl Iterator<Item = Cell> {
        let across = match self.grid {
            Grid::Hexagonal { shifted, .. } => Some(if shifted.is_of_columns() { 1 } else { -1 }),
            _ => None,
        };
        let more = across.into_iter().flat_map(|row| [(1, row), (-1, -row)]);
        let ways = [(0, -1), (1, 0), (0, 1), (-1, 0)].into_iter().chain(more);
        ways.map(move |(column, row)| self.step(cell, Cell::new(column, row)))
    }

    /// The cells that lie at one height make a band, and bands are numbered downwards. This is
    /// that of `cell`, as the row, with its place along the band as the column.
    pub fn band(self, cell: Cell) -> Cell {
        let band = match (self.grid, self.shifted()) {
            (Grid::Isometric, _) => cell.column + cell.row,
            (_, Some(it)) if it.is_of_columns() => 2 * cell.row + it.of_line(cell.column),
            _ => cell.row,
        };
        Cell::new(cell.column, band)
    }

    /// The rows of a chunk that may hold cells of one of its bands, both counted from its first cell.
    pub fn rows_of_band(self, band: i32) -> Range<i32> {
        match (self.grid, self.shifted()) {
            (Grid::Isometric, _) => (band + 1 - CHUNK_SIDE).max(0)..(band + 1).min(CHUNK_SIDE),
            (_, Some(it)) if it.is_of_columns() => band / 2..band / 2 + 1,
            _ => band.min(CHUNK_SIDE)..(band + 1).min(CHUNK_SIDE),
        }
    }
}
