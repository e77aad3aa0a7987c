//! Parts of textures.

use glam::Vec2;

use crate::geometry::Rect;
use crate::schema::Field;

/// A part of a texture, in pixels from its top left.
#[derive(Field, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Region {
    /// Its left edge.
    #[schema(unit = "px")]
    pub x: u32,
    /// Its top edge.
    #[schema(unit = "px")]
    pub y: u32,
    /// Its width.
    #[schema(unit = "px", min = 1)]
    pub width: u32,
    /// Its height.
    #[schema(unit = "px", min = 1)]
    pub height: u32,
}

impl Region {
    /// Its corners, with y pointing down.
    pub fn rect(self) -> Rect {
        let min = Vec2::new(self.x as f32, self.y as f32);
        Rect { min, max: min + Vec2::new(self.width as f32, self.height as f32) }
    }
}

impl Default for Region {
    fn default() -> Self {
        Self { x: 0, y: 0, width: 16, height: 16 }
    }
}
