//! Rectangles and lines of cells.

use levelsmith_runtime::tiles::Cell;

/// A rectangle of cells, with both of its corners.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    /// The top left cell.
    pub min: Cell,
    /// The bottom right cell.
    pub max: Cell,
}

impl Area {
    /// The most cells that one gesture fills, so that a drag from far away cannot hang the editor.
    pub const MOST_CELLS: u64 = 1 << 20;

    /// With these cells in opposite corners.
    pub fn between(a: Cell, b: Cell) -> Self {
        Self {
            min: Cell::new(a.column.min(b.column), a.row.min(b.row)),
            max: Cell::new(a.column.max(b.column), a.row.max(b.row)),
        }
    }

    /// One cell.
    pub fn of(cell: Cell) -> Self {
        Self { min: cell, max: cell }
    }

    /// With `size` columns and rows from its top left cell.
    pub fn sized(min: Cell, size: Cell) -> Self {
        Self { min, max: min + size - Cell::new(1, 1) }
    }

    /// The area of `size` with its middle on `cell`.
    pub fn round(cell: Cell, size: Cell) -> Self {
        Self::sized(cell - Cell::new(size.column / 2, size.row / 2), size)
    }

    /// From `start` towards `end`, and large enough for walls with a floor between them.
    pub fn room_between(start: Cell, end: Cell) -> Self {
        let (span, widened) =
            (end - start, |span: i32| if span < 0 { span.min(-2) } else { span.max(2) });
        Self::between(start, start + Cell::new(widened(span.column), widened(span.row)))
    }

    /// Its columns and rows.
    pub fn size(self) -> Cell {
        self.max - self.min + Cell::new(1, 1)
    }

    /// How many cells it has.
    pub fn cell_count(self) -> u64 {
        self.size().column as u64 * self.size().row as u64
    }

    /// Whether `cell` is in it.
    pub fn contains(self, cell: Cell) -> bool {
        (self.min.column..=self.max.column).contains(&cell.column)
            && (self.min.row..=self.max.row).contains(&cell.row)
    }

    /// Whether `cell` is in its first or last row or column.
    pub fn is_edge(self, cell: Cell) -> bool {
        [self.min, self.max].iter().any(|end| end.column == cell.column || end.row == cell.row)
    }

    /// The smallest one that holds both.
    pub fn union(self, other: Self) -> Self {
        Self {
            min: Self::between(self.min, other.min).min,
            max: Self::between(self.max, other.max).max,
        }
    }

    /// Moved by columns and rows.
    pub fn shifted(self, by: Cell) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    /// In reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        let columns = self.min.column..=self.max.column;
        (self.min.row..=self.max.row)
            .flat_map(move |row| columns.clone().map(move |column| Cell::new(column, row)))
    }
}

/// The cells of the straight line from `from` to `to`, one for each step along its longer side.
pub fn line(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let span = to - from;
    let steps = span.column.unsigned_abs().max(span.row.unsigned_abs());
    (0..=steps.min(Area::MOST_CELLS as u32)).map(move |step| {
        let along = |length: i32| {
            (f64::from(length) * f64::from(step) / f64::from(steps.max(1))).round() as i32
        };
        from + Cell::new(along(span.column), along(span.row))
    })
}

/// Whether `cell` is among the `percent` of all cells that the scattering `seed` picks.
pub fn is_scattered(cell: Cell, percent: u32, seed: u64) -> bool {
    let place = (cell.column as u32 as u64) << 32 | cell.row as u32 as u64;
    fastrand::Rng::with_seed(place.wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ seed).u32(..100) < percent
}
