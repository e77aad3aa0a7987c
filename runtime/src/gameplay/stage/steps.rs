//! What rules can wait for and do in the built-in game.

use glam::Vec2;

use super::{Exit, Keyring, Progress, Shuttle, Spawner, door, exit, pickup};
use crate::gameplay::damage::Blow;
use crate::gameplay::events::{Died, Hit as WasHit, PickedUp};
use crate::gameplay::weapon::equip;
use crate::gameplay::{Door, Weapon};
use crate::limits::MAX_SPAWNING_ENTITIES;
use crate::rules::steps::steps;
use crate::rules::{Acting, Flow};
use crate::schema::formula::Subject;
use crate::schema::{EntityId, PrefabName, Registry, SceneName, Who, Words};
use crate::sim::World;

/// The names of the occasions on which an entity is hit, dies or is picked up.
pub(super) const HIT: &str = "Hit";
pub(super) const DIES: &str = "Dies";
pub(super) const TAKEN: &str = "Taken";

pub(super) fn register(registry: &mut Registry) {
    registry.occasion(HIT, "{entity} is hit", |it: WasHit| [it.target, it.attacker]);
    registry.occasion(DIES, "{entity} dies", |it: Died| [it.entity, EntityId::default()]);
    registry.occasion(TAKEN, "{entity} is picked up", |it: PickedUp| [it.item, it.entity]);
    registry.step("give {count} {prefab} to {to}", give);
    registry.step("use up a key of {entity}", use_key);
    registry.step("hurt {entity} by {damage}", hurt);
    registry.step("announce {text}", |world, acting, it: Announce| {
        Progress::announce(world, &acting.context(world).fill_in(&it.text));
        Ok(Flow::Next)
    });
    registry.step("go to the scene {scene} and arrive at {arrive_at}", go_to);
    registry.step("win the game", |world, acting, _: Win| {
        exit::take(world, acting.own.clone(), Exit::default(), EntityId::default());
        Ok(Flow::Next)
    });
    registry.switch::<Spawner>("active", |world, entity, is_on| {
        world.get_mut::<Spawner>(entity).into_iter().for_each(|it| it.active = is_on);
    });
    registry.switch::<Door>("open", door::set_open);
    registry.switch::<Exit>("open", |world, entity, is_on| {
        world.get_mut::<Exit>(entity).into_iter().for_each(|it| it.open = is_on);
    });
    registry.switch::<Shuttle>("active", |world, entity, is_on| {
        world.get_mut::<Shuttle>(entity).into_iter().for_each(|it| it.active = is_on);
    });
}

steps! {
    /// Hands over an item, a key, a pickup or a weapon. What cannot be taken lies on the floor.
    Give {
        /// What is given.
        prefab: PrefabName,
        /// How many.
        #[schema(min = 1, max = 1000, slider = 1..=10)]
        count: u32 = 1_u32,
        /// Who gets it.
        to: Who = Subject::Player,
    }

    /// Takes a key away, as a locked door does. With none, the rule stops here.
    UseKey {
        /// Whose.
        entity: Who = Subject::Player,
    }

    /// Takes health, as a hit does.
    Hurt {
        /// Who is hurt.
        entity: Who = Subject::Player,
        /// How much.
        #[schema(min = 0, slider = 0..=50)]
        damage: f32 = 10.0_f32,
    }

    /// Shows a line for a few seconds. The game goes on.
    Announce {
        /// The line.
        text: Words,
    }

    /// Takes the player to another scene, as an exit does.
    GoTo {
        /// The scene.
        scene: SceneName,
        /// The id of the entity there that the player arrives at. With none, where that scene's
        /// player stands.
        #[schema(entity_in = "scene")]
        arrive_at: String,
    }

    /// Wins the game.
    Win {}
}

type Outcome = Result<Flow, String>;

fn give(world: &mut World, acting: &mut Acting, Give { prefab, count, to }: Give) -> Outcome {
    let Some((receiver, place)) = acting.entity(world, &to).zip(acting.place_of(world, &to)) else {
        return Ok(Flow::Next);
    };
    for _ in 0..count {
        if world.len() >= MAX_SPAWNING_ENTITIES {
            return Err(format!("there are {MAX_SPAWNING_ENTITIES} entities, the limit"));
        }
        let gift = world.spawn_prefab_at(&prefab, place);
        let gift = gift.ok_or_else(|| format!("there is no prefab `{prefab}`"))?;
        if world.has::<Weapon>(gift) {
            equip(world, receiver, gift);
            world.emit(PickedUp {
                entity: world.id(receiver),
                item: world.id(gift),
                is_key: false,
            });
        } else if !pickup::take(world, receiver, gift) {
            world.join_layer(gift, world.layer_entity(receiver));
        }
    }
    Ok(Flow::Next)
}

fn use_key(world: &mut World, acting: &mut Acting, UseKey { entity }: UseKey) -> Outcome {
    // A key that is the only one for some door goes last.
    let named: Vec<_> = world.query::<&Door>().iter().filter_map(|it| it.key.clone()).collect();
    let ring = acting.entity(world, &entity).and_then(|it| world.get_mut::<Keyring>(it));
    let Some(Keyring { keys }) = ring.filter(|ring| !ring.keys.is_empty()) else {
        return Ok(Flow::Stop);
    };
    keys.remove(keys.iter().position(|key| !named.contains(key)).unwrap_or(0));
    Ok(Flow::Next)
}

fn hurt(world: &mut World, acting: &mut Acting, Hurt { entity, damage }: Hurt) -> Outcome {
    if let Some((target, place)) =
        acting.entity(world, &entity).zip(acting.place_of(world, &entity))
    {
        let blow = Blow { attacker: acting.own.clone(), damage, ..Blow::default() };
        blow.land(world, target, place, Vec2::ZERO);
    }
    Ok(Flow::Next)
}

fn go_to(world: &mut World, acting: &mut Acting, GoTo { scene, arrive_at }: GoTo) -> Outcome {
    if scene.is_empty() {
        return Err("it names no scene to go to".into());
    }
    if let Some(player) = world.player().map(|player| world.id(player)) {
        exit::take(world, acting.own.clone(), Exit { scene, arrive_at, ..Exit::default() }, player);
    }
    Ok(Flow::Next)
}
