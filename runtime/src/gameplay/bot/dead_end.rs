//! Says why a bot cannot go on.

use super::arms::firepower;
use super::errand::{Errand, Task};
use super::planning::{Choice, Planner, STEPS};
use crate::gameplay::stage::{Wire, awaited_spawners, wires};
use crate::gameplay::{Door, Encounter, Enemy, Exit, Health, Opening, Spawner};
use crate::rules::occasions::Becomes;
use crate::rules::{Context, ListedRule};
use crate::sim::{Entity, World};

/// The reason, and the errand that leads to where it is seen.
pub(super) fn explain(planner: &Planner<'_>) -> (String, Option<Errand>) {
    let me = planner.me;
    let world = me.world;
    let nearest = |things: Vec<Entity>| {
        let errands = things.into_iter().filter_map(|it| Errand::new(me, Task::Despair, it));
        planner.first_of(STEPS[1], &[], &[Choice { errands: errands.collect(), limit: f32::MAX }])
    };
    let exits = world.in_order::<&Exit>();
    let is_shut = |entity: &Entity| {
        world.get::<Exit>(*entity).is_some_and(|exit| !exit.open)
            || world
                .get::<Door>(*entity)
                .is_some_and(|it| !it.open && it.opening() != Opening::Touch)
    };
    let shut_exit = nearest(exits.iter().copied().filter(is_shut).collect());
    let shut = shut_exit
        .or_else(|| nearest(world.in_order::<&Door>().into_iter().filter(is_shut).collect()));
    if let Some(errand) = shut.filter(|_| !exits.is_empty() || foe_left(world).is_some()) {
        return (why_shut(planner, &errand), Some(errand));
    }
    (without_a_way(planner), None)
}

/// The reason, for a bot that does not walk as the planner's searches do.
pub(super) fn explain_without_a_map(planner: &Planner<'_>) -> String {
    let me = planner.me;
    let is_shut = |it: &Entity| me.world.get::<Exit>(*it).is_some_and(|exit| !exit.open);
    let shut = me.world.in_order::<&Exit>().into_iter().find(is_shut);
    let errand = shut.and_then(|exit| Errand::new(me, Task::Despair, exit));
    errand.map_or_else(|| without_a_way(planner), |errand| why_shut(planner, &errand))
}

fn without_a_way(planner: &Planner<'_>) -> String {
    let world = planner.me.world;
    let exits = world.in_order::<&Exit>();
    let is_onward = |it: &Entity| {
        world.get::<Exit>(*it).is_some_and(|it| !planner.memory.scenes.contains(it.scene.as_str()))
    };
    let wires = wires(world);
    if let Some(wire) = wires.iter().find(|wire| wire.exit().is_some_and(|it| it.scene.is_empty()))
    {
        let cause =
            held_back(world, wire).unwrap_or(format!("found no way to set off {}", wire.listed.id));
        return format!("could not win: {cause}");
    }
    match (exits.iter().copied().find(is_onward), foe_left(world)) {
        (Some(exit), _) => format!("found no way to {}", world.id(exit)),
        _ if !exits.is_empty() => "found no exit that wins the game".into(),
        (_, Some(foe)) => why_unbeaten(planner, foe),
        _ => "found nothing to win: the scene has no exit and no enemy".into(),
    }
}

fn foe_left(world: &World) -> Option<Entity> {
    world.in_order::<(&Enemy, &Health)>().into_iter().chain(awaited_spawners(world)).next()
}

fn why_shut(planner: &Planner<'_>, errand: &Errand) -> String {
    let world = planner.me.world;
    let id = &errand.id;
    let door = world.entity(id).and_then(|entity| world.get::<Door>(entity));
    if door.is_some_and(|door| door.opening() == Opening::Key) {
        return format!("found no key for {id}");
    }
    let waits_for = |entity: Entity| {
        let encounter =
            world.get::<Encounter>(entity).filter(|it| !it.is_won && it.activates.contains(id))?;
        let is_left = |foe: &Entity| world.get::<Spawner>(*foe).is_none_or(|it| !it.is_beaten());
        encounter.foes.iter().filter_map(|foe| world.entity(foe)).find(is_left)
    };
    match world.in_order::<&Encounter>().into_iter().find_map(waits_for) {
        Some(foe) => format!("{}, so {id} stays shut", why_unbeaten(planner, foe)),
        None => match wires(world)
            .iter()
            .filter(|it| it.opens.contains(id))
            .find_map(|it| held_back(world, it))
        {
            Some(cause) => format!("{id} stays shut: {cause}"),
            None => format!("found nothing that opens {id}"),
        },
    }
}

/// The condition that keeps the rule of `wire` from going off, if one does.
fn held_back(world: &World, wire: &Wire) -> Option<String> {
    let ListedRule { id, index, rule, .. } = &wire.listed;
    let context = Context::new(world).of(id, "");
    let awaited = rule.when.read::<Becomes>().unwrap_or_default().that;
    let unmet = [&awaited, &rule.r#if]
        .into_iter()
        .filter_map(|it| it.expr())
        .find(|it| !context.is_true(it))?;
    Some(format!("rule {} of {id} waits for `{unmet}`, and {}", index + 1, context.why_not(unmet)))
}

fn why_unbeaten(planner: &Planner<'_>, foe: Entity) -> String {
    let world = planner.me.world;
    let id = world.id(foe);
    match world.get::<Spawner>(foe) {
        Some(spawner) if spawner.repeats => format!("{id} never runs out of waves"),
        Some(spawner) if !spawner.active => format!("found nothing that starts {id}"),
        _ if firepower(planner.me) == 0.0 => format!("had no weapon left to beat {id}"),
        _ => format!("could not beat {id}"),
    }
}
