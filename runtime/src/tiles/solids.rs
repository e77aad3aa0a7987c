//! The shapes that solid tiles make.

use std::collections::BTreeMap;

use glam::Vec2;

use super::{Area, CHUNK_SIDE, Cell, Drawing, Grid, Lattice, Palette, Solidity, Tile, TileLayer};
use crate::schema::{Component, Registry};
use crate::world::{Entity, World};

struct PassableTile(std::any::TypeId);

impl Registry {
    /// A tile or a terrain with a `T` stops nothing, though it is solid.
    pub fn passable_tile<T: Component>(&mut self) -> &mut Self {
        self.hook(PassableTile(std::any::TypeId::of::<T>()))
    }
}

/// A polygon that stops movers and shots.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Solid {
    /// The entity of its tile layer.
    pub layer: Entity,
    /// Its corners in world space. A tile's own outline may be concave, and may wind either way.
    pub points: Vec<Vec2>,
}

/// The solid tiles of every layer, hidden ones too. Neighbouring cells make one rectangle.
pub fn solids(world: &World) -> Vec<Solid> {
    let mut solids = Vec::new();
    for entity in world.in_order::<&TileLayer>() {
        let Some((lattice, cover)) = solid_cover(world, entity) else { continue };
        let placement = world.placement(entity).unwrap_or_default();
        for mut points in cover.polygons(lattice) {
            points.iter_mut().for_each(|point| *point = placement.apply(*point));
            solids.push(Solid { layer: entity, points });
        }
    }
    solids
}

/// What is solid of the tile layer `entity`.
pub(super) fn solid_cover(world: &World, entity: Entity) -> Option<(Lattice, Cover)> {
    let registry = world.registry();
    let passable =
        registry.hooks().filter_map(|PassableTile(it)| registry.catalog().id_of_type(*it));
    let passable: Vec<_> = passable.collect();
    let layer = world.get::<TileLayer>(entity).filter(|layer| layer.solid != Solidity::Never)?;
    let drawing = world.drawing(entity)?;
    let palette = Palette::new(&layer, world.project());
    let lets_through =
        |tile: &Tile| palette.components(*tile).iter().any(|it| passable.contains(&it.0));
    let is_whole = layer.solid == Solidity::All;
    let mut tiles = tiles_that(&layer, &drawing, |tile| {
        is_whole || palette.info(*tile).is_some_and(|info| info.solid || !info.shapes.is_empty())
    });
    if palette.atlases().flat_map(|(_, it)| it.all_components()).any(|it| passable.contains(&it.0))
    {
        tiles.retain(|(cell, tile)| {
            !lets_through(tile) && !layer.cells.get(*cell).iter().any(lets_through)
        });
    }
    Some((layer.lattice(), cover(&layer, &palette, tiles, is_whole)))
}

/// What some tiles cover, relative to their layer.
pub(super) struct Cover {
    /// In order, and each once.
    pub full: Vec<Cell>,
    pub shapes: Vec<Vec<Vec2>>,
}

impl Cover {
    pub fn polygons(self, lattice: Lattice) -> Vec<Vec<Vec2>> {
        let cells: Vec<_> = match lattice.shifted() {
            Some(_) => self.full.into_iter().map(|cell| lattice.outline(cell)).collect(),
            None => blocks(&self.full)
                .into_iter()
                .map(|block| lattice.corners(block).to_vec())
                .collect(),
        };
        cells.into_iter().chain(self.shapes).collect()
    }
}

/// The terrains of `layer` and then its tiles, as far as they pass `test`. Each comes with the cell
/// that it lies on, which for a part of a rule's stamp is not that of the rule.
pub(super) fn tiles_that(
    layer: &TileLayer,
    drawing: &Drawing,
    test: impl Fn(&Tile) -> bool,
) -> Vec<(Cell, Tile)> {
    let mut found = Vec::new();
    for (place, grid) in [&layer.cells].into_iter().chain(drawing.passes()).enumerate() {
        let counts = |tile: &Tile| {
            (if place == 0 { tile.terrain().is_some() } else { tile.is_picture() }) && test(tile)
        };
        let is_ruled = (1..=drawing.ruled_passes()).contains(&place);
        for (first, chunk) in grid.chunks().filter(|(_, chunk)| chunk.distinct().iter().any(counts))
        {
            let tiles = chunk.rows(0..CHUNK_SIDE).filter(|(_, tile)| counts(tile));
            let tiles = tiles.map(|(inner, tile)| (first + inner, tile));
            found.extend(tiles.map(|it| if is_ruled { at_home(layer, it) } else { it }));
        }
    }
    found
}

fn at_home(layer: &TileLayer, (cell, mut tile): (Cell, Tile)) -> (Cell, Tile) {
    if tile.offset == [0, 0] {
        return (cell, tile);
    }
    let center = layer.cell_rect(cell).center() + Vec2::from(tile.offset.map(f32::from));
    let home = layer.cell_at(center);
    tile.offset = (center - layer.cell_rect(home).center()).to_array().map(|it| it as i16);
    (home, tile)
}

/// What `tiles` cover: their shapes, or else their cells, which `is_whole` asks for anyway.
pub(super) fn cover(
    layer: &TileLayer,
    palette: &Palette,
    tiles: Vec<(Cell, Tile)>,
    is_whole: bool,
) -> Cover {
    let mut full = Vec::new();
    let mut outlines = Vec::new();
    for (cell, tile) in tiles {
        if is_whole || palette.info(tile).is_none_or(|info| info.shapes.is_empty()) {
            full.push(cell);
            continue;
        }
        for points in shapes(layer, palette, cell, tile) {
            let corners = layer.cell_rect(cell).corners();
            let is_box = points.len() == 4 && corners.iter().all(|it| points.contains(it));
            if is_box && layer.grid == Grid::Square {
                full.push(cell)
            } else {
                outlines.push(points)
            }
        }
    }
    full.sort_unstable();
    full.dedup();
    Cover { full, shapes: outlines }
}

fn shapes(layer: &TileLayer, palette: &Palette, cell: Cell, tile: Tile) -> Vec<Vec<Vec2>> {
    let Some(info) = palette.info(tile) else { return Vec::new() };
    let picture = palette.atlas(tile.tileset).and_then(|atlas| atlas.source(tile.id));
    let size = picture.map(|(_, source)| source.size());
    let place = palette.placing(layer, cell, tile, size);
    let place = |point: &Vec2| place(*point / size.unwrap_or(layer.cell_size));
    let areas = info.shapes.iter().filter(|outline| outline.points.len() >= 3);
    areas.map(|outline| outline.points.iter().map(place).collect()).collect()
}

/// Joins `cells`, which are in order, into runs along rows, and equal runs of following rows into blocks.
fn blocks(cells: &[Cell]) -> Vec<Area> {
    let mut blocks: Vec<Area> = Vec::new();
    let mut latest_by_columns = BTreeMap::new();
    for run in cells.chunk_by(|left, right| *left + Cell::new(1, 0) == *right) {
        let from = run[0];
        let to = run[run.len() - 1];
        let latest: &mut usize =
            latest_by_columns.entry((from.column, to.column)).or_insert(usize::MAX);
        match blocks.get_mut(*latest).filter(|block| block.max.row + 1 == to.row) {
            Some(block) => block.max = to,
            None => {
                *latest = blocks.len();
                blocks.push(Area { min: from, max: to });
            }
        }
    }
    blocks
}
