//! Which weapon to hold, and when to pull its trigger.

use glam::Vec2;

use super::aiming::{distance_to, reach, true_aim, unsteady};
use super::sight::{Foe, Me};
use super::travel::Leg;
use super::{stem, tidy};
use crate::gameplay::{Delivery, EquippedWeapon, FireMode, Input, Mana, Weapon};
use crate::sim::{Entity, TICK_SECONDS, World};

/// The width of a usual foe.
const FOE_WIDTH: f32 = 22.0;

/// About the damage a second that `weapon` keeps up for a fight, at the distance that suits it.
pub(super) fn worth(me: &Me<'_>, weapon: &Weapon) -> f32 {
    const FIGHT_SECONDS: f32 = 6.0;
    /// Having to come close costs health.
    const MELEE: f32 = 0.6;
    let is_charged = weapon.trigger == FireMode::Charge;
    let gap = weapon.gap_in_ticks() as f32 * TICK_SECONDS;
    let mut interval = if is_charged { gap.max(weapon.full_charge_time) } else { gap };
    interval += weapon.magazine.map_or(0.0, |size| weapon.reload_time / size as f32);
    let mut shots = FIGHT_SECONDS / interval;
    if let Some(mana) = me.mana.as_ref().filter(|_| weapon.mana_cost > 0.0) {
        let supply = if weapon.mana_cost > mana.max {
            0.0
        } else {
            mana.current + mana.regen * FIGHT_SECONDS
        };
        shots = shots.min((supply / weapon.mana_cost).floor());
    }
    if rounds_left(weapon) == Some(0) {
        return 0.0;
    }
    let hits = match weapon.delivery {
        Delivery::Arc => MELEE,
        Delivery::Projectiles => {
            let width = weapon.spread.to_radians() * best_distance(weapon);
            weapon.projectile_count as f32 * (FOE_WIDTH / width).min(1.0)
        }
    };
    let damage = weapon.damage * if is_charged { weapon.charged_damage } else { 1.0 };
    damage * hits * shots / FIGHT_SECONDS
}

/// The rounds in the magazine and in reserve, if they can run out.
pub(super) fn rounds_left(weapon: &Weapon) -> Option<u32> {
    Some(weapon.rounds()?.saturating_add(weapon.reserve?))
}

/// Whether it never runs out.
pub(super) fn lasts(me: &Me<'_>, weapon: &Weapon) -> bool {
    let is_paid =
        |it: &Mana| weapon.mana_cost == 0.0 || it.regen > 0.0 && weapon.mana_cost <= it.max;
    weapon.damage > 0.0 && rounds_left(weapon).is_none() && me.mana.as_deref().is_none_or(is_paid)
}

/// The worth of the better weapon that the player has.
pub(super) fn firepower(me: &Me<'_>) -> f32 {
    me.weapons.iter().flatten().map(|(_, weapon)| worth(me, weapon)).fold(0.0, f32::max)
}

/// How far from a foe's edge to stand with `weapon`.
pub(super) fn best_distance(weapon: &Weapon) -> f32 {
    const FARTHEST: f32 = 105.0;
    const NEAREST: f32 = 55.0;
    match weapon.delivery {
        Delivery::Arc => weapon.range * 0.8,
        Delivery::Projectiles => {
            let covered = (1.5 * FOE_WIDTH / weapon.spread.to_radians()).max(NEAREST);
            (reach(weapon) * 0.6).min(covered).min(FARTHEST)
        }
    }
}

/// What it has decided to do with its weapons, until its next thought.
#[derive(Clone, Default)]
pub(super) struct Hands {
    weapon: Option<Entity>,
    aim: Vec2,
    trigger: Trigger,
    /// The buttons to press once.
    buttons: Input,
    next_switch_at: u64,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Trigger {
    #[default]
    Free,
    /// Charges, and does not let go.
    Ready,
    /// Fires, with at least this much charge.
    Fire(f32),
}

impl Hands {
    pub fn think(&mut self, me: &Me<'_>, target: Option<&Foe>, leg: &Leg) {
        self.weapon = me.weapons[0].as_ref().map(|(entity, _)| *entity);
        self.buttons = Input::default();
        let aim = target.and_then(|foe| true_aim(me, foe));
        let facing = target.map(|foe| (foe.center() - me.origin).normalize_or_zero());
        self.aim =
            tidy(aim.map(|aim| unsteady(me, aim)).or(facing).or(leg.shooting).unwrap_or_default());
        self.trigger = match (target, aim) {
            (Some(foe), Some(_)) => Trigger::Fire(charge_for(me, foe)),
            (Some(_), None) => Trigger::Ready,
            (None, _) if leg.shooting.is_some() => Trigger::Fire(1.0),
            (None, _) => Trigger::Free,
        };
        match leg.swap {
            Some(given_up) => self.take(me, given_up),
            None => self.choose(me, target, leg),
        }
        self.buttons.pick_up |= leg.uses;
        let in_hand = me.weapons[0].as_ref().map(|(_, weapon)| weapon);
        self.buttons.reload = self.trigger == Trigger::Free
            && in_hand.is_some_and(|it| it.rounds_spent > 0 && it.reserve != Some(0));
    }

