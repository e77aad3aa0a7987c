//! The values that have no items: words, numbers and text.

use super::{Parsed, Parser, fail};
use crate::syntax::diagnose::{self, CURLY_QUOTES, DASHES};
use crate::syntax::{Shape, literal};

/// Whether a byte is an ASCII letter, a digit or an underscore.
const IN_WORD: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0_u8;
    while byte.is_ascii() {
        table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_';
        byte += 1;
    }
    table
};

fn continues_number(byte: u8) -> bool {
    IN_WORD[usize::from(byte)] || matches!(byte, b'.' | b'+' | b'-')
}

impl Parser<'_> {
    /// Reads a value that has no items. `None`, with nothing read, at an opening bracket.
    #[inline]
    pub(super) fn leaf(&mut self) -> Parsed<Option<Shape>> {
        let shape = match self.bytes() {
            [b'(' | b'[' | b'{', ..] => return Ok(None),
            [b'"', ..] => self.text()?,
            [b'\'', ..] => self.quoted(b'\'', Shape::Other, true)?,
            [b'b', b'\'', ..] | [b'i' | b'N', ..] if self.range() => Shape::Other,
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
    #[cold]
    fn typeset_value(&mut self) -> Parsed<Shape> {
        let start = self.at;
        let rest = self.rest();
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

    #[inline]
    pub(super) fn word(&mut self) -> bool {
        let rest = self.bytes();
        let length = rest.iter().take_while(|byte| IN_WORD[usize::from(**byte)]).count();
        if matches!(rest.get(length), Some(b'#' | 0x80..)) {
            return self.rare_word();
        }
        let is_word = length > 0 && !rest[0].is_ascii_digit();
        self.at += if is_word { length } else { 0 };
        is_word
    }

    /// One that may be raw, or not ASCII.
    #[cold]
    fn rare_word(&mut self) -> bool {
        let rest = self.rest();
        let prefix = if rest.starts_with("r#") { 2 } else { 0 };
        let continues = |c: char| match c.is_ascii() {
            true => IN_WORD[c as usize] || prefix > 0 && ".+-".contains(c),
            // A combining accent is no letter, but goes on with a name.
            false => c.is_alphanumeric() || literal::is_ron(&format!("a{c}a")),
        };
        let length = rest[prefix..].find(|c| !continues(c)).unwrap_or(rest.len() - prefix);
        let word = &rest[..prefix + length];
        let is_word = length > 0
            && !rest.starts_with(|first: char| first.is_ascii_digit())
            && (word.is_ascii() || literal::is_ron(word));
        self.at += if is_word { prefix + length } else { 0 };
        is_word
    }

    pub(super) fn number_length(&self) -> usize {
        self.bytes().iter().take_while(|byte| continues_number(**byte)).count()
    }

    #[inline]
    fn number(&mut self) -> Parsed<Shape> {
        let length = literal::plain_number_length(self.bytes());
        if length == 0 || self.bytes().get(length).is_some_and(|next| continues_number(*next)) {
            return self.rare_number();
        }
        self.at += length;
        Ok(Shape::Number)
    }

    #[cold]
    fn rare_number(&mut self) -> Parsed<Shape> {
        if self.range() {
            return Ok(Shape::Other);
        }
        let start = self.at;
        let text = &self.rest()[..self.number_length()];
        self.at += text.len();
        if literal::number(text).is_some() && literal::is_ron(text) {
            Ok(Shape::Number)
        } else {
            self.note(start, format!("`{text:.40}` is not a number"))
        }
    }

    /// Reads a range, such as `1..=5`, if one is here.
    #[cold]
    fn range(&mut self) -> bool {
        let bytes = self.bytes();
        let mut length = 0;
        loop {
            length += match bytes[length..] {
                [b'b', b'\'', b'\\', b'x', _, _, b'\'', ..] => 7,
                [b'b', b'\'', b'\\', _, b'\'', ..] => 5,
                [b'b', b'\'', _, b'\'', ..] => 4,
                [b'.', b'.', b'=', ..] => 3,
                [byte, ..] if continues_number(byte) => 1,
                _ => break,
            };
        }
        let text = &self.rest()[..length];
        let is_range = text.contains("..") && literal::is_ron(text);
        self.at += if is_range { length } else { 0 };
        is_range
    }

    /// Reads text in double quotes. Most is short, and has no escapes.
    #[inline]
    pub(super) fn text(&mut self) -> Parsed<Shape> {
        const SHORT: usize = 32;
        let body = &self.bytes()[1..];
        match body.iter().take(SHORT).position(|byte| matches!(byte, b'"' | b'\\')) {
            Some(length) if body[length] == b'"' => {
                self.last_text = self.at..self.at + length + 2;
                self.at = self.last_text.end;
                Ok(Shape::Text)
            }
            _ => self.quoted(b'"', Shape::Text, true),
        }
    }

    fn quoted(&mut self, quote: u8, shape: Shape, is_text: bool) -> Parsed<Shape> {
        let bytes = self.source.as_bytes();
        let start = self.at;
        let mut end = start + 1;
        let mut has_escapes = false;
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
            end += 2;
            has_escapes = true;
        }
        self.at = end + 1;
        self.last_text = start..self.at;
        if !is_text && !literal::is_ron(&self.source[start - 1..self.at]) {
            return self.note(start, "RON cannot read these bytes");
        }
        if !is_text || (!has_escapes && quote == b'"') {
            return Ok(shape);
        }
        let body = &self.source[start + 1..end];
        if literal::is_ron(&self.source[start..self.at]) {
            Ok(shape)
        } else if quote == b'\'' && !has_escapes {
            self.note(start, "text goes in double quotes, not single ones")
        } else {
            let offset = literal::unknown_escape(body).or(body.find('\\')).unwrap_or_default();
            self.note(start + 1 + offset, "unknown escape: write a backslash as `\\\\`")
        }
    }

    /// Reads `r#"…"#` if it is here, rather than a raw identifier.
    #[cold]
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
}
