//! Which foe to fight, and where to stand for that.

use glam::Vec2;

use super::aiming::{distance_to, hand_of, reach, step_to_aim, true_aim};
use super::arms::{best_distance, firepower};
use super::sight::{Foe, Me, View};
use super::steering::Wish;
use super::travel::Traveler;
use crate::gameplay::{Delivery, Spawner};
use crate::scene::Order;
use crate::sim::{Entity, World};

/// A foe that has lost nothing for this long while it was fought is left alone for as long again.
const PATIENCE_TICKS: u64 = 600;

/// The foes that it has fought in this scene.
#[derive(Clone, Default)]
pub(super) struct Targets {
    records: Vec<Record>,
    last: Option<Order>,
    has_gained: bool,
}

#[derive(Clone)]
struct Record {
    order: Order,
    entity: Entity,
    least_health: f32,
    fruitless_ticks: u64,
    shunned_until: u64,
}

impl Targets {
    /// Whether the last choice found that a foe that matters has lost health.
    pub fn has_gained(&self) -> bool {
        self.has_gained
    }

    pub fn choose(&mut self, me: &Me<'_>, view: &View, traveler: &Traveler) -> Option<Foe> {
        /// A foe that has not noticed the player is left alone beyond this.
        const NEAR: f32 = 150.0;
        let world = me.world;
        let tick = world.tick();
        self.records.retain(|it| world.view(it.entity).is_some());
        let quarry = traveler.quarry(world).and_then(|entity| Foe::of(me, entity));
        let quarry = quarry.filter(|foe| {
            (is_in_range(me, foe) || traveler.has_come_as_near_as_it_can())
                && me.sees_entity(me.here, foe.entity, foe.center())
        });
        let is_wanted = |foe: &&Foe| {
            let is_shunned =
                self.records.iter().any(|it| it.order == foe.order && it.shunned_until > tick);
            !traveler.is_peaceful() && !is_shunned && (foe.is_alert || distance_to(me, foe) < NEAR)
        };
        let remoteness = |foe: &&Foe| {
            let is_last = Some(foe.order) == self.last;
            let is_quarry = quarry.as_ref().is_some_and(|it| it.order == foe.order);
            let weight = if foe.hurts_on_touch && !foe.is_armed || is_quarry { 1.0 } else { 1.3 };
            distance_to(me, foe) * weight * if is_last { 0.75 } else { 1.0 }
        };
        // An enemy has to be noticed first, even one that is being looked for.
        let still = quarry.iter().filter(|it| !it.is_alert || !is_in_range(me, it));
        let is_quarry = |foe: &&Foe| quarry.as_ref().is_some_and(|it| it.order == foe.order);
        let foes = view.foes.iter().filter(|it| is_wanted(it) || is_quarry(it)).chain(still);
        let hurtable = foes.filter(|foe| foe.health.is_some());
        let chosen = hurtable.min_by(|a, b| remoteness(a).total_cmp(&remoteness(b)));
        let chosen = chosen.filter(|_| firepower(me) > 0.0).cloned();
        self.last = chosen.as_ref().map(|foe| foe.order);
        self.has_gained = chosen.as_ref().is_some_and(|foe| self.note(me, foe));
        chosen
    }

    /// Says whether `foe` has less health than ever, and is not one of an endless stream.
    fn note(&mut self, me: &Me<'_>, foe: &Foe) -> bool {
        let known = self.records.iter().position(|it| it.order == foe.order);
        let index = known.unwrap_or_else(|| {
            let Foe { order, entity, .. } = *foe;
            let least_health = f32::MAX;
            self.records.push(Record {
                order,
                entity,
                least_health,
                fruitless_ticks: 0,
                shunned_until: 0,
            });
            self.records.len() - 1
        });
        let record = &mut self.records[index];
        let health = foe.health.unwrap_or_default();
        let has_lost = health < record.least_health;
        record.least_health = record.least_health.min(health);
        record.fruitless_ticks =
            if has_lost { 0 } else { record.fruitless_ticks + me.mind.ticks_a_thought() };
        if record.fruitless_ticks > PATIENCE_TICKS {
            record.fruitless_ticks = 0;
            record.shunned_until = me.world.tick() + PATIENCE_TICKS;
        }
        has_lost && !is_endless(me.world, foe.entity)
    }
}

