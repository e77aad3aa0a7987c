//! The edits that move, turn, scale and line up entities.

use std::collections::HashSet;

use levelsmith_runtime::basics::Transform;
use levelsmith_runtime::scene::Edit;
use levelsmith_runtime::schema::{EntityId, Field};
use levelsmith_runtime::sim::{Entity, World};
use levelsmith_runtime::tiles::TileLayer;
use levelsmith_runtime::{Rect, Vec2};

use super::hierarchy::carriers;
use super::placing::field_of;
use super::references::carrier;

/// Drops the digits that only come from the mouse's position or from turning a vector.
pub fn tidy(point: Vec2) -> Vec2 {
    // Adding zero turns -0.0 into 0.0.
    (point * 100.0).round() / 100.0 + 0.0
}

/// `angle` within half a turn of zero, without the error that adding angles leaves.
pub fn tidy_angle(angle: f32) -> f32 {
    let degrees = (f64::from(angle).to_degrees() * 100.0).round() / 100.0;
    (180.0 - (180.0 - degrees).rem_euclid(360.0)).to_radians() as f32
}

pub fn tidy_scale(scale: f32) -> f32 {
    (scale * 10_000.0).round() / 10_000.0
}

/// An entity as it was when a move began.
#[derive(Clone, Debug)]
pub struct Mover {
    /// The entity.
    pub id: EntityId,
    /// In world space.
    pub start: Vec2,
    /// Its `Transform`.
    pub own: Transform,
    parent: Option<Transform>,
}

impl Mover {
    /// `None` if `entity` has no place.
    pub fn of(world: &World, entity: Entity) -> Option<Self> {
        let start = world.placement(entity)?.position;
        let own = *world.get::<Transform>(entity)?;
        Some(Self { id: world.id(entity), start, own, parent: world.parent_placement(entity) })
    }

    /// The same entity, with its `Transform` taken as relative to `parent`.
    pub fn under(self, parent: Transform) -> Self {
        Self { start: parent.apply(self.own.position), parent: Some(parent), ..self }
    }

    /// Turns it by `angle` radians from how it started.
    pub fn turned_by(&self, angle: f32) -> Edit {
        let rotation = tidy_angle(self.own.rotation + angle);
        Edit::set(field_of::<Transform>(&self.id, "rotation"), &rotation.to_value())
    }

    /// Makes it `factor` times as large as it started.
    pub fn scaled_by(&self, factor: f32) -> Edit {
        let scale = tidy_scale(self.own.scale * factor);
        Edit::set(field_of::<Transform>(&self.id, "scale"), &scale.to_value())
    }

    /// Those of `ids` that have a place of their own: not one in a hand, or under another of them.
    pub fn all<'a>(world: &World, ids: impl IntoIterator<Item = &'a EntityId>) -> Vec<Self> {
        let entities: Vec<_> = ids.into_iter().filter_map(|id| world.entity(id)).collect();
        let moved: HashSet<_> = entities.iter().collect();
        let is_moved = |id: EntityId| world.entity(&id).is_some_and(|it| moved.contains(&it));
        let follows = |entity: Entity| {
            carrier(world, entity).is_some() && carriers(world, &world.id(entity)).any(is_moved)
        };
        let is_own = |entity: &Entity| world.holder_id(*entity).is_none() && !follows(*entity);
        let own: Vec<_> = entities.iter().copied().filter(is_own).collect();
        let mut movers: Vec<_> = own.iter().filter_map(|entity| Self::of(world, *entity)).collect();
        // Tiles with no place of their own need one, to stay under what stands on them.
        let unplaced = |entity| {
            let is_unplaced = world.has::<TileLayer>(entity) && !world.has::<Transform>(entity);
            let own = Transform::default();
            is_unplaced.then(|| Self { id: world.id(entity), start: Vec2::ZERO, own, parent: None })
        };
        if !movers.is_empty() {
            movers.extend(own.into_iter().filter_map(unplaced));
        }
        movers
    }

    /// Puts it `offset` from where it started.
    pub fn moved_by(&self, offset: Vec2) -> Edit {
        let target = self.start + offset;
        let position = self.parent.map_or(target, |parent| parent.localize(target));
        Edit::set(field_of::<Transform>(&self.id, "position"), &tidy(position).to_value())
    }
}

/// An entity, with the box round what it shows.
pub struct Boxed {
    pub mover: Mover,
    pub bounds: Rect,
}

/// Lines `entities` up along `axis`: by their low edges for 0, their middles for a half, and their
/// high edges for 1.
pub fn align(entities: &[Boxed], axis: Vec2, share: f32) -> Vec<Edit> {
    let line = |bounds: Rect| bounds.min.lerp(bounds.max, share);
    let all = entities.iter().map(|it| it.bounds).reduce(Rect::union).unwrap_or_default();
    entities.iter().filter_map(|it| it.shifted((line(all) - line(it.bounds)) * axis)).collect()
}

/// Makes the gaps between `entities` equal along `axis`. The outer two stay.
pub fn distribute(entities: &[Boxed], axis: Vec2) -> Vec<Edit> {
    let mut sorted: Vec<_> = entities.iter().collect();
    sorted.sort_by(|a, b| a.bounds.center().dot(axis).total_cmp(&b.bounds.center().dot(axis)));
    let [first, .., last] = sorted[..] else { return Vec::new() };
    let filled: f32 = sorted.iter().map(|it| it.bounds.size().dot(axis)).sum();
    let gap = ((last.bounds.max - first.bounds.min).dot(axis) - filled) / (sorted.len() - 1) as f32;
    let mut edge = first.bounds.min.dot(axis);
    let place = |it: &Boxed| {
        let offset = axis * (edge - it.bounds.min.dot(axis));
        edge += it.bounds.size().dot(axis) + gap;
        it.shifted(offset)
    };
    sorted.into_iter().filter_map(place).collect()
}

impl Boxed {
    fn shifted(&self, offset: Vec2) -> Option<Edit> {
        (tidy(offset) != Vec2::ZERO).then(|| self.mover.moved_by(offset))
    }
}
