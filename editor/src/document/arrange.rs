//! The edits that move entities.

use std::collections::HashSet;

use levelsmith_runtime::Vec2;
use levelsmith_runtime::gameplay::{Owner, Transform};
use levelsmith_runtime::scene::Edit;
use levelsmith_runtime::schema::{EntityId, Field};
use levelsmith_runtime::sim::{Entity, World};

use super::placing::field_of;
use super::references::carrier;

/// Drops the digits that only come from the mouse's position or from turning a vector.
pub fn tidy(point: Vec2) -> Vec2 {
    (point * 100.0).round() / 100.0
}

/// An entity as it was when a move began.
#[derive(Clone, Debug)]
pub struct Mover {
    pub id: EntityId,
    /// In world space.
    pub start: Vec2,
    parent: Option<Transform>,
}

impl Mover {
    pub fn of(world: &World, entity: Entity) -> Option<Self> {
        let start = world.placement(entity)?.position;
        Some(Self { id: world.id(entity), start, parent: world.parent_placement(entity) })
    }

    /// Those of `ids` that have a place of their own: not one in a hand, or under another of them.
    pub fn all<'a>(world: &World, ids: impl IntoIterator<Item = &'a EntityId>) -> Vec<Self> {
        const DEEPEST: usize = 256;
        let entities: Vec<_> = ids.into_iter().filter_map(|id| world.entity(id)).collect();
        let moved: HashSet<_> = entities.iter().collect();
        let above = |entity: &Entity| world.entity(&carrier(world, *entity)?);
        let follows = |entity| {
            std::iter::successors(above(entity), above).take(DEEPEST).any(|up| moved.contains(&up))
        };
        let own =
            entities.iter().filter(|entity| !world.has::<Owner>(**entity) && !follows(entity));
        own.filter_map(|entity| Self::of(world, *entity)).collect()
    }

    /// Puts it `offset` from where it started.
    pub fn moved_by(&self, offset: Vec2) -> Edit {
        let target = self.start + offset;
        let position = self.parent.map_or(target, |parent| parent.localize(target));
        Edit::set(field_of::<Transform>(&self.id, "position"), &tidy(position).to_value())
    }
}