fn is_in_range(me: &Me<'_>, foe: &Foe) -> bool {
    const SIGHT: f32 = 170.0;
    distance_to(me, foe) <= SIGHT
}

/// Whether a spawner makes another as soon as it is dead.
pub(super) fn is_endless(world: &World, foe: Entity) -> bool {
    let id = world.id(foe);
    world.query::<&Spawner>().iter().any(|it| it.repeats && it.active && it.alive.contains(&id))
}

/// Where to go to fight `foe`. `None` if that takes a way round something.
pub(super) fn stance(me: &Me<'_>, foe: &Foe) -> Option<Wish> {
    const TICKS_EACH_WAY: u64 = 150;
    /// With less room behind it, backing off would end in a corner.
    const BACK_ROOM: f32 = 28.0;
    let (entity, weapon) = me.weapons[0].as_ref()?;
    let toward = (foe.center() - me.here).normalize_or(Vec2::X);
    let distance = distance_to(me, foe);
    let caution = me.mind.skill.caution;
    let is_melee = weapon.delivery == Delivery::Arc;
    let best = best_distance(weapon) * if is_melee { 1.0 } else { 0.7 + 0.3 * caution };
    let can_hit = true_aim(me, foe).is_some();
    let is_open = me.can_walk_straight_to(me.here + toward * (distance - best).max(0.0));
    let hand = if is_melee { 0.0 } else { hand_of(me, *entity).x.abs() };
    if !can_hit && distance <= reach(weapon) {
        let step = step_to_aim(me, foe)?;
        return Some(Wish { is_planned: false, ..Wish::along(step.normalize_or_zero()) });
    }
    if !can_hit && !is_open {
        return None;
    }
    let closing = ((distance - best) / (0.35 * best).max(1.0)).clamp(-1.0, 1.0);
    let closing =
        if is_open && (closing > 0.0 || foe.is_alert) { closing } else { closing.min(0.0) * 0.3 };
    let spell = me.world.tick() / TICKS_EACH_WAY;
    let side = if me.mind.luck(spell << 20) < 0.5 { 1.0 } else { -1.0 };
    let circling = if foe.is_armed && foe.is_alert { 0.5 * caution * side } else { 0.0 };
    let is_cornered = closing < 0.0 && !me.can_walk_straight_to(me.here - toward * BACK_ROOM);
    let way = match is_cornered && foe.is_alert && !is_melee {
        true => way_past(me, toward) * (0.5 + 0.5 * caution),
        false => toward * closing + toward.perp() * circling,
    };
    Some(Wish {
        way,
        is_planned: false,
        room: if is_melee { best * 0.5 - me.body.size().max_element() / 4.0 } else { f32::MAX },
        blind_spot: (hand > 0.0).then(|| (foe.center().x - me.origin.x, hand + 2.0)),
    })
}

/// The most open way that leads past a foe that lies `toward`.
fn way_past(me: &Me<'_>, toward: Vec2) -> Vec2 {
    const FAR: f32 = 200.0;
    let body = me.body.expanded(-(me.body.size() / 2.0).min(Vec2::splat(0.5)));
    let worth = |way: Vec2| {
        let wall = me.obstacles.cast(body, way * FAR, |solid| me.is_fixed(solid));
        wall.map_or(1.0, |(contact, _)| contact.fraction) - 0.6 * way.dot(toward)
    };
    let sideways = [toward.perp(), -toward.perp(), Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];
    let ways = sideways.into_iter().filter(|way| way.dot(toward) < 0.8);
    let best = ways.map(|way| (worth(way), way)).max_by(|a, b| a.0.total_cmp(&b.0));
    best.map_or(Vec2::ZERO, |(_, way)| way)
}
