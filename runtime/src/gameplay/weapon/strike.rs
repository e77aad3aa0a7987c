//! A swing: it hits all that has health in an arc round the owner.

use glam::Vec2;

use super::Weapon;
use super::grip::Grip;
use crate::basics::collision::{Convex, Obstacles, Solid, area_of, mounts};
use crate::gameplay::Health;
use crate::gameplay::damage::{Blow, Landing};
use crate::sim::{Entity, World};

pub(super) fn swing(world: &mut World, weapon: &Weapon, grip: &Grip, blow: &Blow) {
    let obstacles = Obstacles::all(world);
    let mounts: Vec<_> = mounts(world, grip.owner).collect();
    let mut has_hit = false;
    for target in obstacles.touching(&Convex::point(grip.origin), weapon.range, |_| true) {
        if world.has::<Health>(target)
            && !blow.spares(world, target)
            && let Some(offset) = point_in_arc(world, target, weapon, grip)
        {
            let is_passed = |it| world.has::<Health>(it) || mounts.contains(&it);
            let is_wall = |solid: &Solid| {
                solid.root != Some(grip.owner) && !solid.entity.is_some_and(is_passed)
            };
            let eye = Convex::point(grip.origin).bounds();
            let wall = Obstacles::walls(world)
                .cast(eye, offset, is_wall)
                .is_some_and(|(contact, _)| contact.fraction < 1.0);
            let way = offset.normalize_or(grip.direction);
            has_hit |=
                !wall && blow.land(world, target, grip.origin + offset, way) == Landing::Scored;
        }
    }
    if has_hit {
        blow.clone().count_hit(world);
    }
}

/// A point of `target` that the arc covers, relative to the owner: its nearest, or else where an
/// edge of the arc meets it.
fn point_in_arc(world: &World, target: Entity, weapon: &Weapon, grip: &Grip) -> Option<Vec2> {
    let area = area_of(world, target)?;
    let origin = Convex::point(grip.origin);
    let gap = origin.gap(&area);
    let nearest = -gap.normal * gap.distance.max(0.0);
    let half = weapon.arc.to_radians() / 2.0;
    let off_aim = libm::atan2f(grip.direction.perp_dot(nearest), grip.direction.dot(nearest));
    if nearest == Vec2::ZERO || off_aim.abs() <= half {
        return Some(nearest);
    }
    [-half, half].into_iter().find_map(|angle| {
        let edge = Vec2::from_angle(angle).rotate(grip.direction) * weapon.range;
        origin.sweep(edge, &area, 0.0).map(|contact| edge * contact.fraction)
    })
}
