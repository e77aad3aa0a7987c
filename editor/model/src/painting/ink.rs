//! What a tool paints with.

use levelsmith_runtime::Vec2;
use levelsmith_runtime::schema::TilesetName;
use levelsmith_runtime::tiles::{Area, Cell, Grid, Lattice, Tile, TileGrid};

/// What a tool paints with.
#[derive(Clone, Debug, PartialEq)]
pub enum Ink {
    /// Exactly these tiles.
    Stamp(Stamp),
    /// In each cell one of the stamp's tiles, by weight.
    Random(Stamp),
    /// The tileset's terrain number `index`.
    Terrain { tileset: TilesetName, index: usize },
    /// A colour, counted from 1, of the tileset's set of transitions number `set`.
    Transition { tileset: TilesetName, set: usize, color: u8 },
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

    /// The whole stamp mirrored or turned on `lattice`, and each tile with it. Hexagons turn by a
    /// sixth. Diamonds change places, but their pictures cannot turn.
    pub fn turned(&self, turn: Turn, lattice: Lattice) -> Self {
        let place = |cell: Cell| turned_cell(cell, turn, lattice);
        let whole = Area::sized(Cell::default(), self.size);
        let places = whole.cells().map(|cell| Area::of(place(cell)));
        let mut area = places.reduce(Area::union).unwrap_or(whole);
        match lattice.shifted().filter(|_| area.cell_count() > 1) {
            Some(it) if it.is_of_columns() => area.min.column &= !1,
            Some(_) => area.min.row &= !1,
            None => {}
        }
        let mut cells = TileGrid::default();
        for (cell, tile) in self.cells.iter() {
            let tile = if tile.is_picture() { turned_tile(tile, turn, lattice.grid) } else { tile };
            cells.push(place(cell) - area.min, tile);
        }
        Self { tilesets: self.tilesets.clone(), cells, size: area.size() }
    }
}

/// Where `cell` goes if all is mirrored or turned round cell (0, 0).
fn turned_cell(cell: Cell, turn: Turn, lattice: Lattice) -> Cell {
    let origin = lattice.straight(Cell::default());
    let Cell { column, row } = lattice.straight(cell) - origin;
    let (column, row) = match (turn, lattice.grid) {
        (Turn::FlipHorizontally, Grid::Square) => (-column, row),
        (Turn::FlipVertically, Grid::Square) => (column, -row),
        (Turn::FlipHorizontally, _) => (row, column),
        (Turn::FlipVertically, _) => (-row, -column),
        (Turn::Clockwise, Grid::Hexagonal { shifted, .. }) if shifted.is_of_columns() => {
            (column - row, column)
        }
        (Turn::Clockwise, Grid::Hexagonal { .. }) => (-row, column + row),
        (Turn::Clockwise, _) => (-row, column),
    };
    lattice.from_straight(origin + Cell::new(column, row))
}

fn turned_tile(mut tile: Tile, turn: Turn, grid: Grid) -> Tile {
    let offset = Vec2::from(tile.offset.map(f32::from));
    let offset = match (turn, grid) {
        (Turn::FlipHorizontally, _) => {
            tile.flip.horizontal ^= true;
            offset * Vec2::new(-1.0, 1.0)
        }
        (Turn::FlipVertically, _) => {
            tile.flip.vertical ^= true;
            offset * Vec2::new(1.0, -1.0)
        }
        (Turn::Clockwise, Grid::Square) => {
            tile.flip = tile.flip.turned();
            -offset.perp()
        }
        (Turn::Clockwise, Grid::Hexagonal { .. }) => {
            tile.turn = (tile.turn + 1) % 6;
            offset
        }
        (Turn::Clockwise, _) => offset,
    };
    if turn != Turn::Clockwise {
        tile.turn = (6 - tile.turn) % 6;
    }
    tile.offset = offset.to_array().map(|it| it as i16);
    tile
}
