//! Where to point a weapon that is held to one side, so that it hits.

use glam::{IVec2, Vec2};

use super::sight::{Foe, Me};
use crate::Rect;
use crate::basics::collision::Convex;
use crate::gameplay::{Delivery, Facing, Owner, Weapon};
use crate::sim::Entity;

/// How far `weapon` reaches from the player's middle to a foe's edge.
pub(super) fn reach(weapon: &Weapon) -> f32 {
    match weapon.delivery {
        Delivery::Arc => weapon.range,
        Delivery::Projectiles => weapon.range + weapon.muzzle,
    }
}

/// From the player's middle to the edge of `foe`.
pub(super) fn distance_to(me: &Me<'_>, foe: &Foe) -> f32 {
    me.origin.distance(me.origin.clamp(foe.bounds.min, foe.bounds.max))
}

/// Where the player holds `weapon` when it faces right.
pub(super) fn hand_of(me: &Me<'_>, weapon: Entity) -> Vec2 {
    me.world.get::<Owner>(weapon).map_or(Vec2::ZERO, |link| link.offset)
}

/// The aim that hits `foe` with the weapon in hand, if one does from here.
pub(super) fn true_aim(me: &Me<'_>, foe: &Foe) -> Option<Vec2> {
    aim_from(me, me.origin, foe)
}

/// The shortest of a few straight walks after which it could hit `foe`.
pub(super) fn step_to_aim(me: &Me<'_>, foe: &Foe) -> Option<Vec2> {
    let ways = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)];
    let ways = ways.map(|way| IVec2::from(way).as_vec2().normalize());
    let mut steps =
        [6.0, 14.0, 28.0, 48.0].into_iter().flat_map(|length| ways.map(|way| way * length));
    steps.find(|step| {
        aim_from(me, me.origin + *step, foe).is_some() && me.can_walk_straight_to(me.here + *step)
    })
}

fn aim_from(me: &Me<'_>, origin: Vec2, foe: &Foe) -> Option<Vec2> {
    let (entity, weapon) = me.weapons[0].as_ref()?;
    let to_foe = foe.center() - origin;
    if weapon.delivery == Delivery::Arc {
        let distance = origin.distance(origin.clamp(foe.bounds.min, foe.bounds.max));
        return (distance <= weapon.range).then(|| to_foe.normalize_or(Vec2::X));
    }
    // A graze is not to be counted on.
    let target =
        leading(me, foe, weapon).expanded(-(foe.bounds.size() / 4.0).min(Vec2::splat(2.0)));
    let offset = hand_of(me, *entity);
    let can_turn = me.world.has::<Facing>(me.entity);
    let side = if to_foe.x < 0.0 { -1.0 } else { 1.0 };
    let hand = origin + offset * Vec2::new(if can_turn { side } else { 1.0 }, 1.0);
    let from_hand = (target.center() - hand).normalize_or(Vec2::X);
    // An aim across its own middle would turn the player round, and the hand with it.
    let keeps_side = !can_turn || from_hand.x * side > 0.01;
    let aims = match keeps_side {
        true => [Some(from_hand), None],
        false => [Some(Vec2::new(side * 0.01, from_hand.y.signum())), Some(Vec2::X * side)],
    };
    let hits = |aim: &Vec2| {
        let muzzle = hand + *aim * weapon.muzzle;
        let legs = [(origin, muzzle - origin), (muzzle, *aim * weapon.range)];
        for (from, motion) in legs {
            let shot = Rect::centered(from, Vec2::splat(weapon.projectile_size));
            let contact = Convex::Box(shot).sweep(motion, &Convex::Box(target), 0.0);
            let flown = motion * contact.map_or(1.0, |contact| contact.fraction);
            let is_first_leg = from == origin;
            if contact.is_none() && !is_first_leg
                || !me.obstacles.is_clear(shot, flown, |solid| me.is_opaque(solid))
            {
                return false;
            }
            if contact.is_some() {
                return true;
            }
        }
        false
    };
    // What stands half behind a wall can still be hit at an edge.
    let across = from_hand.perp() * target.size() * 0.4;
    let at_edges = [across, -across]
        .map(|side| (target.center() + side - hand).try_normalize().filter(|_| keeps_side));
    aims.into_iter().chain(at_edges).flatten().find(hits)
}

/// Where the bot expects `foe` to be when a shot gets there. Good aim leads it, and slow eyes lag.
fn leading(me: &Me<'_>, foe: &Foe, weapon: &Weapon) -> Rect {
    let skill = me.mind.skill;
    let charged = 1.0 + (weapon.charged_speed - 1.0) * weapon.charge();
    let flight = distance_to(me, foe) / (weapon.projectile_speed * charged);
    let seconds = flight.min(1.0) * (1.0 - skill.aim_error / 20.0).max(0.0);
    Rect::centered(foe.center() + foe.velocity * seconds, foe.bounds.size())
}

/// `aim` as a hand of the bot's skill makes it. The error wanders, as a hand's does.
pub(super) fn unsteady(me: &Me<'_>, aim: Vec2) -> Vec2 {
    const TICKS_A_WOBBLE: u64 = 14;
    let wobble = me.world.tick() / TICKS_A_WOBBLE * 3;
    // The sum of three is near enough to a bell curve, whose median size this makes the aim error.
    let bell: f32 = (0..3).map(|draw| me.mind.luck(!(wobble + draw)) - 0.5).sum();
    let off = Vec2::from_angle((bell * 2.8 * me.mind.skill.aim_error).to_radians()).rotate(aim);
    if off.x * aim.x > 0.0 { off } else { Vec2::new(aim.x.signum() * 0.01, off.y) }
}
