//! The places at which a body can stand among the walls.

use glam::{IVec2, Vec2};

use crate::Rect;
use crate::basics::collision::{Convex, Obstacles, Solid};

/// The ways from a point of the lattice to its neighbours.
pub(in crate::gameplay) const STRAIGHT: [IVec2; 4] =
    [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];

/// The points, `step` apart, at which a body may stand.
pub(in crate::gameplay) struct Lattice<'a> {
    pub walls: &'a Obstacles,
    /// Where the point (0, 0) lies.
    pub origin: Vec2,
    pub step: f32,
    /// The body's width and height.
    pub size: Vec2,
}

impl<'a> Lattice<'a> {
    /// It lines up with the solid tiles, so that it runs down the middle of their corridors.
    pub fn new(walls: &'a Obstacles, step: f32, size: Vec2) -> Self {
        let origin =
            walls.tile_corner().map_or(Vec2::ZERO, |corner| corner.rem_euclid(Vec2::splat(step)));
        Self { walls, origin, step, size }
    }

    pub fn position(&self, point: IVec2) -> Vec2 {
        self.origin + point.as_vec2() * self.step
    }

    /// The four points round `position`.
    pub fn around(&self, position: Vec2) -> [IVec2; 4] {
        const FARTHEST: IVec2 = IVec2::splat(1 << 24);
        let corner =
            ((position - self.origin) / self.step).floor().as_ivec2().clamp(-FARTHEST, FARTHEST);
        [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].map(|offset| corner + offset)
    }

    /// A wall that `counts` and is in the way at `point`.
    pub fn blocker(&self, point: IVec2, counts: impl Fn(&Solid) -> bool) -> Option<&Solid> {
        self.walls.overlap(&self.bodies(point, point), counts)
    }

    /// Whether the body can stand at every point from `first` to `last`, and between them.
    pub fn is_open(&self, first: IVec2, last: IVec2) -> bool {
        self.walls.overlap(&self.bodies(first, last), |_| true).is_none()
    }

    fn bodies(&self, first: IVec2, last: IVec2) -> Convex {
        // The bodies at two neighbours overlap, so that no wall is thin enough to fit between.
        let size = self.size.max(Vec2::splat(self.step + 0.25));
        Convex::Box(Rect::between(self.position(first), self.position(last)).expanded(size / 2.0))
    }

    /// Whether no wall lies on the straight line between two positions.
    pub fn sees(&self, from: Vec2, to: Vec2) -> bool {
        self.walls.sees(from, to, |_| true)
    }

    /// Whether the body can walk straight from one position to another.
    pub fn is_straight(&self, from: Vec2, to: Vec2) -> bool {
        self.walls.is_clear(Rect::centered(from, self.size), to - from, |_| true)
    }
}
