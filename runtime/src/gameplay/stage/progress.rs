//! How a run stands, and what a player takes from one level to the next.

use std::sync::Arc;

use super::{Keyring, exit};
use crate::gameplay::events::Restarted;
use crate::gameplay::hierarchy::Family;
use crate::gameplay::side_view::{Motion, Platforming};
use crate::gameplay::{
    CameraView, EquippedWeapon, Health, Mana, Metrics, Player, Transform, Weapon,
};
use crate::scene::{Blueprint, Level};
use crate::schema::{EntityId, Field, Record, Registry, SceneName};
use crate::sim::{Entity, Game, Origin, World};

pub(super) fn register(registry: &mut Registry) {
    registry.after_tick(change_level);
    registry.victory(|world| world.resource::<Progress>().won_at);
}

/// Follows the exit that was taken, or restarts the level a while after the last player's death.
fn change_level(game: &mut Game) {
    let world = game.world_mut();
    let departure = world.change_resource(|progress: &mut Progress| progress.departure.take());
    let died_at = world.change_resource(|progress: &mut Progress| progress.died_at);
    if let Some(departure) = departure {
        depart(game, &departure);
    } else if died_at.is_some_and(|tick| world.tick() >= tick + Progress::RESTART_TICKS) {
        world.emit(Restarted {});
        game.restart();
        revive(game);
        note_arrival(game.world_mut());
    }
}

fn depart(game: &mut Game, departure: &Departure) {
    let level = game.level().clone();
    match game.enter(&departure.scene) {
        Ok(left) => {
            Carried::pack(&level, &left, departure).inspect(|it| it.unpack(game.world_mut()));
            game.follow_origins();
            note_arrival(game.world_mut());
        }
        Err(problems) => {
            log::warn!("an exit leads nowhere: {}", problems.first());
            Progress::announce(game.world_mut(), &problems.first().to_string());
        }
    }
}

fn note_arrival(world: &mut World) {
    let tick = world.tick();
    world.change_resource(|progress: &mut Progress| progress.entered_at = tick);
}

/// After a death a player is as whole as it was authored.
fn revive(game: &mut Game) {
    for player in game.world().in_order::<&Player>() {
        let world = game.world();
        let origin = world.origin(player).map(|origin| origin.authored.clone());
        let authored = origin.or_else(|| game.level().blueprint(&world.id(player)));
        let given = |name: &str| {
            let fields = authored.as_ref()?.component(world.registry().find(name)?.id())?;
            fields.get("current").map(f32::from_value)
        };
        let [health, mana] = [Health::NAME, Mana::NAME].map(given);
        let world = game.world_mut();
        world
            .get_mut::<Health>(player)
            .into_iter()
            .for_each(|it| it.current = health.unwrap_or(it.max));
        world
            .get_mut::<Mana>(player)
            .into_iter()
            .for_each(|it| it.current = mana.unwrap_or(it.max));
    }
}

/// How a run stands in the current level: a resource.
#[derive(Field, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// The tick on which this level was entered or restarted.
    pub entered_at: u64,
    /// The tick on which the last player died. The level restarts a little later.
    pub died_at: Option<u64>,
    /// The tick on which a player took an exit that leads nowhere.
    pub won_at: Option<u64>,
    /// The last thing that the level told the player.
    pub message: String,
    /// The tick on which it did.
    pub message_at: u64,
    /// The exit that was taken on this tick.
    pub(crate) departure: Option<Departure>,
}

/// A player on the way to another scene.
#[derive(Field, Clone, Debug, Default, PartialEq)]
pub(crate) struct Departure {
    pub scene: SceneName,
    pub arrive_at: String,
    pub shift: Option<glam::Vec2>,
    pub player: EntityId,
}

impl Progress {
    /// How long after the last player's death the level restarts.
    const RESTART_TICKS: u64 = 120;

    pub(crate) fn announce(world: &mut World, message: &str) {
        let tick = world.tick();
        world.change_resource(|progress: &mut Self| {
            (progress.message, progress.message_at) = (message.into(), tick);
        });
    }

    /// Notes that a player has died.
    pub(in crate::gameplay) fn mourn(world: &mut World) {
        let died_at = (!world.has_player()).then_some(world.tick());
        world.change_resource(|progress: &mut Self| progress.died_at = died_at);
        world.change_resource(|metrics: &mut Metrics| metrics.deaths += 1);
    }
}

/// A player as it went through an exit.
struct Carried {
    /// The player, then all that hangs from it or is held by it.
    entities: Vec<(Blueprint, Option<Arc<Origin>>)>,
    /// Which of those are its weapons, or parts of them.
    armament: Vec<EntityId>,
    health: Option<f32>,
    mana: Option<f32>,
    keys: Option<Keyring>,
    equipped: Option<EquippedWeapon>,
    arrive_at: String,
    /// Where it arrives if that names nothing.
    place: Option<Transform>,
    /// A jump or a climb goes on across the edge of a level.
    motion: Option<Motion>,
}

