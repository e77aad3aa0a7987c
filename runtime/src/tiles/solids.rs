//! The shapes that solid tiles make.

use std::collections::BTreeMap;

use glam::Vec2;

use super::{CHUNK_SIDE, Cell, Palette, Solidity, Tile, TileLayer};
use crate::Rect;
use crate::world::{Entity, World};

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
        let Some(layer) = world.get::<TileLayer>(entity) else { continue };
        let placement = world.placement(entity).unwrap_or_default();
        for mut points in polygons(&layer, &Palette::new(&layer, world.project())) {
            points.iter_mut().for_each(|point| *point = placement.apply(*point));
            solids.push(Solid { layer: entity, points });
        }
    }
    solids
}

fn polygons(layer: &TileLayer, palette: &Palette) -> Vec<Vec<Vec2>> {
    let fills_cell = |tile: Tile| {
        layer.solid == Solidity::All
            || palette.info(tile).is_some_and(|info| info.solid && info.shapes.is_empty())
    };
    let matters = |tile: &Tile| {
        fills_cell(*tile) || palette.info(*tile).is_some_and(|info| !info.shapes.is_empty())
    };
    let mut full = Vec::new();
    let mut outlines = Vec::new();
    for (first, chunk) in layer.cells.chunks().filter(|_| layer.solid != Solidity::Never) {
        if !chunk.distinct().iter().any(matters) {
            continue;
        }
        for (inner, tile) in chunk.rows(0..CHUNK_SIDE) {
            if fills_cell(tile) {
                full.push(first + inner);
                continue;
            }
            for points in shapes(layer, palette, first + inner, tile) {
                let rect = layer.cell_rect(first + inner);
                if points.len() == 4 && rect.corners().iter().all(|c| points.contains(c)) {
                    full.push(first + inner);
                } else {
                    outlines.push(points);
                }
            }
        }
    }
    let rect = |[from, to]: [Cell; 2]| Rect::union(layer.cell_rect(from), layer.cell_rect(to));
    blocks(full).into_iter().map(|block| rect(block).corners().to_vec()).chain(outlines).collect()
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

/// Joins `cells` into runs along rows, and equal runs of following rows into blocks.
fn blocks(mut cells: Vec<Cell>) -> Vec<[Cell; 2]> {
    cells.sort_unstable();
    cells.dedup();
    let mut blocks: Vec<[Cell; 2]> = Vec::new();
    let mut latest_by_columns = BTreeMap::new();
    for run in cells.chunk_by(|left, right| *left + Cell::new(1, 0) == *right) {
        let from = run[0];
        let to = run[run.len() - 1];
        let latest: &mut usize =
            latest_by_columns.entry((from.column, to.column)).or_insert(usize::MAX);
        match blocks.get_mut(*latest).filter(|[_, end]| end.row + 1 == to.row) {
            Some([_, end]) => *end = to,
            None => {
                *latest = blocks.len();
                blocks.push([from, to]);
            }
        }
    }
    blocks
}
