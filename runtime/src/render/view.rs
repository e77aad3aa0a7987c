//! The mapping between the world and a picture of it.

use glam::Vec2;

use crate::Rect;

/// A camera. On the screen y points down from the top left; in the world it points up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// The world point in the middle of the screen.
    pub center: Vec2,
    /// Screen units for each world unit.
    pub zoom: f32,
    /// The width and height of the screen.
    pub size: Vec2,
}

impl View {
    /// The view on a screen of `size` that shows all of `bounds` with a margin, at a zoom of at
    /// most `closest`.
    pub fn framing(bounds: Rect, size: Vec2, closest: f32) -> Self {
        const FILLED: f32 = 0.92;
        let fits =
            (size * FILLED / bounds.size().max(Vec2::ONE)).min_element().clamp(1e-4, closest);
        // Pixel art is even at whole zooms, and nearly so at halves.
        let zoom = if fits >= 1.0 { (fits * 2.0).floor() / 2.0 } else { fits };
        Self { center: bounds.center(), zoom, size }
    }

    /// Where the world point `point` is on the screen.
    pub fn to_screen(self, point: Vec2) -> Vec2 {
        (point - self.center) * Vec2::new(self.zoom, -self.zoom) + self.size / 2.0
    }

    /// The world point at the screen point `point`.
    pub fn to_world(self, point: Vec2) -> Vec2 {
        (point - self.size / 2.0) / Vec2::new(self.zoom, -self.zoom) + self.center
    }

    /// The part of the world that shows.
    pub fn visible(self) -> Rect {
        Rect::centered(self.center, self.size / self.zoom)
    }
}
