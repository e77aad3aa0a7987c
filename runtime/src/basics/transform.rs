//! Where entities are.

use glam::Vec2;
use hecs::EntityRef;

use crate::limits::MAX_HIERARCHY_DEPTH;
use crate::schema::{Component, EntityId, PrefabName, Registry};
use crate::world::{Entity, Link, LinkKind, World};

pub(super) fn register(registry: &mut Registry) {
    registry.component::<Transform>();
    registry.component::<Parent>();
    registry.component::<Velocity>();
}

/// Where the entity is. With a Parent, this is relative to that.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    /// Its centre. y points up.
    #[schema(unit = "px")]
    pub position: Vec2,
    /// How far it is turned, counter-clockwise.
    #[schema(unit = "rad", handle = Angle, slider = -std::f32::consts::PI..=std::f32::consts::PI)]
    pub rotation: f32,
    /// How many times its own size it is.
    #[schema(unit = "×", min = 0, slider = 0.25..=4)]
    pub scale: f32,
}

impl Default for Transform {
    fn default() -> Self {
        Self::at(Vec2::ZERO)
    }
}

impl Transform {
    /// Upright and at its own size, at `position`.
    pub fn at(position: Vec2) -> Self {
        Self { position, rotation: 0.0, scale: 1.0 }
    }

    /// Where the point `local` of the entity lies.
    pub fn apply(self, local: Vec2) -> Vec2 {
        self.position + turned(local * self.scale, self.rotation)
    }

    /// The point of the entity that lies at `point`.
    pub fn localize(self, point: Vec2) -> Vec2 {
        turned(point - self.position, -self.rotation) / self.scale.max(f32::EPSILON)
    }

    /// The transform of a child whose own is `local`.
    #[must_use]
    pub fn then(self, local: Self) -> Self {
        Self {
            position: self.apply(local.position),
            rotation: self.rotation + local.rotation,
            scale: self.scale * local.scale,
        }
    }
}

fn turned(vector: Vec2, angle: f32) -> Vec2 {
    if angle == 0.0 { vector } else { Vec2::from_angle(angle).rotate(vector) }
}

/// Makes the entity move, turn and scale with another.
#[derive(Component, Clone, Debug, Default, PartialEq)]
pub struct Parent {
    /// The entity that its Transform is relative to.
    pub parent: EntityId,
}

impl Link for Parent {
    const KIND: LinkKind = LinkKind::Follows;
    const FIELD: &str = "parent";

    fn target(&self) -> &EntityId {
        &self.parent
    }
}

/// Moves the entity.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Velocity {
    /// Its speed along x and y.
    #[schema(unit = "px/s")]
    pub linear: Vec2,
}

impl World {
    /// The transform of `entity` in world space, through its parents.
    pub fn placement(&self, entity: Entity) -> Option<Transform> {
        self.placement_of(self.view(entity)?)
    }

    /// The same for an entity that is looked up already. Most have no parent, and stop early.
    pub fn placement_of(&self, entity: EntityRef<'_>) -> Option<Transform> {
        let own = *entity.get::<&Transform>()?;
        let parent = entity.has::<Parent>().then(|| self.parent_placement(entity.entity()));
        Some(parent.flatten().map_or(own, |parent| parent.then(own)))
    }

    /// Puts `entity` at `position` in world space, whatever is in the way.
    pub fn move_to(&mut self, entity: Entity, position: Vec2) {
        let local = self.parent_placement(entity).map_or(position, |it| it.localize(position));
        if let Some(transform) = self.get_mut::<Transform>(entity) {
            transform.position = local;
        }
    }

    /// Adds an instance of a prefab with its root at `position`. `None` if there is no such prefab.
    pub fn spawn_prefab_at(&mut self, name: &PrefabName, position: Vec2) -> Option<Entity> {
        let parts = self.spawn_prefab_parts(name);
        let root = *parts.first()?;
        self.move_to(root, position);
        if parts.len() > 1 {
            self.pose_locally(&parts);
        }
        Some(root)
    }

    /// What the `Transform` of `entity` is relative to, unless that is the world.
    pub fn parent_placement(&self, entity: Entity) -> Option<Transform> {
        let above = |child: &Entity| {
            let view = self.view(*child)?;
            let link = view.get::<&Parent>()?;
            // What is held is placed in world space.
            self.entity(&link.parent).filter(|_| self.registry().hold_on(view).is_none())
        };
        std::iter::successors(above(&entity), above)
            .take(MAX_HIERARCHY_DEPTH)
            .filter_map(|parent| self.get::<Transform>(parent).map(|transform| *transform))
            .reduce(|inner, outer| outer.then(inner))
    }
}
