//! A grid as RON: a map from a chunk's first cell to its rows, each a string of words.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Write};
use std::sync::Arc;

use super::{CHUNK_SIDE, Cell, Chunk, TileGrid};
use crate::limits::{MAX_CELL_DISTANCE, MAX_TILES};
use crate::problem::Severity;
use crate::schema::{Field, Kind, Reader, Value};
use crate::syntax::{Node, Shape};

/// Stands in an entry for cells that were read already: see [`Reader::cells`].
pub(crate) const CELLS_APART: &str = "CellsApart";

pub(crate) const EMPTY_CELL: &str = ".";

impl Field for TileGrid {
    fn kind() -> Kind {
        Kind::Tiles
    }

    fn to_value(&self) -> Value {
        Value::Tiles(self.clone())
    }

    fn assign(&mut self, value: &Value) {
        if let Value::Tiles(grid) = value {
            self.clone_from(grid);
        }
    }
}

pub(crate) fn key(first: Cell) -> String {
    format!("{},{}", first.column, first.row)
}

pub(crate) fn parse_key(key: &str) -> Option<Cell> {
    let (column, row) = key.split_once(',')?;
    Some(Cell::new(column.trim().parse().ok()?, row.trim().parse().ok()?))
}

/// Always a word for each column, so that a merge can go cell by cell.
pub(crate) fn row(chunk: &Chunk, row: i32) -> String {
    let mut text = String::new();
    let mut tiles = chunk.rows(row..row + 1).peekable();
    for column in 0..CHUNK_SIDE {
        text.push_str(if column == 0 { "" } else { " " });
        let start = text.len();
        while let Some((_, tile)) = tiles.next_if(|(cell, _)| cell.column == column) {
            _ = write!(text, "{}{tile}", if text.len() == start { "" } else { "+" });
        }
        if text.len() == start {
            text.push_str(EMPTY_CELL);
        }
    }
    text
}

pub(crate) fn rows(chunk: &Chunk) -> impl Iterator<Item = String> {
    (0..CHUNK_SIDE).map(|index| row(chunk, index))
}

/// The list of a chunk's rows, on a line indented by `indent`.
pub(crate) fn list(chunk: &Chunk, indent: &str) -> String {
    let lines: String = rows(chunk).map(|row| format!("{indent}    \"{row}\",\n")).collect();
    format!("[\n{lines}{indent}]")
}

impl Display for TileGrid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.is_empty() { "{" } else { "{\n" })?;
        for (first, chunk) in self.chunks() {
            writeln!(f, "    \"{}\": {},", key(first), list(chunk, "    "))?;
        }
        f.write_str("}")
    }
}

pub(super) fn too_many_tiles() -> String {
    format!("there are over {MAX_TILES} tiles, the limit")
}

/// Bad cells are reported and left empty.
pub(crate) fn read(reader: &mut Reader, node: Node<'_>) -> Option<TileGrid> {
    if let Some(grid) = reader.cells.as_ref().filter(|_| node.text() == CELLS_APART) {
        return Some(grid.clone());
    }
    if node.shape() != Shape::Map {
        return reader.mismatch(node, "a map of chunks, as in `{ \"0,0\": [\"1 1 .\"] }`");
    }
    let (mut chunks, mut count) = (BTreeMap::new(), 0);
    for item in node.items() {
        let name = item.key().unwrap_or_default();
        let is_corner = |cell: &Cell| cell.column % CHUNK_SIDE == 0 && cell.row % CHUNK_SIDE == 0;
        match parse_key(&name).filter(|cell| is_corner(cell) && cell.is_in_reach()) {
            Some(first) if chunks.contains_key(&first) => reader.repeated(item, &name),
            Some(first) => {
                let chunk = read_chunk(reader, item, MAX_TILES - count);
                count += chunk.len();
                if count > MAX_TILES {
                    reader.report(Severity::Error, item.item_start(), too_many_tiles());
                    return None;
                }
                chunks.insert(first, Arc::new(chunk));
            }
            None => {
                let message = format!(
                    "a chunk's key is its first column and row, as in \"32,-64\": multiples of \
                     {CHUNK_SIDE}, within {MAX_CELL_DISTANCE} of 0"
                );
                reader.report(Severity::Error, item.item_start(), message);
            }
        }
    }
    Some(TileGrid::from_chunks(chunks))
}

/// Stops at the first tile past `room`. Only its first flaw is reported, as there may be a thousand.
fn read_chunk(reader: &mut Reader, list: Node<'_>, room: usize) -> Chunk {
    let (mut chunk, mut flaw) = (Chunk::default(), None);
    if list.shape() != Shape::List {
        reader.mismatch::<()>(list, "a list of rows, as in `[\"1 1 .\", \"2 . 2\"]`");
        return chunk;
    }
    for (row, node) in (0..).zip(list.items()) {
        let Some(text) = node.string().filter(|_| row < CHUNK_SIDE) else {
            let message = format!("a chunk is at most {CHUNK_SIDE} rows, each in double quotes");
            flaw.get_or_insert((node.start(), message));
            continue;
        };
        let place = |word: &str| node.start() + 1 + (word.as_ptr().addr() - text.as_ptr().addr());
        for (column, word) in (0..).zip(text.split_ascii_whitespace()) {
            if column == CHUNK_SIDE {
                let message = format!("a row is at most {CHUNK_SIDE} cells: start another chunk");
                flaw.get_or_insert((place(word), message));
                break;
            }
            for part in word.split('+').filter(|_| word != EMPTY_CELL) {
                match part.parse() {
                    Ok(_) if chunk.len() > room => return chunk,
                    Ok(tile) => chunk.push(Cell::new(column, row), tile),
                    Err(cause) => {
                        let message = || format!("`{part:.40}` is not a tile: {cause}");
                        flaw.get_or_insert_with(|| (place(part), message()));
                    }
                }
            }
        }
    }
    if let Some((offset, message)) = flaw {
        reader.report(Severity::Error, offset, message);
    }
    chunk
}
