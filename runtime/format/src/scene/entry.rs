//! The text of one entity.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::cells::CellsText;
use super::keys::COMPONENTS;
use crate::schema::{CELLS_APART, Record};
use crate::syntax::{Splice, SyntaxError, Tree, item_end};
use crate::tiles::TileLayer;
use crate::value::EntityId;

/// `"id": (…),` with the comments above and beside it.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub id: EntityId,
    /// The whole file, until the entry is edited.
    source: Arc<String>,
    span: Range<u32>,
    /// Where a comma has to go if another entry follows.
    missing_comma: Option<u32>,
    apart: Option<Arc<Apart>>,
}

/// A tile layer's cells, for which the entry's outline has the word [`CELLS_APART`].
#[derive(Debug)]
struct Apart {
    /// Where that word is.
    at: usize,
    cells: Arc<CellsText>,
    /// The entry's whole text, once something has asked for it.
    joined: OnceLock<String>,
}

impl Apart {
    fn new(at: usize, cells: Arc<CellsText>) -> Option<Arc<Self>> {
        Some(Arc::new(Self { at, cells, joined: OnceLock::new() }))
    }

    fn span(&self) -> Range<usize> {
        self.at..self.at + CELLS_APART.len()
    }
}

impl Entry {
    /// Cuts the entry that starts at `start`, and whose value ends at `value_end`, from `source`.
    pub fn cut(id: EntityId, source: &Arc<String>, start: usize, value_end: usize) -> Self {
        let after = item_end(source, value_end);
        Self {
            id,
            source: source.clone(),
            span: start as u32..after.end as u32,
            missing_comma: after.comma.is_none().then_some((value_end - start) as u32),
            apart: None,
        }
    }

    pub fn parse(text: String) -> Result<Self, SyntaxError> {
        let source = Arc::new(text);
        let tree = Tree::parse_entry(&source)?;
        let id = EntityId::new(tree.root().key().unwrap_or_default());
        let cut = Self::cut(id, &source, 0, tree.root().span().end);
        Ok(Self { span: 0..source.len() as u32, ..cut }.lightened())
    }

    /// This entry with another text. Unless the key changes it keeps its id, which differs from
    /// the key if that is a repeated one.
    pub fn rewritten(&self, text: String) -> Result<Self, SyntaxError> {
        let entry = Self::parse(text)?;
        let has_same_key = || {
            self.outline_tree()
                .is_ok_and(|tree| tree.root().key().as_deref() == Some(entry.id.as_str()))
        };
        let keeps_id = entry.id != self.id && has_same_key();
        Ok(if keeps_id { Self { id: self.id.clone(), ..entry } } else { entry })
    }

    /// An escape in a string could spell anything.
    pub fn may_mention(&self, id: &str) -> bool {
        self.outline().contains(id) || self.outline().contains('\\')
    }

    /// A copy that does not keep the rest of the file alive.
    pub fn detached(&self) -> Self {
        let text = self.outline().to_owned();
        Self { span: 0..text.len() as u32, source: Arc::new(text), ..self.clone() }
    }

    /// The same entry, with its cells apart if it is large enough to gain by that.
    pub fn lightened(self) -> Self {
        const SMALL: usize = 2048;
        if self.span.len() > SMALL { self.with_cells_apart() } else { self }
    }

    /// The same entry, with its cells apart if it has any that can be cut into chunks.
    pub(crate) fn with_cells_apart(self) -> Self {
        let cut = || {
            let tree = Tree::parse_entry(self.outline()).ok().filter(|_| self.apart.is_none())?;
            let map = tree.root().get(COMPONENTS)?.get(TileLayer::NAME)?.get("cells")?;
            let apart = Apart::new(map.start(), Arc::new(CellsText::cut(map)?));
            let outline = Splice::apply(self.outline(), vec![Splice::new(map.span(), CELLS_APART)]);
            Some(Self { id: self.id.clone(), apart, ..Self::parse(outline).ok()? })
        };
        cut().unwrap_or(self)
    }

