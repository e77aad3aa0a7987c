//! The cheapest ways from where the player stands: round traps, and through what opens or breaks.

use std::cell::Cell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

use foldhash::HashMap;
use glam::{IVec2, Vec2};

use super::arms::firepower;
use super::sight::Me;
use crate::Rect;
use crate::basics::collision::Solid;
use crate::gameplay::ai::{Lattice, STRAIGHT};
use crate::gameplay::area_list::AreaList;
use crate::gameplay::{Door, Health, Keyring, Opening};
use crate::sim::Entity;

/// Costs are in pixels of walking. A locked door costs more than any walk, since it takes a key.
pub(super) const KEY_COST: f32 = 1e6;

/// A trap hurts from a little way off.
pub(super) const TOUCH: f32 = 1.5;

/// For each pixel that is close to a trap.
const CLOSE_COST: f32 = 1.0;

/// The most places in one search.
const MOST_POINTS: usize = 300_000;

/// An area that is dear to cross.
#[derive(Clone, Copy)]
pub(super) struct Toll {
    pub area: Rect,
    /// For each pixel in it. No way leads through one that costs infinitely much.
    pub cost: f32,
}

impl Toll {
    /// The cost of a trap that would kill the player.
    pub const DEADLY: f32 = 200.0;

    /// `tolls` with the deadly ones closed, if there are any.
    pub fn survivable(tolls: &[Self]) -> Option<Vec<Self>> {
        let is_deadly = |toll: &Self| toll.cost == Self::DEADLY;
        let closed =
            |it: &Self| if is_deadly(it) { Self { cost: f32::INFINITY, ..*it } } else { *it };
        tolls.iter().any(is_deadly).then(|| tolls.iter().map(closed).collect())
    }
}

/// A search that spreads as far as it is asked to.
pub(super) struct Flood<'a> {
    me: &'a Me<'a>,
    lattice: Lattice<'a>,
    /// The cost of each, as an area for the player's middle.
    tolls: AreaList<f32>,
    bounds: Rect,
    firepower: f32,
    points: HashMap<IVec2, Point>,
    frontier: BinaryHeap<Reverse<(u32, [i32; 2])>>,
    /// In the order of their cost.
    settled: Vec<IVec2>,
}

#[derive(Clone, Copy)]
struct Point {
    /// `None` if the player cannot be there.
    ground: Option<Ground>,
    cost: f32,
    previous: Option<IVec2>,
    is_settled: bool,
}

#[derive(Clone, Copy, Default)]
struct Ground {
    /// For each pixel.
    toll: f32,
    is_in_lock: bool,
}

/// A way to a place.
pub(super) struct Way {
    /// Which of the goals it leads to.
    pub goal: usize,
    /// The last point first.
    pub points: Vec<Vec2>,
}

impl<'a> Flood<'a> {
    /// It goes no further than the walls and `bounds`.
    pub fn new(me: &'a Me<'a>, step: f32, tolls: &[Toll], bounds: Rect) -> Self {
        let size = me.body.size();
        let for_middle = |toll: &Toll| {
            let touching = toll.area.expanded(size / 2.0 + TOUCH);
            [(touching, toll.cost), (touching.expanded(Vec2::splat(4.0)), CLOSE_COST)]
        };
        let bounds = me.obstacles.extent().into_iter().fold(bounds.union(me.body), Rect::union);
        let mut flood = Self {
            me,
            lattice: Lattice::new(&me.obstacles, step, size),
            tolls: tolls.iter().flat_map(for_middle).collect(),
            bounds: bounds.expanded(size + 3.0 * step),
            firepower: firepower(me),
            points: HashMap::default(),
            frontier: BinaryHeap::new(),
            settled: Vec::new(),
        };
        // In a narrow place, none of the four points round the player may be free.
        let corner = flood.lattice.around(me.here)[0];
        for offset in (-1..=2).flat_map(|y| (-1..=2).map(move |x| IVec2::new(x, y))) {
            let position = flood.lattice.position(corner + offset);
            if me.sees(me.here, position) {
                flood.reach(corner + offset, None, position.distance(me.here));
            }
        }
        flood
    }

    /// The cheapest way, for at most `limit`, to a place for which `goal_at` gives a goal.
    pub fn way_to(&mut self, limit: f32, goal_at: impl Fn(Vec2) -> Option<usize>) -> Option<Way> {
        for index in 0.. {
            if index == self.settled.len() {
                self.settle_next(limit)?;
            }
            let point = self.settled[index];
            if let Some(goal) = goal_at(self.lattice.position(point)) {
                return (self.points[&point].cost <= limit).then(|| self.way(point, goal));
            }
        }
        None
    }

