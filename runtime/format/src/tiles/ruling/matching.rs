//! Finds where the rules fit, within a rectangle of cells.

use super::program::{ANY, Bits, OUTSIDE, Program, RuleId};
use super::step::{Pose, Step};
use crate::grid::{Area, Cell, Tile, TileGrid};
use crate::limits::MAX_RULED_CELLS;
use crate::tiles::TileLayer;

/// All the cells that a layer's picture follows from.
#[derive(Clone, Default, PartialEq)]
pub struct Inputs {
    /// Its own, and then those of each layer that it reads.
    pub(super) grids: Vec<TileGrid>,
    pub(super) hider: TileGrid,
    /// What their `area`s cover.
    declared: Option<Area>,
}

impl Inputs {
    /// Those of `layer`, which reads the layers `read` and is hidden by `hider`.
    pub fn new(layer: &TileLayer, read: &[&TileLayer], hider: Option<&TileLayer>) -> Self {
        let layers = || std::iter::once(layer).chain(read.iter().copied());
        Self {
            grids: layers().map(|it| it.cells.clone()).collect(),
            hider: hider.map(|it| it.cells.clone()).unwrap_or_default(),
            declared: layers().filter_map(|it| it.area.map(Area::from)).reduce(Area::union),
        }
    }

    /// The cells that rules work in, if they are bounded: the `area`s, grown round all terrains.
    pub fn area(&self) -> Option<Area> {
        self.wanted_area().filter(|area| area.cell_count() <= MAX_RULED_CELLS)
    }

    /// Whether that is past [`MAX_RULED_CELLS`], so that the layer counts as one with no area.
    pub fn is_too_large(&self) -> bool {
        self.wanted_area() != self.area()
    }

    fn wanted_area(&self) -> Option<Area> {
        let declared = self.declared?;
        let chunks = self.grids.iter().flat_map(TileGrid::chunks);
        Some(
            chunks
                .filter_map(|(first, it)| Some(it.terrain_bounds()?.shifted(first)))
                .fold(declared, Area::union),
        )
    }

    /// What ends the kept tiles of `cell`, which stand in for its rules' until a terrain in or
    /// beside it changes.
    pub fn keeping(&self, cell: Cell) -> Tile {
        let around = self
            .grids
            .iter()
            .flat_map(|grid| Area::of(cell).grown(1).cells().map(|it| grid.get(it)));
        let values = around.map(|stack| stack.first().and_then(|tile| tile.terrain()).unwrap_or(0));
        let hash =
            values.fold(0x811c_9dc5_u32, |hash, value| (hash ^ value).wrapping_mul(0x0100_0193));
        Tile::keeping(hash ^ (hash >> 24))
    }
}

/// A rule that fits a cell.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The rule.
    pub rule: RuleId,
    /// What it draws there.
    pub tiles: Vec<Tile>,
}

/// One thing that a step does in a cell.
#[derive(Clone, Copy)]
pub(super) struct Stroke {
    pub cell: Cell,
    pub step: usize,
    /// With none, this only says that it fits.
    pub tile: Option<Tile>,
}

/// The cells round those that are wanted, row by row.
struct Window {
    area: Area,
    width: isize,
    bits: Vec<Bits>,
    /// The terrain whose rules draw each cell.
    terrains: Vec<Option<Tile>>,
    /// All bits that any cell has.
    present: Bits,
    is_shifted_by_columns: bool,
}

impl Window {
    fn index(&self, cell: Cell) -> usize {
        let inner = cell - self.area.min;
        (inner.row as isize * self.width + inner.column as isize) as usize
    }

    fn fits(&self, step: &Step, pose: &Pose, cell: Cell, index: usize) -> bool {
        let line = if self.is_shifted_by_columns { cell.column } else { cell.row } & 1;
        pose.probes.iter().all(|probe| {
            let way = probe.ways[line as usize];
            let at = index.wrapping_add_signed(way.row as isize * self.width + way.column as isize);
            match self.bits[at] {
                OUTSIDE => !step.rule.stays_inside && (step.outside & probe.bit == 0) == probe.not,
                bits => (bits & probe.bit == 0) == probe.not,
            }
        })
    }
}

impl Program {
    /// The rules that draw, place or mark something in `cell`, from the top one down.
    pub fn hits(&self, inputs: &Inputs, cell: Cell) -> Vec<Hit> {
        let mut hits: Vec<Hit> = Vec::new();
        for stroke in self.run(inputs, inputs.area(), Area::of(cell), false) {
            match (stroke.tile, hits.last_mut()) {
                (Some(tile), Some(hit)) => hit.tiles.push(tile),
                _ => hits.push(Hit { rule: self.steps[stroke.step].id, tiles: Vec::new() }),
            }
        }
        hits
    }

