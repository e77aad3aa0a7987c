//! The weapon system: it keeps each weapon in its owner's hand, and fires it.

use super::grip::{FreeHolder, Grip, Holding, Holdings, Placed, put_in_hand};
use super::{Delivery, FireMode, Owner, Weapon, projectile, strike};
use crate::gameplay::damage::Blow;
use crate::gameplay::events::{Fired, Reloading};
use crate::gameplay::{Mana, Metrics, Player, fighting};
use crate::sim::{Entity, Identity, World};

/// What keeps a weapon in hand from firing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Hindrance {
    Reloading,
    NoAmmunition,
    TooLittleMana,
    CoolingDown,
}

impl Weapon {
    pub(in crate::gameplay) fn is_affordable(&self, mana: Option<f32>) -> bool {
        // Mana that comes back in sixtieths falls a rounding error short of a whole number.
        mana.is_none_or(|mana| mana + 1e-4 >= self.mana_cost)
    }

    #[inline]
    pub(super) fn hindrance(&self, grip: &Grip, tick: u64) -> Option<Hindrance> {
        if self.reloading_since.is_some() {
            Some(Hindrance::Reloading)
        } else if self.rounds() == Some(0) {
            Some(Hindrance::NoAmmunition)
        } else if !self.is_affordable(grip.mana) {
            Some(Hindrance::TooLittleMana)
        } else {
            (tick < self.ready_at()).then_some(Hindrance::CoolingDown)
        }
    }
}

/// What a weapon has to do with others on this tick.
struct Turn {
    grip: Grip,
    began_reload: bool,
    /// What it fires with, if the mana is still there.
    charge: Option<f32>,
}

/// Most weapons just follow their owners. The few that act do so one by one, in scene order.
pub(super) fn run(world: &mut World) {
    let tick = world.tick();
    let is_unplayed = world.is_unplayed();
    let mut is_out_of_mana = false;
    for (entity, turn) in follow_owners(world) {
        let late = || {
            let (grip, weapon) = put_in_hand(world, entity)?;
            operate(weapon, grip, tick)
        };
        let Some(Turn { grip, began_reload, charge }) = turn.or_else(late) else { continue };
        // An earlier weapon of the same owner may have spent it.
        let mana = grip.mana.and_then(|_| Some(world.get::<Mana>(grip.owner)?.current));
        let is_broke =
            mana.is_some() && world.get::<Weapon>(entity).is_some_and(|it| !it.is_affordable(mana));
        let scores = is_unplayed || world.has::<Player>(grip.owner);
        is_out_of_mana |= is_broke && scores;
        if began_reload {
            world.emit(Reloading { weapon: world.id(entity) });
        }
        if let Some(charge) = charge.filter(|_| !is_broke) {
            fire(world, entity, &grip, charge, scores);
        }
    }
    if is_out_of_mana {
        world.change_resource(|metrics: &mut Metrics| metrics.ticks_out_of_mana += 1);
    }
}

/// Places and operates the weapons of owners that hang from nothing. Gives, in scene order, those
/// that have a turn, and all other weapons without one: their owners may be yet to be placed.
fn follow_owners(world: &World) -> Vec<(Entity, Option<Turn>)> {
    let mut holders = world.query::<(&Identity, FreeHolder)>();
    let mut weapons = world.query::<(&Identity, &Owner, &mut Weapon, Placed)>();
    let holders = holders.view();
    let mut weapons = weapons.view();
    let mut waiting = Vec::new();
    for &Holding { weapon: entity, owner } in &world.derived::<Holdings>().0 {
        let Some((who, link, weapon, placed)) = weapons.get_mut(entity) else { continue };
        let Some((_, (holder, at))) = holders.get(owner).filter(|(it, _)| it.id == link.owner)
        else {
            waiting.push((entity, None));
            continue;
        };
        let grip = Grip::new(&who.id, link, holder, at.position);
        grip.place(weapon, placed);
        if let Some(turn) = operate(weapon, grip, world.tick()) {
            waiting.push((entity, Some(turn)));
        }
    }
    waiting
}

/// Does what concerns the weapon alone, and gives the rest, if there is any.
#[inline(always)]
fn operate(weapon: &mut Weapon, grip: Grip, tick: u64) -> Option<Turn> {
    if !grip.is_in_hand {
        (weapon.held_ticks, weapon.reloading_since) = (0, None);
        return None;
    }
    let began_reload = reload(weapon, &grip, tick);
    let charge = pull_trigger(weapon, grip.is_shooting);
    let charge = charge.filter(|_| weapon.hindrance(&grip, tick).is_none());
    let concerns_others = began_reload || charge.is_some() || grip.mana.is_some();
    concerns_others.then_some(Turn { grip, began_reload, charge })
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
    let was_shooting = weapon.held_ticks > 0;
    let charge = weapon.charge();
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
    let id = world.id(entity);
    world.emit(Fired { weapon: id.clone(), direction: grip.direction });
    let is_attempt = scores && fighting::is_on(world);
    let attempts = if weapon.delivery == Delivery::Arc { 1 } else { weapon.projectile_count };
    world.change_resource(|metrics: &mut Metrics| {
        metrics.shots_fired += 1;
        metrics.attempts += if scores { attempts.into() } else { 0 };
        metrics.attempts_in_fights += if is_attempt { attempts.into() } else { 0 };
    });
    if weapon.shake > 0.0 && world.has::<Player>(grip.owner) {
        world.shake_camera(weapon.shake);
    }
    let blow = Blow::by(world, grip.owner, weapon.damage, weapon.knockback);
    let blow = Blow { scores, is_attempt, weapon: id, ..blow };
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
