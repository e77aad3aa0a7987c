//! Moves a body as far as it gets, sliding along what it meets.

use glam::Vec2;

use super::convex::Contact;
use super::obstacles::{SLACK, swept};
use super::{Convex, Grid, Obstacles, Solid};
use crate::sim::Entity;

impl Obstacles {
    /// How far `body` gets when it tries to move by `motion`, sliding along these walls and along
    /// `others`. It first steps out of any wall that it is in.
    pub fn slide(&self, body: &Solid, motion: Vec2, others: &Grid) -> Vec2 {
        let mut slider = Slider { walls: self, others, shape: body.shape.clone(), root: body.root };
        let wall = self.overlap(&body.shape, |wall| wall.root != body.root);
        let gap = wall.map(|wall| body.shape.gap(&wall.shape));
        let escape = gap.map_or(Vec2::ZERO, |gap| slider.slide(gap.normal * -gap.distance));
        escape + slider.slide(motion)
    }
}

struct Slider<'a> {
    walls: &'a Obstacles,
    others: &'a Grid,
    shape: Convex,
    root: Option<Entity>,
}

impl Slider<'_> {
    fn slide(&mut self, wish: Vec2) -> Vec2 {
        const MOST_BOUNCES: usize = 4;
        let (mut moved, mut left) = (Vec2::ZERO, wish);
        for _ in 0..MOST_BOUNCES {
            let contact = self.first_contact(left);
            let step = left * contact.map_or(1.0, |contact| contact.fraction);
            self.shape.shift(step);
            moved += step;
            let Some(contact) = contact else { break };
            left = (left - step).reject_from_normalized(contact.normal);
            // In a sharp corner the second wall would send it back the way that it came.
            if left.dot(wish) <= 0.0 {
                break;
            }
        }
        moved
    }

    fn first_contact(&self, motion: Vec2) -> Option<Contact> {
        let mut first: Option<Contact> = None;
        // Rounding leaves a slide along a slope heading very slightly into it.
        let inward = -1e-5 * motion.length();
        let mut meet = |solid: &Solid| {
            if solid.root != self.root
                && let Some(contact) = self.shape.sweep(motion, &solid.shape, SLACK)
                && contact.normal.dot(motion) < inward
                && first.is_none_or(|first| contact.fraction < first.fraction)
            {
                first = Some(contact);
            }
        };
        let area = swept(self.shape.bounds(), motion);
        self.walls.near(area, &mut meet);
        self.others.near(area, &mut meet);
        first
    }
}
