//! Turns where the bot wants to go into a walk that keeps out of harm.

use glam::Vec2;

use super::paths::TOUCH;
use super::sight::{Foe, Me, Shot, View, gap_between};
use super::tidy;
use crate::Rect;

/// How far ahead it thinks of its own walk, in seconds.
const HORIZON: f32 = 0.3;

/// Where it wants to go.
#[derive(Clone, Copy)]
pub(super) struct Wish {
    /// A length below 1 is slower, or less keen.
    pub way: Vec2,
    /// Whether `way` is that of a path, which has weighed the walls and traps already.
    pub is_planned: bool,
    /// The most room that it wants between itself and a foe that hurts on touch.
    pub room: f32,
    /// How far to the right its foe is, and how near to zero that must not be for a shot to hit.
    pub blind_spot: Option<(f32, f32)>,
}

impl Wish {
    pub fn along(way: Vec2) -> Self {
        Self { way, is_planned: true, room: f32::MAX, blind_spot: None }
    }
}

/// `avoided` are areas to stay out of. With `daring`, from 0 to 1, it takes a hit to get on.
pub(super) fn steer(me: &Me<'_>, view: &View, wish: Wish, avoided: &[Rect], daring: f32) -> Vec2 {
    const NEAR: f32 = 90.0;
    let is_near = |foe: &&Foe| foe.hurts_on_touch && gap_between(me.body, foe.bounds) < NEAR;
    let biters: Vec<_> = view.foes.iter().filter(is_near).collect();
    let wanted = wish.way.clamp_length_max(1.0);
    if wish.is_planned && biters.is_empty() && view.shots.is_empty() {
        return tidy(wanted);
    }
    let surroundings = me.body.expanded(Vec2::splat(me.speed * HORIZON));
    let avoided: Vec<_> = avoided.iter().filter(|area| area.intersects(surroundings)).collect();
    let fear = (0.4 + 0.6 * me.mind.skill.caution) * (1.0 - daring);
    let score = |walk: Vec2| {
        let is_path = wish.is_planned && walk == wanted;
        let (velocity, openness) =
            if is_path { (walk * me.speed, 1.0) } else { try_walk(me, walk) };
        let from_shots: f32 = view.shots.iter().map(|shot| shot_danger(me, shot, velocity)).sum();
        let from_bites: f32 =
            biters.iter().map(|foe| bite_danger(me, foe, velocity, wish.room)).sum();
        let from_traps = if is_path { 0.0 } else { trap_danger(me, &avoided, velocity) };
        let is_blind =
            wish.blind_spot.is_some_and(|(x, hand)| (x - velocity.x * HORIZON).abs() < hand);
        let is_pressed = !biters.is_empty() && walk != Vec2::ZERO;
        let pace = velocity / me.speed.max(1.0);
        pace.dot(wish.way)
            - 0.35 * pace.length_squared()
            - fear * (from_shots + from_bites)
            - from_traps
            + if is_path { 0.3 } else { 0.0 }
            - if is_blind { 0.7 } else { 0.0 }
            - if is_pressed { 0.8 * (1.0 - openness) } else { 0.0 }
    };
    let ways =
        (0..9_u8).map(|index| Vec2::new(f32::from(index % 3) - 1.0, f32::from(index / 3) - 1.0));
    let walks = ways.map(Vec2::normalize_or_zero).chain([wanted]);
    let best = walks.map(|walk| (score(walk), walk)).max_by(|a, b| a.0.total_cmp(&b.0));
    tidy(best.map_or(wanted, |(_, walk)| walk))
}

/// The mean velocity that `walk` gives before a wall stops it, and how open the way is, from 0 to 1.
fn try_walk(me: &Me<'_>, walk: Vec2) -> (Vec2, f32) {
    const FURTHER: f32 = 2.0;
    if walk == Vec2::ZERO {
        return (Vec2::ZERO, 1.0);
    }
    let velocity = walk * me.speed;
    let body = me.body.expanded(-(me.body.size() / 2.0).min(Vec2::splat(0.5)));
    let wall = me.obstacles.cast(body, velocity * HORIZON * FURTHER, |solid| me.is_fixed(solid));
    let openness = wall.map_or(1.0, |(contact, _)| contact.fraction);
    (velocity * (openness * FURTHER).min(1.0), openness)
}

fn shot_danger(me: &Me<'_>, shot: &Shot, velocity: Vec2) -> f32 {
    const FORESIGHT: f32 = 0.7;
    // In units of the body, so that 1 is a graze.
    let unit = me.body.size() * 0.62 + shot.size / 2.0 + 1.0;
    let offset = (shot.position - me.here) / unit;
    let closing = (shot.velocity - velocity) / unit;
    let when = -offset.dot(closing) / closing.length_squared().max(1e-6);
    if when < 0.0 {
        return 0.0;
    }
    let when = when.min(FORESIGHT.min(shot.life));
    let nearest = (offset + closing * when).length();
    ((1.5 - nearest) * 2.0).clamp(0.0, 1.5) * 4.0 * (1.0 - when)
}

fn bite_danger(me: &Me<'_>, foe: &Foe, velocity: Vec2, most_room: f32) -> f32 {
    let skill = me.mind.skill;
    let room = (10.0 + 24.0 * skill.caution).min(most_room.max(4.0));
    // It judges by where the foe was a moment ago.
    let lag = skill.reaction_time * 0.6;
    let danger_after = |seconds: f32| {
        let mine = Rect::centered(me.here + velocity * seconds, me.body.size());
        let theirs =
            Rect::centered(foe.center() + foe.velocity * (seconds - lag), foe.bounds.size());
        (1.0 - gap_between(mine, theirs) / room).max(0.0)
    };
    2.5 * (danger_after(HORIZON / 2.0) + danger_after(HORIZON))
}

fn trap_danger(me: &Me<'_>, areas: &[&Rect], velocity: Vec2) -> f32 {
    let is_in_one = |seconds: &f32| {
        let body = Rect::centered(me.here + velocity * *seconds, me.body.size() + 2.0 * TOUCH);
        areas.iter().any(|area| area.intersects(body))
    };
    let weight = 1.5 + 2.5 * me.mind.skill.caution;
    [HORIZON / 8.0, HORIZON / 4.0, HORIZON / 2.0, HORIZON].iter().filter(|it| is_in_one(it)).count()
        as f32
        * weight
}
