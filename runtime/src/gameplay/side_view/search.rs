//! Searches for ways by trying whole moves, such as a step or a jump, with the game's own physics.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use foldhash::HashSet;
use glam::{IVec2, Vec2};

use super::course::{Course, Platform, shifted};
use super::{Body, Footing, Wish};
use crate::Rect;
use crate::gameplay::area_list::AreaList;
use crate::gameplay::{Shuttle, Transform};
use crate::sim::{Entity, World, ticks_in};

/// How far ahead the shuttles are followed.
const HORIZON: usize = 7200;

/// The longest move.
const MOST_TICKS: u16 = 240;

/// Something that hurts, and may move.
pub(in crate::gameplay) struct Danger {
    /// Where it is on each tick from now.
    pub track: Vec<Rect>,
    /// Whether it stays at the end of that. If not, nothing is known of it from there.
    pub stays: bool,
    /// What touching it is worth in ticks.
    pub cost: u32,
}

/// Keys that are held from one footing to the next.
#[derive(Clone, Copy, Default)]
struct Move {
    run: f32,
    /// The ticks on which `run` is held.
    from: u16,
    until: u16,
    climb: f32,
    jump_ticks: u16,
    least_ticks: u16,
}

impl Move {
    fn wish(&self, tick: u16) -> Wish {
        let run = if (self.from..self.until).contains(&tick) { self.run } else { 0.0 };
        Wish { run, climb: self.climb, jump: tick < self.jump_ticks }
    }
}

#[derive(Clone, Copy)]
struct Node {
    body: Body,
    tick: u32,
    cost: u32,
    previous: usize,
    came_by: Move,
}

pub(in crate::gameplay) struct Search {
    pub course: Course,
    pub dangers: Vec<Danger>,
    /// What hurts and stays where it is, each with what touching it is worth in ticks.
    pub traps: AreaList<u32>,
    /// What each platform covers on each tick from now. With none, it stays as it is.
    tracks: Vec<Vec<Rect>>,
    /// The areas in which it matters when a body is there, each with the ticks of a round.
    timed: Vec<(Rect, u32)>,
    nodes: Vec<Node>,
    frontier: BinaryHeap<Reverse<(u32, usize)>>,
    seen: HashSet<(IVec2, Footing, i8, u32)>,
    /// The nearest of these is looked for first.
    goals: Vec<Rect>,
}

impl Search {
    /// The most footings in one search.
    pub const MOST_FOOTINGS: usize = 20_000;

    pub fn new(course: Course, start: Body, goals: Vec<Rect>) -> Self {
        Self {
            course,
            dangers: Vec::new(),
            traps: AreaList::default(),
            tracks: Vec::new(),
            timed: Vec::new(),
            nodes: vec![Node {
                body: start,
                tick: 0,
                cost: 0,
                previous: 0,
                came_by: Move::default(),
            }],
            frontier: BinaryHeap::from([Reverse((0, 0))]),
            seen: HashSet::default(),
            goals,
        }
    }

    /// Has the platforms go on as they will.
    pub fn foresee_platforms(&mut self, world: &World) {
        let platforms = self.course.platforms.clone();
        self.tracks = platforms.iter().map(|it| self.track(world, it.entity, it.area)).collect();
    }

    /// Where `area`, which moves with `entity`, is on each tick from now.
    pub fn track(&mut self, world: &World, entity: Entity, area: Rect) -> Vec<Rect> {
        /// A body this near may be on its way to it.
        const NEAR: f32 = 56.0;
        let shuttle = world.get::<Shuttle>(entity).filter(|it| it.active);
        let Some((shuttle, at)) = shuttle.zip(world.get::<Transform>(entity)) else {
            return vec![area];
        };
        let mut shuttle = Shuttle::clone(&shuttle);
        let places =
            std::iter::successors(Some(at.position), |place| Some(shuttle.advance(*place)));
        let track: Vec<_> =
            places.take(HORIZON).map(|it| shifted(area, it - at.position)).collect();
        let range = track.iter().copied().fold(area, Rect::union).expanded(Vec2::splat(NEAR));
        self.timed.push((range, shuttle.round_ticks().clamp(1, HORIZON as u64) as u32));
        track
    }

    /// Whether it has stopped for its size, with more to find.
    pub fn is_cut_short(&self) -> bool {
        self.seen.len() >= Self::MOST_FOOTINGS
    }

    /// Goes on to the next footing. Gives its number, and each area that the body covers on the
    /// last move there.
    pub fn next(&mut self) -> Option<(usize, Vec<Rect>)> {
        loop {
            let Reverse((_, place)) = self.frontier.pop().filter(|_| !self.is_cut_short())?;
            let node = self.nodes[place];
            let mut areas = vec![node.body.area];
            if place > 0 {
                self.attempt(node.previous, node.came_by, |body, _| areas.push(body.area));
            }
            // A move to a known footing may still pass something new, such as a key in the air.
            if self.seen.insert(self.key(&node)) {
                self.expand(place);
            }
            areas.rotate_left(1);
            if place == 0 || areas.len() > 1 {
                return Some((place, areas));
            }
        }
    }

    /// What to press on each tick to get to the footing `place`, and where the body then is.
    pub fn plan(&mut self, mut place: usize) -> Vec<(Wish, Vec2)> {
        let mut moves = Vec::new();
        while place > 0 {
            let Node { previous, came_by, .. } = self.nodes[place];
            let mut ticks = Vec::new();
            self.attempt(previous, came_by, |body, wish| ticks.push((wish, body.area.center())));
            moves.push(ticks);
            place = previous;
        }
        moves.into_iter().rev().flatten().collect()
    }

