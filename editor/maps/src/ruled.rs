//! Runs a source's rules, and compares what they draw with the tiles that it has stored.

use std::collections::BTreeMap;
use std::sync::Arc;

use levelsmith_runtime::glam::IVec2;
use levelsmith_runtime::tiles::{
    self, Cell, CellRange, Drawing, Inputs, Program, Terrain, Tile, TileGrid, TileLayer,
};

use crate::reading::report::Report;
use crate::source::{self, Content, Grid, Map, PlacedTile, Ruling, Source, TileId};

/// The terrains and the rules of a layer, added to `tileset`.
pub fn with_rules(mut tileset: tiles::Tileset, grid: &Grid) -> tiles::Tileset {
    for entry in &grid.legend {
        let mut terrain = Terrain::default();
        terrain.name = entry.terrain(&grid.legend);
        terrain.value = entry.value;
        terrain.group.clone_from(&entry.group);
        terrain.color = Some(entry.color);
        tileset.terrains.push(terrain);
    }
    if let Some(ruling) = &grid.ruling {
        tileset.rule_groups = ruling.groups.to_vec();
        tileset.opaque.clone_from(&ruling.opaque);
        tileset.offset = source::to_world(ruling.nudge.as_vec2()) + 0.0;
    }
    tileset
}

/// The values of a layer, with what its rules need. It names no tileset and no other layer.
pub fn values(grid: &Grid) -> TileLayer {
    let mut layer = TileLayer::default();
    layer.cell_size = grid.cell_size.as_vec2();
    layer.grid = grid.shape;
    for (cell, value) in &grid.values {
        layer.cells.push(Cell::new(cell.x, cell.y), Tile::of_terrain(0, *value));
    }
    if let Some(ruling) = &grid.ruling {
        layer.seed = ruling.seed;
        layer.options.clone_from(&ruling.options);
    }
    layer
}

/// The area of the layer `index`, if any rules see its values.
pub fn area(map: &Map, index: usize) -> Option<CellRange> {
    let rulings = map
        .layers
        .iter()
        .enumerate()
        .filter_map(|(at, it)| Some((at, it.grid()?.ruling.as_ref()?)));
    let mut seeing = rulings.filter(|(at, ruling)| ruling.reads.unwrap_or(*at) == index);
    seeing.next().map(|(_, it)| CellRange {
        column: 0,
        row: 0,
        columns: it.size.x,
        rows: it.size.y,
    })
}

pub fn settle(source: &mut Source, report: &mut Report) {
    for map in &mut source.maps {
        for index in 0..map.layers.len() {
            let Some(drawing) = draw(map, index, &source.tilesets) else { continue };
            let layer = &mut map.layers[index];
            let Content::Grid(grid) = &mut layer.content else { continue };
            let mut cells = values(grid).cells;
            let Some(ruling) = &mut grid.ruling else { continue };
            if grid.tiles.is_empty() {
                grid.tiles = drawing
                    .tiles()
                    .map(|it| placed(it, ruling, grid.cell_size.as_ivec2()))
                    .collect();
            } else if keep_differences(
                &grid.tiles,
                grid.cell_size.as_ivec2(),
                ruling,
                &drawing,
                &mut cells,
            ) {
                let message = "some stored tiles of these layers are not what their rules draw, and stay until a value in or beside their cell is painted";
                report.list_in(&map.file, message, &format!("{}/{}", map.name, layer.name));
            }
            ruling.cells = cells;
        }
    }
}

fn draw(map: &Map, index: usize, tilesets: &[source::Tileset]) -> Option<Drawing> {
    let grid = map.layers[index].grid()?;
    let ruling = grid.ruling.as_ref()?;
    let art = &tilesets[ruling.tileset as usize];
    let mut sheet = tiles::Tileset::default();
    sheet.tile_size = art.tile_size.as_vec2();
    let read = ruling.reads.and_then(|it| map.layers[it].grid());
    let tilesets: Vec<_> =
        [grid].into_iter().chain(read).map(|it| with_rules(sheet.clone(), it)).collect();
    let columns = art.sheet.map_or(1, |sheet| sheet.counts.x);
    let sheets: Vec<_> =
        tilesets.iter().map(|tileset| vec![Some(tiles::Sheet { tileset, columns })]).collect();
    let mut layer = values(grid);
    layer.area = area(map, ruling.reads.unwrap_or(index));
    let hider = ruling.hidden_by.and_then(|it| map.layers[it].grid()).map(|grid| {
        let mut hider = values(grid);
        let painted = grid.tiles.iter().filter(|_| grid.ruling.is_none());
        painted.for_each(|it| hider.cells.push(Cell::new(it.cell.x, it.cell.y), Tile::new(0, 0)));
        hider
    });
    let inputs = Inputs::new(&layer, read.map(values).as_ref().as_slice(), hider.as_ref());
    Some(Drawing::new(Arc::new(Program::new(&layer, &sheets)), inputs))
}

fn placed((cell, tile): (Cell, Tile), ruling: &Ruling, cell_size: IVec2) -> PlacedTile {
    let anchor = IVec2::new(cell.column, cell.row);
    let offset = IVec2::new(tile.offset[0].into(), -i32::from(tile.offset[1]));
    let cells =
        (anchor.as_vec2() + offset.as_vec2() / cell_size.as_vec2()).round().as_ivec2() - anchor;
    PlacedTile {
        flip: tile.flip,
        anchor: Some(anchor),
        nudge: offset - cells * cell_size + ruling.nudge,
        opacity: f32::from(tile.opacity) / 100.0,
        ..PlacedTile::new(anchor + cells, TileId { tileset: ruling.tileset, index: tile.id })
    }
}

/// Adds to `cells` what is `stored` wherever `drawing` has something else, and says whether there is any.
fn keep_differences(
    stored: &[PlacedTile],
    cell_size: IVec2,
    ruling: &Ruling,
    drawing: &Drawing,
    cells: &mut TileGrid,
) -> bool {
    let mut stacks: BTreeMap<_, _> = drawing.tiles().map(|(cell, _)| (cell, Vec::new())).collect();
    for placed in stored {
        // A tile can lie only so far from its cell.
        let is_near = |anchor: &IVec2| {
            (anchor.as_vec2() - placed.cell.as_vec2()).abs().max_element()
                * (cell_size.max_element() as f32)
                < 16_384.0
        };
        let anchor = placed.anchor.filter(is_near).unwrap_or(placed.cell);
        let offset = (placed.cell - anchor) * cell_size + placed.nudge - ruling.nudge;
        let mut tile = Tile::new(0, placed.tile.index);
        tile.flip = placed.flip;
        tile.offset = [offset.x, -offset.y].map(|pixels| pixels as i16);
        tile.opacity = (placed.opacity * 100.0).round() as u8;
        stacks.entry(Cell::new(anchor.x, anchor.y)).or_default().push(tile);
    }
    stacks.retain(|cell, stack| !drawing.get(*cell).eq(stack.iter().copied()));
    for (cell, stack) in &stacks {
        let end = drawing.inputs().keeping(*cell);
        cells.set(*cell, &[cells.get(*cell), stack, &[end]].concat());
    }
    !stacks.is_empty()
}
