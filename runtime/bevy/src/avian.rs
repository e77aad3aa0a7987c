//! Colliders for Avian.

use avian2d::prelude::{Collider, RigidBody};
use bevy_ecs::prelude::*;
use bevy_math::Vec2;

use crate::{Solid, SolidShape};

/// Gives each of `entities` the collider of its [`Solid`].
pub(crate) fn follow(world: &mut World, entities: &[Entity]) {
    // A static body is no reason for what hangs from it not to be one too.
    let moves =
        |entity: Entity| world.get::<RigidBody>(entity).is_some_and(|body| !body.is_static());
    let is_carried = |entity: &Entity| {
        std::iter::successors(Some(*entity), |it| world.get::<ChildOf>(*it).map(ChildOf::parent))
            .any(moves)
    };
    let carried: Vec<_> = entities.iter().map(is_carried).collect();
    for (entity, is_carried) in entities.iter().zip(carried) {
        let Ok(mut entity) = world.get_entity_mut(*entity) else { continue };
        match entity.get::<Solid>().and_then(collider) {
            Some(collider) if is_carried => entity.insert(collider),
            Some(collider) => entity.insert((collider, RigidBody::Static)),
            None => entity.remove::<Collider>(),
        };
    }
}

fn collider(Solid(shapes): &Solid) -> Option<Collider> {
    let part = |shape: &SolidShape| match shape {
        SolidShape::Circle { center, radius } => Some((*center, 0.0, Collider::circle(*radius))),
        SolidShape::Convex(corners) if corners.len() == 2 => {
            Some((Vec2::ZERO, 0.0, Collider::segment(corners[0], corners[1])))
        }
        SolidShape::Convex(corners) if corners.len() > 2 => {
            Some((Vec2::ZERO, 0.0, Collider::convex_hull(corners.clone())?))
        }
        _ => None,
    };
    let mut parts: Vec<_> = shapes.iter().filter_map(part).collect();
    let mut corners = Vec::new();
    let mut sides = Vec::new();
    for shape in shapes {
        let SolidShape::Outline(outline) = shape else { continue };
        let first = corners.len() as u32;
        let count = outline.len() as u32;
        sides.extend((0..count).map(|place| [first + place, first + (place + 1) % count]));
        corners.extend(outline);
    }
    if parts.is_empty() {
        return (!sides.is_empty()).then(|| Collider::polyline(corners, Some(sides)));
    }
    // A polyline cannot be part of a compound.
    let segment = |side: &[u32; 2]| {
        (Vec2::ZERO, 0.0, Collider::segment(corners[side[0] as usize], corners[side[1] as usize]))
    };
    parts.extend(sides.iter().map(segment));
    Some(Collider::compound(parts))
}
