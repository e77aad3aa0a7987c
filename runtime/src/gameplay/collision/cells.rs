//! The cells of a uniform grid that a rectangle covers.

use glam::{IVec2, Vec2};

use crate::Rect;

#[derive(Clone, Copy)]
pub(super) struct Cells {
    first: IVec2,
    last: IVec2,
}

/// Rounding towards zero makes the middle cells wider, which does no harm.
#[inline]
pub(super) fn cell_at(point: Vec2, side: f32) -> IVec2 {
    (point * (1.0 / side)).as_ivec2()
}

/// Folds the endless grid into a table: `stride` slots from one row to the next, and round again.
#[derive(Clone, Copy)]
pub(super) struct Folding {
    pub stride: usize,
    /// A power of two.
    pub slots: usize,
}

impl Folding {
    #[inline]
    pub fn slot(self, IVec2 { x, y }: IVec2) -> usize {
        (y as usize).wrapping_mul(self.stride).wrapping_add(x as usize) & (self.slots - 1)
    }
}

impl Cells {
    #[inline]
    pub fn over(area: Rect, side: f32) -> Self {
        Self { first: cell_at(area.min, side), last: cell_at(area.max, side) }
    }

    #[inline]
    pub fn columns(self) -> u64 {
        u64::from(self.last.x.abs_diff(self.first.x)) + 1
    }

    #[inline]
    pub fn count(self) -> u64 {
        self.columns().saturating_mul(u64::from(self.last.y.abs_diff(self.first.y)) + 1)
    }

    #[inline]
    pub fn each_slot(self, folding: Folding, mut visit: impl FnMut(usize)) {
        for row in i64::from(self.first.y)..i64::from(self.last.y) + 1 {
            for column in i64::from(self.first.x)..i64::from(self.last.x) + 1 {
                visit(folding.slot(IVec2::new(column as i32, row as i32)));
            }
        }
    }
}
