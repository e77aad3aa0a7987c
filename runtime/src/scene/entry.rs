//! The text of one entity.

use std::ops::Range;
use std::sync::Arc;

use crate::schema::EntityId;
use crate::syntax::{SyntaxError, Tree, item_end};

/// `"id": (…),` with the comments above and beside it.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub id: EntityId,
    /// The whole file, until the entry is edited.
    source: Arc<String>,
    span: Range<u32>,
    /// Where a comma has to go if another entry follows.
    missing_comma: Option<u32>,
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
        }
    }

    pub fn parse(text: String) -> Result<Self, SyntaxError> {
        let source = Arc::new(text);
        let tree = Tree::parse_entry(&source)?;
        let id = EntityId::new(tree.root().key().unwrap_or_default());
        Ok(Self {
            span: 0..source.len() as u32,
            ..Self::cut(id, &source, 0, tree.root().span().end)
        })
    }

    /// A copy that does not keep the rest of the file alive.
    pub fn detached(&self) -> Self {
        let text = self.text().to_owned();
        Self { span: 0..text.len() as u32, source: Arc::new(text), ..self.clone() }
    }

    pub fn text(&self) -> &str {
        &self.source[self.span.start as usize..self.end()]
    }

    pub fn end(&self) -> usize {
        self.span.end as usize
    }

    pub fn tree(&self) -> Result<Tree<'_>, SyntaxError> {
        Tree::parse_entry(self.text())
    }

    pub fn write(&self, text: &mut String, is_last: bool) {
        match self.missing_comma.filter(|_| !is_last) {
            Some(at) => {
                let (value, rest) = self.text().split_at(at as usize);
                text.extend([value, ",", rest]);
            }
            None => text.push_str(self.text()),
        }
    }
}

impl PartialEq for Entry {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.text(), other.text()) || self.text() == other.text()
    }
}
