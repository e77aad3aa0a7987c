//! Folds an endless grid into a table of fixed size.

use glam::{IVec2, Vec2};

use crate::Rect;
use crate::cells::Cells;

/// Rounding towards zero is quick. It makes the middle cells wider, which does no harm.
#[inline]
pub(super) fn rough_cells(area: Rect, side: f32) -> Cells {
    let cell = |point: Vec2| (point * (1.0 / side)).as_ivec2();
    Cells { first: cell(area.min), last: cell(area.max) }
}

#[derive(Clone, Copy)]
pub(super) struct Folding {
    /// How many slots lie between a cell and the one above it.
    pub stride: usize,
    /// A power of two.
    pub slots: usize,
}

impl Folding {
    #[inline]
    pub fn slot(self, IVec2 { x, y }: IVec2) -> usize {
        (y as usize).wrapping_mul(self.stride).wrapping_add(x as usize) & (self.slots - 1)
    }

    #[inline]
    pub fn each_slot(self, cells: Cells, mut visit: impl FnMut(usize)) {
        cells.iter().for_each(|cell| visit(self.slot(cell)));
    }
}
