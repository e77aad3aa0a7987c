//! One rule, made ready to run: where it is tried, and what it draws.

use glam::{IVec2, UVec2, Vec2};

use super::luck::{as_written, is_in_patch, roll};
use super::program::{Bits, Names, RuleId, Sheet};
use crate::grid::{Cell, Flip, Tile};
use crate::limits::MAX_RULE_REACH;
use crate::tiles::{Grid, Lattice, Need, Rule, Stagger, Tileset};

/// One cell of a pattern.
pub(super) struct Probe {
    /// The columns and rows to it: from an even line, and from an odd one of a shifted grid.
    pub ways: [Cell; 2],
    pub bit: Bits,
    pub not: bool,
}

/// A pattern as it is, or mirrored.
pub(super) struct Pose {
    pub flip: Flip,
    pub probes: Vec<Probe>,
}

/// What a rule may draw in one go.
struct Variant {
    /// Each with how far right and down it lies.
    tiles: Vec<(u32, IVec2)>,
    weight: f32,
    is_opaque: bool,
}

pub(super) struct Step {
    pub id: RuleId,
    pub rule: Rule,
    /// The terrain whose cells it is tried in; with none, all cells.
    pub terrain: Option<Tile>,
    pub poses: Vec<Pose>,
    /// What has to be somewhere near for it to fit.
    pub required: Bits,
    /// What it sees beyond the layer's area.
    pub outside: Bits,
    pub mark: Bits,
    /// How many columns or rows away it looks.
    pub reach: i32,
    /// How far round the cells that are wanted it has to run.
    pub margin: i32,
    /// Whether its tiles reach out of their cell.
    pub overlaps: bool,
    pub pass: usize,
    variants: Vec<Variant>,
    is_weighted: bool,
    seed: i64,
    percent: f64,
    noise_scale: f64,
}

impl Step {
    pub fn new(
        id: RuleId,
        rule: &Rule,
        terrain: Option<Tile>,
        sheet: Sheet<'_>,
        lattice: Lattice,
        names: &mut Names,
    ) -> Self {
        let mut pattern = rule.pattern();
        pattern.retain(|need| {
            [need.x, need.y].iter().all(|it| it.unsigned_abs() <= MAX_RULE_REACH as u32)
        });
        // Its own cell rules out most.
        pattern.sort_by_key(|need| (need.way() != Cell::default(), need.not));
        let flips = [(false, false), (true, false), (false, true), (true, true)].into_iter();
        let flips = flips.filter(|(x, y)| (rule.flip_x || !x) && (rule.flip_y || !y));
        let poses: Vec<_> = flips
            .map(|(horizontal, vertical)| {
                let flip = Flip { diagonal: false, horizontal, vertical };
                let probe = |need: &Need| Probe {
                    ways: ways(lattice, need.way(), flip),
                    bit: names.bit(&need.terrain, terrain),
                    not: need.not,
                };
                Pose { flip, probes: pattern.iter().map(probe).collect() }
            })
            .collect();
        let probes = || poses.iter().flat_map(|pose| &pose.probes);
        let lengths =
            probes().flat_map(|probe| probe.ways).map(|it| it.column.abs().max(it.row.abs()));
        let variants = variants(rule, sheet, lattice.cell_size);
        let is_large = terrain.is_none() && sheet.tileset.tile_size.cmpgt(lattice.cell_size).any();
        let first_tile = rule.all_tiles().next().unwrap_or(0);
        Self {
            id,
            terrain,
            required: probes().filter(|probe| !probe.not).fold(0, |all, probe| all | probe.bit),
            outside: 0,
            mark: if rule.marks.is_empty() { 0 } else { names.bit(&rule.marks, None) },
            reach: lengths.max().unwrap_or(0),
            margin: 0,
            overlaps: is_large || rule.has_offset() || !rule.stamps.is_empty(),
            pass: 0,
            is_weighted: variants.iter().any(|it| it.weight != variants[0].weight),
            variants,
            poses,
            seed: if rule.seed == 0 { i64::from(first_tile) * 7919 } else { rule.seed.into() },
            percent: as_written(rule.chance) * 100.0,
            noise_scale: rule.noise.map_or(0.0, |noise| as_written(noise.scale)),
            rule: rule.clone(),
        }
    }

