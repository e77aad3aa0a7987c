//! Doors.

use super::{Keyring, Progress, players, visitor, wires};
use crate::basics::collision::area_of;
use crate::gameplay::Collider;
use crate::gameplay::events::{DoorMoved, PickedUp};
use crate::schema::{Component, EntityId, Field, Registry, TextureName};
use crate::sim::{Entity, Event, Remark, World};

/// How near a player comes before a door opens.
const REACH: f32 = 4.0;

const LOCKED: &str = "Locked. Find the key.";

pub(super) fn register(registry: &mut Registry) {
    registry.component::<Door>().explained_by(explain);
    registry.passable(|door: &Door| door.open);
}

/// What opens a door. A Trigger, an Encounter or a rule opens any.
#[derive(Field, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Opening {
    /// A player who walks up to it.
    #[default]
    Touch,
    /// A player with a key, which is used up.
    Key,
    /// Only a Trigger, an Encounter or a rule.
    Signal,
}

/// Makes the entity's Collider solid only while it is closed.
#[derive(Component, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Door {
    /// Whether it is open.
    pub open: bool,
    /// What opens it.
    pub opened_by: Opening,
    /// The one key that fits: naming one locks the door. With none, any key fits.
    pub key: Option<EntityId>,
    /// What it looks like while it is open. With none, it is not drawn then.
    pub open_texture: TextureName,
}

impl Default for Door {
    fn default() -> Self {
        let open_texture = TextureName::default();
        Self { open: false, opened_by: Opening::Touch, key: None, open_texture }
    }
}

impl Door {
    pub(in crate::gameplay) fn opening(&self) -> Opening {
        if self.key.is_some() { Opening::Key } else { self.opened_by }
    }

    /// Which of `keys` fits.
    pub(in crate::gameplay) fn fitting(&self, keys: &[EntityId]) -> Option<usize> {
        keys.iter().position(|key| self.key.as_ref().is_none_or(|wanted| wanted == key))
    }
}

pub(super) fn set_open(world: &mut World, entity: Entity, open: bool) {
    if let Some(door) = world.get_mut::<Door>(entity).filter(|door| door.open != open) {
        door.open = open;
        world.touch(entity);
        world.emit(DoorMoved { entity: world.id(entity), open });
    }
}

pub(super) fn open_for_players(world: &mut World) {
    let players = players(world);
    for entity in world.in_order::<&Door>() {
        let is_closed = world.get::<Door>(entity).is_some_and(|door| !door.open);
        let area = is_closed.then(|| area_of(world, entity)).flatten();
        let Some(player) = area.and_then(|area| visitor(&players, &area, REACH)) else { continue };
        let Some(door) = world.get_mut::<Door>(entity).cloned() else { continue };
        match door.opening() {
            Opening::Touch => set_open(world, entity, true),
            Opening::Key if use_key(world, player, &door) => set_open(world, entity, true),
            Opening::Key => Progress::announce(world, LOCKED),
            Opening::Signal => {}
        }
    }
    withdraw_notice(world);
}

/// [`LOCKED`] goes when a key is taken or a door opens, and soon after the player walks off.
fn withdraw_notice(world: &mut World) {
    const READING_TICKS: u64 = 60;
    let Progress { message, message_at, .. } = world.resource();
    if message != LOCKED || message_at == world.tick() {
        return;
    }
    let outdates = |event: &Event| {
        event.read::<PickedUp>().is_some_and(|it| it.is_key)
            || event.read::<DoorMoved>().is_some_and(|it| it.open)
    };
    if world.tick() - message_at >= READING_TICKS || world.events().iter().any(outdates) {
        world.change_resource(|progress: &mut Progress| progress.message.clear());
    }
}

fn use_key(world: &mut World, player: Entity, door: &Door) -> bool {
    let Some(Keyring { keys }) = world.get_mut::<Keyring>(player) else { return false };
    door.fitting(keys).map(|index| keys.remove(index)).is_some()
}

fn explain(world: &World, entity: Entity) -> Vec<Remark> {
    let Some(door) = world.get::<Door>(entity) else { return Vec::new() };
    let id = world.id(entity);
    let is_wired = || wires(world).iter().any(|wire| wire.opens.contains(&id));
    let obstacle = if !world.has::<Collider>(entity) {
        "It has no Collider, so it blocks nothing."
    } else if door.opening() == Opening::Signal && !door.open && !is_wired() {
        "No Trigger, Encounter or rule opens it, so it stays shut."
    } else {
        return Vec::new();
    };
    vec![Remark::Obstacle(obstacle.into())]
}
