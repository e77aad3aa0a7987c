//! The RON grammar.

use std::ops::Range;

use super::literal;
use super::tree::{Shape, Slot};
use crate::limits::MAX_NESTING;

/// Text that is not RON.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct SyntaxError {
    pub offset: usize,
    pub message: String,
}

type Parsed<T = ()> = Result<T, SyntaxError>;

pub(super) struct Parser<'a> {
    source: &'a str,
    at: usize,
    depth: usize,
    kept_depth: usize,
    slots: Vec<Slot>,
}

fn fail<T>(offset: usize, message: impl Into<String>) -> Parsed<T> {
    Err(SyntaxError { offset, message: message.into() })
}

impl<'a> Parser<'a> {
    pub fn new(source: &'a str, kept_depth: usize) -> Self {
        Self { source, at: 0, depth: 0, kept_depth, slots: Vec::with_capacity(32) }
    }

    pub fn document(mut self) -> Parsed<Vec<Slot>> {
        if self.source.starts_with('\u{feff}') {
            self.at = '\u{feff}'.len_utf8();
        }
        self.skip_trivia()?;
        while self.rest().starts_with("#!") {
            let Some(length) = self.rest().find(']') else {
                return fail(self.at, "this attribute has no closing `]`");
            };
            self.at += length + 1;
            self.skip_trivia()?;
        }
        if self.rest().is_empty() {
            return fail(self.at, "there is nothing here: it is empty");
        }
        self.value(0..0)?;
        self.finish()
    }

    pub fn lone_entry(mut self) -> Parsed<Vec<Slot>> {
        self.skip_trivia()?;
        self.item(Shape::Map)?;
        self.skip_trivia()?;
        self.eat(b',');
        self.finish()
    }

    fn finish(mut self) -> Parsed<Vec<Slot>> {
        self.skip_trivia()?;
        if self.rest().is_empty() { Ok(self.slots) } else { self.unexpected("nothing more") }
    }

