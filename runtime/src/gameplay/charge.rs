//! Holding the trigger, and the effects that show it.

use super::events::Charged;
use super::hierarchy::Family;
use super::{AnimatedSprite, EquippedWeapon, FireMode, Input, Sprite, Weapon, priority};
use crate::schema::{Color, Component, Registry, SoundName};
use crate::sim::{Entity, Remark, System, TICKS_PER_SECOND, World};

pub(super) fn register(registry: &mut Registry) {
    registry.component::<Charge>().explained_by(explain);
    registry.component::<ChargeEffect>();
    registry.system(System::new("charge", priority::CHARGE, grow));
    registry.system(System::new("show charge", priority::CHARGE_EFFECT, show));
}

/// Counts how long the entity has held its trigger, and shows its charge effects: the children
/// with ChargeEffect, or else its first child that is not a weapon.
#[derive(Component, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Charge {
    /// The effects show once the charge is longer than this.
    #[schema(unit = "s", min = 0, slider = 0..=2)]
    pub charge_time_min: f32,
    /// How long the trigger has been held.
    #[schema(runtime, unit = "s")]
    pub charge_time: f32,
    /// The same in ticks, which do not drift.
    #[schema(runtime, unit = "ticks")]
    pub held_ticks: u32,
}

impl Default for Charge {
    fn default() -> Self {
        Self { charge_time_min: 0.5, charge_time: 0.0, held_ticks: 0 }
    }
}

/// Shows this entity's sprite while its parent charges.
#[derive(Component, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ChargeEffect {
    /// It shows once the charge is longer than this. With none, the parent's charge_time_min.
    #[schema(unit = "s", min = 0, slider = 0..=2)]
    pub threshold: Option<f32>,
    /// How much more charge takes its opacity from 0 to 1.
    #[schema(unit = "s", min = 0, slider = 0..=2)]
    pub fade_in: f32,
    /// How many specks stream in towards it.
    #[schema(max = 256, slider = 0..=32)]
    pub particles: u32,
    /// The radius of the glow round it.
    #[schema(unit = "px", min = 0, slider = 0..=64)]
    pub glow: f32,
    /// The colour of the specks and the glow.
    pub color: Color,
    /// What plays when it appears.
    pub sound: SoundName,
    /// How far it shows, from 0 to 1.
    #[schema(runtime)]
    pub strength: f32,
}

impl Default for ChargeEffect {
    fn default() -> Self {
        Self {
            threshold: None,
            fade_in: 0.0,
            particles: 0,
            glow: 0.0,
            color: Color([1.0, 0.9, 0.4, 1.0]),
            sound: SoundName::default(),
            strength: 0.0,
        }
    }
}

fn has_primary_that_does_not_charge(world: &World, owner: Entity) -> bool {
    let primary = world.has::<EquippedWeapon>(owner).then(|| world.weapons_of(owner)[0]).flatten();
    primary.and_then(|it| world.get::<Weapon>(it)).is_some_and(|it| it.trigger != FireMode::Charge)
}

fn grow(world: &mut World) {
    for entity in world.in_order::<&Charge>() {
        let is_charging = world.get::<Input>(entity).is_some_and(|input| input.is_shooting)
            && !has_primary_that_does_not_charge(world, entity);
        if let Some(charge) = world.get_mut::<Charge>(entity) {
            charge.held_ticks = if is_charging { charge.held_ticks.saturating_add(1) } else { 0 };
            charge.charge_time = charge.held_ticks as f32 / TICKS_PER_SECOND as f32;
        }
    }
}

fn effects(world: &World, family: &Family, parent: Entity) -> Vec<Entity> {
    let children = family.children(&world.id(parent)).iter().copied();
    let marked: Vec<_> = children.clone().filter(|it| world.has::<ChargeEffect>(*it)).collect();
    if marked.is_empty() {
        children.filter(|child| !world.has::<Weapon>(*child)).take(1).collect()
    } else {
        marked
    }
}

fn show(world: &mut World) {
    for parent in world.in_order::<&Charge>() {
        let Some(charge) = world.get_mut::<Charge>(parent).cloned() else { continue };
        for effect in effects(world, &world.derived::<Family>(), parent) {
            if update_effect(world, effect, &charge) {
                world.emit(Charged { entity: world.id(parent), effect: world.id(effect) });
            }
        }
    }
}

/// Says whether the effect has just appeared.
fn update_effect(world: &mut World, entity: Entity, charge: &Charge) -> bool {
    type Parts<'a> =
        (Option<&'a mut ChargeEffect>, Option<&'a mut Sprite>, Option<&'a mut AnimatedSprite>);
    let Some((effect, sprite, animation)) = world.parts_mut::<Parts>(entity) else { return false };
    let threshold = effect.as_ref().and_then(|it| it.threshold).unwrap_or(charge.charge_time_min);
    let fade_in = effect.as_ref().map_or(0.0, |effect| effect.fade_in);
    let past = charge.charge_time - threshold;
    let strength = if past > 0.0 { (past / fade_in).min(1.0) } else { 0.0 };
    let by_sprite = sprite.map(|sprite| std::mem::replace(&mut sprite.opacity, strength));
    let by_effect = effect.map(|effect| std::mem::replace(&mut effect.strength, strength));
    let was_hidden = by_effect.or(by_sprite) == Some(0.0);
    if let Some(animation) = animation.filter(|_| was_hidden) {
        animation.restart();
    }
    was_hidden && strength > 0.0
}

fn explain(world: &World, entity: Entity) -> Vec<Remark> {
    let obstacle = if !world.has::<Input>(entity) {
        "It has no Input, so it never charges."
    } else if has_primary_that_does_not_charge(world, entity) {
        "Its primary weapon is one that does not charge."
    } else if effects(world, &world.derived::<Family>(), entity).is_empty() {
        "It has no child to show as an effect."
    } else {
        return Vec::new();
    };
    vec![Remark::Obstacle(obstacle.into())]
}
