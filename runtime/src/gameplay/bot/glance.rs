//! What a player's keys answer to. A replay that differs in any of it has left its recording.

use glam::Vec2;

use super::curiosity::is_news;
use super::sight::is_hostile_shot;
use super::stem;
use crate::bot::{Glance, Moment};
use crate::gameplay::events::{DoorMoved, Exited, PickedUp, Triggered};
use crate::gameplay::fighting::VIEW;
use crate::gameplay::{Enemy, Health, Input, Keyring, Metrics, Projectile, Team, Transform};
use crate::rules::RuleFired;
use crate::sim::{Entity, Event, World};

/// Recordings store signs, so this is the same in every build. A sum keeps no order.
#[derive(Default)]
struct Sign(u64);

impl Sign {
    fn add(&mut self, kind: u64, bits: u64) {
        let mixed = (bits ^ kind.rotate_right(7)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        self.0 = self.0.wrapping_add((mixed ^ (mixed >> 29)).wrapping_mul(0xbf58_476d_1ce4_e5b9));
    }

    fn add_place(&mut self, kind: u64, place: Vec2) {
        let [x, y] = (place + 0.0).to_array().map(|it| u64::from(it.to_bits()));
        self.add(kind, x << 32 | y);
    }
}

/// The player's own shots are left out: they matter once they change what a foe does.
pub(super) fn glance(world: &World) -> Glance {
    let placed = world.player().and_then(|it| Some((it, world.placement(it)?.position)));
    let Some((player, here)) = placed else { return Glance::default() };
    let metrics = world.stored_resource::<Metrics>().cloned().unwrap_or_default();
    let holding = world.weapons_of(player)[0].map(|it| world.id(it)).unwrap_or_default();
    let holding = stem(&holding);
    let mut sign = Sign::default();
    sign.add_place(1, here);
    sign.add(2, metrics.damage_taken.to_bits().into());
    sign.add(3, metrics.kills);
    sign.add(4, world.get::<Keyring>(player).map_or(0, |ring| ring.keys.len() as u64));
    sign.add(5, world.won_at().is_some().into());
    holding.bytes().zip(16..).for_each(|(byte, kind)| sign.add(kind, byte.into()));

    let aim = world.get::<Input>(player).filter(|it| it.is_shooting).map(|it| it.aim_direction);
    let hand = world.aim_origin(player).unwrap_or(here);
    let mut is_threatened = false;
    let mut aim_error: Option<f32> = None;
    for (entity, enemy) in &mut world.query::<(Entity, &Enemy)>() {
        let Some(at) = world.placement(entity).map(|at| at.position) else { continue };
        let is_near = at.distance(here) <= VIEW;
        if is_near && (enemy.is_alert || !world.has_wall_between(here, at)) {
            sign.add_place(6, at);
        }
        if is_near && enemy.sighted_ticks > 0 && world.has::<Health>(entity) {
            is_threatened = true;
            let off =
                aim.filter(|aim| *aim != Vec2::ZERO).map(|aim| degrees_between(aim, at - hand));
            aim_error = aim_error.into_iter().chain(off).reduce(f32::min);
        }
    }
    let id = world.id(player);
    let team = world.get::<Team>(player).map(|it| it.name.clone()).unwrap_or_default();
    for (shot, at) in &mut world.query::<(&Projectile, &Transform)>() {
        if at.position.distance(here) <= VIEW && is_hostile_shot(shot, &id, &team) {
            sign.add_place(7, at.position);
        }
    }
    let moment = match world.events().iter().any(|event| is_deed(world, event)) {
        true => Moment::Deed,
        false if is_threatened => Moment::Fight,
        false => Moment::Calm,
    };
    let score = metrics.kills as u32;
    Glance { sign: (sign.0 >> 32) as u32, moment, holding: holding.into(), score, aim_error }
}

fn is_deed(world: &World, event: &Event) -> bool {
    event.read::<PickedUp>().is_some()
        || event.read::<Triggered>().is_some()
        || event.read::<DoorMoved>().is_some()
        || event.read::<Exited>().is_some()
        || event.read::<RuleFired>().is_some_and(|_| is_news(world, event))
}

pub(super) fn degrees_between(one: Vec2, other: Vec2) -> f32 {
    libm::atan2f(one.perp_dot(other), one.dot(other)).abs().to_degrees()
}
