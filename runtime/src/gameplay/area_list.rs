//! Finds values by the rectangles that they cover.

use crate::Rect;
use crate::spatial::SpatialIndex;

/// Values that each cover a rectangle, and never move.
pub(super) struct AreaList<T> {
    all: Vec<(Rect, T)>,
    index: SpatialIndex<usize>,
}

impl<T> Default for AreaList<T> {
    fn default() -> Self {
        Self { all: Vec::new(), index: SpatialIndex::default() }
    }
}

impl<T: Copy> AreaList<T> {
    pub fn push(&mut self, area: Rect, value: T) {
        self.index.insert(self.all.len(), area);
        self.all.push((area, value));
    }

    /// Those that meet `area`, in no fixed order.
    pub fn near(&self, area: Rect) -> impl Iterator<Item = (Rect, T)> {
        // Most lists are empty, and are asked very often.
        let places = (!self.all.is_empty()).then(|| self.index.near(area));
        places.into_iter().flatten().map(|place| self.all[place])
    }
}

impl<T: Copy> FromIterator<(Rect, T)> for AreaList<T> {
    fn from_iter<I: IntoIterator<Item = (Rect, T)>>(items: I) -> Self {
        let mut list = Self::default();
        items.into_iter().for_each(|(area, value)| list.push(area, value));
        list
    }
}
