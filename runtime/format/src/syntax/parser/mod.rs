//! The RON grammar.

mod leaves;
mod stretches;

use std::ops::Range;

use super::diagnose::{self, CURLY_QUOTES, DECIMAL_COMMA};
use super::literal;
use super::tree::{Shape, Slot};
use crate::limits::{MAX_NESTING, MAX_VALUES};

/// Text that is not RON.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct SyntaxError {
    /// Where it is, in bytes.
    pub offset: usize,
    /// The cause.
    pub message: String,
}

type Parsed<T = ()> = Result<T, SyntaxError>;

pub(super) struct Parser<'a> {
    source: &'a str,
    at: usize,
    depth: usize,
    kept_depth: usize,
    slots: Vec<Slot>,
    /// The errors that reading went on past.
    errors: Vec<SyntaxError>,
    /// Whether one of them is more than a mistyped value.
    is_broken: bool,
    /// The last string, which a misplaced quote may have stretched.
    last_text: Range<usize>,
    stretches: Vec<stretches::Stretch>,
}

/// The values and the typos of a text; or, if its structure is broken, all its errors.
pub(super) type Outcome = Result<(Vec<Slot>, Vec<SyntaxError>), Vec<SyntaxError>>;

const MOST_ERRORS: usize = 1000;

fn fail<T>(offset: usize, message: impl Into<String>) -> Parsed<T> {
    Err(SyntaxError { offset, message: message.into() })
}

impl<'a> Parser<'a> {
    fn new(source: &'a str, kept_depth: usize) -> Self {
        Self {
            source,
            at: 0,
            depth: 0,
            kept_depth,
            slots: Vec::with_capacity(32),
            errors: Vec::new(),
            is_broken: false,
            last_text: 0..0,
            stretches: Vec::new(),
        }
    }

    /// Reads `source` by `rule`, keeping the values that are nested at most `kept_depth` deep.
    pub fn run(source: &'a str, kept_depth: usize, rule: fn(&mut Self) -> Parsed) -> Outcome {
        let mut parser = Self::new(source, kept_depth);
        if let Err(error) = rule(&mut parser) {
            parser.errors.push(error);
            parser.is_broken = true;
        }
        if parser.is_broken { Err(parser.errors) } else { Ok((parser.slots, parser.errors)) }
    }

    /// Notes an error, to go on reading.
    fn note(&mut self, offset: usize, message: impl Into<String>) -> Parsed<Shape> {
        if self.errors.len() >= MOST_ERRORS {
            return fail(offset, message);
        }
        if self.errors.last().is_none_or(|last| last.offset < offset) {
            self.errors.push(SyntaxError { offset, message: message.into() });
        }
        Ok(Shape::Typo)
    }

    pub fn document(&mut self) -> Parsed {
        if self.source.starts_with('\u{feff}') {
            self.at = '\u{feff}'.len_utf8();
        }
        self.skip_trivia()?;
        while self.is_at_attribute() {
            let Some(length) = attribute_length(self.rest()) else {
                return fail(self.at, "this attribute has no closing `]`");
            };
            if !literal::is_ron(&format!("{}()", &self.rest()[..length])) {
                return fail(self.at, "RON has no such attribute");
            }
            self.at += length;
            self.skip_trivia()?;
        }
        if self.rest().is_empty() && (self.source.contains('\n') || !self.source.contains('\r')) {
            return fail(self.at, "there is nothing here: it is empty");
        }
        // With all values kept, their limit could be passed unseen.
        if self.kept_depth == stretches::DEPTH {
            self.stretches = stretches::read_ahead(self.source, self.kept_depth);
        }
        self.value(0..0, false)?;
        self.finish()
    }

    /// Whether `#!` is next, with any space or comments between the two.
    fn is_at_attribute(&mut self) -> bool {
        let start = self.at;
        let is_attribute = self.eat(b'#') && self.skip_trivia().is_ok() && self.eat(b'!');
        self.at = start;
        is_attribute
    }

    pub fn lone_entry(&mut self) -> Parsed {
        self.skip_trivia()?;
        self.item(Shape::Map)?;
        self.skip_trivia()?;
        self.eat(b',');
        self.finish()
    }

    fn finish(&mut self) -> Parsed {
        self.skip_trivia()?;
        if self.rest().is_empty() { Ok(()) } else { self.unexpected("nothing more") }
    }