    /// Whether it has stopped for its size, with more to find.
    pub fn is_cut_short(&self) -> bool {
        self.points.len() > MOST_POINTS
    }

    /// The way that ends nearest to `place`, of those that it has found.
    pub fn way_towards(&self, place: Vec2) -> Option<Way> {
        let distance = |point: &&IVec2| self.lattice.position(**point).distance(place);
        let nearest = self.settled.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
        nearest.map(|point| self.way(*point, 0))
    }

    fn way(&self, end: IVec2, goal: usize) -> Way {
        let points = std::iter::successors(Some(end), |point| self.points[point].previous);
        Way { goal, points: points.map(|point| self.lattice.position(point)).collect() }
    }

    fn settle_next(&mut self, limit: f32) -> Option<()> {
        let (point, cost) = loop {
            let Reverse((bits, point)) = *self.frontier.peek()?;
            if f32::from_bits(bits) > limit || self.is_cut_short() {
                return None;
            }
            self.frontier.pop();
            let known = self.points.get_mut(&IVec2::from(point))?;
            if !std::mem::replace(&mut known.is_settled, true) {
                break (IVec2::from(point), known.cost);
            }
        };
        self.settled.push(point);
        let from = Some((point, cost));
        let step = self.lattice.step;
        // A slanted step cuts the corners beside it, so those must not be traps.
        let borne = self.points[&point].ground.map_or(0.0, |it| it.toll).max(CLOSE_COST);
        let is_free = STRAIGHT
            .map(|way| self.reach(point + way, from, step).is_some_and(|it| it.toll <= borne));
        for (one, next) in [(0, 1), (1, 2), (2, 3), (3, 0)] {
            if is_free[one] && is_free[next] {
                self.reach(point + STRAIGHT[one] + STRAIGHT[next], from, step * 1.414);
            }
        }
        Some(())
    }

    /// Gives the ground at `point`, if the player can be there.
    fn reach(&mut self, point: IVec2, from: Option<(IVec2, f32)>, length: f32) -> Option<Ground> {
        let known = self.points.get(&point).copied().unwrap_or_else(|| {
            let new = Point {
                ground: self.ground(point),
                cost: f32::MAX,
                previous: None,
                is_settled: false,
            };
            self.points.insert(point, new);
            new
        });
        let ground = known.ground?;
        let mut cost = from.map_or(0.0, |(_, cost)| cost) + length * (1.0 + ground.toll);
        let is_in_lock = |(point, _)| self.points[&point].ground.is_some_and(|it| it.is_in_lock);
        if ground.is_in_lock && !from.is_some_and(is_in_lock) {
            cost += KEY_COST;
        }
        if cost < known.cost && !known.is_settled {
            self.points
                .insert(point, Point { cost, previous: from.map(|(point, _)| point), ..known });
            // Positive numbers are in the order of their bits.
            self.frontier.push(Reverse((cost.to_bits(), point.into())));
        }
        Some(ground)
    }

    fn ground(&self, point: IVec2) -> Option<Ground> {
        let position = self.lattice.position(point);
        let near = self.tolls.near(Rect::centered(position, Vec2::ONE));
        let tolls = near.filter(|(area, _)| area.contains(position));
        let toll = tolls.map(|(_, cost)| cost).fold(0.0, f32::max);
        let ground = Cell::new(Ground { toll, is_in_lock: false });
        let stops = |solid: &Solid| {
            let passage = || self.passage(solid.entity?, ground.get());
            self.me.is_fixed(solid) && passage().map(|passage| ground.set(passage)).is_none()
        };
        let is_free = toll.is_finite()
            && self.bounds.contains(position)
            && self.lattice.blocker(point, stops).is_none();
        is_free.then(|| ground.get())
    }

    /// `ground`, with what it takes to get through `entity`.
    fn passage(&self, entity: Entity, ground: Ground) -> Option<Ground> {
        /// The seconds past which something is not worth breaking.
        const LONGEST: f32 = 60.0;
        let world = self.me.world;
        if let Some(door) = world.get::<Door>(entity) {
            let has_key = |ring: hecs::Ref<'_, Keyring>| door.fitting(&ring.keys).is_some();
            match door.opening() {
                Opening::Touch => return Some(ground),
                Opening::Key if world.get::<Keyring>(self.me.entity).is_some_and(has_key) => {
                    return Some(Ground { is_in_lock: true, ..ground });
                }
                _ => {}
            }
        }
        let health = world.get::<Health>(entity).filter(|_| self.me.can_hurt(entity))?;
        let seconds = health.current / (self.firepower - health.regen);
        let toll = 4.0 + seconds * self.me.speed / 24.0;
        (0.0..LONGEST)
            .contains(&seconds)
            .then_some(Ground { toll: ground.toll.max(toll), ..ground })
    }
}
