//! Switching, dropping and picking up weapons.

use glam::Vec2;

use super::{EquippedWeapon, Owner, Weapon};
use crate::gameplay::events::{Dropped, PickedUp, Switched};
use crate::gameplay::hierarchy::Family;
use crate::gameplay::{Facing, Input, Parent, Sprite, Transform};
use crate::schema::{Component, EntityId, Registry};
use crate::sim::{Action, Entity, PadButton, World};

/// How near a weapon on the floor must be to be picked up.
pub(in crate::gameplay) const REACH: f32 = 28.0;

/// The weapon buttons that were down on the last tick. Each acts once for a press.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[schema(runtime)]
pub(super) struct HeldButtons {
    /// `Input.switch_weapon`.
    switch_weapon: bool,
    /// `Input.drop_weapon`.
    drop_weapon: bool,
    /// `Input.pick_up`.
    pick_up: bool,
}

pub(in crate::gameplay) fn bind_buttons(registry: &mut Registry) {
    let switch = Action::new("switch_weapon", &["Q"]).on_gamepad(&[PadButton::North]);
    registry.button(switch, |input| &mut input.switch_weapon);
    let pick_up = Action::new("pick_up", &["E"]).on_gamepad(&[PadButton::South]);
    registry.button(pick_up, |input| &mut input.pick_up);
    let drop = Action::new("drop_weapon", &["X"]).on_gamepad(&[PadButton::East]);
    registry.button(drop, |input| &mut input.drop_weapon);
    let reload = Action::new("reload", &["R"]).on_gamepad(&[PadButton::West]);
    registry.button(reload, |input| &mut input.reload);
}

pub(super) fn handle(world: &mut World) {
    let mut changes = Vec::new();
    for (entity, who, input, before) in
        world.query_mut::<(Entity, &crate::sim::Identity, &Input, Option<&HeldButtons>)>()
    {
        let Input { switch_weapon, drop_weapon, pick_up, .. } = *input;
        let now = HeldButtons { switch_weapon, drop_weapon, pick_up };
        let before = before.copied().unwrap_or_default();
        if now != before {
            changes.push((who.order, entity, before, now));
        }
    }
    changes.sort_by_key(|(order, ..)| *order);
    for (_, owner, before, now) in changes {
        world.insert(owner, now);
        if now.switch_weapon && !before.switch_weapon {
            switch(world, owner);
        }
        if now.drop_weapon && !before.drop_weapon {
            drop_primary(world, owner);
        }
        if let Some(weapon) =
            world.weapon_in_reach(owner).filter(|_| now.pick_up && !before.pick_up)
        {
            equip(world, owner, weapon);
            world.emit(PickedUp { entity: world.id(owner), item: world.id(weapon), is_key: false });
        }
    }
}

impl World {
    /// The weapon in the hand of `owner`, then the one to switch to. An owner without
    /// [`EquippedWeapon`] has the first two that it holds.
    pub fn weapons_of(&self, owner: Entity) -> [Option<Entity>; 2] {
        let Some(equipped) = self.get::<EquippedWeapon>(owner) else {
            let family = self.derived::<Family>();
            let mut held = family.held(&self.id(owner)).iter().filter(|e| self.has::<Weapon>(**e));
            return [held.next().copied(), held.next().copied()];
        };
        let weapon = |id: &Option<EntityId>| self.entity(id.as_ref()?);
        [weapon(&equipped.primary_weapon), weapon(&equipped.secondary_weapon)]
    }

    /// The weapon on the floor that `owner` would pick up now.
    pub fn weapon_in_reach(&self, owner: Entity) -> Option<Entity> {
        let from = self.placement(owner)?.position;
        let lying = self.in_order::<hecs::Without<(&Weapon, &Transform), &Owner>>().into_iter();
        lying
            .filter_map(|weapon| Some((weapon, self.placement(weapon)?.position.distance(from))))
            .filter(|(weapon, distance)| *distance <= REACH && *weapon != owner)
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(weapon, _)| weapon)
    }
}

/// Makes `primary` the weapon in hand. It waits out the cooldown of the one that it replaces.
fn hold(world: &mut World, owner: Entity, primary: Entity, secondary: Option<Entity>) {
    let [before, _] = world.weapons_of(owner);
    let ready_at = before.and_then(|before| Some(world.get::<Weapon>(before)?.ready_at()));
    if let Some(weapon) = world.get_mut::<Weapon>(primary).filter(|_| before != Some(primary)) {
        weapon.drawn_at = ready_at.unwrap_or(0);
    }
    let primary_weapon = Some(world.id(primary));
    let secondary_weapon = secondary.map(|weapon| world.id(weapon));
    world.insert(owner, EquippedWeapon { primary_weapon, secondary_weapon });
}

fn switch(world: &mut World, owner: Entity) {
    if let [primary, Some(secondary)] = world.weapons_of(owner)
        && world.has::<EquippedWeapon>(owner)
    {
        hold(world, owner, secondary, primary);
        world.emit(Switched { entity: world.id(owner), weapon: world.id(secondary) });
    }
}

/// The last weapon stays: a character that has a primary always has one.
fn drop_primary(world: &mut World, owner: Entity) {
    if let [Some(primary), Some(secondary)] = world.weapons_of(owner) {
        hold(world, owner, secondary, None);
        let_go(world, owner, primary);
    }
}

/// Puts `weapon` in the hand of `owner`. With both slots full, the one in hand is dropped.
pub(in crate::gameplay) fn equip(world: &mut World, owner: Entity, weapon: Entity) {
    let [primary, secondary] = world.weapons_of(owner);
    if !world.has::<Owner>(weapon) {
        let like =
            primary.and_then(|primary| world.get::<Owner>(primary).map(|link| Owner::clone(&link)));
        world.insert(weapon, Owner { owner: world.id(owner), ..like.unwrap_or_default() });
    }
    if !world.has::<Facing>(weapon) {
        world.insert(weapon, Facing::default());
    }
    world.remove::<Parent>(weapon);
    hold(world, owner, weapon, secondary.or(primary));
    if let Some(primary) = primary.filter(|_| secondary.is_some()) {
        let_go(world, owner, primary);
    }
}

/// Lays `weapon` on the floor where `owner` stands, which is never inside a wall.
pub(in crate::gameplay) fn let_go(world: &mut World, owner: Entity, weapon: Entity) {
    let position = world.placement(owner).map_or(Vec2::ZERO, |at| at.position);
    world.join_layer(weapon, world.layer_entity(owner));
    world.remove::<Owner>(weapon);
    world.remove::<Parent>(weapon);
    if let Some((state, transform, sprite)) =
        world.parts_mut::<(&mut Weapon, &mut Transform, Option<&mut Sprite>)>(weapon)
    {
        (state.held_ticks, state.reloading_since) = (0, None);
        (transform.position, transform.rotation) = (position, state.turn);
        sprite.into_iter().for_each(|sprite| sprite.hidden = false);
    }
    world.emit(Dropped { entity: world.id(owner), weapon: world.id(weapon) });
}
