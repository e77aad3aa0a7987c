//! Reads the cells of a tile layer.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Reader;
use crate::grid::text::{EMPTY_CELL, parse_key, too_many_tiles};
use crate::grid::{CHUNK_SIDE, Cell, Chunk, TileGrid};
use crate::limits::{MAX_CELL_DISTANCE, MAX_TILES};
use crate::problem::Severity;
use crate::syntax::{Node, Shape};

/// Stands in an entry for cells that were read already: see [`Reader::cells`].
pub(crate) const CELLS_APART: &str = "CellsApart";

/// Bad cells are reported and left empty.
pub(crate) fn read_grid(reader: &mut Reader, node: Node<'_>) -> Option<TileGrid> {
    if let Some(grid) = reader.cells.as_ref().filter(|_| node.text() == CELLS_APART) {
        return Some(grid.clone());
    }
    if node.shape() != Shape::Map {
        return reader.mismatch(node, "a map of chunks, as in `{ \"0,0\": [\"1 1 .\"] }`");
    }
    let mut chunks = BTreeMap::new();
    let mut count = 0;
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
    let mut chunk = Chunk::default();
    let mut flaw = None;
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