    fn rest(&self) -> &'a str {
        &self.source[self.at..]
    }

    fn bytes(&self) -> &'a [u8] {
        &self.source.as_bytes()[self.at..]
    }

    fn peek(&self) -> Option<u8> {
        self.source.as_bytes().get(self.at).copied()
    }

    fn eat(&mut self, byte: u8) -> bool {
        let found = self.peek() == Some(byte);
        self.at += usize::from(found);
        found
    }

    /// Most of a file is indentation, and few places in it have anything but that to skip.
    #[inline]
    fn skip_trivia(&mut self) -> Parsed {
        loop {
            match self.peek() {
                Some(b'\n') => self.at += 1 + leading_spaces(&self.bytes()[1..]),
                Some(b' ' | b'\t'..=b'\r') => self.at += 1,
                Some(b'/' | b'<' | b'=' | b'>' | b'|' | 0x80..) => return self.skip_comments(),
                _ => return Ok(()),
            }
        }
    }

    #[cold]
    fn skip_comments(&mut self) -> Parsed {
        loop {
            match self.peek() {
                Some(b' ' | b'\t'..=b'\r') => self.at += 1,
                Some(b'/') if self.rest().starts_with("//") => {
                    let rest = self.bytes();
                    self.at += memchr::memchr(b'\n', rest).unwrap_or(rest.len());
                }
                Some(b'/') if self.rest().starts_with("/*") => {
                    match block_comment_length(self.rest()) {
                        Some(length) => self.at += length,
                        None => return fail(self.at, "this comment has no closing `*/`"),
                    }
                }
                Some(b'<' | b'=' | b'>' | b'|') if diagnose::is_conflict_marker(self.rest()) => {
                    self.is_broken = true;
                    if self.peek() == Some(b'<') || self.errors.is_empty() {
                        self.note(self.at, diagnose::unexpected(self.source, self.at, ""))?;
                    }
                    self.at += self.conflict_part_length();
                }
                Some(0x80..) => {
                    let spaces = ['\u{85}', '\u{200e}', '\u{200f}', '\u{2028}', '\u{2029}'];
                    match self.rest().strip_prefix(spaces) {
                        Some(rest) => self.at = self.source.len() - rest.len(),
                        None => return Ok(()),
                    }
                }
                _ => return Ok(()),
            }
        }
    }

    /// How much to skip at a conflict marker, so as to read our side alone.
    fn conflict_part_length(&self) -> usize {
        let rest = self.rest();
        let last_line = if rest.starts_with('<') { None } else { rest.find("\n>>>>>>>") };
        let start = last_line.filter(|_| !rest.starts_with('>')).map_or(0, |at| at + 1);
        rest[start..].find('\n').map_or(rest.len(), |length| start + length)
    }

    fn unexpected<T>(&self, expected: &str) -> Parsed<T> {
        let text = &self.source[self.last_text.clone()];
        let runs_on = self.last_text.end == self.at && !text.is_empty() && !self.rest().is_empty();
        if runs_on && text.contains([':', ',', '\n']) {
            return self.unclosed(self.last_text.start);
        }
        fail(self.at, diagnose::unexpected(self.source, self.at, expected))
    }

    fn unclosed<T>(&self, start: usize) -> Parsed<T> {
        let line = self.source[start + 1..].split(['\n', '"']).next().unwrap_or_default();
        match line.find(CURLY_QUOTES).map(|at| start + 1 + at) {
            Some(at) => fail(at, diagnose::unexpected(self.source, at, "")),
            None => fail(start, "this text has no closing quote"),
        }
    }

    /// Reads the value of `key`. In a struct, `is_field`, no digit can follow its comma.
    fn value(&mut self, key: Range<u32>, is_field: bool) -> Parsed {
        let index = self.slots.len();
        let start = self.at;
        if index >= MAX_VALUES {
            return fail(start, format!("there are more than {MAX_VALUES} values here, the limit"));
        }
        let mut shape = self.leaf()?;
        let has_fraction = matches!(self.bytes(), [b',', b'0'..=b'9', ..]);
        if shape == Some(Shape::Number) && is_field && has_fraction {
            shape = Some(self.note(self.at, DECIMAL_COMMA)?);
            self.at += 1;
            self.at += self.number_length();
        }
        let mut open = self.at;
        if shape == Some(Shape::Word) {
            self.skip_trivia()?;
            if self.peek() == Some(b'(') {
                shape = None;
                open = self.at;
            } else {
                self.at = open;
            }
        }
        let slot = Slot { shape: Shape::Other, key, span: 0..0, open: open as u32, after: 0 };
        self.slots.push(slot);
        let (shape, lone_item) = match shape {
            Some(shape) => (shape, false),
            None => self.brackets()?,
        };
        if open > start
            && diagnose::may_be_own_word(self.source.as_bytes()[start])
            && matches!(shape, Shape::Word | Shape::Parens)
            && let Some(cause) = diagnose::misused_word(&self.source[start..open], shape, lone_item)
        {
            return fail(start, cause);
        }
        let after = self.slots.len() as u32;
        let slot = &mut self.slots[index];
        slot.shape = shape;
        slot.span = start as u32..self.at as u32;
        slot.after = after;
        if self.depth > self.kept_depth {
            self.slots.truncate(index);
        }
        Ok(())
    }

    /// Reads brackets, and says whether they hold just one item, without a key.
    fn brackets(&mut self) -> Parsed<(Shape, bool)> {
        let (shape, close) = match self.peek() {
            Some(b'[') => (Shape::List, b']'),
            Some(b'{') => (Shape::Map, b'}'),
            _ => (Shape::Parens, b')'),
        };
        if self.depth >= MAX_NESTING {
            return fail(self.at, format!("values nest more than {MAX_NESTING} deep, the limit"));
        }
        self.at += 1;
        self.depth += 1;
        self.skip_trivia()?;
        let mut first_is_named = None;
        let mut count = 0;
        while !self.eat(close) {
            if shape == Shape::Map && self.depth == stretches::DEPTH && self.take_stretch() {
                continue;
            }
            let start = self.at;
            let named = self.item(shape)?;
            count += 1;
            if *first_is_named.get_or_insert(named) != named {
                let cause = "named and unnamed values are mixed here: expected `name: value`";
                return fail(start, cause);
            }
            let end = self.at;
            self.skip_trivia()?;
            if !self.eat(b',') && self.peek() != Some(close) {
                self.missing_comma(end, close)?;
            }
            self.skip_trivia()?;
        }
        self.depth -= 1;
        Ok((shape, count == 1 && first_is_named == Some(false)))
    }

    /// Goes on if another item clearly follows the one that ends at `end`.
    fn missing_comma(&mut self, end: usize, close: u8) -> Parsed {
        let expected = format!("`,` or `{}`", close as char);
        let starts_item = self.rest().starts_with(|c: char| c == '"' || c.is_alphabetic());
        let key = self.rest().split([':', '\n', ',']).next().unwrap_or_default();
        let has_key = self.rest()[key.len()..].starts_with(':') && !key.contains(' ');
        if !(starts_item && has_key && self.at > end) {
            return self.unexpected(&expected);
        }
        self.is_broken = true;
        self.note(end, format!("expected {expected} after this value")).map(|_| ())
    }

    /// Reads one item of a `container`, and says whether it has a key.
    fn item(&mut self, container: Shape) -> Parsed<bool> {
        let start = self.at;
        let kept = self.slots.len();
        let has_key = match container {
            Shape::Map if self.peek() == Some(b'"') => self.text().map(|_| true)?,
            Shape::Map => self.value(0..0, false).map(|()| true)?,
            Shape::Parens => self.word(),
            _ => false,
        };
        self.slots.truncate(kept);
        let key = start as u32..self.at as u32;
        self.skip_trivia()?;
        if has_key && self.eat(b':') {
            self.skip_trivia()?;
            return self.value(key, container == Shape::Parens).map(|()| true);
        }
        if container == Shape::Map {
            return self.unexpected("`:`");
        }
        self.at = start;
        self.value(0..0, false).map(|()| false)
    }
}

