//! What a player arrives with, in words that a recording can hold.

use std::sync::Arc;

use super::progress::armament;
use super::{Key, Keyring};
use crate::gameplay::weapon::equip;
use crate::gameplay::{EquippedWeapon, Health, Mana, Owner, Player, Transform, Weapon};
use crate::scene::FieldPath;
use crate::schema::{AssetId, AssetKind, EntityId, Record, Registry};
use crate::sim::{Entity, Game, Home, Kit, KitItem, Origin};

pub(super) fn register(registry: &mut Registry) {
    registry.kit(pack, unpack);
}

fn pack(game: &Game) -> Kit {
    let world = game.world();
    let mut kit = Kit::default();
    let Some(player) = world.player() else { return kit };
    let mut note = |entity: Entity, component: &str, field: &str| {
        let path = FieldPath::new(&world.id(entity), component).join(field);
        let value = world.value(&path).filter(|value| value.present().is_some());
        kit.values.extend(value.map(|value| (path, value)));
    };
    note(player, Transform::NAME, "position");
    note(player, Health::NAME, "current");
    note(player, Mana::NAME, "current");
    let mut items = Vec::new();
    for entity in [player].into_iter().chain(world.weapons_of(player).into_iter().flatten()) {
        let Some(item) = item_of(game, entity) else { continue };
        if item.id == world.id(entity) {
            note(entity, Weapon::NAME, "reserve");
        }
        items.push(item);
    }
    let key = KitItem { file: Some(AssetId::new(AssetKind::Prefab, "key")), id: "key".into() };
    let keys = world.get::<Keyring>(player).map_or(0, |ring| ring.keys.len());
    items.extend(std::iter::repeat_n(key, keys));
    Kit { items, ..kit }
}

/// `None` for what the running scene has by itself.
fn item_of(game: &Game, entity: Entity) -> Option<KitItem> {
    let origin = game.world().origin(entity)?;
    let id = &origin.authored.id;
    match &origin.home {
        Home::Scene(path) => {
            let file = game.level().project.path_in(path)?.asset();
            Some(KitItem { file: Some(file?), id: id.clone() })
        }
        Home::Prefab { name, instance } => {
            let file = AssetId::spelt(AssetKind::Prefab, name);
            let id = match id.strip_prefix(instance.as_str())?.strip_prefix('/') {
                Some(part) => EntityId::new(part),
                None => game.level().at(&file).ok()?.scene.ids().next()?.clone(),
            };
            Some(KitItem { file: Some(file), id })
        }
    }
}

fn unpack(game: &mut Game, items: &[KitItem]) {
    let mut weapons = Vec::new();
    let mut keys = Vec::new();
    let mut grip = None;
    for item in items {
        let Some(parts) = parts_of(game, item) else { continue };
        let world = game.world_mut();
        let has = |name: &str| {
            let component = world.registry().find(name).map(|info| info.id());
            component.is_some_and(|component| parts[0].authored.component(component).is_some())
        };
        if has(Key::NAME) {
            keys.push(item.id.clone());
        } else if has(Player::NAME) && world.player().is_none() {
            bring(game, parts);
        } else if let Some(player) = world.player().filter(|_| has(Weapon::NAME)) {
            if weapons.is_empty() {
                let in_hand = world.weapons_of(player)[0];
                grip = in_hand.and_then(|it| Some(world.get::<Owner>(it)?.offset));
                armament(world, player).into_iter().for_each(|part| world.despawn_alone(part));
                world.remove::<EquippedWeapon>(player);
            }
            weapons.extend(bring(game, parts));
        }
    }
    let world = game.world_mut();
    let Some(player) = world.player() else { return };
    for weapon in &weapons {
        let own = world.remove::<Owner>(*weapon).map(|link| link.offset);
        grip = own.or(grip);
    }
    for weapon in weapons.into_iter().rev() {
        equip(world, player, weapon);
        if let Some((link, offset)) = world.get_mut::<Owner>(weapon).zip(grip) {
            link.offset = offset;
        }
    }
    if !keys.is_empty() {
        world.insert(player, Keyring { keys });
    }
    world.pose();
}

/// The item, and then its parts. Never empty.
fn parts_of(game: &Game, item: &KitItem) -> Option<Vec<Origin>> {
    let level = game.level();
    let home = item.file.as_ref().map_or_else(|| Some(level.clone()), |it| level.at(it).ok())?;
    let mut parts = home.blueprints(&item.id);
    if parts.is_empty() {
        parts.push(home.blueprint(&item.id)?);
    }
    let origin = |authored| Origin { home: Home::Scene(home.path.clone()), authored };
    Some(parts.into_iter().map(origin).collect())
}

/// Adds the parts of an item, and gives the first.
fn bring(game: &mut Game, parts: Vec<Origin>) -> Option<Entity> {
    let parts = parts.into_iter().map(|origin| (origin.authored.clone(), Some(Arc::new(origin))));
    let mut renames = super::progress::Renames::default();
    super::progress::add_arrivals(game.world_mut(), parts.collect(), &mut renames).first().copied()
}
