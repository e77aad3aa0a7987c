//! Finds rectangles by where they are.

use std::hash::Hash;

use foldhash::HashMap;
use glam::{IVec2, Vec2};

use crate::Rect;
use crate::cells::{Cells, cell_at};

/// The side of a cell in each grid. The last grid is one cell, for what fits no other.
const SIDES: [f32; 6] = [256.0, 1024.0, 4096.0, 16384.0, 65536.0, f32::INFINITY];

/// A rectangle for each key. A search costs about as much as what it finds.
///
/// Each is kept in the cell of its lowest corner, in the finest grid whose cells are larger than it.
#[derive(Clone, Debug)]
pub struct SpatialIndex<K> {
    grids: [HashMap<IVec2, Vec<(K, Rect)>>; SIDES.len()],
    slots: HashMap<K, Slot>,
}

#[derive(Clone, Copy, Debug)]
struct Slot {
    grid: u8,
    cell: IVec2,
    index: u32,
}

impl<K> Default for SpatialIndex<K> {
    fn default() -> Self {
        Self { grids: Default::default(), slots: HashMap::default() }
    }
}

impl<K: Copy + Eq + Hash> SpatialIndex<K> {
    /// Adds `key`, or moves it.
    pub fn insert(&mut self, key: K, bounds: Rect) {
        let fits = |side: &f32| bounds.size().cmplt(Vec2::splat(*side)).all();
        let grid = SIDES.iter().position(fits).unwrap_or(SIDES.len() - 1);
        let cell = cell_at(bounds.min, SIDES[grid]);
        if let Some(slot) = self.slots.get(&key)
            && (usize::from(slot.grid), slot.cell) == (grid, cell)
            && let Some(items) = self.grids[grid].get_mut(&cell)
        {
            items[slot.index as usize].1 = bounds;
            return;
        }
        self.remove(key);
        let items = self.grids[grid].entry(cell).or_default();
        self.slots.insert(key, Slot { grid: grid as u8, cell, index: items.len() as u32 });
        items.push((key, bounds));
    }

    /// Removes `key`, if it is here.
    pub fn remove(&mut self, key: K) {
        let Some(slot) = self.slots.remove(&key) else { return };
        let grid = &mut self.grids[usize::from(slot.grid)];
        let Some(items) = grid.get_mut(&slot.cell) else { return };
        items.swap_remove(slot.index as usize);
        if let Some((moved, _)) = items.get(slot.index as usize) {
            self.slots.insert(*moved, slot);
        } else if items.is_empty() {
            grid.remove(&slot.cell);
        }
    }

    /// The keys whose rectangles meet `area`, in no fixed order.
    pub fn near(&self, area: Rect) -> impl Iterator<Item = K> {
        let cells = self.grids.iter().zip(SIDES).flat_map(move |(grid, side)| {
            let cells = Cells::over(area, side);
            let cells = Cells { first: cells.first.saturating_sub(IVec2::ONE), ..cells };
            let is_vast = cells.count() > grid.len() as u64;
            let looked_up = (!is_vast).then(|| cells.iter().filter_map(|cell| grid.get(&cell)));
            let sifted =
                is_vast.then(|| grid.iter().filter(move |(cell, _)| cells.contains(**cell)));
            let sifted = sifted.into_iter().flatten().map(|(_, items)| items);
            looked_up.into_iter().flatten().chain(sifted)
        });
        cells.flatten().filter(move |(_, bounds)| bounds.intersects(area)).map(|(key, _)| *key)
    }
}
