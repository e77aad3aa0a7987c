//! How gameplay changes the look of a sprite, without changing the `Sprite`.

use std::borrow::Cow;

use glam::Vec2;
use hecs::Or;

use crate::gameplay::{
    AnimatedSprite, Delivery, Door, Exit, Health, Key, Pickup, Spawner, Sprite, Transform, Trigger,
    Weapon,
};
use crate::sim::World;

/// How long a swing shows.
const SWING_TICKS: u64 = 9;

const FLASH_TICKS: u64 = 7;

/// The components that bear on an entity's look.
pub(super) struct Look<'a> {
    sprite: &'a Sprite,
    animation: Option<&'a AnimatedSprite>,
    health: Option<&'a Health>,
    weapon: Option<&'a Weapon>,
    door: Option<&'a Door>,
    exit: Option<&'a Exit>,
    spawner: Option<&'a Spawner>,
    trigger: Option<&'a Trigger>,
    loot: Option<Or<&'a Pickup, &'a Key>>,
}

/// What to query for a [`Look`].
pub(super) type Parts<'a> = (
    &'a Sprite,
    (Option<&'a AnimatedSprite>, Option<&'a Health>, Option<&'a Weapon>, Option<&'a Door>),
    (Option<&'a Exit>, Option<&'a Spawner>, Option<&'a Trigger>, Option<Or<&'a Pickup, &'a Key>>),
);

impl<'a> Look<'a> {
    pub fn new(parts: Parts<'a>) -> Self {
        let (sprite, (animation, health, weapon, door), (exit, spawner, trigger, loot)) = parts;
        Self { sprite, animation, health, weapon, door, exit, spawner, trigger, loot }
    }

    /// The sprite as it shows on this tick, if it does.
    pub fn sprite(&self, world: &World) -> Option<Cow<'_, Sprite>> {
        let mut sprite = Cow::Borrowed(Some(self.sprite).filter(|sprite| !sprite.hidden)?);
        if let Some(animation) = self.animation {
            animate(world, sprite.to_mut(), animation);
        }
        if let Some(door) = self.door.filter(|door| door.open) {
            sprite.to_mut().texture_name =
                Some(&door.open_texture).filter(|it| !it.is_empty())?.clone();
        }
        if let Some(factors) = self.tint(world.tick()) {
            let tint = &mut sprite.to_mut().tint.0;
            tint.iter_mut().zip(factors).for_each(|(channel, factor)| *channel *= factor);
        }
        Some(sprite)
    }

    fn tint(&self, tick: u64) -> Option<[f32; 3]> {
        let is_spent = self.exit.is_some_and(|exit| !exit.open)
            || self.spawner.is_some_and(|spawner| !spawner.active || spawner.is_beaten())
            || self
                .trigger
                .is_some_and(|it| it.darkens && (it.is_occupied || it.once && it.has_fired));
        let is_flashing = self.health.is_some_and(|it| it.was_hit_within(FLASH_TICKS, tick));
        is_flashing.then_some([1.0, 0.25, 0.25]).or(is_spent.then_some([0.5, 0.5, 0.6]))
    }

    /// Where the sprite shows on `tick`: loot bobs, and a sword sweeps.
    pub fn placement(&self, mut placement: Transform, tick: u64) -> Transform {
        if self.loot.is_some() {
            placement.position += Vec2::Y * (libm::sinf((tick % 72) as f32 * 0.087) * 1.5).round();
        }
        if let Some((weapon, progress)) = self.weapon.and_then(|it| Some((it, swing(it, tick)?))) {
            let side = if self.sprite.mirrored { -1.0 } else { 1.0 };
            placement.rotation += side * weapon.arc.to_radians() * (0.5 - progress);
        }
        placement
    }
}

/// How far the swing of `weapon` has got on `tick`, from 0 to 1, while one shows.
pub(super) fn swing(weapon: &Weapon, tick: u64) -> Option<f32> {
    let age = tick.saturating_sub(weapon.last_fired_at?);
    (weapon.delivery == Delivery::Arc && age < SWING_TICKS).then(|| age as f32 / SWING_TICKS as f32)
}

fn animate(world: &World, sprite: &mut Sprite, animation: &AnimatedSprite) {
    if animation.is_moving && !animation.moving_texture.is_empty() {
        sprite.texture_name = animation.moving_texture.clone();
    }
    let name = Some(&sprite.texture_name).filter(|name| !name.is_empty());
    if let Some(sheet) = name.and_then(|name| world.project().texture(name).ok()) {
        sprite.region = Some(animation.region(sprite.region, sheet.dimensions()));
    }
}
