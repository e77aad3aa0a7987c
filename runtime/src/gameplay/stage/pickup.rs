//! Things that a player takes by walking over them.

use glam::Vec2;
use hecs::Or;

use super::{players, visitor};
use crate::basics::collision::area_of;
use crate::gameplay::bursts::{self, BurstKind};
use crate::gameplay::events::PickedUp;
use crate::gameplay::hierarchy::Family;
use crate::gameplay::{Health, Mana, Sprite, Weapon};
use crate::schema::formula::Scope;
use crate::schema::{Component, EntityId, Field, Name, Registry};
use crate::sim::{Entity, World};

/// How near a player comes to take something.
pub(in crate::gameplay) const REACH: f32 = 8.0;

pub(super) fn register(registry: &mut Registry) {
    registry.component::<Pickup>();
    registry.component::<Key>();
    registry.component::<Keyring>();
    registry.yielding_component::<Collectible>();
    registry.counts_in(|it: &Collectible| it.variable.clone()).saved::<Belongings>();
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

/// A player who walks over it takes it. That adds to a variable of the game, which the HUD shows
/// with this entity's Sprite.
#[derive(Component, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Collectible {
    /// The variable, such as gems. Rules know it as game.gems.
    pub variable: Name,
    /// How much it adds.
    #[schema(slider = 0..=10)]
    pub amount: f32,
}

impl Default for Collectible {
    fn default() -> Self {
        Self { variable: "gems".into(), amount: 1.0 }
    }
}

/// The picture of each variable that a collectible has added to: a resource.
#[derive(Field, Clone, Default)]
pub(in crate::gameplay) struct Belongings {
    pub all: Vec<Belonging>,
}

#[derive(Field, Clone, Default)]
pub(in crate::gameplay) struct Belonging {
    pub variable: Name,
    pub sprite: Sprite,
}

/// What a player takes by walking over it.
pub(in crate::gameplay) type Takeable<'a> = Or<&'a Pickup, Or<&'a Key, &'a Collectible>>;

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
    for item in world.in_order::<Takeable>() {
        let Some(area) = area_of(world, item) else { continue };
        if let Some(player) = visitor(&players, &area, REACH).filter(|player| *player != item) {
            take(world, player, item);
        }
    }
}

/// Says whether `player` had any use for `item`.
pub(super) fn take(world: &mut World, player: Entity, item: Entity) -> bool {
    let id = world.id(item);
    let is_key = world.has::<Key>(item);
    let pickup = world.get::<Pickup>(item).map(|pickup| Pickup::clone(&pickup));
    let is_used = pickup.is_some_and(|pickup| give(world, player, &pickup));
    if !(count(world, item) | is_used | is_key) {
        return false;
    }
    if is_key {
        let mut ring = world.remove::<Keyring>(player).unwrap_or_default();
        ring.keys.push(id.clone());
        world.insert(player, ring);
    }
    world.emit(PickedUp { entity: world.id(player), item: id, is_key });
    if let Some(area) = area_of(world, item) {
        bursts::burst(world, BurstKind::Sparkle, area.bounds().center(), Vec2::Y);
    }
    world.take_leave_of(item);
    for part in world.derived::<Family>().tree(world, item) {
        world.despawn_alone(part);
    }
    true
}

/// Says whether `item` is a collectible.
fn count(world: &mut World, item: Entity) -> bool {
    let Some(Collectible { variable, amount }) = world.get_mut::<Collectible>(item).cloned() else {
        return false;
    };
    world.set_variable(&Scope::Game, &variable, world.variable(&Scope::Game, &variable) + amount);
    if let Some(sprite) = world.get_mut::<Sprite>(item).cloned() {
        world.change_resource(|belongings: &mut Belongings| {
            if belongings.all.iter().all(|known| known.variable != variable) {
                belongings.all.push(Belonging { variable, sprite });
            }
        });
    }
    true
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