    /// The weapon in hand is the one that a pick-up replaces.
    fn take(&mut self, me: &Me<'_>, given_up: Option<Entity>) {
        let is_in_hand = given_up.is_none_or(|it| Some(it) == self.weapon);
        let can_switch = me.world.has::<EquippedWeapon>(me.entity);
        self.buttons.pick_up = is_in_hand || !can_switch;
        self.buttons.switch_weapon = !self.buttons.pick_up;
    }

    fn choose(&mut self, me: &Me<'_>, target: Option<&Foe>, leg: &Leg) {
        const TICKS_BETWEEN_SWITCHES: u64 = 45;
        const CLEARLY: f32 = 1.25;
        let [Some(first), Some(second)] = &me.weapons else { return };
        let fitness = |(entity, weapon): &(Entity, hecs::Ref<'_, Weapon>)| {
            let is_too_far = target.is_some_and(|foe| {
                // A short weapon will do if the foe comes by itself, or can be walked up to.
                let distance = distance_to(me, foe);
                distance > reach(weapon) && (foe.is_armed || !me.can_walk_straight_to(foe.center()))
            });
            let is_recorded = leg.holdings.iter().any(|it| it == stem(&me.world.id(*entity)));
            let fit = if is_too_far { 0.3 } else { 1.0 };
            worth(me, weapon) * fit * if is_recorded { 100.0 } else { 1.0 }
        };
        let tick = me.world.tick();
        if tick >= self.next_switch_at && fitness(second) > CLEARLY * fitness(first) {
            self.next_switch_at = tick + TICKS_BETWEEN_SWITCHES;
            self.buttons.switch_weapon = true;
        }
    }

    /// The input for the next tick, without the walk.
    pub fn press(&mut self, world: &World) -> Input {
        /// Nobody clicks more than ten times a second.
        const TICKS_A_CLICK: u64 = 6;
        let buttons = std::mem::take(&mut self.buttons);
        let weapon = self.weapon.filter(|_| self.trigger != Trigger::Free);
        let is_shooting = weapon.and_then(|it| world.get::<Weapon>(it)).is_some_and(|weapon| {
            let next = world.tick() + 1;
            let is_ready = weapon.ready_at() <= next && weapon.reloading_since.is_none();
            match (weapon.trigger, self.trigger) {
                (FireMode::Charge, Trigger::Fire(charge)) => {
                    weapon.held_ticks == 0 || weapon.charge() < charge || !is_ready
                }
                (FireMode::Charge, _) => true,
                (FireMode::Press, Trigger::Fire(_)) => {
                    let is_rested =
                        weapon.last_fired_at.is_none_or(|at| next >= at + TICKS_A_CLICK);
                    weapon.held_ticks == 0 && is_ready && is_rested
                }
                (_, trigger) => trigger != Trigger::Ready,
            }
        });
        Input { aim_direction: self.aim, is_shooting, ..buttons }
    }
}

/// No more than kills `foe`, and none if that is upon the player or more is not worth the wait.
fn charge_for(me: &Me<'_>, foe: &Foe) -> f32 {
    const UPON: f32 = 18.0;
    let Some((_, weapon)) = &me.weapons[0] else { return 0.0 };
    let gain = weapon.damage * (weapon.charged_damage - 1.0);
    if gain <= 0.0 || foe.hurts_on_touch && distance_to(me, foe) < UPON {
        return 0.0;
    }
    ((foe.health.unwrap_or(f32::MAX) - weapon.damage) / gain + 0.02).clamp(0.0, 1.0)
}
