//! Merges the chunks of a tile layer, cell by cell.

use super::Conflict;
use super::choices::{BASE, Merger, OURS, THEIRS};
use super::context::Context;
use super::values::Versions;
use crate::grid::Tile;
use crate::grid::text::{self, EMPTY_CELL};
use crate::syntax::{Node, Shape, Splice};
use crate::value::quoted;

/// A chunk's key, as the editor writes it.
pub(super) fn chunk_name(key: &str) -> String {
    text::parse_key(key).map_or_else(|| key.to_owned(), text::key)
}

/// The tiles of a cell. `None` if its word is mistyped.
pub(super) fn stack(word: &str) -> Option<Vec<Tile>> {
    word.split('+').filter(|_| word != EMPTY_CELL).map(|part| part.parse().ok()).collect()
}

fn same_cell(a: &str, b: &str) -> bool {
    a == b || stack(a).is_some_and(|a| Some(a) == stack(b))
}

/// The cells of a row. A row that is not there has none.
fn cells(row: Option<Node<'_>>) -> Option<Vec<String>> {
    let text = row.map_or(Some("".into()), Node::string)?;
    Some(text.split_ascii_whitespace().map(str::to_owned).collect())
}

impl<'r> Merger<'r> {
    /// Merges `[base, ours, theirs]` of a chunk that a side has erased or made shorter, in the
    /// layout of the longer one. `None` if they are not lists of rows.
    pub fn chunk(&mut self, lists: [Option<Node<'_>>; 3], context: &Context<'r>) -> Option<String> {
        let is_rows = |list: &Node<'_>| {
            list.shape() == Shape::List && list.items().all(|row| row.shape() == Shape::Text)
        };
        if !context.is_chunk() || !lists.iter().flatten().all(is_rows) {
            return None;
        }
        let longer =
            [lists[2], lists[1]].into_iter().flatten().max_by_key(|l| l.items().count())?;
        let mut rows = lists.map(|list| list.into_iter().flat_map(Node::items));
        let mut splices = Vec::new();
        for (index, node) in longer.items().enumerate() {
            let context = context.child(&index.to_string(), self.catalog).1;
            let row = self.row(rows.each_mut().map(Iterator::next), &context)?;
            let span = node.span();
            splices.push(Splice::new(span.start - longer.start()..span.end - longer.start(), row));
        }
        Some(Splice::apply(longer.text(), splices))
    }

    /// Merges `[base, ours, theirs]` of a row. Neighbours that clash are one conflict. With no
    /// base, each cell that differs is one, since either side may have painted it.
    pub fn row(&mut self, rows: [Option<Node<'_>>; 3], context: &Context<'r>) -> Option<String> {
        if !context.is_row() {
            return None;
        }
        let rows = [cells(rows[0])?, cells(rows[1])?, cells(rows[2])?];
        let word = |version: usize, column: usize| {
            rows[version].get(column).map_or(EMPTY_CELL, String::as_str)
        };
        let has_base = !self.is_base_unknown;
        let agreed = |column: usize| {
            let base = has_base.then(|| word(BASE, column));
            Versions { base, ours: word(OURS, column), theirs: word(THEIRS, column) }
                .agreed(same_cell)
        };
        let agreed: Vec<_> = (0..rows[OURS].len().max(rows[THEIRS].len())).map(agreed).collect();
        let mut merged = Vec::new();
        for run in agreed.chunk_by(|a, b| has_base && a.is_none() && b.is_none()) {
            if let [Some(cell)] = run {
                merged.push(*cell);
                continue;
            }
            let columns = merged.len()..merged.len() + run.len();
            let words = |version| columns.clone().map(|it| word(version, it)).collect::<Vec<_>>();
            let place = context.place_of_cells(columns.start, columns.end - 1);
            let conflict = Conflict::new(&place, [OURS, THEIRS].map(|side| shown(&words(side))));
            let is_only_theirs = !has_base && words(OURS) == [EMPTY_CELL];
            let conflict = conflict.suggesting(if is_only_theirs { THEIRS } else { OURS });
            merged.extend(words(self.choose(conflict.shown_at(&context.place))));
        }
        Some(quoted(&merged.join(" ")).to_string())
    }
}

fn shown(cells: &[&str]) -> String {
    match cells {
        _ if cells.iter().all(|cell| *cell == EMPTY_CELL) => "(no tile)".to_owned(),
        [cell] => format!("(tile {cell})"),
        _ => format!("(tiles {})", cells.join(" ")),
    }
}
