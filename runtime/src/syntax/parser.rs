//! The RON grammar.

use std::ops::Range;

use super::diagnose::{self, CURLY_QUOTES, DASHES, DECIMAL_COMMA};
use super::literal;
use super::tree::{Shape, Slot};
use crate::limits::{MAX_NESTING, MAX_VALUES};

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
    /// The errors that reading went on past.
    errors: Vec<SyntaxError>,
    /// Whether one of them is more than a mistyped value.
    is_broken: bool,
    /// The last string, which a misplaced quote may have stretched.
    last_text: Range<usize>,
}

/// The values and the typos of a text; or, if its structure is broken, all its errors.
pub(super) type Outcome = Result<(Vec<Slot>, Vec<SyntaxError>), Vec<SyntaxError>>;

const MOST_ERRORS: usize = 1000;

fn fail<T>(offset: usize, message: impl Into<String>) -> Parsed<T> {
    Err(SyntaxError { offset, message: message.into() })
}

impl<'a> Parser<'a> {
    /// Reads `source` by `rule`, keeping the values that are nested at most `kept_depth` deep.
    pub fn run(source: &'a str, kept_depth: usize, rule: fn(&mut Self) -> Parsed) -> Outcome {
        let mut parser = Self {
            source,
            at: 0,
            depth: 0,
            kept_depth,
            slots: Vec::with_capacity(32),
            errors: Vec::new(),
            is_broken: false,
            last_text: 0..0,
        };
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
        while self.rest().starts_with("#!") {
            let Some(length) = self.rest().find(']') else {
                return fail(self.at, "this attribute has no closing `]`");
            };
            if !literal::is_ron(&format!("{}()", &self.rest()[..=length])) {
                return fail(self.at, "RON has no such attribute");
            }
            self.at += length + 1;
            self.skip_trivia()?;
        }
        if self.rest().is_empty() && (self.source.contains('\n') || !self.source.contains('\r')) {
            return fail(self.at, "there is nothing here: it is empty");
        }
        self.value(0..0, false)?;
        self.finish()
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
        let (index, start) = (self.slots.len(), self.at);
        if index >= MAX_VALUES {
            return fail(start, format!("there are more than {MAX_VALUES} values here, the limit"));
        }
        let mut shape = self.leaf()?;
        let has_fraction = matches!(self.rest().as_bytes(), [b',', b'0'..=b'9', ..]);
        if shape == Some(Shape::Number) && is_field && has_fraction {
            shape = Some(self.note(self.at, DECIMAL_COMMA)?);
            self.at += 1;
            self.at += self.number_length();
        }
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
        let (shape, lone_item) = match shape {
            Some(shape) => (shape, false),
            None => self.brackets()?,
        };
        if matches!(shape, Shape::Word | Shape::Parens)
            && let Some(cause) = diagnose::misused_word(&self.source[start..open], shape, lone_item)
        {
            return fail(start, cause);
        }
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
            [b'"', ..] => self.quoted(b'"', Shape::Text, true)?,
            [b'\'', ..] => self.quoted(b'\'', Shape::Other, true)?,
            [b'b', quote @ (b'"' | b'\''), ..] => {
                self.at += 1;
                self.quoted(*quote, Shape::Other, false)?
            }
            [b'r', b'"' | b'#', ..] if self.raw_string("r")? => Shape::Text,
            [b'b', b'r', b'"' | b'#', ..] if self.raw_string("br")? => Shape::Other,
            [b'0'..=b'9' | b'-' | b'+' | b'.', ..] => self.number()?,
            _ if self.word() => Shape::Word,
            _ => self.typeset_value()?,
        };
        Ok(Some(shape))
    }

    /// Reads text in curly quotes, or a number after a dash, as a word processor leaves them.
    fn typeset_value(&mut self) -> Parsed<Shape> {
        let (start, rest) = (self.at, self.rest());
        if let Some(body) = rest.strip_prefix(CURLY_QUOTES)
            && let Some((text, after)) = body.split_once(|c| c == '"' || CURLY_QUOTES.contains(&c))
            && !text.contains('\n')
        {
            self.at = self.source.len() - after.len();
        } else if let Some(digits) = rest.strip_prefix(DASHES) {
            self.at = self.source.len() - digits.len();
            self.at += self.number_length();
        } else {
            return self.unexpected("a value");
        }
        self.note(start, diagnose::unexpected(self.source, start, "a value"))
    }

    fn word(&mut self) -> bool {
        let rest = self.rest();
        let prefix = if rest.starts_with("r#") { 2 } else { 0 };
        let continues =
            |c: char| c.is_alphanumeric() || c == '_' || prefix > 0 && ".+-".contains(c);
        let length = rest[prefix..].find(|c| !continues(c)).unwrap_or(rest.len() - prefix);
        let word = &rest[..prefix + length];
        let is_word = length > 0
            && !rest.starts_with(char::is_numeric)
            && (word.is_ascii() || literal::is_ron(word));
        self.at += if is_word { prefix + length } else { 0 };
        is_word
    }

    fn number_length(&self) -> usize {
        let continues = |byte: &u8| byte.is_ascii_alphanumeric() || b"._+-".contains(byte);
        self.rest().bytes().take_while(continues).count()
    }

    fn number(&mut self) -> Parsed<Shape> {
        let (start, text) = (self.at, &self.rest()[..self.number_length()]);
        self.at += text.len();
        if literal::is_plain_number(text.as_bytes())
            || literal::number(text).is_some() && literal::is_ron(text)
        {
            Ok(Shape::Number)
        } else {
            self.note(start, format!("`{text:.40}` is not a number"))
        }
    }

    fn quoted(&mut self, quote: u8, shape: Shape, is_text: bool) -> Parsed<Shape> {
        let (bytes, start) = (self.source.as_bytes(), self.at);
        let (mut end, mut has_escapes) = (start + 1, false);
        loop {
            let Some(length) =
                bytes.get(end..).and_then(|rest| memchr::memchr2(quote, b'\\', rest))
            else {
                return self.unclosed(start);
            };
            end += length;
            if bytes[end] == quote {
                break;
            }
            (end, has_escapes) = (end + 2, true);
        }
        self.at = end + 1;
        self.last_text = start..self.at;
        if !is_text && !literal::is_ron(&self.source[start - 1..self.at]) {
            return self.note(start, "RON cannot read these bytes");
        }
        if !is_text || (!has_escapes && quote == b'"') {
            return Ok(shape);
        }
        match literal::unescape(&self.source[start + 1..end]) {
            Ok(text) if quote == b'\'' && text.chars().count() != 1 => {
                self.note(start, "text goes in double quotes, not single ones")
            }
            Ok(_) if !literal::is_ron(&self.source[start..self.at]) => {
                self.note(start, "RON cannot read this text")
            }
            Ok(_) => Ok(shape),
            Err(offset) => {
                self.note(start + 1 + offset, "unknown escape: write a backslash as `\\\\`")
            }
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
        let (mut first_is_named, mut count) = (None, 0);
        while !self.eat(close) {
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
        let (start, kept) = (self.at, self.slots.len());
        let has_key = match container {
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
