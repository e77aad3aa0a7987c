//! The tiles that a layer shows, kept in step with its cells.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::HashSet;

use super::matching::{Inputs, Stroke};
use super::program::Program;
use crate::grid::{Area, CHUNK_SIDE, Cell, Chunk, Tile, TileGrid};
use crate::limits::MAX_TILES;
use crate::parallel;
use crate::value::PrefabName;

/// What a layer shows: the tiles of its rules, and over them those that were painted by hand.
/// Cheap to clone.
#[derive(Clone)]
pub struct Drawing {
    program: Arc<Program>,
    inputs: Inputs,
    area: Option<Area>,
    /// Those of the rules, the one of the painted tiles, and the one of those on raised tiles.
    passes: Vec<TileGrid>,
    /// Each tile's id is the step that places a prefab.
    prefabs: TileGrid,
    /// Whether a part is not drawn, as when the rules made over [`MAX_TILES`].
    is_cut_short: bool,
    redrawn_cells: u64,
}

/// What one rectangle within a chunk is to hold.
struct Patch {
    area: Area,
    passes: Vec<Vec<(Cell, Tile)>>,
    prefabs: Vec<(Cell, Tile)>,
}

impl Drawing {
    /// Runs `program` on all of `inputs`.
    pub fn new(program: Arc<Program>, inputs: Inputs) -> Self {
        Self::blank(program).updated(inputs)
    }

    /// Runs `program` only in `area`, as for a preview.
    pub fn of_part(program: Arc<Program>, inputs: Inputs, area: Area) -> Self {
        let mut part =
            Self { area: inputs.area(), inputs, is_cut_short: true, ..Self::blank(program) };
        area.by_chunk().for_each(|(_, area)| part.take(part.patch(area)));
        part
    }

    fn blank(program: Arc<Program>) -> Self {
        Self {
            passes: vec![TileGrid::default(); program.pass_count + 2],
            program,
            inputs: Inputs::default(),
            area: None,
            prefabs: TileGrid::default(),
            is_cut_short: false,
            redrawn_cells: 0,
        }
    }

    /// The drawing of `inputs`, for which only the cells near those that differ are drawn again.
    #[must_use]
    pub fn updated(&self, inputs: Inputs) -> Self {
        /// So many chunks are drawn before the tiles are counted again.
        const BATCH: usize = 256;
        if self.is_cut_short {
            return Self::new(self.program.clone(), inputs);
        }
        let mut next = Self { area: inputs.area(), inputs, redrawn_cells: 0, ..self.clone() };
        let mut stale = Vec::from_iter(next.stale_since(self));
        stale.retain(|(first, _)| !next.share_chunk(*first));
        for batch in stale.chunks(BATCH) {
            let areas: Vec<_> = batch.iter().map(|(_, area)| *area).collect();
            // Threads cost more than a stroke does.
            let patches = match areas.len() {
                ..=8 => areas.into_iter().map(|area| next.patch(area)).collect(),
                _ => parallel::map(areas, |area| next.patch(area)),
            };
            patches.into_iter().for_each(|patch| next.take(patch));
            if batch.len() == BATCH
                && next.passes.iter().map(TileGrid::len).sum::<usize>() > MAX_TILES
            {
                next.is_cut_short = true;
                break;
            }
        }
        next
    }

    /// Its rules.
    pub fn program(&self) -> &Arc<Program> {
        &self.program
    }

    /// What it was drawn from.
    pub fn inputs(&self) -> &Inputs {
        &self.inputs
    }

    /// Grids that are drawn one over the other. A terrain that has no rules is in them as its value.
    pub fn passes(&self) -> &[TileGrid] {
        &self.passes
    }

    /// The place among the passes of the one whose tiles are all raised, as what they lie on is.
    pub fn raised_pass(&self) -> usize {
        self.passes.len() - 1
    }

    /// How many of the passes are those of rules.
    pub fn ruled_passes(&self) -> usize {
        self.program.pass_count
    }

    /// The tiles that are drawn for `cell`, from the bottom.
    pub fn get(&self, cell: Cell) -> impl Iterator<Item = Tile> {
        self.passes.iter().flat_map(move |pass| pass.get(cell)).copied()
    }

    /// Every tile with its cell, pass by pass.
    pub fn tiles(&self) -> impl Iterator<Item = (Cell, Tile)> {
        self.passes.iter().flat_map(TileGrid::iter)
    }

    /// How many pictures it has, counting each of a stack.
    pub fn count(&self) -> usize {
        let chunks = self.passes.iter().flat_map(TileGrid::chunks).map(|(_, chunk)| chunk);
        let count = |chunk: &Arc<Chunk>| match chunk.terrain_bounds() {
            None => chunk.len(),
            Some(_) => chunk.rows(0..CHUNK_SIDE).filter(|it| it.1.is_picture()).count(),
        };
        chunks.map(count).sum()
    }

