//! Rectangles of cells.

use super::{CHUNK_SIDE, Cell};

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

    /// The smallest one that holds both.
    pub fn union(self, other: Self) -> Self {
        Self {
            min: Self::between(self.min, other.min).min,
            max: Self::between(self.max, other.max).max,
        }
    }

    /// The cells that are in both, if there are any.
    pub fn overlap(self, other: Self) -> Option<Self> {
        let min = Self::between(self.min, other.min).max;
        let max = Self::between(self.max, other.max).min;
        (min.column <= max.column && min.row <= max.row).then_some(Self { min, max })
    }

    /// With `margin` more cells on every side.
    #[must_use]
    pub fn grown(self, margin: i32) -> Self {
        let margin = Cell::new(margin, margin);
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// The chunk that `cell` is in.
    pub fn of_chunk(cell: Cell) -> Self {
        Self::sized(cell.split().0, Cell::new(CHUNK_SIDE, CHUNK_SIDE))
    }

    /// Its part of each chunk, with the first cell of that chunk.
    pub fn by_chunk(self) -> impl Iterator<Item = (Cell, Self)> {
        let first = self.min.split().0;
        let steps = |from: i32, to: i32| (from..=to).step_by(CHUNK_SIDE as usize);
        let row = move |row| steps(first.column, self.max.column).map(move |it| Cell::new(it, row));
        let firsts = steps(first.row, self.max.row).flat_map(row);
        firsts.filter_map(move |first| Some((first, self.overlap(Self::of_chunk(first))?)))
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
