//! The cells of a layer, without bounds.

use std::collections::BTreeMap;
use std::ops::{Add, Range, Sub};
use std::sync::{Arc, OnceLock};

use super::{Area, Tile};
use crate::limits::MAX_CELL_DISTANCE;

/// How many cells wide and high a chunk is.
pub const CHUNK_SIDE: i32 = 32;

/// A place in a layer. Cell (0, 0) has its top left corner at the layer's position. Cells sort
/// as text is read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// Counts downwards.
    pub row: i32,
    /// Counts to the right.
    pub column: i32,
}

impl Cell {
    /// The cell in `column` and `row`.
    pub const fn new(column: i32, row: i32) -> Self {
        Self { row, column }
    }

    /// Whether a layer can hold it: see [`MAX_CELL_DISTANCE`].
    pub(crate) fn is_in_reach(self) -> bool {
        let reach = -MAX_CELL_DISTANCE..MAX_CELL_DISTANCE;
        reach.contains(&self.column) && reach.contains(&self.row)
    }

    /// The first cell of its chunk, and its slot there.
    pub(super) fn split(self) -> (Self, u16) {
        let inner = Self::new(self.column.rem_euclid(CHUNK_SIDE), self.row.rem_euclid(CHUNK_SIDE));
        (self - inner, (inner.row * CHUNK_SIDE + inner.column) as u16)
    }
}

impl Add for Cell {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.column.saturating_add(other.column), self.row.saturating_add(other.row))
    }
}

impl Sub for Cell {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.column.saturating_sub(other.column), self.row.saturating_sub(other.row))
    }
}

/// The tiles of a square of cells, in reading order, and a stack from its bottom.
#[derive(Clone, Debug, Default)]
pub struct Chunk {
    slots: Vec<u16>,
    tiles: Vec<Tile>,
    distinct: OnceLock<Vec<Tile>>,
    fingerprint: OnceLock<u64>,
    bounds: OnceLock<Option<Area>>,
    terrain_bounds: OnceLock<Option<Area>>,
}

impl PartialEq for Chunk {
    fn eq(&self, other: &Self) -> bool {
        self.slots == other.slots && self.tiles == other.tiles
    }
}

// With this, two `Arc`s of one chunk are equal without a look inside.
impl Eq for Chunk {}

impl Chunk {
    fn span(&self, slots: Range<u16>) -> Range<usize> {
        let start = |first: u16| self.slots.partition_point(|slot| *slot < first);
        start(slots.start)..start(slots.end)
    }

    /// Tiles must come in order.
    pub(crate) fn push(&mut self, inner: Cell, tile: Tile) {
        self.slots.push(inner.split().1);
        self.tiles.push(tile);
    }

    pub(crate) fn len(&self) -> usize {
        self.tiles.len()
    }

    /// The tiles of `rows`, each with its cell counted from the chunk's first.
    pub fn rows(&self, rows: Range<i32>) -> impl DoubleEndedIterator<Item = (Cell, Tile)> {
        let span = self.span((rows.start * CHUNK_SIDE) as u16..(rows.end * CHUNK_SIDE) as u16);
        let cell = |slot: i32| Cell::new(slot % CHUNK_SIDE, slot / CHUNK_SIDE);
        span.map(move |index| (cell(self.slots[index].into()), self.tiles[index]))
    }

    /// The smallest rectangle round its tiles, counted from its first cell.
    pub fn bounds(&self) -> Option<Area> {
        let cells = || self.rows(0..CHUNK_SIDE).map(|(cell, _)| Area::of(cell));
        *self.bounds.get_or_init(|| cells().reduce(Area::union))
    }

    /// The same round the values of terrains.
    pub(crate) fn terrain_bounds(&self) -> Option<Area> {
        let values = || self.rows(0..CHUNK_SIDE).filter(|(_, tile)| tile.terrain().is_some());
        *self.terrain_bounds.get_or_init(|| values().map(|it| Area::of(it.0)).reduce(Area::union))
    }

