//! Finds a way round walls, on a lattice that is probed only where the search goes.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use foldhash::HashMap;
use glam::{IVec2, Vec2};

use crate::Rect;
use crate::gameplay::collision::{Convex, Obstacles, Solid};

/// The ways from a point of the lattice: straight ones, then the diagonal after each.
pub(in crate::gameplay) const STRAIGHT: [IVec2; 4] =
    [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];

/// The points, `step` apart, at which a body may stand.
pub(in crate::gameplay) struct Lattice<'a> {
    pub walls: &'a Obstacles,
    pub step: f32,
    /// The body's width and height.
    pub size: Vec2,
}

impl Lattice<'_> {
    pub fn position(&self, point: IVec2) -> Vec2 {
        point.as_vec2() * self.step
    }

    /// The four points round `position`.
    pub fn around(&self, position: Vec2) -> [IVec2; 4] {
        const FARTHEST: IVec2 = IVec2::splat(1 << 24);
        let corner = (position / self.step).floor().as_ivec2().clamp(-FARTHEST, FARTHEST);
        [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].map(|offset| corner + offset)
    }

    /// A wall that `counts` and is in the way at `point`.
    pub fn blocker(&self, point: IVec2, counts: impl Fn(&Solid) -> bool) -> Option<&Solid> {
        // The bodies at two neighbours overlap, so that no wall is thin enough to fit between.
        let size = self.size.max(Vec2::splat(self.step + 0.25));
        self.walls.overlap(&Convex::Box(Rect::centered(self.position(point), size)), counts)
    }

    /// Whether no wall lies on the straight line between two positions.
    pub fn sees(&self, from: Vec2, to: Vec2) -> bool {
        self.walls.is_clear(Convex::point(from).bounds(), to - from, |_| true)
    }

    /// Whether the body can walk straight from one position to another.
    pub fn is_straight(&self, from: Vec2, to: Vec2) -> bool {
        self.walls.is_clear(Rect::centered(from, self.size), to - from, |_| true)
    }

    /// The corners of a short way from `from` to beside `to`, if a bounded search finds one.
    pub fn route(&self, from: Vec2, to: Vec2) -> Option<Vec<Vec2>> {
        const MOST_STEPS: usize = 4000;
        let mut search = Search::new(self, self.around(to)[0]);
        for point in self.around(from) {
            if search.is_free(point) && self.sees(from, self.position(point)) {
                search.reach(point, None, 0);
            }
        }
        let near = self.size / 2.0 + self.step;
        for _ in 0..MOST_STEPS {
            let point = search.expand()?;
            let position = self.position(point);
            if (position - to).abs().cmple(near).all() && self.sees(position, to) {
                return Some(self.straightened(from, &search.trail(point)));
            }
        }
        None
    }

    fn straightened(&self, mut from: Vec2, trail: &[Vec2]) -> Vec<Vec2> {
        let mut corners = Vec::new();
        for pair in trail.windows(2) {
            if !self.is_straight(from, pair[1]) {
                from = pair[0];
                corners.push(from);
            }
        }
        corners.extend(trail.last());
        corners
    }
}

/// A* that overrates the way ahead by half, which finds a near-shortest way much sooner.
struct Search<'a> {
    lattice: &'a Lattice<'a>,
    goal: IVec2,
    free: HashMap<IVec2, bool>,
    /// Where each point was reached from, and at what cost.
    reached: HashMap<IVec2, (Option<IVec2>, u32)>,
    open: BinaryHeap<Reverse<(u32, [i32; 2])>>,
}

impl<'a> Search<'a> {
    const STRAIGHT_COST: u32 = 10;
    const DIAGONAL_COST: u32 = 14;

    fn new(lattice: &'a Lattice<'a>, goal: IVec2) -> Self {
        let (free, reached) = (HashMap::default(), HashMap::default());
        Self { lattice, goal, free, reached, open: BinaryHeap::new() }
    }

    fn is_free(&mut self, point: IVec2) -> bool {
        *self.free.entry(point).or_insert_with(|| self.lattice.blocker(point, |_| true).is_none())
    }

    fn reach(&mut self, point: IVec2, from: Option<IVec2>, cost: u32) {
        if let std::collections::hash_map::Entry::Vacant(entry) = self.reached.entry(point) {
            entry.insert((from, cost));
            let ahead = (self.goal - point).abs().as_uvec2();
            let estimate = ahead.max_element() * Self::STRAIGHT_COST
                + ahead.min_element() * (Self::DIAGONAL_COST - Self::STRAIGHT_COST);
            self.open.push(Reverse((cost + estimate * 3 / 2, point.to_array())));
        }
    }

    /// Takes the most promising point, and reaches its neighbours.
    fn expand(&mut self) -> Option<IVec2> {
        let point = IVec2::from(self.open.pop()?.0.1);
        let cost = self.reached.get(&point)?.1;
        let free = STRAIGHT.map(|way| self.is_free(point + way));
        for (index, way) in STRAIGHT.into_iter().enumerate().filter(|(index, _)| free[*index]) {
            self.reach(point + way, Some(point), cost + Self::STRAIGHT_COST);
            let diagonal = point + way + way.perp();
            if free[(index + 1) % 4] && self.is_free(diagonal) {
                self.reach(diagonal, Some(point), cost + Self::DIAGONAL_COST);
            }
        }
        Some(point)
    }

    fn trail(&self, end: IVec2) -> Vec<Vec2> {
        let back = std::iter::successors(Some(end), |point| self.reached.get(point)?.0);
        let mut trail: Vec<_> = back.map(|point| self.lattice.position(point)).collect();
        trail.reverse();
        trail
    }
}
