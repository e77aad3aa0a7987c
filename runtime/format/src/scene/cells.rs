//! The text of a tile layer's cells, kept apart from its entry and cut into chunks. So an edit
//! reads and copies only the chunks that it changes, however large the layer is.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use crate::edit::EditError;
use crate::grid::text;
use crate::grid::{CHUNK_SIDE, Cell, Chunk, TileGrid};
use crate::schema::{Reader, read_grid};
use crate::syntax::{Node, Shape, Splice, Style, Tree, item_end, line_indent};

/// Joined, the fields are the map from its `{` to its `}`.
#[derive(Clone, Debug)]
pub(crate) struct CellsText {
    head: String,
    /// Whole lines each: a chunk with the comments above it, or only comments.
    pieces: Vec<Piece>,
    tail: String,
    /// Of the line that a chunk starts on.
    indent: String,
    /// `None` inside if the text has flaws.
    grid: OnceLock<Option<TileGrid>>,
}

#[derive(Clone, Debug, PartialEq)]
struct Piece {
    first: Option<Cell>,
    text: Arc<str>,
}

impl PartialEq for CellsText {
    fn eq(&self, other: &Self) -> bool {
        let is_same = |(a, b): (&Piece, &Piece)| Arc::ptr_eq(&a.text, &b.text) || a.text == b.text;
        let is_cut_alike = self.pieces.len() == other.pieces.len();
        self.len() == other.len()
            && match is_cut_alike && self.head == other.head && self.tail == other.tail {
                true => self.pieces.iter().zip(&other.pieces).all(is_same),
                false => self.parts().flat_map(str::bytes).eq(other.parts().flat_map(str::bytes)),
            }
    }
}

impl CellsText {
    /// `None` unless `map` has chunks, each on lines of its own and with a comma.
    pub fn cut(map: Node<'_>) -> Option<Self> {
        let source = map.source();
        let first = map.items().next().filter(|_| map.shape() == Shape::Map)?;
        let mut at = Some(item_end(source, map.inside())).filter(|open| open.ends_line)?.end;
        let head = source[map.start()..at].to_owned();
        let mut pieces = Vec::new();
        for item in map.items() {
            let after = item_end(source, item.span().end);
            let end = (after.ends_line && after.comma.is_some()).then_some(after.end)?;
            let first = item.key().and_then(|key| text::parse_key(&key));
            pieces.push(Piece { first, text: source[at..end].into() });
            at = end;
        }
        let indent = line_indent(source, first.item_start()).to_owned();
        let tail = source[at..map.span().end].to_owned();
        Some(Self { head, pieces, tail, indent, grid: OnceLock::new() })
    }

    pub fn parts(&self) -> impl Iterator<Item = &str> {
        let pieces = self.pieces.iter().map(|piece| &*piece.text);
        std::iter::once(&*self.head).chain(pieces).chain([&*self.tail])
    }

    pub fn len(&self) -> usize {
        self.parts().map(str::len).sum()
    }

    /// What it means, unless it has flaws.
    pub fn grid(&self) -> Option<&TileGrid> {
        let read = || {
            let source = self.parts().collect::<String>();
            let mut reader = Reader::default();
            let grid = read_grid(&mut reader, Tree::parse(&source).ok()?.root());
            grid.filter(|_| reader.flaws.is_empty())
        };
        self.grid.get_or_init(read).as_ref()
    }

    /// This text, which means `old`, changed to mean `new`. New chunks go in reading order, so
    /// that two branches seldom add at the same line.
    pub fn painted(
        &self,
        old: &TileGrid,
        new: &TileGrid,
        style: &Style,
    ) -> Result<Self, EditError> {
        let mut changed: BTreeMap<_, _> =
            old.changed_chunks(new).into_iter().map(|first| (first, new.chunk(first))).collect();
        let mut pieces = Vec::with_capacity(self.pieces.len());
        for piece in &self.pieces {
            match piece.first.and_then(|first| Some((first, changed.remove(&first)?))) {
                Some((first, chunk)) => {
                    pieces.extend(piece.painted(old.chunk(first), chunk, style)?)
                }
                None => pieces.push(piece.clone()),
            }
        }
        let mut added = (changed.into_iter())
            .filter_map(|(first, chunk)| Some(self.new_piece(first, chunk?, style)))
            .peekable();
        let mut merged = Vec::with_capacity(pieces.len());
        for piece in pieces {
            merged.extend(std::iter::from_fn(|| added.next_if(|next| next.first < piece.first)));
            merged.push(piece);
        }
        merged.extend(added);
        let grid = self.grid().map_or_else(OnceLock::new, |_| Some(new.clone()).into());
        Ok(Self { pieces: merged, grid, ..self.clone() })
    }

    fn new_piece(&self, first: Cell, chunk: &Chunk, style: &Style) -> Piece {
        let item = format!("\"{}\": {}", text::key(first), text::list(chunk, ""));
        let item = style.fit(&item, &self.indent);
        Piece {
            first: Some(first),
            text: format!("{}{item},{}", self.indent, style.newline).into(),
        }
    }
}

impl Piece {
    /// Of a chunk that is emptied, the comments above it stay.
    fn painted(
        &self,
        old: Option<&Arc<Chunk>>,
        new: Option<&Arc<Chunk>>,
        style: &Style,
    ) -> Result<Option<Self>, EditError> {
        let tree = Tree::parse_entry(&self.text)?;
        let list = tree.root();
        let Some(new) = new else {
            let above = self.text[..list.item_start()].trim_end_matches([' ', '\t']);
            return Ok((!above.is_empty()).then(|| Self { first: None, text: above.into() }));
        };
        let is_whole = list.shape() == Shape::List && list.items().count() == CHUNK_SIDE as usize;
        let splices = match old.filter(|_| is_whole) {
            Some(old) => (0..CHUNK_SIDE)
                .zip(list.items())
                .filter(|(row, _)| !old.rows(*row..row + 1).eq(new.rows(*row..row + 1)))
                .map(|(row, node)| Splice::new(node.span(), format!("\"{}\"", text::row(new, row))))
                .collect(),
            None => Splice::overwrite(list, Tree::parse(&text::list(new, ""))?.root(), style),
        };
        Ok(Some(Self { text: Splice::apply(&self.text, splices).into(), ..self.clone() }))
    }
}
