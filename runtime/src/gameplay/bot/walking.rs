//! Follows the path of an errand.

use glam::Vec2;

use super::errand::{Errand, Task};
use super::paths::TOUCH;
use super::sight::{Foe, Me};
use crate::Rect;
use crate::basics::collision::{Convex, Solid};
use crate::gameplay::Door;

/// Drops the points of the path that it can walk straight past. Says whether the path still holds:
/// a fight may have driven the player off it, or the quarry have gone elsewhere.
pub(super) fn keep_to_path(me: &Me<'_>, errand: &mut Errand, avoided: &[Rect]) -> bool {
    const LOOK_AHEAD: f32 = 72.0;
    const STRAYED: f32 = 56.0;
    const THERE: f32 = 1.5;
    /// A new path starts within this.
    const BESIDE: f32 = 24.0;
    while let [.., after, next] = errand.path[..] {
        let is_shortcut =
            || after.distance(me.here) < LOOK_AHEAD && is_plain_walk(me, after, avoided);
        // Through a trap or a door no walk is plain, but one along the path is no worse.
        let is_on_the_way = || {
            let way = (after - next).normalize_or_zero();
            let offset = next - me.here;
            offset.perp_dot(way).abs() < THERE && offset.dot(way) < me.stride()
        };
        if next.distance(me.here) > THERE && !is_on_the_way() && !is_shortcut() {
            break;
        }
        errand.path.pop();
    }
    let is_there = |end: &mut Vec2| end.distance(me.here) <= THERE.max(me.stride() / 2.0);
    if errand.path.len() == 1 {
        errand.path.pop_if(is_there);
    }
    let quarry =
        me.world.entity(&errand.id).filter(|_| matches!(errand.task, Task::Hunt | Task::Snipe));
    let has_moved = |at: Vec2| at.distance(errand.aim) > STRAYED.max(at.distance(me.here) / 2.0);
    let has_fled =
        quarry.and_then(|it| me.world.placement(it)).is_some_and(|at| has_moved(at.position));
    let is_lost = match errand.path.last() {
        Some(next) => {
            let distance = next.distance(me.here);
            distance > LOOK_AHEAD + STRAYED && errand.task != Task::Pass
                || distance > BESIDE && crosses(me, *next, avoided)
                || is_walled_off(me, *next)
        }
        None => {
            !errand.area.expanded(Vec2::splat(16.0)).contains(me.here)
                && errand.task != Task::StepOff
        }
    };
    !has_fled && !is_lost
}

/// Whether a wall, and not just a corner of one, lies between the player and `place`.
fn is_walled_off(me: &Me<'_>, place: Vec2) -> bool {
    let core = Rect::centered(me.here, me.body.size() / 3.0);
    let is_wall = |solid: &Solid| {
        let is_door = |it| me.world.has::<Door>(it);
        me.is_opaque(solid) && me.is_fixed(solid) && !solid.entity.is_some_and(is_door)
    };
    !me.obstacles.is_clear(core, place - me.here, is_wall)
}

/// Whether it can walk straight to `to`, and crosses nothing of `avoided`.
pub(super) fn is_plain_walk(me: &Me<'_>, to: Vec2, avoided: &[Rect]) -> bool {
    !crosses(me, to, avoided) && me.can_walk_straight_to(to)
}

fn crosses(me: &Me<'_>, to: Vec2, areas: &[Rect]) -> bool {
    let body = me.body.expanded(Vec2::splat(TOUCH));
    let swept = body.union(Rect::centered(to, body.size()));
    let is_met =
        |area: &Rect| Convex::Box(body).sweep(to - me.here, &Convex::Box(*area), 0.0).is_some();
    areas.iter().any(|area| area.intersects(swept) && is_met(area))
}

/// What the player can break, and would walk into on the way to `next`.
pub(super) fn obstacle_before(me: &Me<'_>, next: Vec2) -> Option<Foe> {
    const AHEAD: f32 = 6.0;
    let body = me.body.expanded(-(me.body.size() / 2.0).min(Vec2::splat(0.25)));
    let motion = (next - me.here).clamp_length_max(AHEAD);
    let (_, solid) = me.obstacles.cast(body, motion, |solid| me.is_fixed(solid))?;
    Foe::of(me, solid.entity.filter(|entity| me.can_hurt(*entity))?)
}
