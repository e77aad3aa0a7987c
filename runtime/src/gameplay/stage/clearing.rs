//! A scene with no exit is won once no enemy and no wave is left.

use hecs::Without;

use super::{Spawner, has_way_out, wires};
use crate::gameplay::{Enemy, Health, Player, priority};
use crate::scene::Order;
use crate::schema::{Component, EntityId, Field, PrefabName, Registry};
use crate::sim::{Entity, System, World};

pub(super) fn register(registry: &mut Registry) {
    // Also before the weapons, since the last enemy may fall on the very first tick.
    registry.system(System::new("count the enemies", priority::INPUT, judge));
    registry.system(System::new("clear the level", priority::STAGE, judge));
    registry.remembered::<Clearing>();
    registry.victory(|world| world.resource::<Clearing>().cleared_at);
}

/// A resource of the running level.
#[derive(Field, Clone, Copy, Default)]
struct Clearing {
    /// A scene that never had an enemy, such as a shooting range, is not won by being empty.
    had_enemies: bool,
    cleared_at: Option<u64>,
    /// The way out may go with its entity, as the rule of a boss that wins the game does.
    had_way_out: bool,
}

fn judge(world: &mut World) {
    let Clearing { had_enemies, cleared_at, had_way_out } = world.resource();
    if cleared_at.is_some()
        || had_way_out
        || world.query_mut::<&super::Exit>().into_iter().len() > 0
    {
        return;
    }
    if has_way_out(world) {
        return world.change_resource(|it: &mut Clearing| it.had_way_out = true);
    }
    let has_enemies =
        world.query_mut::<Without<(&Enemy, &Health), &Player>>().into_iter().len() > 0;
    let had_enemies = had_enemies || has_enemies;
    let is_cleared =
        had_enemies && !has_enemies && world.has_player() && awaited_spawners(world).is_empty();
    if had_enemies {
        let cleared_at = is_cleared.then_some(world.tick());
        world.change_resource(|it: &mut Clearing| {
            *it = Clearing { had_enemies, cleared_at, had_way_out }
        });
    }
}

/// The spawners that have enemies left to make, and run or may yet be started.
pub(in crate::gameplay) fn awaited_spawners(world: &World) -> Vec<Entity> {
    let wires = std::cell::LazyCell::new(|| wires(world));
    let may_start = |id: &EntityId| wires.iter().any(|it| !it.is_spent && it.opens.contains(id));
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
