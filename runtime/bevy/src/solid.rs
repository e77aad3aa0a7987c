//! What is solid, for any physics engine.

use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use levelsmith_runtime::basics::collision::Convex;
use levelsmith_runtime::basics::{Collider, Transform as Place};
use levelsmith_runtime::sim::{Figure, World as Model};
use levelsmith_runtime::tiles::outlines;

use crate::LevelEntities;
use crate::place::to_bevy;

/// The shapes of an entity's `Collider` and of its solid tiles, relative to it.
///
/// With the cargo feature `avian` the entity has them as Avian's `Collider` too. It is a static body,
/// unless it or an entity above it has a `RigidBody`.
#[derive(Component, Clone, Debug, PartialEq)]
pub struct Solid(pub Vec<SolidShape>);

/// One part of a [`Solid`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum SolidShape {
    /// A disc.
    Circle {
        /// Its middle.
        center: Vec2,
        /// Its radius.
        radius: f32,
    },
    /// A convex polygon. A concave one comes as several.
    Convex(Vec<Vec2>),
    /// A closed line round tiles, with no seams between them. What is solid lies on its left.
    Outline(Vec<Vec2>),
}

fn of_collider(collider: &Collider) -> Vec<SolidShape> {
    let figures = match collider.figure(Place::default()) {
        Figure::Polygon(corners) => Convex::pieces(&corners).iter().map(Convex::figure).collect(),
        other => vec![other],
    };
    let shape = |figure| match figure {
        Figure::Circle { center, radius } => {
            Some(SolidShape::Circle { center: to_bevy(center), radius })
        }
        Figure::Polygon(corners) | Figure::Line(corners) => {
            Some(SolidShape::Convex(corners.into_iter().map(to_bevy).collect()))
        }
        _ => None,
    };
    figures.into_iter().filter_map(shape).collect()
}

pub(crate) fn update(world: &mut World, model: &Model, entities: &LevelEntities) {
    let mut changed = Vec::new();
    for twin in model.in_order::<()>() {
        let Some(mut entity) =
            entities.get(&model.id(twin)).and_then(|it| world.get_entity_mut(it).ok())
        else {
            continue;
        };
        let mut shapes = model.get::<Collider>(twin).map(|it| of_collider(&it)).unwrap_or_default();
        let outline =
            |corners: Vec<_>| SolidShape::Outline(corners.into_iter().map(to_bevy).collect());
        shapes.extend(outlines(model, twin).into_iter().map(outline));
        if entity.get::<Solid>().map_or(&[][..], |old| &old.0) != shapes {
            changed.push(entity.id());
            match shapes.is_empty() {
                true => entity.remove::<Solid>(),
                false => entity.insert(Solid(shapes)),
            };
        }
    }
    #[cfg(feature = "avian")]
    crate::avian::follow(world, &changed);
}