    /// Whether its columns, its rows, its chance and its noise let it draw in `cell`.
    pub fn is_tried_in(&self, cell: Cell, seed: i64) -> bool {
        let Rule { first_column, first_row, stagger, noise, .. } = self.rule;
        let [columns, rows] =
            [self.rule.every_column, self.rule.every_row].map(|it| it.max(1) as i32);
        let column = match stagger {
            Stagger::Rows => cell.column + (cell.row.div_euclid(rows) & 1),
            _ => cell.column - first_column,
        };
        let row = match stagger {
            Stagger::Columns => cell.row + (cell.column.div_euclid(columns) & 1),
            _ => cell.row - first_row,
        };
        column % columns == 0
            && row % rows == 0
            && (self.percent >= 100.0
                || f64::from(roll(seed + self.seed, cell, 100)) < self.percent)
            && noise.is_none_or(|it| {
                is_in_patch(seed + i64::from(it.seed), cell, self.noise_scale, it.octaves)
            })
    }

    fn choose(&self, cell: Cell, seed: i64) -> Option<&Variant> {
        const FINENESS: u32 = 1 << 16;
        if !self.is_weighted {
            return self.variants.get(roll(seed, cell, self.variants.len() as u32) as usize);
        }
        let total: f32 = self.variants.iter().map(|it| it.weight).sum();
        let mut left = roll(seed, cell, FINENESS) as f32 / FINENESS as f32 * total;
        let is_chosen = |variant: &&Variant| {
            left -= variant.weight;
            left < 0.0
        };
        self.variants.iter().find(is_chosen).or(self.variants.first())
    }

    /// Hands `put` what it draws in `cell`, and says whether that hides all that lies under it.
    pub fn draw(&self, cell: Cell, flip: Flip, seed: i64, mut put: impl FnMut(Tile)) -> bool {
        let rule = &self.rule;
        let seed = seed + self.seed;
        let flipped_seed = seed + i64::from(flip.horizontal) + 2 * i64::from(flip.vertical);
        let Some(variant) = self.choose(cell, flipped_seed) else { return false };
        let [least, most] = [rule.jitter_min, rule.jitter_max].map(|it| it.as_ivec2());
        let choices = ((most - least).max(IVec2::ZERO) + 1).as_uvec2();
        let right = least.x + roll(flipped_seed, cell, choices.x) as i32;
        let up = most.y - roll(seed + 1, cell, choices.y) as i32;
        let offset = rule.offset.as_ivec2() + IVec2::new(right, up);
        let signs = IVec2::from([flip.horizontal, flip.vertical].map(|it| if it { -1 } else { 1 }));
        for (id, place) in &variant.tiles {
            let offset = (offset + *place * IVec2::new(1, -1)) * signs;
            let mut tile = Tile::new(self.id.tileset, *id);
            tile.flip = flip;
            tile.offset =
                offset.to_array().map(|it| it.clamp(i16::MIN.into(), i16::MAX.into()) as i16);
            tile.opacity = (rule.opacity * 100.0).round() as u8;
            put(tile);
        }
        variant.is_opaque && !rule.has_offset() && rule.opacity >= 1.0
    }
}

fn ways(lattice: Lattice, way: Cell, flip: Flip) -> [Cell; 2] {
    let Cell { column: x, row: y } = way;
    let (x, y) = match (lattice.grid, flip.horizontal, flip.vertical) {
        (_, false, false) => (x, y),
        (_, true, true) => (-x, -y),
        (Grid::Square, true, _) => (-x, y),
        (Grid::Square, false, _) => (x, -y),
        // The columns and rows of the other grids run along the diagonals of the screen.
        (_, true, _) => (y, x),
        (_, false, _) => (-y, -x),
    };
    [0, 1].map(|line| Cell::new(line, line)).map(|from| lattice.step(from, Cell::new(x, y)) - from)
}

fn variants(rule: &Rule, sheet: Sheet<'_>, cell_size: Vec2) -> Vec<Variant> {
    let Sheet { tileset, columns } = sheet;
    let variant = |ids: &[u32]| {
        let places: Vec<_> =
            ids.iter().map(|id| Tileset::place_of(columns, *id).unwrap_or_default()).collect();
        let first = places.iter().copied().reduce(UVec2::min).unwrap_or_default();
        let span = places.iter().copied().fold(first, UVec2::max) - first;
        let pivot = glam::DVec2::from(rule.pivot.to_array().map(as_written)) * span.as_dvec2();
        let pixels = |place: &UVec2| {
            (((*place - first).as_dvec2() - pivot) * cell_size.as_dvec2()).as_ivec2()
        };
        let info = tileset.tiles.iter().find(|info| ids.first() == Some(&info.id));
        Variant {
            tiles: ids.iter().copied().zip(places.iter().map(pixels)).collect(),
            weight: info.map_or(1.0, |info| info.weight),
            is_opaque: ids.iter().any(|id| tileset.opaque.contains(id)),
        }
    };
    let singles = rule.tiles.iter().map(std::slice::from_ref);
    singles.chain(rule.stamps.iter().map(|stamp| &stamp.tiles[..])).map(variant).collect()
}
