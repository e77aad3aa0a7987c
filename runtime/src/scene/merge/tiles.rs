//! Merges the chunks of a tile layer, cell by cell.

use super::context::Context;
use super::values::{Merger, Versions};
use crate::schema::quoted;
use crate::syntax::{Node, Shape, Splice};
use crate::tiles::text::EMPTY_CELL;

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
            let context = context.child(&index.to_string(), self.registry).1;
            let row = self.row(rows.each_mut().map(Iterator::next), &context)?;
            let span = node.span();
            splices.push(Splice::new(span.start - longer.start()..span.end - longer.start(), row));
        }
        Some(Splice::apply(longer.text(), splices))
    }

    /// Merges `[base, ours, theirs]` of a row. All its cells that clash are one conflict.
    pub fn row(&mut self, rows: [Option<Node<'_>>; 3], context: &Context<'r>) -> Option<String> {
        if !context.is_row() {
            return None;
        }
        let rows = [cells(rows[0])?, cells(rows[1])?, cells(rows[2])?];
        let (mut with_ours, mut with_theirs) = (Vec::new(), Vec::new());
        for column in 0..rows[1].len().max(rows[2].len()) {
            let [base, ours, theirs] =
                rows.each_ref().map(|row| row.get(column).map_or(EMPTY_CELL, String::as_str));
            let cell = Versions { base: Some(base), ours, theirs }.agreed(|a, b| a == b);
            with_ours.push(cell.unwrap_or(ours));
            with_theirs.push(cell.unwrap_or(theirs));
        }
        let [ours, theirs] = [with_ours, with_theirs].map(|row| quoted(&row.join(" ")).to_string());
        let shown = [ours.clone(), theirs.clone()];
        Some(if ours == theirs { ours } else { self.choose(context, shown, [ours, theirs]) })
    }
}
