//! Finds what keeps a level from being finished, however well it is played.

use foldhash::HashSet;

use super::{Door, Encounter, Exit, Key, Opening, Spawner, makes, wires};
use crate::Fix;
use crate::gameplay::{Drops, Health, Loot};
use crate::problem::{Finding, Severity};
use crate::scene::{Edit, FieldPath};
use crate::schema::{EntityId, Record, Registry, Value};
use crate::sim::{Entity, World};

pub(super) fn register(registry: &mut Registry) {
    // In a prefab, the scene that it is placed in may do the rest.
    registry.check_scene(waits_come_to_an_end).check_scene(keys_are_sure);
}

/// What some trigger or rule, or some encounter that can be won, switches on.
fn ever_activated(world: &World) -> HashSet<EntityId> {
    let sure = wires(world).into_iter().filter(|it| it.listed.component != Encounter::NAME);
    let mut activated: HashSet<_> =
        sure.flat_map(|it| it.opens.into_iter().chain(it.clears)).collect();
    let mut encounters = world.query::<&Encounter>();
    let mut waiting: Vec<_> = encounters.iter().collect();
    loop {
        let can_be_won = |it: &mut &Encounter| {
            it.foes.iter().all(|foe| why_unbeaten(world, foe, &activated).is_none())
        };
        let won: Vec<_> = waiting.extract_if(.., can_be_won).collect();
        if won.is_empty() {
            return activated;
        }
        activated.extend(won.into_iter().flat_map(|it| it.activates.iter().cloned()));
    }
}

fn why_unbeaten(
    world: &World,
    foe: &EntityId,
    activated: &HashSet<EntityId>,
) -> Option<&'static str> {
    let entity = world.entity(foe).filter(|it| !world.has::<Health>(*it))?;
    let is_taken = world.view(entity)?.satisfies::<super::Takeable>();
    match world.get::<Spawner>(entity) {
        Some(spawner) if spawner.is_beaten() => None,
        Some(spawner) if !spawner.active && !activated.contains(foe) => {
            Some("is inactive, and nothing starts it")
        }
        Some(spawner) => spawner.repeats.then_some("repeats its waves for ever"),
        None if activated.contains(foe) => None,
        None => (!is_taken && world.lineage(entity).count() == 1).then_some("has no `Health`"),
    }
}

fn waits_come_to_an_end(world: &World) -> Vec<Finding> {
    let has_waits = world.query::<hecs::Or<&Encounter, &Exit>>().iter().len() > 0;
    if !has_waits || world.registry().has_own_systems() {
        return Vec::new();
    }
    let activated = ever_activated(world);
    let mut findings = Vec::new();
    for entity in world.in_order::<&Encounter>() {
        let id = world.id(entity);
        for foe in world.get::<Encounter>(entity).iter().flat_map(|it| &it.foes) {
            if let Some(cause) = why_unbeaten(world, foe, &activated) {
                let message = format!("`{id}` can never be won: its foe `{foe}` {cause}");
                findings
                    .push(Finding::new(Severity::Warning, message).at(&id, &["Encounter", "foes"]));
            }
        }
    }
    for entity in world.in_order::<&Exit>() {
        let id = world.id(entity);
        if world.get::<Exit>(entity).is_some_and(|exit| !exit.open) && !activated.contains(&id) {
            let open = Edit::set(FieldPath::new(&id, "Exit").join("open"), &Value::Bool(true));
            let message = format!("the exit `{id}` is closed, and nothing ever opens it");
            let finding = Finding::new(Severity::Warning, message).at(&id, &["Exit", "open"]);
            findings.push(finding.mended_by([Fix::edit("Start it open", open)]));
        }
    }
    findings
}

/// Warns of each key that drops by luck, if the level's locks outnumber the keys that are sure.
fn keys_are_sure(world: &World) -> Vec<Finding> {
    let takes_any_key = |it: &&Door| !it.open && it.opening() == Opening::Key && it.key.is_none();
    let locks = world.query::<&Door>().iter().filter(takes_any_key).count();
    if locks == 0 || world.registry().has_own_systems() {
        return Vec::new();
    }
    let wires = wires(world);
    let given = wires.iter().flat_map(|wire| wire.prefabs()).filter(|it| makes::<Key>(world, it));
    let mut sure = world.query::<&Key>().iter().len() + given.count();
    let mut findings = Vec::new();
    for entity in world.in_order::<hecs::Or<&Drops, &Spawner>>() {
        let id = world.id(entity);
        let component = if world.has::<Spawner>(entity) { "Spawner" } else { "Drops" };
        let chances = key_chances(world, entity, 0);
        sure += chances.iter().filter(|chance| **chance >= 1.0).count();
        if let Some(best) = chances.into_iter().filter(|it| *it < 1.0).reduce(f32::max) {
            let percent = (best * 1000.0).round() / 10.0;
            let message = format!(
                "the key from `{id}` drops only {percent}% of the time, so a locked door may stay shut"
            );
            findings.push(Finding::new(Severity::Warning, message).at(&id, &[component]));
        }
    }
    if sure < locks { findings } else { Vec::new() }
}

/// How likely each key is that comes of `entity`, of what it makes, and so on.
fn key_chances(world: &World, entity: Entity, depth: usize) -> Vec<f32> {
    const DEEPEST: usize = 3;
    let mut sources = world.get::<Drops>(entity).map(|it| it.items.clone()).unwrap_or_default();
    let spawner = world.get::<Spawner>(entity);
    let waves = spawner.iter().flat_map(|it| &it.waves).filter(|wave| wave.count > 0);
    sources.extend(waves.map(|wave| Loot { prefab: wave.prefab.clone(), chance: 1.0 }));
    let mut chances = Vec::new();
    for Loot { prefab, chance } in sources {
        if makes::<Key>(world, &prefab) {
            chances.push(chance);
        } else if depth < DEEPEST && makes::<Drops>(world, &prefab) {
            let mut trial = World::new(world.project().clone());
            let further = trial.spawn_prefab(&prefab).map(|it| key_chances(&trial, it, depth + 1));
            chances.extend(further.into_iter().flatten().map(|it| it * chance));
        }
    }
    // With endless tries, luck comes in the end.
    let is_endless = spawner.is_some_and(|it| it.repeats);
    chances.into_iter().map(|it| if is_endless && it > 0.0 { 1.0 } else { it }).collect()
}
