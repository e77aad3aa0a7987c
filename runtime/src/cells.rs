//! Blocks of a uniform grid's cells.

use glam::{IVec2, Vec2};

use crate::Rect;

pub(crate) fn cell_at(point: Vec2, side: f32) -> IVec2 {
    (point / side).floor().as_ivec2()
}

#[derive(Clone, Copy)]
pub(crate) struct Cells {
    pub first: IVec2,
    pub last: IVec2,
}

impl Cells {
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

    pub fn contains(self, cell: IVec2) -> bool {
        self.first.cmple(cell).all() && cell.cmple(self.last).all()
    }

    #[inline]
    pub fn iter(self) -> impl Iterator<Item = IVec2> {
        // Open ranges make quicker loops than closed ones.
        let span =
            |first: i32, last: i32| (i64::from(first)..i64::from(last) + 1).map(|at| at as i32);
        let row = move |y| span(self.first.x, self.last.x).map(move |x| IVec2::new(x, y));
        span(self.first.y, self.last.y).flat_map(row)
    }
}
