//! Warns of components that do nothing.

use hecs::Without;

use super::{
    Behavior, Charge, ChargeEffect, Collider, Door, Drops, Enemy, Exit, Hazard, Health, Input, Key,
    Movement, Parent, Pickup, Player, Spawner, Transform, Trigger, Velocity,
};
use crate::basics::collision::Obstacles;
use crate::problem::{Finding, Severity};
use crate::schema::{Record, Registry};
use crate::sim::{Entity, World};

pub(super) fn register(registry: &mut Registry) {
    registry.needs::<Enemy, Transform>("hunts nobody");
    registry.needs::<Hazard, Transform>("hurts nobody");
    registry.needs::<Trigger, Transform>("never goes off");
    registry.needs::<Spawner, Transform>("spawns nothing");
    registry.needs::<Exit, Transform>("cannot be entered");
    registry.needs::<Key, Transform>("cannot be taken");
    registry.needs::<Pickup, Transform>("cannot be taken");
    registry.needs::<super::Collectible, Transform>("cannot be taken");
    registry.needs::<super::Shuttle, Transform>("does not move");
    registry.needs::<Drops, Health>("never dies and drops nothing");
    registry.needs::<Door, Collider>("blocks nothing");
    registry.needs::<Enemy, Input>("neither moves nor shoots");
    registry.needs::<Charge, Input>("never charges");
    // Without `Input`, its `knockback` still counts for one that drifts.
    registry.needs_where::<Movement, Input>("never walks", |world, it| !world.has::<Velocity>(it));
    registry.needs_where::<Player, Collider>("passes through walls", is_ghost);
    registry.needs_where::<Enemy, Collider>("passes through walls", is_ghost);
    registry.needs_where::<Health, Collider>("cannot be hit", |world, it| {
        !world.registry().has_own_systems() && world.has::<Transform>(it) && !is_ghost(world, it)
    });
    registry.check_structure(contents_take_effect);
}

/// Whether `entity`, which has no collider, would walk through walls.
fn is_ghost(world: &World, entity: Entity) -> bool {
    let walks = match world.get::<Enemy>(entity) {
        Some(enemy) => enemy.behavior != Behavior::Turret,
        None => world.has::<Player>(entity),
    };
    walks && !world.registry().has_own_systems() && Obstacles::walls(world).extent().is_some()
}

fn contents_take_effect(world: &World) -> Vec<Finding> {
    let mut findings = Vec::new();
    for entity in world.in_order::<Without<&Pickup, &Key>>() {
        if world.get::<Pickup>(entity).is_some_and(|it| *it == Pickup::default()) {
            findings.push(warning::<Pickup>(world, entity, "gives nothing, so it is never taken"));
        }
    }
    for entity in world.in_order::<&Enemy>() {
        let needs_weapon = world.get::<Enemy>(entity).is_some_and(|it| match it.behavior {
            Behavior::Chaser => false,
            // It keeps away, so its touch is no attack.
            Behavior::Shooter => true,
            Behavior::Turret => !world.has::<Hazard>(entity),
        });
        if needs_weapon && world.weapons_of(entity)[0].is_none() {
            findings.push(warning::<Enemy>(world, entity, "holds no weapon, so it never attacks"));
        }
    }
    for entity in world.in_order::<(&ChargeEffect, &Parent)>() {
        let parent = world.get::<Parent>(entity).and_then(|link| world.entity(&link.parent));
        if parent.is_some_and(|parent| !world.has::<Charge>(parent)) {
            let fault = "has a parent with no `Charge`, so charging never shows it";
            findings.push(warning::<ChargeEffect>(world, entity, fault));
        }
    }
    findings
}

fn warning<T: Record>(world: &World, entity: Entity, fault: &str) -> Finding {
    let id = world.id(entity);
    Finding::new(Severity::Warning, format!("`{id}` {fault}")).at(&id, &[T::NAME])
}