    fn rest(&self) -> &'a str {
        &self.source[self.at..]
    }

    fn peek(&self) -> Option<u8> {
        self.source.as_bytes().get(self.at).copied()
    }

    fn eat(&mut self, byte: u8) -> bool {
        let found = self.peek() == Some(byte);
        self.at += usize::from(found);
        found
    }

    fn skip_trivia(&mut self) -> Parsed {
        loop {
            match self.peek() {
                Some(b' ' | b'\t'..=b'\r') => self.at += 1,
                Some(b'/') if self.rest().starts_with("//") => {
                    let rest = self.rest().as_bytes();
                    self.at += memchr::memchr(b'\n', rest).unwrap_or(rest.len());
                }
                Some(b'/') if self.rest().starts_with("/*") => {
                    match block_comment_length(self.rest()) {
                        Some(length) => self.at += length,
                        None => return fail(self.at, "this comment has no closing `*/`"),
                    }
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

    fn unexpected<T>(&self, expected: &str) -> Parsed<T> {
        let rest = self.rest();
        let is_marker =
            ["<<<<<<<", "=======", ">>>>>>>", "|||||||"].iter().any(|m| rest.starts_with(m));
        let message = match rest.chars().next() {
            None => format!("the text ends early, as if cut off: expected {expected}"),
            _ if is_marker => "this is a git conflict marker: finish the merge first".to_owned(),
            Some(quote @ ('“' | '”' | '„' | '‘' | '’')) => {
                format!("`{quote}` is a curly quote: use a straight `\"`")
            }
            Some('\u{a0}') => "this is a no-break space: use a plain space".to_owned(),
            Some('−' | '–') => "this dash is not a minus sign: use `-`".to_owned(),
            Some(found) => format!("expected {expected}, found `{}`", found.escape_debug()),
        };
        fail(self.at, message)
    }

    fn value(&mut self, key: Range<u32>) -> Parsed {
        let (index, start) = (self.slots.len(), self.at);
        let mut shape = self.leaf()?;
        let mut open = self.at;
        if shape == Some(Shape::Word) {
            self.skip_trivia()?;
            if self.peek() == Some(b'(') {
                (shape, open) = (None, self.at);
            } else {
                self.at = open;
            }
        }
        let slot = Slot { shape: Shape::Other, key, span: 0..0, open: open as u32, after: 0 };
        self.slots.push(slot);
        let shape = match shape {
            Some(shape) => shape,
            None => self.brackets()?,
        };
        let after = self.slots.len() as u32;
        let slot = &mut self.slots[index];
        (slot.shape, slot.span, slot.after) = (shape, start as u32..self.at as u32, after);
        if self.depth > self.kept_depth {
            self.slots.truncate(index);
        }
        Ok(())
    }

    /// Reads a value that has no items. `None`, with nothing read, at an opening bracket.
    fn leaf(&mut self) -> Parsed<Option<Shape>> {
        let shape = match self.rest().as_bytes() {
            [b'(' | b'[' | b'{', ..] => return Ok(None),
            [b'"', ..] => self.quoted(b'"', true).map(|()| Shape::Text)?,
            [b'\'', ..] => self.quoted(b'\'', true).map(|()| Shape::Other)?,
            [b'b', quote @ (b'"' | b'\''), ..] => {
                self.at += 1;
                self.quoted(*quote, false).map(|()| Shape::Other)?
            }
            [b'r', b'"' | b'#', ..] if self.raw_string("r")? => Shape::Text,
            [b'b', b'r', b'"' | b'#', ..] if self.raw_string("br")? => Shape::Other,
            [b'0'..=b'9' | b'-' | b'+' | b'.', ..] => self.number().map(|()| Shape::Number)?,
            _ if self.word() => Shape::Word,
            _ => return self.unexpected("a value"),
        };
        Ok(Some(shape))
    }

    fn word(&mut self) -> bool {
        let rest = self.rest();
        let prefix = if rest.starts_with("r#") { 2 } else { 0 };
        let continues =
            |c: char| c.is_alphanumeric() || c == '_' || prefix > 0 && ".+-".contains(c);
        let length = rest[prefix..].find(|c| !continues(c)).unwrap_or(rest.len() - prefix);
        let is_word = length > 0 && !rest.starts_with(char::is_numeric);
        self.at += if is_word { prefix + length } else { 0 };
        is_word
    }

    fn number(&mut self) -> Parsed {
        let rest = self.rest().as_bytes();
        let continues = |byte: &u8| byte.is_ascii_alphanumeric() || b"._+-".contains(byte);
        let length = rest.iter().position(|byte| !continues(byte)).unwrap_or(rest.len());
        let text = &self.rest()[..length];
        if !literal::is_plain_number(text.as_bytes()) && literal::number(text).is_none() {
            return fail(self.at, format!("`{text:.40}` is not a number"));
        }
        self.at += length;
        Ok(())
    }

    fn quoted(&mut self, quote: u8, is_text: bool) -> Parsed {
        let (bytes, start) = (self.source.as_bytes(), self.at);
        let (mut end, mut has_escapes) = (start + 1, false);
        loop {
            let Some(length) =
                bytes.get(end..).and_then(|rest| memchr::memchr2(quote, b'\\', rest))
            else {
                return fail(start, "this text has no closing quote");
            };
            end += length;
            if bytes[end] == quote {
                break;
            }
            (end, has_escapes) = (end + 2, true);
        }
        self.at = end + 1;
        if !is_text || (!has_escapes && quote == b'"') {
            return Ok(());
        }
        match literal::unescape(&self.source[start + 1..end]) {
            Ok(text) if quote == b'\'' && text.chars().count() != 1 => {
                fail(start, "text goes in double quotes, not single ones")
            }
            Ok(_) => Ok(()),
            Err(offset) => fail(start + 1 + offset, "unknown escape: write a backslash as `\\\\`"),
        }
    }

    /// Reads `r#"…"#` if it is here, rather than a raw identifier.
    fn raw_string(&mut self, prefix: &str) -> Parsed<bool> {
        let rest = &self.rest()[prefix.len()..];
        let after_hashes = rest.trim_start_matches('#');
        let Some(body) = after_hashes.strip_prefix('"') else { return Ok(false) };
        let close = format!("\"{}", &rest[..rest.len() - after_hashes.len()]);
        let Some((_, after)) = body.split_once(&close) else {
            return fail(self.at, "this text has no closing quote");
        };
        self.at = self.source.len() - after.len();
        Ok(true)
    }

    fn brackets(&mut self) -> Parsed<Shape> {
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
        while !self.eat(close) {
            let start = self.at;
            let named = self.item(shape)?;
            if *first_is_named.get_or_insert(named) != named {
                return self.mixed_items(start);
            }
            self.skip_trivia()?;
            if !self.eat(b',') && self.peek() != Some(close) {
                return self.unexpected(&format!("`,` or `{}`", close as char));
            }
            self.skip_trivia()?;
        }
        self.depth -= 1;
        Ok(shape)
    }

    fn mixed_items<T>(&self, start: usize) -> Parsed<T> {
        match self.source.as_bytes()[start.saturating_sub(2)..] {
            [b'0'..=b'9', b',', b'0'..=b'9', ..] => {
                fail(start - 1, "this looks like a decimal comma: write a point, as in `0.5`")
            }
            _ => fail(start, "named and unnamed values are mixed here: expected `name: value`"),
        }
    }

    /// Reads one item of a `container`, and says whether it has a key.
    fn item(&mut self, container: Shape) -> Parsed<bool> {
        let (start, kept) = (self.at, self.slots.len());
        let has_key = match container {
            Shape::Map => self.value(0..0).map(|()| true)?,
            Shape::Parens => self.word(),
            _ => false,
        };
        self.slots.truncate(kept);
        let key = start as u32..self.at as u32;
        self.skip_trivia()?;
        if has_key && self.eat(b':') {
            self.skip_trivia()?;
            return self.value(key).map(|()| true);
        }
        if container == Shape::Map {
            return self.unexpected("`:`");
        }
        self.at = start;
        self.value(0..0).map(|()| false)
    }
}

/// The length of the block comment that `text` starts with. They nest.
pub(crate) fn block_comment_length(text: &str) -> Option<usize> {
    let (mut at, mut depth) = (0, 0_usize);
    loop {
        match text.as_bytes().get(at..at + 2)? {
            b"/*" => (at, depth) = (at + 2, depth + 1),
            b"*/" if depth == 1 => return Some(at + 2),
            b"*/" => (at, depth) = (at + 2, depth - 1),
            _ => at += 1,
        }
    }
}
