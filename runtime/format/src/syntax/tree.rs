//! Parsed RON: a flat list of spans into the text.

use std::borrow::Cow;
use std::ops::Range;

use super::literal::{self, Number};
use super::parser::{Outcome, Parser, SyntaxError};

/// The syntactic form of a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// A whole or a decimal number.
    Number,
    /// A string, raw or not.
    Text,
    /// A character, a byte, a byte string or a range.
    Other,
    /// An identifier alone: `true`, `None`, `Left`.
    Word,
    /// `(…)` or `Name(…)`, with named or positional items.
    Parens,
    /// `[…]`.
    List,
    /// `{…}`.
    Map,
    /// A mistyped value, such as `0,5`, which only a tolerant reading keeps.
    Typo,
}

/// One value. Its items follow it in the list, up to `after`.
#[derive(Clone, Debug)]
pub(super) struct Slot {
    pub shape: Shape,
    /// Empty when the value has no key.
    pub key: Range<u32>,
    pub span: Range<u32>,
    /// The opening bracket's offset; the end, for a value with none.
    pub open: u32,
    pub after: u32,
}

/// A parsed value, with the text that it came from.
pub struct Tree<'a> {
    source: &'a str,
    slots: Vec<Slot>,
    typos: Vec<SyntaxError>,
}

impl<'a> Tree<'a> {
    /// Parses a whole file or a single value, up to its first error.
    pub fn parse(source: &'a str) -> Result<Self, SyntaxError> {
        Self::parse_fully(source).map_err(|mut errors| errors.swap_remove(0))
    }

    /// Parses a whole file or a single value, and finds as many errors as it can.
    pub fn parse_fully(source: &'a str) -> Result<Self, Vec<SyntaxError>> {
        let tree = Self::parse_outline(source, usize::MAX)?;
        if tree.typos.is_empty() { Ok(tree) } else { Err(tree.typos) }
    }

    /// Checks all of `source`, but keeps only values nested at most `depth` deep. It tolerates
    /// [`typos`](Self::typos).
    pub fn parse_outline(source: &'a str, depth: usize) -> Result<Self, Vec<SyntaxError>> {
        Self::of(source, Parser::run(source, depth, Parser::document))
    }

    /// Parses one `key: value` of a map, with the comments and the comma round it. It tolerates
    /// [`typos`](Self::typos).
    pub fn parse_entry(source: &'a str) -> Result<Self, SyntaxError> {
        let outcome = Parser::run(source, usize::MAX, Parser::lone_entry);
        Self::of(source, outcome).map_err(|mut errors| errors.swap_remove(errors.len() - 1))
    }

    fn of(source: &'a str, outcome: Outcome) -> Result<Self, Vec<SyntaxError>> {
        outcome.map(|(slots, typos)| Self { source, slots, typos })
    }

    /// The errors that lie within one value, and leave the structure clear.
    pub fn typos(&self) -> &[SyntaxError] {
        &self.typos
    }

    /// The outermost value.
    pub fn root(&self) -> Node<'_> {
        Node { tree: self, index: 0 }
    }
}

/// A value in a [`Tree`].
#[derive(Clone, Copy)]
pub struct Node<'a> {
    tree: &'a Tree<'a>,
    index: u32,
}

