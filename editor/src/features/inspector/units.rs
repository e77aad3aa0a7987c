//! The unit that a number is shown and typed in, which for an angle is not the file's.

use levelsmith_runtime::schema::formula::{Expr, Operator};
use levelsmith_runtime::schema::{FieldInfo, Kind};

const RADIANS: &str = "rad";

#[derive(Clone, Copy)]
pub struct ShownUnit<'a> {
    pub symbol: &'a str,
    is_angle: bool,
}

impl<'a> ShownUnit<'a> {
    pub fn of(info: &'a FieldInfo) -> Self {
        let is_angle = info.unit == RADIANS && !matches!(info.kind.required(), Kind::Int(_));
        let own =
            if matches!(info.kind.required(), Kind::Duration) { "s" } else { info.unit.as_str() };
        Self { symbol: if is_angle { "°" } else { own }, is_angle }
    }

    /// What follows a number.
    pub fn suffix(self) -> String {
        let gap = if self.is_angle || self.symbol.is_empty() { "" } else { " " };
        format!("{gap}{}", self.symbol)
    }

    /// Degrees are rounded, since no stored angle is a whole number of them.
    pub fn shown(self, stored: f64) -> f64 {
        if self.is_angle { (stored.to_degrees() * 1e4).round() / 1e4 } else { stored }
    }

    pub fn stored(self, shown: f64) -> f64 {
        if self.is_angle { shown.to_radians() } else { shown }
    }

    /// Reads a typed number. An angle may be given in radians by saying so.
    pub fn parse(self, text: &str) -> Option<f64> {
        let text = text.trim();
        match text.strip_suffix(RADIANS).filter(|_| self.is_angle) {
            Some(radians) => parse_number(radians).map(f64::to_degrees),
            None => parse_number(text.strip_suffix(self.symbol).unwrap_or(text)),
        }
    }
}

/// Reads a number, or arithmetic such as `3*16`. A decimal comma is taken for a point. NaN,
/// infinity and `1,500`, which may mean either of two numbers, are refused.
fn parse_number(text: &str) -> Option<f64> {
    let may_be_thousands = |(whole, rest): (&str, &str)| {
        rest.len() == 3 && (1..=3).contains(&whole.len()) && !whole.starts_with('0')
    };
    let mut numbers = text.split(|letter: char| !letter.is_ascii_digit() && letter != ',');
    if numbers.any(|number| number.split_once(',').is_some_and(may_be_thousands)) {
        return None;
    }
    let text = text.trim().replace(',', ".").replace('−', "-").replace('×', "*");
    // With no spaces, a formula would take `1-2` for an id.
    let spaced = || text.replace('-', " - ").replace('/', " / ").parse().ok();
    let number = text.parse().ok().or_else(|| calculate(&spaced()?))?;
    (number as f32).is_finite().then_some(number)
}

fn calculate(expr: &Expr) -> Option<f64> {
    Some(match expr {
        Expr::Number(number) => *number,
        Expr::Negative(inner) => -calculate(inner)?,
        Expr::Binary(left, Operator::Plus, right) => calculate(left)? + calculate(right)?,
        Expr::Binary(left, Operator::Minus, right) => calculate(left)? - calculate(right)?,
        Expr::Binary(left, Operator::Times, right) => calculate(left)? * calculate(right)?,
        Expr::Binary(left, Operator::Over, right) => calculate(left)? / calculate(right)?,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::parse_number;

    #[test]
    fn a_comma_is_a_point_unless_it_may_mark_thousands() {
        let read = ["0,125", "1,5", "-2,25", "1500,125", "1,500", "-12,000"].map(parse_number);
        assert_eq!(read, [Some(0.125), Some(1.5), Some(-2.25), Some(1500.125), None, None]);
    }
}
