//! Moves a body as far as it gets, sliding along what it meets.

use glam::Vec2;

use super::convex::Contact;
use super::obstacles::{SLACK, swept};
use super::{Convex, Grid, Obstacles, Solid};
use crate::Rect;
use crate::world::Entity;

impl Obstacles {
    /// How far `body` gets when it tries to move by `motion`, sliding along these walls and along
    /// `others`. It first steps out of any wall that it is in. One that `walks` also slips past the
    /// corner of a wall that less than half of it meets.
    pub(crate) fn slide(&self, body: &Solid, motion: Vec2, walks: bool, others: &Grid) -> Vec2 {
        // One look tells most bodies of a crowd that no wall is within their reach.
        let mut walls = None;
        let reach = body.shape.bounds().expanded(Vec2::splat(motion.length() + 1.0));
        self.near(reach, |_| walls = Some(self));
        let mut slider = Slider { walls, others, shape: body.shape.clone(), root: body.root };
        let wall = walls.and_then(|it| it.overlap(&body.shape, |wall| wall.root != body.root));
        let gap = wall.map(|wall| body.shape.gap(&wall.shape));
        let escape = gap.map_or(Vec2::ZERO, |gap| slider.slide(gap.normal * -gap.distance, false));
        escape + slider.slide(motion, walks)
    }
}

struct Slider<'a> {
    walls: Option<&'a Obstacles>,
    others: &'a Grid,
    shape: Convex,
    root: Option<Entity>,
}

/// What a body runs into.
#[derive(Clone, Copy)]
struct Bump {
    contact: Contact,
    /// Its bounds, if it is a wall.
    wall: Option<Rect>,
}

impl Slider<'_> {
    fn slide(&mut self, wish: Vec2, mut may_slip: bool) -> Vec2 {
        const MOST_BOUNCES: usize = 4;
        let mut moved = Vec2::ZERO;
        let mut left = wish;
        for _ in 0..MOST_BOUNCES {
            let bump = self.first_bump(&self.shape, left);
            let step = left * bump.map_or(1.0, |bump| bump.contact.fraction);
            self.shape.shift(step);
            moved += step;
            left -= step;
            let Some(bump) = bump else { break };
            if may_slip && let Some(aside) = self.way_past(bump, left) {
                let step = aside.clamp_length_max(left.length());
                self.shape.shift(step);
                moved += step;
                left = -bump.contact.normal * (left.length() - step.length()).max(0.0);
                may_slip = false;
                continue;
            }
            left = left.reject_from_normalized(bump.contact.normal);
            // In a sharp corner the second wall would send it back the way that it came.
            if left.dot(wish) <= 0.0 {
                break;
            }
        }
        moved
    }

    /// The step aside that takes the body, which heads along `motion`, past the corner of a wall.
    fn way_past(&self, bump: Bump, motion: Vec2) -> Option<Vec2> {
        /// How far ahead the way must be free, so that the seam between two walls is no corner.
        const AHEAD: f32 = 1.0;
        let normal = bump.contact.normal;
        // Slopes and round things turn a walk by themselves.
        let wall = bump.wall.filter(|_| normal.abs().max_element() > 0.9999)?;
        let across = normal.perp().abs().round();
        let speed = -motion.dot(normal);
        let drift = motion.dot(across);
        let body = self.shape.bounds();
        let shifts = [(wall.max - body.min).dot(across), (wall.min - body.max).dot(across)];
        let shift = shifts.into_iter().find(|it| it.abs() < body.size().dot(across) / 2.0)?;
        let is_head_on = (-0.3 * speed..0.9 * speed).contains(&(drift * shift.signum()));
        if !is_head_on || self.first_bump(&self.shape, across * shift).is_some() {
            return None;
        }
        let mut beside = self.shape.clone();
        beside.shift(across * shift);
        self.first_bump(&beside, -normal * AHEAD).is_none().then_some(across * shift)
    }

    fn first_bump(&self, shape: &Convex, motion: Vec2) -> Option<Bump> {
        const MOST_MINDED: usize = 32;
        let mut first: Option<Bump> = None;
        // Rounding leaves a slide along a slope heading very slightly into it.
        let inward = -1e-5 * motion.length();
        let mut meet = |solid: &Solid, is_wall: bool| {
            if solid.root != self.root
                && let Some(contact) = shape.sweep(motion, &solid.shape, SLACK)
                && contact.normal.dot(motion) < inward
                && first.is_none_or(|first| contact.fraction < first.contact.fraction)
            {
                first = Some(Bump { contact, wall: is_wall.then_some(solid.bounds) });
            }
            first.is_some_and(|first| first.contact.fraction == 0.0)
        };
        let area = swept(shape.bounds(), motion);
        if let Some(walls) = self.walls {
            walls.near(area, |solid| _ = meet(solid, true));
        }
        // Nothing comes before a bump at the very start. In a pile, a body minds only some of those in it.
        let inside = shape.bounds().expanded(Vec2::splat(-1.0));
        let mut piled = 0;
        self.others.any(area, &mut |solid| {
            piled += usize::from(solid.shape.bounds().intersects(inside));
            meet(solid, false) || piled > MOST_MINDED
        });
        first
    }
}
