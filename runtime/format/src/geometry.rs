//! Upright rectangles.

use glam::Vec2;

/// An upright rectangle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// The corner with the lowest x and y.
    pub min: Vec2,
    /// The corner with the highest x and y.
    pub max: Vec2,
}

impl Rect {
    /// The rectangle with opposite corners `a` and `b`.
    #[inline]
    pub fn between(a: Vec2, b: Vec2) -> Self {
        Self { min: a.min(b), max: a.max(b) }
    }

    /// The rectangle of `size` round `center`.
    #[inline]
    pub fn centered(center: Vec2, size: Vec2) -> Self {
        Self::between(center - size / 2.0, center + size / 2.0)
    }

    /// The smallest rectangle that holds `points`, if there are any.
    pub fn around(points: impl IntoIterator<Item = Vec2>) -> Option<Self> {
        points.into_iter().map(|point| Self { min: point, max: point }).reduce(Self::union)
    }

    /// Its middle.
    #[inline]
    pub fn center(self) -> Vec2 {
        (self.min + self.max) / 2.0
    }

    /// Its width and height.
    #[inline]
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// Its corners, clockwise from the top left when y points up.
    pub fn corners(self) -> [Vec2; 4] {
        [Vec2::new(self.min.x, self.max.y), self.max, Vec2::new(self.max.x, self.min.y), self.min]
    }

    /// The smallest rectangle that holds both.
    #[must_use]
    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// This rectangle with `margin` added on every side.
    #[must_use]
    #[inline]
    pub fn expanded(self, margin: Vec2) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// Whether `point` is inside or on the edge.
    #[inline]
    pub fn contains(self, point: Vec2) -> bool {
        self.min.cmple(point).all() && point.cmple(self.max).all()
    }

    /// Whether the two overlap or touch.
    #[inline]
    pub fn intersects(self, other: Self) -> bool {
        (self.min.cmple(other.max) & other.min.cmple(self.max)).all()
    }
}
