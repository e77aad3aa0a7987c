//! The way to one goal from everywhere: a search that spreads from the goal, a little on each tick.
//!
//! It spreads over square blocks of the lattice, each as large as the walls allow. So its cost
//! follows the length of the walls that it passes, and not the area of the floor.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{IVec2, Vec2};

use super::{Lattice, STRAIGHT};
use crate::Rect;

/// How many blocks one field may test or look up on one tick.
const WORK_A_TICK: u64 = 4000;

/// The most blocks in one field, which bounds its memory.
const MOST_BLOCKS: usize = 1 << 20;

/// The cost of going from one point to the next.
const STEP_COST: f32 = 16.0;

/// What a field knows of the way from one place.
pub(super) enum Answer {
    /// Its corners, up to one beside the goal.
    Way(Vec<Vec2>),
    /// The search has not got there yet.
    Pending,
    /// There is none. It took the search this many ticks to find that out.
    NoWay { ticks: u64 },
}

#[derive(Clone, Copy)]
enum Block {
    Untested,
    Wall,
    /// Its four quarters start at this index.
    Split(u32),
    Open,
    /// A way to the goal is known, but there may be a shorter one.
    Reached(Link),
    Settled(Link),
}

/// How the way to the goal leaves a block.
#[derive(Clone, Copy)]
struct Link {
    cost: u32,
    /// The last point in this block.
    exit: IVec2,
    /// The block that follows, and the way to it from `exit` as an index into [`STRAIGHT`].
    next: Option<(u32, u8)>,
}

/// A block, and the points that it covers.
#[derive(Clone, Copy)]
struct Square {
    index: u32,
    first: IVec2,
    side: i32,
}

impl Square {
    fn last(self) -> IVec2 {
        self.first + (self.side - 1)
    }

    fn nearest(self, point: IVec2) -> IVec2 {
        point.clamp(self.first, self.last())
    }
}

#[derive(Clone)]
pub(super) struct FlowField {
    pub goal: Vec2,
    pub started_at: u64,
    /// The last tick on which it had to answer [`Answer::Pending`].
    pub pending_at: Option<u64>,
    /// The blocks that it has tested or looked up so far.
    pub work: u64,
    /// The tick that it last worked on, and the `work` at which that tick's share is used up.
    share: (u64, u64),
    /// The lattice's origin when it started. A tile that is painted may move that.
    origin: Vec2,
    /// It holds all walls, with room to walk round them.
    root: Square,
    blocks: Vec<Block>,
    /// The cost and the exit of each block that is reached.
    frontier: BinaryHeap<Reverse<(u32, [i32; 2])>>,
}

impl FlowField {
    pub fn new(lattice: &Lattice<'_>, goal: Vec2, tick: u64) -> Self {
        let spot = Rect::between(goal, goal);
        let area = lattice.walls.extent().map_or(spot, |walls| walls.union(spot));
        let area = area.expanded(lattice.size + 4.0 * lattice.step);
        let first = lattice.around(area.min)[0];
        let span = (lattice.around(area.max)[3] - first).max_element().unsigned_abs();
        let mut field = Self {
            goal,
            started_at: tick,
            pending_at: None,
            work: 0,
            share: (tick, WORK_A_TICK),
            origin: lattice.origin,
            root: Square { index: 0, first, side: (span + 1).next_power_of_two() as i32 },
            blocks: vec![Block::Untested],
            frontier: BinaryHeap::new(),
        };
        field.reach_beside_goal(lattice);
        field
    }

    /// The body need not fit where the goal is, so any place from which it would touch that will do.
    fn reach_beside_goal(&mut self, lattice: &Lattice<'_>) {
        const SAMPLES: i32 = 4;
        const TOUCH: f32 = 8.0;
        let middle = lattice.around(self.goal)[0];
        let stride = (lattice.size / 2.0 + TOUCH) / lattice.step / SAMPLES as f32;
        let offsets =
            (-SAMPLES..=SAMPLES).flat_map(|y| (-SAMPLES..=SAMPLES).map(move |x| IVec2::new(x, y)));
        for offset in offsets {
            let offset = (offset.as_vec2() * stride).round().as_ivec2();
            let exit = self.root.nearest(middle.saturating_add(offset));
            if lattice.sees(lattice.position(exit), self.goal) {
                let square = self.square_at(lattice, exit);
                self.reach(square, Link { cost: cost_between(middle, exit), exit, next: None });
            }
        }
    }