    /// The smallest rectangle round the cells in which `other` differs.
    fn difference(&self, other: &Self) -> Option<Area> {
        let in_row = |row: i32| {
            let [own, others] = [self, other].map(|chunk| chunk.rows(row..row + 1));
            let is_alike = |chunks: [&Self; 2], cell: &Cell| {
                let slot = cell.split().1;
                let [a, b] = chunks.map(|chunk| &chunk.tiles[chunk.span(slot..slot + 1)]);
                a == b
            };
            let cells = (0..CHUNK_SIDE).map(move |column| Cell::new(column, row));
            let changed = cells.filter(move |cell| !is_alike([self, other], cell));
            (!own.eq(others)).then_some(changed).into_iter().flatten()
        };
        (0..CHUNK_SIDE).flat_map(in_row).map(Area::of).reduce(Area::union)
    }

    /// A hash of its rows that is the same on every platform. It is kept until the chunk changes.
    pub fn fingerprint(&self) -> u64 {
        // FNV-1a, written out because the standard hasher may change between Rust releases.
        *self.fingerprint.get_or_init(|| {
            let bytes =
                super::text::rows(self).flat_map(|row| row.into_bytes().into_iter().chain([0xff]));
            bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
                (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
            })
        })
    }

    /// Each different tile once, so that most questions need not visit every cell.
    pub fn distinct(&self) -> &[Tile] {
        self.distinct.get_or_init(|| {
            let mut seen = foldhash::HashSet::default();
            let mut tiles = self.tiles.clone();
            tiles.dedup();
            tiles.retain(|tile| seen.insert(*tile));
            tiles.shrink_to_fit();
            tiles
        })
    }
}

/// Stacks of tiles by cell. Cheap to clone: clones share the chunks that they have not changed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TileGrid {
    /// By their first cell. None is empty.
    chunks: Arc<BTreeMap<Cell, Arc<Chunk>>>,
}

impl TileGrid {
    /// The stack in `cell`, from its bottom.
    pub fn get(&self, cell: Cell) -> &[Tile] {
        let (first, slot) = cell.split();
        self.chunks.get(&first).map_or(&[], |chunk| &chunk.tiles[chunk.span(slot..slot + 1)])
    }

    /// Replaces the stack in `cell`. A cell over 2²⁰ from the origin stays empty.
    pub fn set(&mut self, cell: Cell, stack: &[Tile]) {
        if !cell.is_in_reach() || self.get(cell) == stack {
            return;
        }
        let (first, slot) = cell.split();
        let chunks = Arc::make_mut(&mut self.chunks);
        let chunk = Arc::make_mut(chunks.entry(first).or_default());
        let span = chunk.span(slot..slot + 1);
        chunk.slots.splice(span.clone(), std::iter::repeat_n(slot, stack.len()));
        chunk.tiles.splice(span, stack.iter().copied());
        chunk.distinct.take();
        chunk.fingerprint.take();
        chunk.bounds.take();
        chunk.terrain_bounds.take();
        if chunk.tiles.is_empty() {
            chunks.remove(&first);
        }
    }

    /// Puts `tile` on top of the stack in `cell`.
    pub fn push(&mut self, cell: Cell, tile: Tile) {
        self.set(cell, &[self.get(cell), &[tile]].concat());
    }

    /// How many tiles there are, counting each of a stack.
    pub fn len(&self) -> usize {
        self.chunks.values().map(|chunk| chunk.len()).sum()
    }

    /// Whether there are no tiles.
    pub fn is_empty(&self) -> bool {
        self.chunks.is_empty()
    }

    /// Every tile with its cell, chunk by chunk, and a stack from its bottom.
    pub fn iter(&self) -> impl Iterator<Item = (Cell, Tile)> {
        self.chunks().flat_map(|(first, chunk)| {
            chunk.rows(0..CHUNK_SIDE).map(move |(inner, tile)| (first + inner, tile))
        })
    }

    /// The top left and the bottom right cell of the smallest rectangle round the tiles.
    pub fn bounds(&self) -> Option<[Cell; 2]> {
        self.area().map(|area| [area.min, area.max])
    }

