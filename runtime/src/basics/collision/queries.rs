//! Rays, sweeps and overlaps, for a game's own systems.

use glam::Vec2;

use super::obstacles::{SLACK, swept};
use super::{Convex, Obstacles};
use crate::world::{Entity, World};

/// The first thing that a ray or a shape meets.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// What has the collider. A solid tile has none.
    pub entity: Option<Entity>,
    /// Where the ray, or the middle of the shape's bounds, is by then.
    pub point: Vec2,
    /// The way out of what it has met.
    pub normal: Vec2,
    /// How much of the way is done by then, from 0 to 1.
    pub fraction: f32,
}

impl World {
    /// The first solid tile or collider on the line between two points. It passes through each entity
    /// for which `counts` is false.
    pub fn cast_ray(&self, from: Vec2, to: Vec2, counts: impl Fn(Entity) -> bool) -> Option<Hit> {
        self.sweep(&Convex::point(from), to - from, counts)
    }

    /// The same for `shape`, as it moves by `motion`.
    pub fn sweep(
        &self,
        shape: &Convex,
        motion: Vec2,
        counts: impl Fn(Entity) -> bool,
    ) -> Option<Hit> {
        let mut first: Option<Hit> = None;
        Obstacles::all(self).near(swept(shape.bounds(), motion), |solid| {
            if let Some(contact) = shape.sweep(motion, &solid.shape, 0.0)
                && first.is_none_or(|first| contact.fraction < first.fraction)
                && solid.entity.is_none_or(&counts)
            {
                let point = shape.bounds().center() + motion * contact.fraction;
                first = Some(Hit {
                    entity: solid.entity,
                    point,
                    normal: contact.normal,
                    fraction: contact.fraction,
                });
            }
        });
        first
    }

    /// The entities whose colliders `shape` overlaps by more than a touch, each once.
    /// [`has_wall_in`](Self::has_wall_in) asks for tiles too.
    pub fn overlaps(&self, shape: &Convex) -> Vec<Entity> {
        Obstacles::all(self).touching(shape, -SLACK, |_| true)
    }
}
