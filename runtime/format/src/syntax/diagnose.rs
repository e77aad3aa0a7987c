//! Names the cause of text that is not RON.

use super::Shape;

pub(super) const CURLY_QUOTES: [char; 5] = ['“', '”', '„', '‘', '’'];
pub(super) const DASHES: [char; 2] = ['−', '–'];
pub(crate) const DECIMAL_COMMA: &str =
    "this looks like a decimal comma: write a point, as in `0.5`";

/// The message for a file that git has left conflicts in.
pub const CONFLICT_MARKER: &str = "this is a git conflict marker: finish the merge first";

pub(super) fn is_conflict_marker(rest: &str) -> bool {
    ["<<<<<<<", "=======", ">>>>>>>", "|||||||"].iter().any(|marker| rest.starts_with(marker))
}

/// The offset of the first comma that has a digit on both sides.
pub(crate) fn decimal_comma(text: &str) -> Option<usize> {
    let is_comma = |bytes: &[u8]| matches!(bytes, [b'0'..=b'9', b',', b'0'..=b'9']);
    text.as_bytes().windows(3).position(is_comma).map(|at| at + 1)
}

/// Whether one of RON's own words starts with `first`.
pub(super) fn may_be_own_word(first: u8) -> bool {
    matches!(first, b'S' | b'N' | b't' | b'f' | b'i')
}

/// What is wrong with a value of `shape` that starts with `head`, if that is one of RON's own words.
pub(super) fn misused_word(head: &str, shape: Shape, has_lone_item: bool) -> Option<String> {
    const BARE: [&str; 9] =
        ["None", "true", "false", "inf", "inff32", "inff64", "NaN", "NaNf32", "NaNf64"];
    match head.split(|c: char| !c.is_alphanumeric() && c != '_').next()? {
        "Some" if !has_lone_item => Some("`Some` holds one value, as in `Some(0.5)`".to_owned()),
        word if shape == Shape::Parens && BARE.contains(&word) => {
            Some(format!("`{word}` takes no brackets"))
        }
        _ => None,
    }
}

/// Why `source` cannot go on at `at`, where `expected` should be.
pub(super) fn unexpected(source: &str, at: usize, expected: &str) -> String {
    let rest = &source[at..];
    match rest.chars().next() {
        None if source.contains('\r') && !source.contains('\n') => {
            "lines end in a lone carriage return here: save the file with LF or CRLF".to_owned()
        }
        None => format!("the text ends early, as if cut off: expected {expected}"),
        _ if is_conflict_marker(rest) => CONFLICT_MARKER.to_owned(),
        Some(quote) if CURLY_QUOTES.contains(&quote) => {
            format!("`{quote}` is a curly quote: use a straight `\"`")
        }
        Some(dash) if DASHES.contains(&dash) => "this dash is not a minus sign: use `-`".to_owned(),
        Some('\u{a0}') => "this is a no-break space: use a plain space".to_owned(),
        Some('\0') => "this is a zero byte: the file is damaged, or is not text".to_owned(),
        Some('\u{feff}') => "this is a stray byte-order mark: delete it".to_owned(),
        Some('\u{1b}') => "this is a terminal's colour code: delete it".to_owned(),
        Some('#') => "comments start with `//`, not `#`".to_owned(),
        Some(found) => format!("expected {expected}, found `{}`", found.escape_debug()),
    }
}
