//! Decodes RON's numbers and strings.

use std::borrow::Cow;

/// A number as written.
#[derive(Clone, Copy, Debug)]
pub enum Number {
    Whole(i128),
    /// Parsed at both widths, because rounding twice can miss the nearest `f32`.
    Decimal {
        single: f32,
        double: f64,
    },
}

impl Number {
    pub fn float(self) -> f32 {
        match self {
            Self::Whole(number) => number as f32,
            Self::Decimal { single, .. } => single,
        }
    }

    /// The number, if it has no fraction: `20.0` is as whole as `20`.
    pub fn whole(self) -> Option<i64> {
        match self {
            Self::Whole(number) => number.try_into().ok(),
            Self::Decimal { double, .. } => {
                (double.fract() == 0.0 && double.abs() < 9e15).then_some(double as i64)
            }
        }
    }

    pub(super) fn same_value(self, other: Self) -> bool {
        match (self, other) {
            (Self::Whole(a), Self::Whole(b)) => a == b,
            (Self::Decimal { double: a, .. }, Self::Decimal { double: b, .. }) => a == b,
            _ => self.whole().is_some() && self.whole() == other.whole(),
        }
    }
}

/// The length of the digits that `text` starts with, with at most a leading minus and one point, as
/// nearly all numbers are. 0 if there are none.
#[inline]
pub(super) fn plain_number_length(text: &[u8]) -> usize {
    let digits_end =
        |from: usize| from + text[from..].iter().take_while(|it| it.is_ascii_digit()).count();
    let sign = usize::from(text.first() == Some(&b'-'));
    let point = digits_end(sign);
    let has_point = text.get(point) == Some(&b'.');
    let end = if has_point { digits_end(point + 1) } else { point };
    if end > sign + usize::from(has_point) { end } else { 0 }
}

/// A plain number of at most seven digits. They and the power of ten are exact at both widths, so
/// one division gives the nearest float.
fn short_number(text: &[u8]) -> Option<Number> {
    let unsigned = text.strip_prefix(b"-").unwrap_or(text);
    if unsigned.len() > 8 {
        return None;
    }
    let (mut digits, mut divisor) = (0_i32, None);
    for byte in unsigned {
        match byte {
            b'.' => divisor = Some(1),
            _ => {
                (digits, divisor) =
                    (digits * 10 + i32::from(byte - b'0'), divisor.map(|it| it * 10))
            }
        }
    }
    let sign = if unsigned.len() < text.len() { -1 } else { 1 };
    Some(divisor.map_or(Number::Whole((sign * digits).into()), |divisor: i32| Number::Decimal {
        single: digits as f32 / (sign * divisor) as f32,
        double: f64::from(digits) / f64::from(sign * divisor),
    }))
}

pub(super) fn number(text: &str) -> Option<Number> {
    let decimal = |text: &str| {
        Some(Number::Decimal { single: text.parse().ok()?, double: text.parse().ok()? })
    };
    if !text.is_empty() && plain_number_length(text.as_bytes()) == text.len() {
        let long = || text.parse().ok().map(Number::Whole).or_else(|| decimal(text));
        return short_number(text.as_bytes()).or_else(long);
    }
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
    let radix = match unsigned.get(..2) {
        Some("0x") => 16,
        Some("0o") => 8,
        Some("0b") => 2,
        _ => 10,
    };
    let digits = if radix == 10 { unsigned } else { &unsigned[2..] };
    if digits.starts_with(['_', '+', '-']) || digits.contains("._") {
        return None;
    }
    let suffix = |suffixes: &[&str], text: &str| {
        let bare = suffixes.iter().find_map(|suffix| text.strip_suffix(suffix));
        bare.unwrap_or(text).replace('_', "")
    };
    let integer_types = ["i8", "i16", "i32", "i64", "i128", "u8", "u16", "u32", "u64", "u128"];
    if let Ok(number) = i128::from_str_radix(&suffix(&integer_types, digits), radix) {
        return Some(Number::Whole(if text.starts_with('-') { -number } else { number }));
    }
    let is_word = !unsigned.starts_with(|first: char| first.is_ascii_digit() || first == '.');
    let float = suffix(&["f32", "f64"], text);
    let special = matches!(float.trim_start_matches(['-', '+']), "inf" | "NaN");
    (radix == 10 && (!is_word || special)).then(|| decimal(&float))?
}

/// The text that a string literal stands for. `None` if `literal` is not a valid one.
#[inline]
pub(super) fn string(literal: &str) -> Option<Cow<'_, str>> {
    if let Some(raw) = literal.strip_prefix('r') {
        return Some(raw.trim_matches('#').strip_prefix('"')?.strip_suffix('"')?.into());
    }
    let body = literal.strip_prefix('"')?.strip_suffix('"')?;
    if body.bytes().any(|byte| byte == b'\\') {
        unescape(body).ok().map(Cow::Owned)
    } else {
        Some(body.into())
    }
}

/// Replaces escapes. The error is the offset of the backslash that starts a bad one.
pub(super) fn unescape(body: &str) -> Result<String, usize> {
    let mut text = String::with_capacity(body.len());
    let mut rest = body;
    while let Some((plain, escaped)) = rest.split_once('\\') {
        let (character, after) = escape(escaped).ok_or(body.len() - escaped.len() - 1)?;
        text.push_str(plain);
        text.push(character);
        rest = after;
    }
    Ok(text + rest)
}

fn escape(text: &str) -> Option<(char, &str)> {
    let code = |digits: &str| {
        let is_hex = digits.len() <= 6 && digits.bytes().all(|byte| byte.is_ascii_hexdigit());
        char::from_u32(u32::from_str_radix(digits, 16).ok().filter(|_| is_hex)?)
    };
    let (letter, rest) = text.split_at_checked(1)?;
    Some(match letter {
        "n" => ('\n', rest),
        "r" => ('\r', rest),
        "t" => ('\t', rest),
        "0" => ('\0', rest),
        "\\" | "\"" | "'" => (letter.chars().next()?, rest),
        "x" => {
            let (digits, rest) = rest.split_at_checked(2)?;
            (code(digits).filter(char::is_ascii)?, rest)
        }
        "u" => {
            let (digits, rest) = rest.strip_prefix('{')?.split_once('}')?;
            (code(digits)?, rest)
        }
        _ => return None,
    })
}

/// Whether the `ron` crate reads `text`. It has the last word on rare forms, such as `300u8`, so
/// that nothing is saved that a game could not read.
pub(super) fn is_ron(text: &str) -> bool {
    ron::from_str::<ron::Value>(text).is_ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_decimals_are_the_floats_that_rust_reads() {
        for digits in (0..10_000_000).step_by(9973).chain([1, 9_999_999]) {
            let digits = format!("{digits:07}");
            for (point, sign) in (0..=7).flat_map(|point| [(point, ""), (point, "-")]) {
                let text = format!("{sign}{}.{}", &digits[..point], &digits[point..]);
                let Some(Number::Decimal { single, double }) = number(&text) else {
                    panic!("{text}")
                };
                assert_eq!(Ok(single.to_bits()), text.parse().map(f32::to_bits), "{text}");
                assert_eq!(Ok(double.to_bits()), text.parse().map(f64::to_bits), "{text}");
            }
        }
    }
}
