//! A uniform grid of shapes. Its cells are hashed into buckets, so it needs no bounds.

use std::sync::OnceLock;

use glam::IVec2;

use super::Convex;
use super::folding::{Folding, rough_cells};
use super::vicinity::Vicinity;
use crate::Rect;
use crate::cells::Cells;
use crate::world::Entity;

const CELL: f32 = 64.0;

/// A crowd of small things gets finer cells, or each would hold dozens.
const CROWD: usize = 128;
const CELL_OF_CROWD: f32 = 24.0;

/// A shape over more cells than this is in none, and every query sees it.
const MOST_CELLS: u64 = 1024;

/// One convex piece of something solid.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solid {
    /// Its shape in world space.
    pub shape: Convex,
    /// Holds the shape, wherever it may move while the grid is in use.
    pub bounds: Rect,
    /// None for tiles.
    pub entity: Option<Entity>,
    /// What the entity hangs from or is held by, in the end; else the entity itself.
    pub root: Option<Entity>,
}

impl Solid {
    pub(super) fn new(shape: Convex, entity: Option<Entity>, root: Option<Entity>) -> Self {
        Self { bounds: shape.bounds(), shape, entity, root }
    }
}

pub(crate) struct Grid {
    pub solids: Vec<Solid>,
    /// The smallest upright rectangle round them, if there are any.
    pub extent: Option<Rect>,
    cell: f32,
    buckets: Folding,
    /// Where each bucket starts in `entries`, and where the last one ends.
    starts: Vec<u32>,
    entries: Vec<Entry>,
    oversized: Vec<Entry>,
    vicinity: OnceLock<Vicinity>,
}

/// It repeats the bounds, so that a query reads no solid that it misses.
#[derive(Clone, Copy, Default)]
struct Entry {
    bounds: Rect,
    solid: u32,
}

impl Grid {
    /// Queries find `solids` in an order that depends on their order here alone.
    pub fn new(solids: Vec<Solid>) -> Self {
        Self::of(solids, false)
    }

    /// The same for things that move, which may throng.
    pub fn of_bodies(solids: Vec<Solid>) -> Self {
        Self::of(solids, true)
    }

    fn of(solids: Vec<Solid>, are_bodies: bool) -> Self {
        let small =
            solids.iter().filter(|it| it.bounds.size().max_element() <= CELL_OF_CROWD).count();
        let is_crowd = small > CROWD && small > solids.len() / 8 * 7 && are_bodies;
        let cell = if is_crowd { CELL_OF_CROWD } else { CELL };
        let slots = (solids.len() * 8).next_power_of_two();
        let buckets = Folding { stride: 0x3c6e_f35f, slots };
        let entry = |(it, solid): (&Solid, u32)| Entry { bounds: it.bounds, solid };
        let cells =
            || solids.iter().zip(0..).map(entry).map(|it| (rough_cells(it.bounds, cell), it));
        let fits = |(cells, _): &(Cells, Entry)| cells.count() <= MOST_CELLS;
        let mut starts = vec![0_u32; slots + 1];
        for (cells, _) in cells().filter(fits) {
            buckets.each_slot(cells, |bucket| starts[bucket] += 1);
        }
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        let mut entries = vec![Entry::default(); starts[slots] as usize];
        for (cells, entry) in cells().filter(fits) {
            buckets.each_slot(cells, |bucket| {
                starts[bucket] -= 1;
                entries[starts[bucket] as usize] = entry;
            });
        }
        let oversized = cells().filter(|item| !fits(item)).map(|(_, entry)| entry).collect();
        let extent = solids.iter().map(|solid| solid.bounds).reduce(Rect::union);
        Self {
            solids,
            extent,
            cell,
            buckets,
            starts,
            entries,
            oversized,
            vicinity: OnceLock::new(),
        }
    }

    /// `None` if there are no solids.
    pub(super) fn vicinity(&self) -> Option<&Vicinity> {
        let build = || Vicinity::of(self.solids.iter().map(|solid| solid.bounds));
        (!self.solids.is_empty()).then(|| self.vicinity.get_or_init(build))
    }

    /// Visits each solid whose bounds meet `area`, some more than once.
    #[inline]
    pub fn near<'a>(&'a self, area: Rect, visit: &mut impl FnMut(&'a Solid)) {
        self.any(area, &mut |solid| {
            visit(solid);
            false
        });
    }

    /// The same, up to the first that is `found`. Says whether there was one.
    #[inline]
    pub fn any<'a>(&'a self, area: Rect, found: &mut impl FnMut(&'a Solid) -> bool) -> bool {
        if self.solids.is_empty() {
            return false;
        }
        let cells = rough_cells(area, self.cell);
        if cells.count() > self.solids.len() as u64 {
            return self.solids.iter().any(|solid| solid.bounds.intersects(area) && found(solid));
        }
        let mut offer = |entries: &[Entry]| {
            entries.iter().any(|entry| {
                entry.bounds.intersects(area) && found(&self.solids[entry.solid as usize])
            })
        };
        if offer(&self.oversized) {
            return true;
        }
        for y in cells.first.y..=cells.last.y {
            for x in cells.first.x..=cells.last.x {
                let bucket = self.buckets.slot(IVec2::new(x, y));
                if offer(
                    &self.entries[self.starts[bucket] as usize..self.starts[bucket + 1] as usize],
                ) {
                    return true;
                }
            }
        }
        false
    }
}
