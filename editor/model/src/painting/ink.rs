//! What a tool paints with.

use levelsmith_runtime::schema::TilesetName;
use levelsmith_runtime::tiles::{Cell, Tile, TileGrid};

/// What a tool paints with.
#[derive(Clone, Debug, PartialEq)]
pub enum Ink {
    /// Exactly these tiles.
    Stamp(Stamp),
    /// In each cell one of the stamp's tiles, by weight.
    Random(Stamp),
    /// The tiles that the rules of the tileset's terrain number `index` choose.
    Terrain { tileset: TilesetName, index: usize },
    /// No tile.
    Eraser,
}

/// A rectangle of tiles that belongs to no layer.
#[derive(Clone, Debug, PartialEq)]
pub struct Stamp {
    /// Those that its tiles go by.
    pub tilesets: Vec<TilesetName>,
    /// From cell (0, 0).
    pub cells: TileGrid,
    /// Its columns and rows.
    pub size: Cell,
}

/// A way to mirror or to turn tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    FlipHorizontally,
    FlipVertically,
    Clockwise,
}

impl Stamp {
    /// The tiles `ids` of one tileset, in rows of `columns`.
    pub fn of(
        tileset: &TilesetName,
        columns: i32,
        ids: impl IntoIterator<Item = Option<u32>>,
    ) -> Self {
        let mut cells = TileGrid::default();
        let mut size = Cell::new(columns, 1);
        for (index, id) in (0..).zip(ids) {
            let cell = Cell::new(index % columns, index / columns);
            cells.set(cell, id.map(|id| Tile::new(0, id)).as_slice());
            size.row = cell.row + 1;
        }
        Self { tilesets: vec![tileset.clone()], cells, size }
    }

    /// The stack at `cell` if the stamp repeats without end.
    pub fn repeated(&self, cell: Cell) -> &[Tile] {
        self.cells.get(Cell::new(
            cell.column.rem_euclid(self.size.column),
            cell.row.rem_euclid(self.size.row),
        ))
    }

    /// The whole stamp mirrored or turned, and each tile with it.
    pub fn turned(&self, turn: Turn) -> Self {
        let last = self.size - Cell::new(1, 1);
        let mut cells = TileGrid::default();
        for (cell, mut tile) in self.cells.iter() {
            let [right, up] = tile.offset;
            let place = match turn {
                Turn::FlipHorizontally => {
                    tile.flip.horizontal ^= true;
                    tile.offset = [right.saturating_neg(), up];
                    Cell::new(last.column - cell.column, cell.row)
                }
                Turn::FlipVertically => {
                    tile.flip.vertical ^= true;
                    tile.offset = [right, up.saturating_neg()];
                    Cell::new(cell.column, last.row - cell.row)
                }
                Turn::Clockwise => {
                    tile.flip = tile.flip.turned();
                    tile.offset = [up, right.saturating_neg()];
                    Cell::new(last.row - cell.row, cell.column)
                }
            };
            cells.push(place, tile);
        }
        let size = if turn == Turn::Clockwise {
            Cell::new(self.size.row, self.size.column)
        } else {
            self.size
        };
        Self { tilesets: self.tilesets.clone(), cells, size }
    }
}