impl Carried {
    pub fn pack(level: &Level, world: &World, departure: &Departure) -> Option<Self> {
        let player = world.entity(&departure.player)?;
        let blueprint = |entity: Entity| {
            let components = world.components(entity).into_iter();
            let components = components.map(|(info, fields)| (info.id(), fields)).collect();
            (Blueprint::new(world.id(entity), components), Origin::on_leaving(level, world, entity))
        };
        let tree = world.derived::<Family>().tree(world, player);
        Some(Self {
            entities: tree.into_iter().map(blueprint).collect(),
            armament: armament(world, player).into_iter().map(|part| world.id(part)).collect(),
            health: world.get::<Health>(player).map(|health| health.current),
            mana: world.get::<Mana>(player).map(|mana| mana.current),
            keys: world.get::<Keyring>(player).map(|ring| Keyring::clone(&ring)),
            equipped: world.get::<EquippedWeapon>(player).map(|it| EquippedWeapon::clone(&it)),
            arrive_at: departure.arrive_at.clone(),
            place: departure
                .shift
                .zip(world.placement(player))
                .map(|(by, at)| Transform::at(at.position + by)),
            motion: departure.shift.and(world.get::<Platforming>(player)).map(|it| it.motion),
        })
    }

    /// Gives the player of `world` this state, or adds the player if the scene has none.
    pub fn unpack(&self, world: &mut World) {
        let resident = world.player();
        if let Some(player) = resident.filter(|_| !self.armament.is_empty()) {
            armament(world, player).into_iter().for_each(|part| world.despawn_alone(part));
        }
        let new_ids = self.add_entities(world, resident);
        let Some(player) = world.player() else { return };
        if !self.armament.is_empty() {
            world.remove::<EquippedWeapon>(player);
            if let Some(mut equipped) = self.equipped.clone() {
                let slots = [&mut equipped.primary_weapon, &mut equipped.secondary_weapon];
                slots.into_iter().flatten().for_each(|id| rename(&new_ids, id));
                world.insert(player, equipped);
            }
        }
        self.keys.iter().for_each(|keys| world.insert(player, keys.clone()));
        self.restore_vitals(world, player);
        let place = world.entity(&self.arrive_at).and_then(|place| world.placement(place));
        let start = place.or(self.place).or(resident.is_none().then(Transform::default));
        if let Some((transform, start)) = world.get_mut::<Transform>(player).zip(start) {
            transform.position = start.position;
        }
        if let Some((feel, motion)) = world.get_mut::<Platforming>(player).zip(self.motion) {
            feel.motion = motion;
        }
        // Arriving on the stairs that lead back must not take them.
        exit::entered(world);
        world.change_resource(|view: &mut CameraView| *view = CameraView::default());
        world.pose();
    }

    fn add_entities(&self, world: &mut World, resident: Option<Entity>) -> Renames {
        let comes =
            |(it, _): &&(Blueprint, _)| resident.is_none() || self.armament.contains(&it.id);
        let mut new_ids = Renames::default();
        if let Some(((old, _), resident)) = self.entities.first().zip(resident) {
            new_ids.insert(old.id.clone(), world.id(resident));
        }
        add_arrivals(world, self.entities.iter().filter(comes).cloned().collect(), &mut new_ids);
        new_ids
    }

    fn restore_vitals(&self, world: &mut World, player: Entity) {
        if let Some((health, current)) = world.get_mut::<Health>(player).zip(self.health) {
            health.current = current;
        }
        if let Some((mana, current)) = world.get_mut::<Mana>(player).zip(self.mana) {
            mana.current = current;
        }
    }
}

pub(super) type Renames = foldhash::HashMap<EntityId, EntityId>;

/// Each keeps its id where that is free, so that edits to an entity of that id reach it.
pub(super) fn add_arrivals(
    world: &mut World,
    mut arrivals: Vec<(Blueprint, Option<Arc<Origin>>)>,
    new_ids: &mut Renames,
) -> Vec<Entity> {
    for (blueprint, _) in &mut arrivals {
        let fresh = world.next_identity(&blueprint.id);
        blueprint.order = fresh.order;
        if world.entity(&blueprint.id).is_some() {
            new_ids.insert(std::mem::replace(&mut blueprint.id, fresh.id.clone()), fresh.id);
        }
    }
    let mut added = Vec::new();
    for (mut blueprint, origin) in arrivals {
        for (_, fields) in &mut blueprint.components {
            fields.visit_references(&mut |id| rename(new_ids, id));
        }
        let entity = world.spawn_blueprint(&blueprint);
        origin.into_iter().for_each(|origin| world.set_origin(entity, origin));
        added.push(entity);
    }
    added
}

fn rename(new_ids: &Renames, id: &mut EntityId) {
    if let Some(new) = new_ids.get(id) {
        *id = new.clone();
    }
}

/// The weapons of `owner`, with their parts.
pub(super) fn armament(world: &World, owner: Entity) -> Vec<Entity> {
    let family = world.derived::<Family>();
    let weapons = family.held(&world.id(owner)).iter().filter(|it| world.has::<Weapon>(**it));
    weapons.flat_map(|weapon| family.tree(world, *weapon)).filter(|it| *it != owner).collect()
}
