//! A scene with no exit is won once no enemy and no wave is left.

use hecs::Without;

use super::{Encounter, Exit, Spawner, Trigger};
use crate::gameplay::{Enemy, Health, Player, priority};
use crate::scene::Order;
use crate::schema::{Component, EntityId, Field, PrefabName, Registry};
use crate::sim::{Entity, System, World};

pub(super) fn register(registry: &mut Registry) {
    // Also before the weapons, since the last enemy may fall on the very first tick.
    registry.system(System::new("count the enemies", priority::INPUT, judge));
    registry.system(System::new("clear the level", priority::STAGE, judge));
    registry.victory(|world| world.resource::<Clearing>().cleared_at);
}

/// A resource of the running level.
#[derive(Field, Clone, Copy, Default)]
struct Clearing {
    /// A scene that never had an enemy, such as a shooting range, is not won by being empty.
    had_enemies: bool,
    cleared_at: Option<u64>,
}

fn judge(world: &mut World) {
    let Clearing { had_enemies, cleared_at } = world.resource();
    if cleared_at.is_some() || world.query_mut::<&Exit>().into_iter().len() > 0 {
        return;
    }
    let has_enemies =
        world.query_mut::<Without<(&Enemy, &Health), &Player>>().into_iter().len() > 0;
    let had_enemies = had_enemies || has_enemies;
    let is_cleared =
        had_enemies && !has_enemies && world.has_player() && awaited_spawners(world).is_empty();
    if had_enemies {
        let cleared_at = is_cleared.then_some(world.tick());
        world.change_resource(|it: &mut Clearing| *it = Clearing { had_enemies, cleared_at });
    }
}

/// The spawners that have enemies left to make, and run or may yet be started.
pub(in crate::gameplay) fn awaited_spawners(world: &World) -> Vec<Entity> {
    let may_start = |id: &EntityId| {
        let mut triggers = world.query::<&Trigger>();
        let mut encounters = world.query::<&Encounter>();
        triggers.iter().any(|it| !(it.once && it.has_fired) && it.activates.contains(id))
            || encounters.iter().any(|it| !it.is_won && it.activates.contains(id))
    };
    let is_awaited = |entity: &Entity| {
        world.get::<Spawner>(*entity).is_some_and(|spawner| {
            let mut waves =
                spawner.waves.iter().skip(if spawner.repeats { 0 } else { spawner.wave });
            (spawner.active || may_start(&world.id(*entity)))
                && waves.any(|wave| wave.count > 0 && makes::<Enemy>(world, &wave.prefab))
        })
    };
    world.in_order::<&Spawner>().into_iter().filter(is_awaited).collect()
}

/// Whether some part of the prefab `name` has a `T`.
pub(in crate::gameplay) fn makes<T: Component>(world: &World, name: &PrefabName) -> bool {
    let component = world.registry().find(T::NAME).map(|info| info.id());
    let Some((prefab, component)) = world.project().prefab(name).zip(component) else {
        return false;
    };
    let parts = prefab.instantiate(&EntityId::new(name.as_str()), Order::default());
    parts.iter().any(|part| part.component(component).is_some())
}
