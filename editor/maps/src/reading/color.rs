//! Colours as maps write them.

use levelsmith_runtime::schema::Color;

/// Reads `#RRGGBB` or `#AARRGGBB`, with or without the `#`.
pub fn parse_color(text: &str) -> Option<Color> {
    let digits = text.trim().trim_start_matches('#');
    let number = u32::from_str_radix(digits, 16).ok()?;
    match digits.len() {
        6 => Some(color_of(number | 0xff00_0000)),
        8 => Some(color_of(number)),
        _ => None,
    }
}

/// The colour `0xAARRGGBB`, to four places, which is enough to give the same bytes back.
pub fn color_of(number: u32) -> Color {
    let [a, r, g, b] = number.to_be_bytes();
    Color([r, g, b, a].map(|byte| (f32::from(byte) / 255.0 * 1e4).round() / 1e4))
}