/// Counts sixteen at a time, and may stop short at the end of `text`.
#[inline]
fn leading_spaces(text: &[u8]) -> usize {
    const SPACES: u128 = u128::from_le_bytes([b' '; 16]);
    let mut count = 0;
    for block in text.as_chunks().0 {
        let others = u128::from_le_bytes(*block) ^ SPACES;
        count += others.trailing_zeros() as usize / 8;
        if others != 0 {
            break;
        }
    }
    count
}

/// The length of the attribute that `text` starts with, such as `#![enable(implicit_some)]`.
pub(crate) fn attribute_length(text: &str) -> Option<usize> {
    let mut at = 0;
    loop {
        at += match text.as_bytes()[at..] {
            [] => return None,
            [b']', ..] => return Some(at + 1),
            [b'/', b'/', ..] => text[at..].find('\n')?,
            [b'/', b'*', ..] => block_comment_length(&text[at..])?,
            [b'"', ..] => text[at + 1..].find('"')? + 2,
            _ => 1,
        };
    }
}

/// The length of the block comment that `text` starts with. They nest.
pub(crate) fn block_comment_length(text: &str) -> Option<usize> {
    let mut at = 0;
    let mut depth = 0_usize;
    loop {
        match text.as_bytes().get(at..at + 2)? {
            b"/*" => (at, depth) = (at + 2, depth + 1),
            b"*/" if depth == 1 => return Some(at + 2),
            b"*/" => (at, depth) = (at + 2, depth - 1),
            _ => at += 1,
        }
    }
}
