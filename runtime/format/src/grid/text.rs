//! A grid as RON: a map from a chunk's first cell to its rows, each a string of words.

use std::fmt::{self, Display, Write};

use super::{CHUNK_SIDE, Cell, Chunk, TileGrid};
use crate::limits::MAX_TILES;

pub(crate) const EMPTY_CELL: &str = ".";

/// The key of the chunk whose first cell is `first`.
pub fn key(first: Cell) -> String {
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

/// The rows of `chunk`, from its top.
pub fn rows(chunk: &Chunk) -> impl Iterator<Item = String> {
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

/// The message for more than [`MAX_TILES`].
pub fn too_many_tiles() -> String {
    format!("there are over {MAX_TILES} tiles, the limit")
}