impl<'a> Node<'a> {
    #[inline]
    fn slot(self) -> &'a Slot {
        &self.tree.slots[self.index as usize]
    }

    #[inline]
    /// Its syntactic form.
    pub fn shape(self) -> Shape {
        self.slot().shape
    }

    /// Whether it is a struct, a tuple, a list or a map.
    pub fn has_brackets(self) -> bool {
        matches!(self.shape(), Shape::Parens | Shape::List | Shape::Map)
    }

    /// All the text of the tree.
    #[inline]
    pub fn source(self) -> &'a str {
        self.tree.source
    }

    #[inline]
    /// The bytes of the value, without its key.
    pub fn span(self) -> Range<usize> {
        self.slot().span.start as usize..self.slot().span.end as usize
    }

    #[inline]
    /// Where the value starts.
    pub fn start(self) -> usize {
        self.span().start
    }

    /// The offset just after the opening bracket.
    pub fn inside(self) -> usize {
        self.slot().open as usize + 1
    }

    #[inline]
    /// The bytes of its key.
    pub fn key_span(self) -> Range<usize> {
        self.slot().key.start as usize..self.slot().key.end as usize
    }

    /// Where the key starts, or the value if it has no key.
    pub fn item_start(self) -> usize {
        if self.slot().key.is_empty() { self.start() } else { self.key_span().start }
    }

    /// The value as written.
    #[inline]
    pub fn text(self) -> &'a str {
        &self.source()[self.span()]
    }

    /// The start of the value, short enough for a message.
    pub fn excerpt(self) -> String {
        const LONGEST: usize = 40;
        let line = self.text().lines().next().unwrap_or_default();
        let mut excerpt: String = line.chars().take(LONGEST).collect();
        if excerpt.len() < self.text().len() {
            excerpt.push('…');
        }
        excerpt
    }

    /// The field name or the map key that the value stands under, without quotes.
    #[inline]
    pub fn key(self) -> Option<Cow<'a, str>> {
        let key = &self.source()[self.key_span()];
        Some(match key.as_bytes() {
            [] => return None,
            [b'"', ..] | [b'r', b'"' | b'#', ..] => {
                literal::string(key).unwrap_or_else(|| key.strip_prefix("r#").unwrap_or(key).into())
            }
            _ => key.into(),
        })
    }

    /// Whether the key is a string, as opposed to a name or another value.
    pub fn has_text_key(self) -> bool {
        literal::string(&self.source()[self.key_span()]).is_some()
    }

    /// A word, or the name before the brackets; otherwise empty.
    pub fn name(self) -> &'a str {
        let name = match self.shape() {
            Shape::Word => self.text(),
            Shape::Parens => &self.source()[self.start()..self.slot().open as usize],
            _ => "",
        };
        let name = name.strip_prefix("r#").unwrap_or(name);
        name.split(|c: char| c.is_whitespace() || c == '/').next().unwrap_or_default()
    }

    /// What it says, if it is a string.
    pub fn string(self) -> Option<Cow<'a, str>> {
        (self.shape() == Shape::Text).then(|| literal::string(self.text()))?
    }

    /// Its value, if it is a number.
    pub fn number(self) -> Option<Number> {
        matches!(self.shape(), Shape::Number | Shape::Word).then(|| literal::number(self.text()))?
    }

    /// The values directly inside the brackets.
    #[inline]
    pub fn items(self) -> impl Iterator<Item = Node<'a>> + Clone {
        let within =
            move |index: u32| (index < self.slot().after).then_some(Node { index, ..self });
        std::iter::successors(within(self.index + 1), move |item| within(item.slot().after))
    }

    /// The smallest value, this one or one inside it, whose text holds `offset`.
    pub fn innermost(self, offset: usize) -> Self {
        let item = self.items().find(|item| item.span().contains(&offset));
        item.map_or(self, |item| item.innermost(offset))
    }

    /// The item under `key`.
    pub fn get(self, key: &str) -> Option<Self> {
        self.items().find(|item| item.key().as_deref() == Some(key))
    }

    /// Whether it is `None`, in any letter case.
    pub fn is_none(self) -> bool {
        self.text().eq_ignore_ascii_case("None")
    }

    /// The `x` of `Some(x)`, or this value.
    pub fn inside_some(self) -> Self {
        let mut items = self.items();
        match (items.next(), items.next()) {
            (Some(only), None)
                if self.name().eq_ignore_ascii_case("Some") && only.key().is_none() =>
            {
                only
            }
            _ => self,
        }
    }

    /// A text that is equal for values that have the [same meaning](Self::same_meaning).
    pub fn meaning(self) -> String {
        let node = self.inside_some();
        if node.has_brackets() {
            let item =
                |item: Self| format!("{:?}:{}", item.key().unwrap_or_default(), item.meaning());
            let mut items: Vec<_> = node.items().map(item).collect();
            if node.items().all(|item| item.key().is_some()) {
                items.sort();
            }
            return format!("{}{:?}({})", node.name(), node.shape(), items.join(","));
        }
        match (node.string(), node.number().filter(|_| node.shape() == Shape::Number)) {
            (Some(text), _) => format!("{text:?}"),
            (_, Some(Number::Whole(number))) => number.to_string(),
            (_, Some(Number::Decimal { double, .. })) => (double + 0.0).to_string(),
            _ => node.text().to_owned(),
        }
    }

    /// Whether both mean the same, whatever their comments, spacing, order of named items and way
    /// of writing a number, a string or an optional value.
    pub fn same_meaning(self, other: Node<'_>) -> bool {
        let a = self.inside_some();
        let b = other.inside_some();
        match (a.shape(), b.shape()) {
            (Shape::Number, Shape::Number) => {
                a.number().zip(b.number()).is_some_and(|(a, b)| a.same_value(b))
            }
            (Shape::Text, Shape::Text) => a.string() == b.string(),
            (Shape::Parens, Shape::Parens)
            | (Shape::List, Shape::List)
            | (Shape::Map, Shape::Map) => {
                let has = |owner: Node<'_>, item: Node<'_>| {
                    let twin = item.key().and_then(|key| owner.get(&key));
                    twin.is_some_and(|twin| item.same_meaning(twin))
                };
                a.name() == b.name()
                    && a.items().count() == b.items().count()
                    && a.items().zip(b.items()).all(|(item, beside)| match item.key() {
                        key if key == beside.key() => item.same_meaning(beside),
                        // Both ways, since a key that is given twice could hide another.
                        _ => has(b, item) && beside.key().is_some_and(|key| a.get(&key).is_some()),
                    })
            }
            _ => a.text() == b.text(),
        }
    }
}
