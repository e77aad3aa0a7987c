//! A bitmap of the places near something solid. One bit tells most shots that they meet nothing.

use glam::Vec2;

use super::folding::{Folding, rough_cell, rough_cells};
use crate::Rect;
use crate::cells::Cells;

const CELL: f32 = 8.0;

/// The largest area that it can vouch for: a tick's flight at 960 px/s.
const LARGEST_AREA: f32 = 16.0;

/// Marking more cells than this would cost more than it saves.
const MOST_CELLS: u64 = 1 << 23;

/// Marks each cell in which the lower left corner of a small area that meets a solid may lie.
pub(super) struct Vicinity {
    bits: Vec<u64>,
    folding: Folding,
}

impl Vicinity {
    pub fn of(solids: impl Iterator<Item = Rect> + Clone) -> Self {
        // One more, for rounding errors.
        let reach = |solid: Rect| Rect { min: solid.min - (LARGEST_AREA + 1.0), ..solid };
        let marks = solids.clone().map(|solid| rough_cells(reach(solid), CELL));
        let marked = marks.clone().map(Cells::count).fold(0, u64::saturating_add);
        if marked > MOST_CELLS {
            return Self { bits: vec![u64::MAX], folding: Folding { stride: 0, slots: 1 } };
        }
        // Solids that lie far apart share bits, which costs a few needless looks.
        let all = rough_cells(reach(solids.reduce(Rect::union).unwrap_or_default()), CELL);
        let slots = all.count().min(marked * 16).next_power_of_two() as usize;
        let folding = Folding { stride: all.columns() as usize | 1, slots };
        let mut bits = vec![0; slots.div_ceil(64)];
        marks
            .for_each(|cells| folding.each_slot(cells, |slot| bits[slot / 64] |= 1 << (slot % 64)));
        Self { bits, folding }
    }

    /// False only if `area` meets none of the solids.
    #[inline]
    pub fn may_meet(&self, area: Rect) -> bool {
        let slot = self.folding.slot(rough_cell(area.min, CELL));
        !area.size().cmple(Vec2::splat(LARGEST_AREA)).all()
            || self.bits[slot / 64] & 1 << (slot % 64) != 0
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
            solids in prop::collection::vec(prop_oneof![rect(100.0, 60.0), rect(1e7, 1e5), rect(1e7, 9.0)], 1..6),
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