    /// The smallest rectangle round the tiles.
    pub fn area(&self) -> Option<Area> {
        let area = |(first, chunk): (Cell, &Arc<Chunk>)| Some(chunk.bounds()?.shifted(first));
        self.chunks().filter_map(area).reduce(Area::union)
    }

    /// The tiles in `area`, chunk by chunk.
    pub fn within(&self, area: Area) -> impl Iterator<Item = (Cell, Tile)> {
        let chunks =
            area.by_chunk().filter_map(|(first, part)| Some((first, part, self.chunk(first)?)));
        chunks.flat_map(|(first, part, chunk)| {
            let rows = chunk.rows(part.min.row - first.row..part.max.row - first.row + 1);
            rows.map(move |(inner, tile)| (first + inner, tile))
                .filter(move |it| part.contains(it.0))
        })
    }

    /// Puts `tiles` in the place of all that is in `area`, which lies within one chunk. The tiles
    /// of a cell come from its bottom.
    pub(crate) fn replace(&mut self, area: Area, mut tiles: Vec<(Cell, Tile)>) {
        let whole = Area::of_chunk(area.min);
        tiles.extend(self.within(whole).filter(|(cell, _)| !area.contains(*cell)));
        tiles.sort_by_key(|(cell, _)| *cell);
        let mut chunk = Chunk::default();
        tiles.into_iter().for_each(|(cell, tile)| chunk.push(cell, tile));
        if self.chunk(whole.min).map_or(chunk.len() > 0, |old| **old != chunk) {
            self.put_chunk(whole.min, Some(Arc::new(chunk)));
        }
    }

    pub(crate) fn put_chunk(&mut self, first: Cell, chunk: Option<Arc<Chunk>>) {
        match chunk.filter(|chunk| chunk.len() > 0 && first.is_in_reach()) {
            Some(chunk) => _ = Arc::make_mut(&mut self.chunks).insert(first, chunk),
            None if self.chunks.contains_key(&first) => {
                Arc::make_mut(&mut self.chunks).remove(&first);
            }
            None => {}
        }
    }

    /// For each chunk that differs, the smallest rectangle round the cells that do.
    pub(crate) fn changed_areas(&self, other: &Self) -> Vec<Area> {
        let area = |first: Cell| {
            let inner = match (self.chunk(first), other.chunk(first)) {
                (Some(own), Some(others)) => own.difference(others),
                (own, others) => own.or(others)?.bounds(),
            };
            Some(inner?.shifted(first))
        };
        self.changed_chunks(other).into_iter().filter_map(area).collect()
    }

    /// The chunks by their first cell, in reading order.
    pub fn chunks(&self) -> impl Iterator<Item = (Cell, &Arc<Chunk>)> {
        self.chunks.iter().map(|(first, chunk)| (*first, chunk))
    }

    /// The chunk whose first cell is `first`, unless it is empty.
    pub fn chunk(&self, first: Cell) -> Option<&Arc<Chunk>> {
        self.chunks.get(&first)
    }

    /// The first cells of the chunks that differ, in reading order.
    pub fn changed_chunks(&self, other: &Self) -> Vec<Cell> {
        if Arc::ptr_eq(&self.chunks, &other.chunks) {
            return Vec::new();
        }
        // Both are in order, so one walk along them finds all.
        let mut firsts = Vec::new();
        let mut others = other.chunks.iter().peekable();
        for (first, chunk) in self.chunks.iter() {
            while let Some((added, _)) = others.next_if(|(at, _)| *at < first) {
                firsts.push(*added);
            }
            if others.next_if(|(at, _)| *at == first).is_none_or(|(_, other)| other != chunk) {
                firsts.push(*first);
            }
        }
        firsts.extend(others.map(|(added, _)| *added));
        firsts
    }

    pub(crate) fn from_chunks(mut chunks: BTreeMap<Cell, Arc<Chunk>>) -> Self {
        chunks.retain(|_, chunk| chunk.len() > 0);
        Self { chunks: Arc::new(chunks) }
    }
}
