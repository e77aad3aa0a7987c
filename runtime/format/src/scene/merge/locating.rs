//! Finds the line of each conflict in a text with markers.

use foldhash::HashMap;

use super::context::Context;
use super::lines::lines;
use super::markers::marker;
use super::{Conflict, Side};
use crate::schema::Catalog;
use crate::syntax::{Node, Tree};

/// One side of a marked text.
struct SideText {
    text: String,
    /// Where each of its lines between markers starts and ends, and its number in the marked text.
    open_lines: Vec<([usize; 2], usize)>,
}

impl SideText {
    fn of(marked: &[u8], marker_size: usize, side: Side) -> Self {
        let own_sign = if side == Side::Ours { b'<' } else { b'=' };
        let mut found = Self { text: String::new(), open_lines: Vec::new() };
        let mut last_sign = b'>';
        for (line, number) in lines(marked).into_iter().zip(1..) {
            if let Some((sign, _)) = marker(line).filter(|(_, size)| *size == marker_size) {
                last_sign = sign;
            } else if last_sign == b'>' || last_sign == own_sign {
                let start = found.text.len();
                found.text += &String::from_utf8_lossy(line);
                if last_sign == own_sign {
                    found.open_lines.push(([start, found.text.len()], number));
                }
            }
        }
        found
    }

    /// Notes the first line between markers of `node`, and of each value in it, by its place.
    fn note<'r>(
        &self,
        node: Node<'_>,
        context: &Context<'r>,
        catalog: &'r Catalog,
        found: &mut HashMap<String, usize>,
    ) {
        let next = self.open_lines.partition_point(|([_, end], _)| *end <= node.item_start());
        let first = self.open_lines.get(next).filter(|([start, _], _)| *start < node.span().end);
        let Some((_, number)) = first else { return };
        found.entry(context.place.clone()).or_insert(*number);
        for (index, item) in node.inside_some().items().enumerate() {
            let key = item.key().unwrap_or_else(|| super::lists::key_of(item, index));
            self.note(item, &context.child(&key, catalog).1, catalog, found);
        }
    }
}

/// The line of each of `conflicts` in `marked`, from 1: that of our value, or else of theirs.
pub(super) fn lines_of(
    conflicts: &[Conflict],
    marked: &[u8],
    marker_size: usize,
    catalog: &Catalog,
) -> Vec<usize> {
    let mut found = HashMap::default();
    for side in [Side::Ours, Side::Theirs] {
        let side = SideText::of(marked, marker_size, side);
        if let Ok(tree) = Tree::parse(&side.text) {
            side.note(tree.root(), &Context::file(tree.root()), catalog, &mut found);
        }
    }
    let line = |conflict: &Conflict| {
        let anchor = conflict.anchor.as_str();
        let outer = anchor.rmatch_indices(['.', ',', '/']).map(|(at, _)| &anchor[..at]);
        let mut places = std::iter::once(anchor).chain(outer).chain([""]);
        places.find_map(|place| found.get(place)).copied().unwrap_or(1)
    };
    conflicts.iter().map(line).collect()
}
