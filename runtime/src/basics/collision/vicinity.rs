//! A bitmap of the places near something solid. One bit tells most small, fast things that they meet nothing.

use glam::{IVec2, Vec2};

use super::folding::Folding;
use crate::Rect;
use crate::cells::Cells;

/// Finer cells would rule out more, but a large level's would not stay in the processor's cache.
const CELL: f32 = 16.0;

/// The largest area that it can vouch for: a tick's flight at 960 px/s.
const LARGEST_AREA: f32 = 16.0;

/// Marking more cells than this would cost more than it saves.
const MOST_CELLS: u64 = 1 << 23;

/// How far from the origin rounding errors stay under one.
const FARTHEST: f32 = 4e6;

/// Quicker than a cast: from 2²³ to 2²⁴, floats are whole and their bits count them.
#[inline]
fn cell_at(point: Vec2) -> IVec2 {
    const MIDDLE: f32 = (3 << 22) as f32;
    IVec2::from((point / CELL + MIDDLE).to_array().map(|place| place.to_bits() as i32))
}

/// The cells in which a small area that meets `solid` may start.
fn cells_round(solid: Rect) -> Cells {
    // One more, for rounding errors.
    Cells { first: cell_at(solid.min - (LARGEST_AREA + 1.0)), last: cell_at(solid.max) }
}

/// Marks each cell in which the lower left corner of a small area that meets a solid may lie.
pub(super) struct Vicinity {
    bits: Vec<u64>,
    folding: Folding,
}

impl Vicinity {
    pub fn of(solids: impl Iterator<Item = Rect> + Clone) -> Self {
        let marks = solids.clone().map(cells_round);
        let marked = marks.clone().map(Cells::count).fold(0, u64::saturating_add);
        let extent = solids.reduce(Rect::union).unwrap_or_default();
        if marked > MOST_CELLS || extent.max.max(-extent.min).max_element() > FARTHEST {
            return Self { bits: vec![u64::MAX], folding: Folding { stride: 0, slots: 1 } };
        }
        // Solids that lie far apart share bits, which costs a few needless looks.
        let all = cells_round(extent);
        let slots = all.count().min(marked * 16).next_power_of_two() as usize;
        let folding = Folding { stride: all.columns() as usize | 1, slots };
        let mut bits = vec![0; slots.div_ceil(64)];
        marks
            .for_each(|cells| folding.each_slot(cells, |slot| bits[slot / 64] |= 1 << (slot % 64)));
        Self { bits, folding }
    }

    /// False only if `area` meets none of the solids.
    pub fn may_meet(&self, area: Rect) -> bool {
        // The largest small area that ends where this one does holds it, and so would meet them too.
        let widest = Spot(cell_at(area.max - LARGEST_AREA));
        Spot::of(area).is_none_or(|spot| self.holds(spot) && self.holds(widest))
    }

    /// False only if the area at `spot` meets none of the solids.
    #[inline]
    pub fn holds(&self, spot: Spot) -> bool {
        let slot = self.folding.slot(spot.0);
        self.bits[slot / 64] & 1 << (slot % 64) != 0
    }
}

/// The cell in which a small area starts.
#[derive(Clone, Copy)]
pub(super) struct Spot(IVec2);

impl Spot {
    /// `None` if `area` is not small.
    #[inline]
    pub fn of(area: Rect) -> Option<Self> {
        let Vec2 { x, y } = area.size();
        (x <= LARGEST_AREA && y <= LARGEST_AREA).then(|| Self(cell_at(area.min)))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    fn rect(reach: f32, largest: f32) -> impl Strategy<Value = Rect> {
        let pair = |range: std::ops::Range<f32>| (range.clone(), range).prop_map(Vec2::from);
        (pair(-reach..reach), pair(0.0..largest))
            .prop_map(|(min, size)| Rect { min, max: min + size })
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn an_area_that_meets_a_solid_is_never_cleared(
            solids in prop::collection::vec(prop_oneof![rect(100.0, 60.0), rect(4e6, 1e5), rect(5e6, 9.0)], 1..6),
            areas in prop::collection::vec(rect(40.0, 24.0), 50),
        ) {
            let vicinity = Vicinity::of(solids.iter().copied());
            for (solid, corner) in solids.iter().flat_map(|it| it.corners().map(|at| (it, at))) {
                for area in areas.iter().map(|it| Rect { min: it.min + corner, max: it.max + corner }) {
                    prop_assert!(!solid.intersects(area) || vicinity.may_meet(area));
                }
            }
        }
    }

    #[test]
    fn the_room_between_two_solids_is_cleared() {
        let square = |x: f32, side: f32| Rect::centered(Vec2::new(x, 0.0), Vec2::splat(side));
        let vicinity = Vicinity::of([square(-100.0, 32.0), square(100.0, 32.0)].into_iter());
        assert!(!vicinity.may_meet(square(0.0, 8.0)));
    }
}
