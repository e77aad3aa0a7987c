//! The weapon system: it keeps each weapon in its owner's hand, and fires it.

use glam::Vec2;

use super::{Delivery, EquippedWeapon, FireMode, Owner, Weapon, projectile, strike};
use crate::gameplay::camera::shake;
use crate::gameplay::damage::Blow;
use crate::gameplay::events::{Fired, Reloading};
use crate::gameplay::hierarchy::Family;
use crate::gameplay::input::{aim_of, side_of};
use crate::gameplay::{Facing, Input, Mana, Metrics, Player, Side, Sprite, Transform};
use crate::sim::{Among, Entity, Identity, World};

type Wielded<'a> = (&'a Weapon, &'a Owner, &'a Facing, &'a Transform);

/// How a weapon is held on this tick.
pub(super) struct Grip {
    pub owner: Entity,
    /// Where the owner is.
    pub origin: Vec2,
    pub position: Vec2,
    pub direction: Vec2,
    rotation: f32,
    side: Side,
    /// Whether it is the primary, or its owner has no `EquippedWeapon`.
    pub is_in_hand: bool,
    pub is_shooting: bool,
    wants_reload: bool,
    pub mana: Option<f32>,
}

/// What keeps a weapon in hand from firing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Hindrance {
    Reloading,
    NoAmmunition,
    TooLittleMana,
    CoolingDown,
}

impl Grip {
    /// `None` if the owner is missing, lacks `Transform` or `Input`, or hangs from the weapon.
    pub fn of(world: &World, weapon: Entity) -> Option<Self> {
        let weapon = world.view(weapon)?;
        let link = weapon.get::<&Owner>()?;
        let owner = world.view(world.entity(&link.owner)?)?;
        if world.lineage(owner.entity()).any(|above| above == weapon.entity()) {
            return None;
        }
        let (input, origin) = (owner.get::<&Input>()?, world.placement_of(owner)?.position);
        let (side, aim) = (side_of(owner), aim_of(input.aim_direction));
        let is_primary = |equipped: hecs::Ref<'_, EquippedWeapon>| {
            let who = weapon.get::<&Identity>();
            who.is_some_and(|who| equipped.primary_weapon.as_ref() == Some(&who.id))
        };
        let Vec2 { x, y } = input.aim_direction;
        Some(Self {
            owner: owner.entity(),
            origin,
            position: origin + link.offset * Vec2::new(side.sign(), 1.0),
            direction: aim.unwrap_or(Vec2::new(side.sign(), 0.0)),
            rotation: aim.map_or(0.0, |_| side.sign() * libm::atan2f(y, side.sign() * x) + 0.0),
            side,
            is_in_hand: owner.get::<&EquippedWeapon>().is_none_or(is_primary),
            is_shooting: input.is_shooting,
            wants_reload: input.reload,
            mana: owner.get::<&Mana>().map(|mana| mana.current),
        })
    }

    fn can_pay(&self, weapon: &Weapon) -> bool {
        // Mana that comes back in sixtieths falls a rounding error short of a whole number.
        self.mana.is_none_or(|mana| mana + 1e-4 >= weapon.mana_cost)
    }

    pub fn hindrance(&self, weapon: &Weapon, tick: u64) -> Option<Hindrance> {
        if weapon.reloading_since.is_some() {
            Some(Hindrance::Reloading)
        } else if weapon.rounds() == Some(0) {
            Some(Hindrance::NoAmmunition)
        } else if !self.can_pay(weapon) {
            Some(Hindrance::TooLittleMana)
        } else {
            (tick < weapon.ready_at()).then_some(Hindrance::CoolingDown)
        }
    }
}

pub(super) fn pose(world: &mut World, among: Among<'_>) {
    world.each::<(&mut Sprite, &Weapon)>(among, |(sprite, _)| sprite.hidden = false);
    place_all(world, &world.in_order_among::<Wielded>(among));
}

/// Puts the weapons of `owner` in its hands.
pub(in crate::gameplay) fn pose_held_by(world: &mut World, owner: Entity) {
    let family = world.derived::<Family>();
    place_all(world, family.held(&world.id(owner)));
}

fn place_all(world: &mut World, weapons: &[Entity]) {
    for &entity in weapons {
        if let Some(grip) = Grip::of(world, entity) {
            place(world, entity, &grip);
        }
    }
}