    fn round_at(&self, body: &Body) -> Option<u32> {
        self.timed.iter().filter(|(area, _)| area.intersects(body.area)).map(|it| it.1).max()
    }

    fn key(&self, Node { body, tick, .. }: &Node) -> (IVec2, Footing, i8, u32) {
        const MOMENT: u32 = 12;
        let pace = (body.feel.motion.velocity.x / body.speed.max(1.0)).round() as i8;
        let (cell, pace, moment) = match self.round_at(body) {
            Some(round) => (Vec2::new(7.0, 6.0), 0, 1 + tick % round / MOMENT),
            None => (Vec2::new(5.0, 4.0), pace, 0),
        };
        ((body.area.center() / cell).round().as_ivec2(), body.footing(), pace, moment)
    }

    fn moves(&self, body: &Body) -> Vec<Move> {
        let rise = ticks_in(body.feel.jump_time.into()).min(MOST_TICKS.into()) as u16;
        // A slow body needs longer to get out of its cell.
        let step = (ticks_in((8.0 / body.speed.max(1.0)).into()).min(60) as u16).max(2);
        let stay = Move { least_ticks: step, ..Move::default() };
        let jump = Move { jump_ticks: rise, least_ticks: 2, until: MOST_TICKS, ..stay };
        let mut moves =
            vec![Move { until: 0, ..jump }, Move { climb: -1.0, jump_ticks: 1, ..stay }];
        let has_ladder = self.course.has_ladder_in(body.area.expanded(Vec2::splat(body.speed)));
        for run in [-1.0, 1.0] {
            moves.extend([step, MOST_TICKS].map(|until| Move { run, until, ..stay }));
            moves.extend([MOST_TICKS, rise * 4 / 3, rise * 3 / 4].map(|until| Move {
                run,
                until,
                ..jump
            }));
            moves.push(Move { run, from: rise / 2, ..jump });
            moves.push(Move { run, from: rise * 3 / 4, until: rise * 5 / 4, ..jump });
            moves.push(Move { run, jump_ticks: rise / 4, ..jump });
            moves.extend(has_ladder.then_some(Move { run, climb: 1.0, ..jump }));
        }
        if self.course.ladder(body.area).is_some() {
            moves.extend([-1.0, 1.0].map(|climb| Move { climb, least_ticks: 8, ..stay }));
        }
        if self.round_at(body).is_some() || body.footing() == Footing::Air {
            moves.push(Move { least_ticks: 12, ..stay });
        }
        moves
    }

    fn expand(&mut self, place: usize) {
        /// A jump is more trouble than a walk of the same length.
        const JUMP_COST: u32 = 8;
        let from = self.nodes[place];
        for step in self.moves(&from.body) {
            let mut passes_goal = false;
            let goals = std::mem::take(&mut self.goals);
            let outcome = self.attempt(place, step, |body, _| {
                passes_goal |= goals.iter().any(|goal| goal.contains(body.area.center()));
            });
            self.goals = goals;
            let Some((body, ticks, harm)) = outcome else { continue };
            let cost = from.cost + ticks + harm + if step.jump_ticks > 0 { JUMP_COST } else { 0 };
            let node = Node { body, tick: from.tick + ticks, cost, previous: place, came_by: step };
            if passes_goal || !self.seen.contains(&self.key(&node)) {
                let middle = body.area.center();
                let distances =
                    self.goals.iter().map(|it| middle.distance(middle.clamp(it.min, it.max)));
                let distance = distances.reduce(f32::min).filter(|_| !passes_goal).unwrap_or(0.0);
                let guess = 1.5 * 60.0 * distance / body.speed.max(1.0);
                self.frontier.push(Reverse((cost.saturating_add(guess as u32), self.nodes.len())));
                self.nodes.push(node);
            }
        }
    }

    /// The body after `step`, the ticks that it takes, and what its harm costs. `None` for a fall.
    fn attempt(
        &mut self,
        from: usize,
        step: Move,
        mut visit: impl FnMut(&Body, Wish),
    ) -> Option<(Body, u32, u32)> {
        let Node { mut body, tick: start, .. } = self.nodes[from];
        let mut harm = 0;
        for tick in 0..MOST_TICKS {
            let now = start as usize + usize::from(tick) + 1;
            for (platform, track) in self.course.platforms.iter_mut().zip(&self.tracks) {
                let at = |tick: usize| track[tick.min(track.len() - 1)];
                *platform =
                    Platform { area: at(now), shift: at(now).min - at(now - 1).min, ..*platform };
            }
            let wish = step.wish(tick);
            body.advance(&self.course, wish);
            visit(&body, wish);
            for Danger { track, stays, cost } in &self.dangers {
                let area = track.get(now).or(track.last().filter(|_| *stays));
                harm = if area.is_some_and(|it| it.intersects(body.area)) {
                    harm.max(*cost)
                } else {
                    harm
                };
            }
            harm = self.traps.near(body.area).map(|(_, cost)| cost).fold(harm, u32::max);
            if body.area.max.y < self.course.abyss {
                return None;
            }
            if tick + 1 >= step.least_ticks && body.footing() != Footing::Air {
                return Some((body, u32::from(tick) + 1, harm));
            }
        }
        None
    }
}