    /// Spreads until it knows the way from `from`, or has done this tick's share of the work.
    pub fn way_from(&mut self, lattice: &Lattice<'_>, from: Vec2, tick: u64) -> Answer {
        let lattice = &Lattice { origin: self.origin, ..*lattice };
        if self.share.0 != tick {
            self.share = (tick, self.work + WORK_A_TICK);
        }
        let mut starts = Vec::new();
        for point in lattice.around(from).map(|point| self.root.nearest(point)) {
            let index = self.square_at(lattice, point).index;
            let is_wall = matches!(self.blocks[index as usize], Block::Wall);
            if !is_wall && lattice.sees(from, lattice.position(point)) {
                starts.push((point, index));
            }
        }
        loop {
            let settled =
                starts.iter().filter_map(|(point, index)| Some((*point, self.link(*index)?)));
            let whole_cost = |(point, link): &(IVec2, Link)| {
                link.cost.saturating_add(cost_between(*point, link.exit))
            };
            if let Some((point, link)) = settled.min_by_key(whole_cost) {
                let corners = self.corners(point, link).into_iter();
                return Answer::Way(corners.map(|corner| lattice.position(corner)).collect());
            }
            if starts.is_empty() || self.frontier.is_empty() {
                return Answer::NoWay { ticks: self.work / WORK_A_TICK };
            }
            if self.work >= self.share.1 {
                self.pending_at = Some(tick);
                return Answer::Pending;
            }
            self.settle_next(lattice);
        }
    }

    fn link(&self, index: u32) -> Option<Link> {
        match self.blocks[index as usize] {
            Block::Settled(link) => Some(link),
            _ => None,
        }
    }

    /// Where the way from `start`, whose block has `link`, turns.
    fn corners(&self, start: IVec2, link: Link) -> Vec<IVec2> {
        let mut corners = vec![start];
        for link in std::iter::successors(Some(link), |link| self.link(link.next?.0)) {
            let entry = link.next.map(|(_, way)| link.exit + STRAIGHT[usize::from(way)]);
            for point in std::iter::once(link.exit).chain(entry) {
                if matches!(corners[..], [.., a, b] if is_in_line(a, b, point)) {
                    corners.pop();
                }
                corners.push(point);
            }
        }
        corners
    }

    /// Settles the cheapest block that is reached, and reaches those along its sides.
    fn settle_next(&mut self, lattice: &Lattice<'_>) {
        let Some(Reverse((_, exit))) = self.frontier.pop() else { return };
        let square = self.square_at(lattice, exit.into());
        let Block::Reached(link) = self.blocks[square.index as usize] else { return };
        self.blocks[square.index as usize] = Block::Settled(link);
        for (way_back, back) in (0..).zip(STRAIGHT) {
            let along = back.perp().abs();
            let mut point = square.first - back + (-back).max(IVec2::ZERO) * (square.side - 1);
            while self.root.nearest(point) == point && square.nearest(point + back) == point + back
            {
                let neighbor = self.square_at(lattice, point);
                let entry = square.nearest(neighbor.nearest(link.exit));
                let exit = entry - back;
                let cost = link.cost.saturating_add(cost_between(link.exit, exit));
                self.reach(neighbor, Link { cost, exit, next: Some((square.index, way_back)) });
                point += along * (neighbor.last() + 1 - point);
            }
        }
        if self.blocks.len() > MOST_BLOCKS {
            log::warn!(
                "enemies gave up the search for a way to {}: it passed {MOST_BLOCKS} pieces of floor, the limit",
                self.goal
            );
            self.frontier.clear();
        }
    }

    fn reach(&mut self, square: Square, link: Link) {
        let block = &mut self.blocks[square.index as usize];
        let is_shorter = match block {
            Block::Open => true,
            Block::Reached(known) => link.cost < known.cost,
            _ => false,
        };
        if is_shorter {
            *block = Block::Reached(link);
            self.frontier.push(Reverse((link.cost, link.exit.to_array())));
        }
    }

    /// The unsplit block that holds `point`, which must lie in the root.
    fn square_at(&mut self, lattice: &Lattice<'_>, point: IVec2) -> Square {
        self.work += 1;
        let mut square = self.root;
        loop {
            match self.blocks[square.index as usize] {
                Block::Untested => self.blocks[square.index as usize] = self.test(lattice, square),
                Block::Split(quarters) => {
                    let side = square.side / 2;
                    let right = i32::from(point.x >= square.first.x + side);
                    let upper = i32::from(point.y >= square.first.y + side);
                    let first = square.first + IVec2::new(right, upper) * side;
                    square = Square { index: quarters + (right + 2 * upper) as u32, first, side };
                }
                _ => return square,
            }
        }
    }

    fn test(&mut self, lattice: &Lattice<'_>, square: Square) -> Block {
        self.work += 1;
        if lattice.is_open(square.first, square.last()) {
            Block::Open
        } else if square.side == 1 {
            Block::Wall
        } else {
            self.blocks.extend([Block::Untested; 4]);
            Block::Split(self.blocks.len() as u32 - 4)
        }
    }
}

fn cost_between(from: IVec2, to: IVec2) -> u32 {
    ((to - from).as_vec2().length() * STEP_COST) as u32
}

fn is_in_line(a: IVec2, b: IVec2, c: IVec2) -> bool {
    i64::from(b.x - a.x) * i64::from(c.y - b.y) == i64::from(b.y - a.y) * i64::from(c.x - b.x)
}