    /// The prefabs that the rules place.
    pub fn prefabs(&self) -> impl Iterator<Item = (Cell, &PrefabName)> {
        self.prefabs
            .iter()
            .map(|(cell, step)| (cell, &self.program.steps[step.id as usize].rule.prefab))
    }

    /// In how many cells the rules were run to get from the drawing before to this one.
    pub fn redrawn_cells(&self) -> u64 {
        self.redrawn_cells
    }

    /// The part of each chunk that may look different than in `old`, by its first cell.
    fn stale_since(&self, old: &Self) -> BTreeMap<Cell, Area> {
        let mut stale = BTreeMap::new();
        let mut add = |area: Area| {
            for (first, part) in area.by_chunk() {
                stale.entry(first).and_modify(|it: &mut Area| *it = it.union(part)).or_insert(part);
            }
        };
        let none = TileGrid::default();
        let reach = self.program.reach;
        let grids = self.inputs.grids.iter().enumerate();
        let pairs = grids.map(|(place, grid)| (grid, old.inputs.grids.get(place).unwrap_or(&none)));
        for (grid, before) in pairs.chain([(&self.inputs.hider, &old.inputs.hider)]) {
            grid.changed_areas(before).into_iter().for_each(|area| add(area.grown(reach)));
        }
        if self.area != old.area {
            for (_, part) in self.area.into_iter().chain(old.area).flat_map(Area::by_chunk) {
                let near = part.grown(reach);
                let seen = |area: Option<Area>| area.map(|area| area.overlap(near));
                if seen(self.area) != seen(old.area) {
                    add(part);
                }
            }
            // A layer with no area draws beyond where the other version does.
            let is_bounded_anew = self.area.is_some() != old.area.is_some();
            for grid in self.inputs.grids.iter().filter(|_| is_bounded_anew) {
                grid.changed_areas(&none).into_iter().for_each(|area| add(area.grown(reach)));
            }
        }
        stale
    }

    /// Takes over the painted chunk as it is, if rules have no say in it.
    fn share_chunk(&mut self, first: Cell) -> bool {
        let chunk = self.inputs.grids.first().and_then(|own| own.chunk(first)).cloned();
        let is_plain = !self.program.has_groups()
            && chunk.iter().flat_map(|chunk| chunk.distinct()).all(|tile| tile.is_picture());
        if is_plain {
            self.passes
                .iter_mut()
                .chain([&mut self.prefabs])
                .for_each(|it| it.put_chunk(first, None));
            self.passes[self.program.pass_count].put_chunk(first, chunk);
        }
        is_plain
    }

    fn take(&mut self, Patch { area, passes, prefabs }: Patch) {
        self.redrawn_cells += area.cell_count();
        self.passes.iter_mut().zip(passes).for_each(|(pass, tiles)| pass.replace(area, tiles));
        self.prefabs.replace(area, prefabs);
    }

    fn patch(&self, area: Area) -> Patch {
        let program = &self.program;
        let mut patch =
            Patch { area, passes: vec![Vec::new(); self.passes.len()], prefabs: Vec::new() };
        let own: Vec<_> = self.inputs.grids.iter().take(1).flat_map(|it| it.within(area)).collect();
        let mut kept = HashSet::default();
        let mut by_hand = Vec::new();
        for stack in own.chunk_by(|below, above| below.0 == above.0) {
            let (cell, bottom) = stack[0];
            let end = stack.iter().position(|(_, tile)| tile.kept_for().is_some());
            let holds = end.is_some_and(|end| stack[end].1.id == self.inputs.keeping(cell).id);
            kept.extend(holds.then_some(cell));
            let shown = &stack[end.filter(|_| !holds).unwrap_or(0)..];
            by_hand.extend(shown.iter().filter(|(_, tile)| tile.is_picture()));
            let meaning =
                program.meanings.first().and_then(|it| it.get(&(bottom.tileset, bottom.id)));
            if bottom.terrain().is_some() && meaning.is_none_or(|it| it.is_bare) {
                patch.passes[0].push((cell, bottom));
            }
        }
        let mut strokes = program.run(&self.inputs, self.area, area, false);
        strokes.sort_by_key(|stroke| Reverse(stroke.step));
        let mut raised = HashSet::default();
        for Stroke { cell, step: number, tile } in strokes {
            let step = &program.steps[number];
            match tile {
                None if step.rule.prefab.is_empty() => {}
                None => patch.prefabs.push((cell, Tile::new(0, number as u32))),
                Some(_) if kept.contains(&cell) => {}
                Some(tile) => {
                    raised
                        .extend(program.raised.contains(&(tile.tileset, tile.id)).then_some(cell));
                    patch.passes[step.pass].push((cell, tile));
                }
            }
        }
        patch.prefabs.dedup();
        for (cell, tile) in by_hand {
            patch.passes[program.pass_count + usize::from(raised.contains(&cell))]
                .push((cell, tile));
        }
        patch
    }
}