    pub(crate) fn cells(&self) -> Option<&CellsText> {
        self.apart.as_ref().map(|apart| &*apart.cells)
    }

    pub(crate) fn with_cells(&self, cells: CellsText) -> Self {
        let apart = self.apart.as_ref().and_then(|apart| Apart::new(apart.at, Arc::new(cells)));
        Self { apart, ..self.clone() }
    }

    /// This entry with `splices` made in its outline. `None` unless its cells are apart, and untouched.
    pub(crate) fn spliced(&self, splices: Vec<Splice>) -> Result<Option<Self>, SyntaxError> {
        let Some(apart) = &self.apart else { return Ok(None) };
        let mut at = apart.at;
        for Splice { range, text } in &splices {
            if range.end <= apart.at {
                at = at + text.len() - range.len();
            } else if range.start < apart.span().end {
                return Ok(None);
            }
        }
        let entry = self.rewritten(Splice::apply(self.outline(), splices))?;
        Ok(Some(Self { apart: Apart::new(at, apart.cells.clone()), ..entry }))
    }

    /// Its text, but for cells that are apart.
    pub fn outline(&self) -> &str {
        &self.source[self.span.start as usize..self.end()]
    }

    /// Quick for a tile layer too, whose cells it leaves out.
    pub fn outline_tree(&self) -> Result<Tree<'_>, SyntaxError> {
        Tree::parse_entry(self.outline())
    }

    /// Where the place `offset` of the outline is in the whole text.
    pub fn offset_in_text(&self, offset: usize) -> usize {
        let passed = self.apart.as_ref().filter(|apart| offset >= apart.span().end);
        passed.map_or(offset, |apart| offset - CELLS_APART.len() + apart.cells.len())
    }

    pub fn text(&self) -> &str {
        let Some(apart) = &self.apart else { return self.outline() };
        apart.joined.get_or_init(|| {
            let mut text = String::with_capacity(self.len());
            self.write(&mut text, true);
            text
        })
    }

    /// Whether `next` came right after it in one text, and neither has changed since.
    pub fn was_read_before(&self, next: &Self) -> bool {
        Arc::ptr_eq(&self.source, &next.source) && self.span.end == next.span.start
    }

    /// Whether [`write`](Self::write) gives just its outline.
    pub fn is_written_as_read(&self, is_last: bool) -> bool {
        self.apart.is_none() && (is_last || self.missing_comma.is_none())
    }

    /// The text from its start to the end of `last`, which was read from the same text.
    pub fn text_through(&self, last: &Self) -> &str {
        &self.source[self.span.start as usize..last.end()]
    }

    /// The length of its text.
    pub fn len(&self) -> usize {
        self.offset_in_text(self.span.len())
    }

    pub fn end(&self) -> usize {
        self.span.end as usize
    }

    pub fn tree(&self) -> Result<Tree<'_>, SyntaxError> {
        Tree::parse_entry(self.text())
    }

    pub fn write(&self, text: &mut String, is_last: bool) {
        let outline = self.outline();
        let mut from = 0;
        if let Some(apart) = &self.apart {
            text.push_str(&outline[..apart.at]);
            text.extend(apart.cells.parts());
            from = apart.span().end;
        }
        match self.missing_comma.filter(|_| !is_last) {
            Some(at) => text.extend([&outline[from..at as usize], ",", &outline[at as usize..]]),
            None => text.push_str(&outline[from..]),
        }
    }
}

impl PartialEq for Entry {
    fn eq(&self, other: &Self) -> bool {
        match (self.cells(), other.cells()) {
            _ if self.id != other.id => false,
            (Some(ours), Some(theirs)) => self.outline() == other.outline() && ours == theirs,
            _ if self.len() != other.len() => false,
            _ => std::ptr::eq(self.text(), other.text()) || self.text() == other.text(),
        }
    }
}