    /// The value to put under `cell`, if that holds a terrain's tile in place of its value and the
    /// tile no longer fits.
    pub fn outgrown(&self, inputs: &Inputs, cell: Cell) -> Option<Tile> {
        let stack = inputs.grids.first()?.get(cell);
        let bottom = stack.first().filter(|tile| tile.is_picture())?;
        let terrain = self.terrain_of(stack)?;
        let strokes = self.run(inputs, inputs.area(), Area::of(cell), true);
        let mut steps = strokes.iter().map(|stroke| &self.steps[stroke.step]);
        let chosen = steps.find(|step| step.terrain.is_some() && step.rule.stops)?;
        (!chosen.rule.tiles.contains(&bottom.id)).then_some(terrain)
    }

    /// With `is_loose`, the rules also draw the cells that hold a terrain's tile.
    fn window(&self, inputs: &Inputs, bounds: Option<Area>, area: Area, is_loose: bool) -> Window {
        let count = area.cell_count() as usize;
        let mut window = Window {
            area,
            width: area.size().column as isize,
            bits: vec![0; count],
            terrains: vec![None; count],
            present: 0,
            is_shifted_by_columns: self.lattice.shifted().is_some_and(|it| it.is_of_columns()),
        };
        for (source, (grid, meanings)) in inputs.grids.iter().zip(&self.meanings).enumerate() {
            let mut below = None;
            for (cell, tile) in grid.within(area) {
                let is_bottom = below.replace(cell) != Some(cell);
                let Some(meaning) = meanings.get(&(tile.tileset, tile.id)) else { continue };
                let index = window.index(cell);
                let terrain = &mut window.terrains[index];
                if is_bottom {
                    window.bits[index] |= meaning.bits;
                    window.present |= meaning.bits;
                }
                match (source, is_bottom) {
                    (0, true) if is_loose || !tile.is_picture() => *terrain = Some(meaning.terrain),
                    // One of the terrain's own tiles, painted by hand, stands in for that of its rules.
                    (0, false) if *terrain == Some(meaning.terrain) => *terrain = None,
                    _ => {}
                }
            }
        }
        if let Some(bounds) = bounds.filter(|it| it.overlap(area) != Some(area)) {
            let cells = area.cells().zip(&mut window.bits);
            cells.filter(|(cell, _)| !bounds.contains(*cell)).for_each(|(_, bits)| *bits = OUTSIDE);
        }
        window
    }

    /// What the steps do in `wanted`, step by step. `bounds` is the area of the inputs.
    pub(super) fn run(
        &self,
        inputs: &Inputs,
        bounds: Option<Area>,
        wanted: Area,
        is_loose: bool,
    ) -> Vec<Stroke> {
        let mut strokes = Vec::new();
        let Some(first) = self.steps.first() else { return strokes };
        let mut window = self.window(inputs, bounds, wanted.grown(self.reach), is_loose);
        let cells = wanted.grown(first.margin).cells().map(|cell| (cell, window.index(cell)));
        let mut open: Vec<_> = cells.filter(|(_, index)| window.bits[*index] != OUTSIDE).collect();
        open.retain(|(cell, _)| inputs.hider.get(*cell).is_empty());
        let mut marked = Vec::new();
        for (number, step) in self.steps.iter().enumerate() {
            if step.required & !(window.present | step.outside) != 0 {
                continue;
            }
            let reach = wanted.grown(step.margin);
            // With no area, emptiness has no end, and only what is in or near a terrain is drawn.
            let needs_terrain = bounds.is_none() && step.required == 0;
            open.retain(|&(cell, index)| {
                let is_candidate = match step.terrain {
                    Some(_) => window.terrains[index] == step.terrain,
                    None => !needs_terrain || window.bits[index] & ANY != 0,
                };
                let mut stays_open = true;
                for pose in step.poses.iter().filter(|_| is_candidate && reach.contains(cell)) {
                    if !window.fits(step, pose, cell, index) || !step.is_tried_in(cell, self.seed) {
                        continue;
                    }
                    let mut put = |tile| {
                        strokes.extend(wanted.contains(cell).then_some(Stroke {
                            cell,
                            step: number,
                            tile,
                        }));
                    };
                    put(None);
                    stays_open &= !step.draw(cell, pose.flip, self.seed, |tile| put(Some(tile)));
                    marked.extend((step.mark != 0).then_some(index));
                    if step.rule.stops {
                        return false;
                    }
                }
                stays_open
            });
            for index in marked.drain(..) {
                window.bits[index] |= step.mark;
                window.present |= step.mark;
            }
        }
        strokes
    }
}
