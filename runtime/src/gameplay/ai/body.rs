//! What an enemy knows of itself.

use hecs::{EntityRef, With, Without};

use super::Enemy;
use crate::Rect;
use crate::basics::collision::{Convex, Solid, mounts};
use crate::gameplay::hierarchy::Family;
use crate::gameplay::{
    Collider, EquippedWeapon, Health, Input, Movement, Parent, Player, Transform,
};
use crate::sim::{Entity, Identity, World};

pub(super) struct Body {
    pub entity: Entity,
    pub bounds: Rect,
    pub speed: f32,
    pub was_hit: bool,
    pub is_self_propelled: bool,
    pub may_be_armed: bool,
    /// What it stands on, and so looks out over.
    pub mounts: Vec<Entity>,
}

impl Body {
    /// Whether `wall` blocks its sight.
    pub fn is_blinded_by(&self, wall: &Solid) -> bool {
        wall.entity.is_none_or(|it| !self.mounts.contains(&it))
    }
}

/// In scene order. One pass over a crowd is much quicker than a look at each of its components.
pub(super) fn bodies(world: &World) -> Vec<Body> {
    const SORE_TICKS: u64 = 60;
    type Parts<'a> = (
        &'a Identity,
        &'a Transform,
        Option<&'a Collider>,
        Option<&'a Movement>,
        Option<&'a Health>,
    );
    let is_self_propelled = world.registry().self_propelled_test();
    let plan = |it: EntityRef<'_>| {
        Some((is_self_propelled(it), it.has::<Parent>(), it.has::<EquippedWeapon>()))
    };
    let mut family = None;
    let mut bodies = Vec::new();
    world.each_by_plan::<Without<With<Parts, (&Enemy, &Input)>, &Player>, _>(
        None,
        plan,
        |&(is_self_propelled, has_parent, is_equipped), entity, parts| {
            let (who, own, collider, movement, health) = parts;
            let at = has_parent.then(|| world.placement(entity)).flatten().unwrap_or(*own);
            let shape = collider.map_or(Convex::point(at.position), |it| it.body(at));
            let family = family.get_or_insert_with(|| world.derived::<Family>());
            let body = Body {
                entity,
                bounds: shape.bounds(),
                speed: movement.copied().unwrap_or_default().speed,
                was_hit: health.is_some_and(|it| it.was_hit_within(SORE_TICKS, world.tick())),
                is_self_propelled,
                may_be_armed: is_equipped || !family.held(&who.id).is_empty(),
                mounts: if has_parent { mounts(world, entity).collect() } else { Vec::new() },
            };
            bodies.push((who.order, body));
        },
    );
    bodies.sort_by_key(|(order, _)| *order);
    bodies.into_iter().map(|(_, body)| body).collect()
}