pub(super) fn run(world: &mut World) {
    let tick = world.tick();
    let has_player = world.has_player();
    let mut is_out_of_mana = false;
    for entity in world.in_order::<Wielded>() {
        let Some(grip) = Grip::of(world, entity) else { continue };
        let Some(weapon) = place(world, entity, &grip) else { continue };
        if !grip.is_in_hand {
            (weapon.held_ticks, weapon.reloading_since) = (0, None);
            continue;
        }
        let (is_broke, began_reload) = (!grip.can_pay(weapon), reload(weapon, &grip, tick));
        let charge = pull_trigger(weapon, grip.is_shooting);
        let charge = charge.filter(|_| grip.hindrance(weapon, tick).is_none());
        let scores = |world: &World| !has_player || world.has::<Player>(grip.owner);
        is_out_of_mana |= is_broke && scores(world);
        if began_reload {
            world.emit(Reloading { weapon: world.id(entity) });
        }
        if let Some(charge) = charge {
            fire(world, entity, &grip, charge, scores(world));
        }
    }
    if is_out_of_mana {
        world.change_resource(|metrics: &mut Metrics| metrics.ticks_out_of_mana += 1);
    }
}

fn place<'w>(world: &'w mut World, entity: Entity, grip: &Grip) -> Option<&'w mut Weapon> {
    let (weapon, transform, facing, sprite) =
        world
            .parts_mut::<(&mut Weapon, &mut Transform, &mut Facing, Option<&mut Sprite>)>(entity)?;
    (transform.position, transform.rotation) = (grip.position, grip.rotation);
    facing.facing = grip.side;
    if let Some(sprite) = sprite {
        sprite.hidden = !grip.is_in_hand;
    }
    Some(weapon)
}

/// Starts and ends reloads, and says whether one started.
fn reload(weapon: &mut Weapon, grip: &Grip, tick: u64) -> bool {
    let Some(magazine) = weapon.magazine else {
        weapon.reloading_since = None;
        return false;
    };
    weapon.rounds_spent = weapon.rounds_spent.min(magazine);
    let refill = weapon.reserve.unwrap_or(u32::MAX).min(weapon.rounds_spent);
    let is_wanted = grip.wants_reload || weapon.rounds_spent == magazine;
    let starts = is_wanted && refill > 0 && weapon.reloading_since.is_none();
    if starts {
        weapon.reloading_since = Some(tick);
    } else if weapon.reload_progress(tick) == Some(1.0) {
        weapon.rounds_spent -= refill;
        weapon.reserve = weapon.reserve.map(|reserve| reserve - refill);
        weapon.reloading_since = None;
    }
    starts
}

/// The charge that the weapon wants to fire with on this tick, if it wants to fire.
fn pull_trigger(weapon: &mut Weapon, is_shooting: bool) -> Option<f32> {
    let (was_shooting, charge) = (weapon.held_ticks > 0, weapon.charge());
    weapon.held_ticks = if is_shooting { weapon.held_ticks.saturating_add(1) } else { 0 };
    let fires = match weapon.trigger {
        FireMode::Hold => is_shooting,
        FireMode::Press => is_shooting && !was_shooting,
        FireMode::Charge => was_shooting && !is_shooting,
    };
    fires.then_some(charge)
}

fn fire(world: &mut World, entity: Entity, grip: &Grip, charge: f32, scores: bool) {
    let tick = world.tick();
    let Some(weapon) = world.get_mut::<Weapon>(entity) else { return };
    weapon.last_fired_at = Some(tick);
    weapon.rounds_spent += u32::from(weapon.magazine.is_some());
    let weapon = charged(weapon, charge);
    if let Some(mana) = world.get_mut::<Mana>(grip.owner) {
        mana.current = (mana.current - weapon.mana_cost).max(0.0);
    }
    world.emit(Fired { weapon: world.id(entity), direction: grip.direction });
    let attempts = if weapon.delivery == Delivery::Arc { 1 } else { weapon.projectile_count };
    world.change_resource(|metrics: &mut Metrics| {
        metrics.shots_fired += 1;
        metrics.attempts += if scores { attempts.into() } else { 0 };
    });
    if weapon.shake > 0.0 && world.has::<Player>(grip.owner) {
        shake(world, weapon.shake);
    }
    let blow = Blow { scores, ..Blow::by(world, grip.owner, weapon.damage, weapon.knockback) };
    match weapon.delivery {
        Delivery::Projectiles => projectile::volley(world, &weapon, grip, &blow),
        Delivery::Arc => strike::swing(world, &weapon, grip, &blow),
    }
}

/// `weapon` with its numbers raised by `charge`, from 0 to 1.
fn charged(weapon: &Weapon, charge: f32) -> Weapon {
    let raised = |at_full: f32| 1.0 + (at_full - 1.0) * charge;
    Weapon {
        damage: weapon.damage * raised(weapon.charged_damage),
        knockback: weapon.knockback * raised(weapon.charged_damage),
        projectile_speed: weapon.projectile_speed * raised(weapon.charged_speed),
        ..weapon.clone()
    }
}
