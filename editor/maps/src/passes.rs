//! Splits tiles into as few layers as it takes to keep the order in which they overlap.
//!
//! A layer draws its cells row by row. A tile that has to cover one from a later cell goes into a
//! layer above that one's.

use std::collections::HashMap;
use std::hash::Hash;

use levelsmith_runtime::Rect;
use levelsmith_runtime::glam::IVec2;

/// How many cells of a tile's width and height are looked at.
pub const WIDEST: i32 = 16;

/// Tiles share a pass only if they have the same `Key`.
pub struct Passes<Key> {
    pub keys: Vec<Key>,
    by_key: HashMap<Key, Vec<usize>>,
    /// For each cell, the last pass and rank that draw on it.
    tops: HashMap<IVec2, (usize, [i32; 2])>,
    /// Whether a cell of one pass can hold several tiles.
    stacks: bool,
}

impl<Key: Copy + Eq + Hash> Passes<Key> {
    pub fn new(stacks: bool) -> Self {
        Self { keys: Vec::new(), by_key: HashMap::new(), tops: HashMap::new(), stacks }
    }

    /// The pass of the next tile. Its layer draws by ascending `rank`; `covered` is in cells.
    pub fn place(&mut self, key: Key, rank: [i32; 2], covered: Rect) -> usize {
        let first = covered.min.floor().as_ivec2();
        let end = covered.max.ceil().as_ivec2().min(first.saturating_add(IVec2::splat(WIDEST)));
        let cells =
            || (first.y..end.y).flat_map(|y| (first.x..end.x).map(move |x| IVec2::new(x, y)));
        let above = |(pass, other): &(usize, [i32; 2])| {
            pass + usize::from(*other > rank || *other == rank && !self.stacks)
        };
        let lowest = cells().filter_map(|cell| self.tops.get(&cell)).map(above).max().unwrap_or(0);
        let passes = self.by_key.entry(key).or_default();
        let pass = passes
            .get(passes.partition_point(|pass| *pass < lowest))
            .copied()
            .unwrap_or_else(|| {
                passes.push(self.keys.len());
                self.keys.push(key);
                self.keys.len() - 1
            });
        self.tops.extend(cells().map(|cell| (cell, (pass, rank))));
        pass
    }
}
