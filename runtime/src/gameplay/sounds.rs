//! What the game's events sound like.

use super::events::{
    Charged, Died, DoorMoved, Dropped, Exited, Fired, Hit, PickedUp, Reloading, Spawned, Switched,
};
use super::{ChargeEffect, Cue, Player, Weapon};
use crate::schema::Registry;
use crate::sim::World;

pub(super) fn register(registry: &mut Registry) {
    registry.sound(|world, Fired { weapon, .. }| {
        from(world, &weapon, &world.get::<Weapon>(world.entity(&weapon)?)?.sound)
    });
    registry.sound(|world, Charged { effect, .. }| {
        from(world, &effect, &world.get::<ChargeEffect>(world.entity(&effect)?)?.sound)
    });
    registry.sound(|world, Hit { target, position, .. }| {
        let is_player = world.entity(&target).is_some_and(|it| world.has::<Player>(it));
        Some(Cue::new(if is_player { "hurt" } else { "hit" }, Some(position)))
    });
    registry.sound(|_, Died { position, .. }| Some(Cue::new("death", Some(position))));
    registry.sound(|world, Reloading { weapon }| from(world, &weapon, "reload"));
    registry.sound(|world, PickedUp { entity, is_key, .. }| {
        from(world, &entity, if is_key { "key" } else { "pickup" })
    });
    registry.sound(|world, DoorMoved { entity, .. }| from(world, &entity, "door"));
    registry.sound(|world, Spawned { spawner, .. }| from(world, &spawner, "spawn"));
    registry.sound(|world, Switched { weapon, .. }| from(world, &weapon, "switch"));
    registry.sound(|world, Dropped { weapon, .. }| from(world, &weapon, "switch"));
    registry.sound(|_, Exited { .. }| Some(Cue::new("exit", None)));
}

/// `sound`, from where the entity `id` is.
fn from(world: &World, id: &str, sound: &str) -> Option<Cue> {
    let placement = world.entity(id).and_then(|entity| world.placement(entity));
    Some(Cue::new(sound, placement.map(|at| at.position)))
}
