//! Merges the chunks of a tile layer, cell by cell.

use super::Conflict;
use super::choices::{Merger, OURS, THEIRS};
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

    /// Merges `[base, ours, theirs]` of a row. All its cells that clash are one conflict. With no
    /// base, each that differs is one, since either side may have painted it.
    pub fn row(&mut self, rows: [Option<Node<'_>>; 3], context: &Context<'r>) -> Option<String> {
        if !context.is_row() {
            return None;
        }
        let rows = [cells(rows[0])?, cells(rows[1])?, cells(rows[2])?];
        let mut merged = [Vec::new(), Vec::new(), Vec::new()];
        for column in 0..rows[OURS].len().max(rows[THEIRS].len()) {
            let words =
                rows.each_ref().map(|row| row.get(column).map_or(EMPTY_CELL, String::as_str));
            let [base, ours, theirs] = words;
            let base = (!self.is_base_unknown).then_some(base);
            let mut cell = Versions { base, ours, theirs }.agreed(same_cell);
            if cell.is_none() && self.is_base_unknown {
                let place = format!("{}, column {column}", context.place);
                let conflict = Conflict::new(&place, [ours.to_owned(), theirs.to_owned()]);
                let painter = if ours == EMPTY_CELL { THEIRS } else { OURS };
                cell = Some(words[self.choose(conflict.suggesting(painter))]);
            }
            merged.iter_mut().zip(words).for_each(|(row, own)| row.push(cell.unwrap_or(own)));
        }
        let mut merged = merged.map(|row| quoted(&row.join(" ")).to_string());
        let chosen = match merged[OURS] == merged[THEIRS] {
            true => OURS,
            false => self
                .choose(Conflict::new(&context.place, [OURS, THEIRS].map(|it| merged[it].clone()))),
        };
        Some(std::mem::take(&mut merged[chosen]))
    }
}
