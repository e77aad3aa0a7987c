//! Things that a player takes by walking over them.

use glam::Vec2;
use hecs::Or;

use super::{players, visitor};
use crate::basics::collision::{Convex, area_of};
use crate::gameplay::bursts::{self, BurstKind};
use crate::gameplay::events::PickedUp;
use crate::gameplay::hierarchy::Family;
use crate::gameplay::{Health, Mana, Weapon};
use crate::schema::{Component, EntityId, Registry};
use crate::sim::{Entity, World};

/// How near a player comes to take something.
pub(in crate::gameplay) const REACH: f32 = 8.0;

pub(super) fn register(registry: &mut Registry) {
    registry.component::<Pickup>();
    registry.component::<Key>();
    registry.component::<Keyring>();
}

/// A player who walks over it takes it, unless it would give nothing.
#[derive(Component, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Pickup {
    /// The health that it gives.
    #[schema(min = 0, slider = 0..=100)]
    pub health: f32,
    /// The mana that it gives.
    #[schema(min = 0, slider = 0..=100)]
    pub mana: f32,
    /// How many magazines it adds to the reserve of each weapon that has one.
    #[schema(slider = 0..=10)]
    pub magazines: u32,
}

/// A player who walks over it takes it, and can then open a locked Door.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Key;

/// The keys that a player carries.
#[derive(Component, Clone, Debug, Default, PartialEq)]
#[schema(runtime)]
#[non_exhaustive]
pub struct Keyring {
    /// The ids that they had.
    pub keys: Vec<EntityId>,
}

pub(super) fn collect(world: &mut World) {
    let players = players(world);
    if players.is_empty() {
        return;
    }
    for item in world.in_order::<Or<&Pickup, &Key>>() {
        let Some(area) = area_of(world, item) else { continue };
        if let Some(player) = visitor(&players, &area, REACH).filter(|player| *player != item) {
            take(world, player, item, &area);
        }
    }
}

fn take(world: &mut World, player: Entity, item: Entity, area: &Convex) {
    let id = world.id(item);
    let is_key = world.has::<Key>(item);
    let pickup = world.get::<Pickup>(item).map(|pickup| Pickup::clone(&pickup));
    if !(pickup.is_some_and(|pickup| give(world, player, &pickup)) | is_key) {
        return;
    }
    if is_key {
        let mut ring = world.remove::<Keyring>(player).unwrap_or_default();
        ring.keys.push(id.clone());
        world.insert(player, ring);
    }
    world.emit(PickedUp { entity: world.id(player), item: id, is_key });
    bursts::burst(world, BurstKind::Sparkle, area.bounds().center(), Vec2::Y);
    for part in world.derived::<Family>().tree(world, item) {
        world.despawn(part);
    }
}

/// Says whether the player had any use for it.
fn give(world: &mut World, player: Entity, pickup: &Pickup) -> bool {
    use crate::gameplay::vitals::refill;
    let health = world.get_mut::<Health>(player);
    let mut is_used = health.is_some_and(|it| refill(&mut it.current, it.max, pickup.health));
    let mana = world.get_mut::<Mana>(player);
    is_used |= mana.is_some_and(|it| refill(&mut it.current, it.max, pickup.mana));
    for weapon in world.weapons_of(player).into_iter().flatten() {
        if let Some(Weapon { magazine: Some(size), reserve: Some(reserve), .. }) =
            world.get_mut::<Weapon>(weapon)
        {
            *reserve = reserve.saturating_add(size.saturating_mul(pickup.magazines));
            is_used |= pickup.magazines > 0;
        }
    }
    is_used
}
