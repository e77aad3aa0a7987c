//! Decodes RON's numbers and strings.

use std::borrow::Cow;

/// A number as written.
#[derive(Clone, Copy, Debug)]
pub enum Number {
    /// With no point and no exponent.
    Whole(i128),
    /// Parsed at both widths, because rounding twice can miss the nearest `f32`.
    Decimal {
        /// The nearest `f32`.
        single: f32,
        /// The nearest `f64`.
        double: f64,
    },
}

impl Number {
    /// The nearest `f32`.
    pub fn float(self) -> f32 {
        match self {
            Self::Whole(number) => number as f32,
            Self::Decimal { single, .. } => single,
        }
    }

    /// The nearest `f64`.
    pub fn double(self) -> f64 {
        match self {
            Self::Whole(number) => number as f64,
            Self::Decimal { double, .. } => double,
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
    let mut digits = 0_i32;
    let mut divisor = None;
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
    if let Ok(size) = u128::from_str_radix(&suffix(&integer_types, digits), radix) {
        let is_negative = text.starts_with('-');
        let whole = match is_negative {
            true => 0_i128.checked_sub_unsigned(size),
            false => 0_i128.checked_add_unsigned(size),
        };
        let rounded = || decimal(&format!("{}{size}", if is_negative { "-" } else { "" }));
        return whole.map(Number::Whole).or_else(rounded);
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
        unescape(body).map(Cow::Owned)
    } else {
        Some(body.into())
    }
}

/// The text that `body` stands for between double quotes. `None` if it has a bad escape.
fn unescape(body: &str) -> Option<String> {
    ron::from_str(&format!("\"{body}\"")).ok()
}

/// The offset in `body` of the first backslash that starts no escape at all.
pub(super) fn unknown_escape(body: &str) -> Option<usize> {
    let mut bytes = body.bytes().enumerate();
    loop {
        let (at, _) = bytes.find(|(_, byte)| *byte == b'\\')?;
        if !bytes.next().is_some_and(|(_, letter)| b"nrt0xu\\\"'\r\n".contains(&letter)) {
            return Some(at);
        }
    }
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
