//! Colours.

/// Red, green, blue and alpha from 0 to 1, in sRGB, not premultiplied.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Color(pub [f32; 4]);

impl Color {
    /// As a tint, it changes nothing.
    pub const WHITE: Self = Self([1.0; 4]);
}

impl Default for Color {
    fn default() -> Self {
        Self::WHITE
    }
}
