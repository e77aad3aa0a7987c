//! How the game's state shows: open doors, flashes, swings and charges.

use glam::Vec2;

use super::{
    ChargeEffect, Collectible, Delivery, Door, Exit, Facing, Health, Key, Owner, Pickup, Spawner,
    Transform, Trigger, Weapon,
};
use crate::Rect;
use crate::render::specks::{faded, lives, speck, way};
use crate::render::{Artist, Look, Quad};
use crate::schema::{Color, Registry};
use crate::sim::Entity;

/// How long a swing shows.
const SWING_TICKS: u64 = 9;

/// How long a hit or an attack shows its clip.
const CLIP_TICKS: u64 = 18;

pub(super) fn register(registry: &mut Registry) {
    registry.look(open_door);
    registry.look(|look, exit: &Exit| darken(look, !exit.open));
    registry.look(|look, it: &Spawner| darken(look, !it.active || it.is_beaten()));
    registry.look(|look, it: &Trigger| {
        darken(look, it.darkens && (it.is_occupied || it.once && it.has_fired));
    });
    registry.look(flash);
    registry.look(|look, _: &Pickup| bob(look));
    registry.look(|look, _: &Key| bob(look));
    registry.look(|look, _: &Collectible| bob(look));
    registry.look(sweep);
    registry.activity(40, |world, entity| {
        world.get::<Health>(entity)?.was_hit_within(CLIP_TICKS, world.tick()).then_some("hurt")
    });
    registry.activity(30, |world, entity| {
        let fired_at = world.get::<Weapon>(world.weapons_of(entity)[0]?)?.last_fired_at?;
        (world.tick() < fired_at + CLIP_TICKS).then_some("attack")
    });
    registry.effect(2.5, charge);
    registry.effect(4.5, attack);
}

fn open_door(look: &mut Look<'_>, door: &Door) {
    if door.open {
        let sprite = look.sprite.to_mut();
        sprite.hidden |= door.open_texture.is_empty();
        sprite.texture_name = door.open_texture.clone();
    }
}

fn darken(look: &mut Look<'_>, is_spent: bool) {
    if is_spent {
        look.shade = Color([0.5, 0.5, 0.6, 1.0]);
    }
}

fn flash(look: &mut Look<'_>, health: &Health) {
    const TICKS: u64 = 7;
    if health.was_hit_within(TICKS, look.world.tick()) {
        look.shade = Color([1.0, 0.25, 0.25, 1.0]);
    }
}

fn bob(look: &mut Look<'_>) {
    look.shift.y = (libm::sinf((look.world.tick() % 72) as f32 * 0.087) * 1.5).round();
}

fn sweep(look: &mut Look<'_>, weapon: &Weapon) {
    if let Some(progress) = swing(weapon, look.world.tick()) {
        let side = if look.sprite.mirrored { -1.0 } else { 1.0 };
        look.turn = side * weapon.arc.to_radians() * (0.5 - progress);
    }
}

/// How far the swing of `weapon` has got on `tick`, from 0 to 1, while one shows.
fn swing(weapon: &Weapon, tick: u64) -> Option<f32> {
    let age = tick.saturating_sub(weapon.last_fired_at?);
    (weapon.delivery == Delivery::Arc && age < SWING_TICKS).then(|| age as f32 / SWING_TICKS as f32)
}

fn charge(artist: &mut Artist<'_>, _: Entity, effect: &ChargeEffect, at: Transform) -> Vec<Quad> {
    const SECONDS_TO_FALL_IN: f32 = 0.4;
    if effect.strength <= 0.0 {
        return Vec::new();
    }
    let color = faded(effect.color, effect.strength);
    let glow =
        (effect.glow > 0.0).then(|| artist.glow(at.position, effect.glow, faded(color, 0.5)));
    let specks = lives(effect.particles, SECONDS_TO_FALL_IN, artist.world().tick(), 0);
    let specks = specks.map(|(age, seed)| {
        speck(at.position + way(seed) * 22.0 * (1.0 - age), 1.5, faded(color, age))
    });
    glow.into_iter().chain(specks).collect()
}

/// The trail of a swing, or the flash of a shot.
fn attack(artist: &mut Artist<'_>, entity: Entity, weapon: &Weapon, at: Transform) -> Vec<Quad> {
    const FLASH_TICKS: u64 = 3;
    let world = artist.world();
    let tick = world.tick();
    let side = || world.get::<Facing>(entity).map_or(1.0, |it| it.facing.sign());
    let aimed = || Transform { rotation: at.rotation - side() * weapon.turn, ..at };
    let origin = || {
        let owner = world.get::<Owner>(entity).and_then(|link| world.entity(&link.owner));
        owner.and_then(|owner| world.placement(owner)).unwrap_or(at).position
    };
    if let Some(progress) = swing(weapon, tick) {
        let pivot = Transform { position: origin(), scale: weapon.range, ..aimed() };
        let half_width = libm::sinf(weapon.arc.min(180.0).to_radians() / 2.0);
        let area = Rect::between(Vec2::new(-0.1, -half_width), Vec2::new(1.05, half_width));
        let corners = area.corners().map(|corner| pivot.apply(corner * Vec2::new(side(), 1.0)));
        let texture = artist.texture(&weapon.projectile_texture);
        let trail = |it| Quad::new(corners, Some(it), faded(Color::WHITE, 1.0 - progress));
        return texture.map(trail).into_iter().collect();
    }
    let is_fresh = weapon.last_fired_at.is_some_and(|fired| tick < fired + FLASH_TICKS);
    if !is_fresh || weapon.muzzle_flash <= 0.0 || weapon.delivery != Delivery::Projectiles {
        return Vec::new();
    }
    let ahead = |distance: f32| aimed().apply(Vec2::X * side() * (weapon.muzzle + distance));
    let muzzle = ahead(2.0);
    if world.has_wall_between(origin(), muzzle)
        || world.has_wall_between(muzzle, ahead(2.0 + weapon.muzzle_flash))
    {
        return Vec::new();
    }
    vec![
        artist.glow(muzzle, weapon.muzzle_flash * 3.0, Color([1.0, 0.7, 0.3, 0.3])),
        artist.glow(muzzle, weapon.muzzle_flash, Color([1.0, 0.96, 0.7, 1.0])),
    ]
}
