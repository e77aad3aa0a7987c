//! Moves shots, and settles what they meet.

use glam::Vec2;

use super::Projectile;
use crate::basics::Step;
use crate::basics::collision::{Obstacles, Probe, Solid};
use crate::gameplay::bursts::{self, BurstKind};
use crate::gameplay::damage::Landing;
use crate::gameplay::{Health, Transform, Velocity};
use crate::sim::{Entity, Identity, World};
use crate::{Rect, parallel};

impl Projectile {
    /// This tick's flight at `velocity`, and the range that is left after it.
    #[inline]
    fn leg(&self, velocity: Vec2) -> (Vec2, f32) {
        const SPENT: f32 = 0.01;
        let step = Step::distance_at(velocity);
        let length = (step.x * step.x + step.y * step.y).sqrt();
        match self.range_left - length {
            left if left > SPENT => (step, left),
            _ => (step * (self.range_left / length).min(1.0), 0.0),
        }
    }

    #[inline]
    fn shape(&self, at: Vec2) -> Rect {
        Rect { min: at - self.size * 0.5, max: at + self.size * 0.5 }
    }
}

/// Most shots meet nothing and just move. The few others are settled one by one, in scene order.
pub(super) fn fly(world: &mut World) {
    /// With fewer shots, a thread costs more than it saves.
    const CROWD: usize = 20_000;
    const SHARE: u32 = 4096;
    let count = world.query_mut::<&Projectile>().into_iter().len();
    if count == 0 {
        return;
    }
    let obstacles = Obstacles::all(world);
    let probe = obstacles.probe();
    let shots = world.query_mut::<Flying>();
    let Leftovers { mut eventful, mut spent } = if count < CROWD {
        fly_freely(shots.into_iter(), &probe)
    } else {
        let shares = shots.into_iter_batched(SHARE).collect();
        let parts = parallel::map(shares, |share| fly_freely(share, &probe));
        parts.into_iter().fold(Leftovers::default(), Leftovers::joined)
    };
    eventful.sort_unstable_by_key(|identity| identity.order);
    for identity in eventful {
        if world.entity(&identity.id).and_then(|it| settle(world, &obstacles, it)).is_none() {
            spent.push(identity);
        }
    }
    spent.iter().for_each(|identity| world.despawn_named(&identity.id));
}

#[derive(Default)]
struct Leftovers {
    /// Those that meet something, and have not moved.
    eventful: Vec<Identity>,
    spent: Vec<Identity>,
}

impl Leftovers {
    fn joined(mut self, later: Self) -> Self {
        self.eventful.extend(later.eventful);
        self.spent.extend(later.spent);
        self
    }
}

/// Asking for `Entity` too would cost each shot a trip to another part of memory.
type Flying<'w> = (&'w Identity, &'w mut Projectile, &'w mut Transform, &'w Velocity);

/// The busiest loop of a tick. It is quicker as a function of its own, with its rare steps apart.
#[inline(never)]
fn fly_freely<'w>(shots: impl Iterator<Item = Flying<'w>>, probe: &Probe<'_>) -> Leftovers {
    #[cold]
    fn note(list: &mut Vec<Identity>, shot: &Identity) {
        list.push(shot.clone());
    }
    let mut leftovers = Leftovers::default();
    for (identity, shot, transform, velocity) in shots {
        let ((step, range_left), at) = (shot.leg(velocity.linear), transform.position);
        let way_to_muzzle = |origin| probe.meets_closely(shot.shape(origin), at - origin);
        if shot.launched_from.is_some_and(way_to_muzzle) || probe.meets(shot.shape(at), step) {
            note(&mut leftovers.eventful, identity);
            continue;
        }
        transform.position += step;
        (shot.range_left, shot.launched_from) = (range_left, None);
        if range_left <= 0.0 {
            note(&mut leftovers.spent, identity);
        }
    }
    leftovers
}

/// Flies one shot through what it meets. `None` if that is the end of it.
fn settle(world: &mut World, obstacles: &Obstacles, entity: Entity) -> Option<()> {
    let (shot, transform, velocity) =
        world.parts_mut::<(&mut Projectile, &Transform, &Velocity)>(entity)?;
    let mut shot = std::mem::take(shot);
    let position = transform.position;
    let heading = velocity.linear.normalize_or_zero();
    let (step, range_left) = shot.leg(velocity.linear);
    if let Some(origin) = shot.launched_from.take() {
        sweep(world, obstacles, &mut shot, (origin, position - origin), heading)?;
    }
    sweep(world, obstacles, &mut shot, (position, step), heading)?;
    let (slot, transform) = world.parts_mut::<(&mut Projectile, &mut Transform)>(entity)?;
    transform.position += step;
    *slot = Projectile { range_left, ..shot };
    (range_left > 0.0).then_some(())
}

/// Hits all that lies on the way. `None` if something stops the shot.
fn sweep(
    world: &mut World,
    obstacles: &Obstacles,
    shot: &mut Projectile,
    (from, motion): (Vec2, Vec2),
    heading: Vec2,
) -> Option<()> {
    loop {
        let counts = |solid: &Solid| {
            solid.entity.is_none_or(|target| {
                let is_pierced = || shot.pierced.contains(&world.id(target));
                !shot.blow.spares(world, target) && (shot.pierced.is_empty() || !is_pierced())
            })
        };
        let Some((contact, solid)) = obstacles.cast(shot.shape(from), motion, counts) else {
            return Some(());
        };
        let at = from + motion * contact.fraction;
        let Some(target) = solid.entity.filter(|target| world.has::<Health>(*target)) else {
            bursts::burst(world, BurstKind::Ricochet, at, contact.normal);
            return None;
        };
        if shot.blow.land(world, target, at, heading) == Landing::Scored && !shot.has_scored {
            shot.has_scored = true;
            shot.blow.count_hit(world);
        }
        shot.pierced.push(world.id(target));
        if shot.pierced.len() > shot.pierce as usize {
            return None;
        }
    }
}
