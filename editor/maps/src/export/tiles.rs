//! Tile layers. A cell of Tiled's holds one tile, on the grid, so one of ours may become several.

use std::collections::{BTreeMap, HashMap, HashSet};

use levelsmith_runtime::glam::IVec2;
use levelsmith_runtime::render::{Layer, Quad};
use levelsmith_runtime::schema::Color;
use levelsmith_runtime::sim::Entity;
use levelsmith_runtime::tiles::{Cell, Grid, Palette, Solidity, Tile, TileLayer};
use levelsmith_runtime::{Rect, Vec2};

use super::properties::{property, wrap};
use super::xml::Tag;
use super::{Exporter, MapLayer};
use crate::fields::hex;
use crate::passes::Passes;
use crate::source::to_world;
use crate::tiled::{FLIPPED_DIAGONALLY, FLIPPED_X, FLIPPED_Y, TURNED_TWICE};

/// Global tile ids, by cell.
pub type Cells = Vec<(IVec2, u32)>;

/// What the tiles of one of Tiled's layers have in common.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Shared {
    /// In hundredths of a pixel.
    offset: IVec2,
    opacity: u8,
}

impl Exporter<'_> {
    /// The raised or the flat tiles of `entity`.
    pub fn tile_layers(&mut self, entity: Entity, raised: bool) -> Vec<MapLayer> {
        let world = self.world;
        let Some(layer) = world.get::<TileLayer>(entity) else { return Vec::new() };
        let palette = Palette::new(&layer, world.project());
        let drawing = world.drawing_of(&world.id(entity), &layer);
        let mut tiles = Vec::new();
        for (index, pass) in drawing.passes().iter().enumerate() {
            let is_raised = |tile: Tile| {
                index == drawing.raised_pass() || palette.info(tile).is_some_and(|it| it.raised)
            };
            let start = tiles.len();
            tiles.extend(pass.iter().filter(|(_, tile)| is_raised(*tile) == raised));
            tiles[start..].sort_by_key(|(cell, _)| layer.rank(*cell));
        }
        let mut layers =
            if raised { Vec::new() } else { self.value_layers(entity, &layer, &palette, &tiles) };
        if tiles.is_empty() && (raised || !layer.cells.is_empty()) {
            return layers;
        }
        if world.layer(entity).y_sort {
            self.note(format!(
                "the tiles of `{}` are not sorted by y among the sprites",
                world.id(entity)
            ));
        }
        if !self.fits_grid(entity, &layer)
            || tiles.iter().any(|(_, tile)| self.flags(*tile).is_none())
        {
            layers.push(self.as_objects(entity, &layer, &palette, tiles));
            return layers;
        }
        let mut passes = self.split(&layer, &palette, tiles, self.placement(entity).position);
        if passes.is_empty() {
            passes.push((Shared { opacity: 100, ..Shared::default() }, Cells::new()));
        }
        for (index, (shared, cells)) in passes.into_iter().enumerate() {
            let suffix = if index == 0 { String::new() } else { format!(" {}", index + 1) };
            let tag = self.tile_layer_tag(
                entity,
                &layer,
                &suffix,
                shared,
                self.own_settings(Some(entity)),
            );
            layers.insert(index, MapLayer::Tiles(tag, entity, cells));
        }
        layers
    }

    fn fits_grid(&self, entity: Entity, layer: &TileLayer) -> bool {
        let placement = self.placement(entity);
        placement.rotation == 0.0 && placement.scale == 1.0 && self.grid.holds(layer)
    }

    /// A hidden layer for the terrains that mean more than the tiles that are `drawn` for them say.
    fn value_layers(
        &mut self,
        entity: Entity,
        layer: &TileLayer,
        palette: &Palette,
        drawn: &[(Cell, Tile)],
    ) -> Vec<MapLayer> {
        let shown: HashSet<_> = drawn.iter().map(|(_, tile)| *tile).collect();
        let has_data =
            |tile: Tile| palette.info(tile).is_some_and(|it| it.solid || !it.components.is_empty());
        let is_unseen = |(_, tile): &(Cell, Tile)| {
            tile.terrain().is_some() && has_data(*tile) && !shown.contains(tile)
        };
        let mut values: Vec<_> = layer
            .cells
            .iter()
            .filter(|it| is_unseen(it) && self.fits_grid(entity, layer))
            .collect();
        values.sort_by_key(|(cell, _)| layer.rank(*cell));
        let mut settings = self.own_settings(Some(entity));
        settings.visible = false;
        let passes = self.split(layer, palette, values, self.placement(entity).position);
        let tag = |(shared, cells)| {
            MapLayer::Tiles(
                self.tile_layer_tag(entity, layer, " values", shared, settings),
                entity,
                cells,
            )
        };
        passes.into_iter().map(tag).collect()
    }

    /// The bits of a global id that say how `tile` lies, if the map's grid has a way to say that.
    fn flags(&self, tile: Tile) -> Option<u32> {
        let is_hexagonal = matches!(self.grid.lattice.grid, Grid::Hexagonal { .. });
        let is_upside_down = tile.turn >= 3;
        let flags = [
            (tile.flip.horizontal != is_upside_down, FLIPPED_X),
            (tile.flip.vertical != is_upside_down, FLIPPED_Y),
            (tile.flip.diagonal || tile.turn % 3 == 1, FLIPPED_DIAGONALLY),
            (tile.turn % 3 == 2, TURNED_TWICE),
        ];
        let can_say = if is_hexagonal { !tile.flip.diagonal } else { tile.turn.is_multiple_of(3) };
        can_say.then(|| flags.iter().filter(|(is_set, _)| *is_set).map(|(_, flag)| flag).sum())
    }

    fn split(
        &mut self,
        layer: &TileLayer,
        palette: &Palette,
        tiles: Vec<(Cell, Tile)>,
        origin: Vec2,
    ) -> Vec<(Shared, Cells)> {
        let lattice = self.grid.lattice;
        let grid = lattice.cell_size;
        // Counting from the layer's own corner keeps its cells' numbers, and its offset one offset.
        let origin = to_world(origin) - self.grid.origin;
        let mut passes = Passes::new(false);
        let mut cells = Vec::<Cells>::new();
        let mut gids = HashMap::new();
        for (cell, tile) in tiles {
            let (gid, own_offset) = *gids
                .entry((tile.tileset, tile.id))
                .or_insert_with(|| self.gid(layer, palette, tile));
            let mut upright = tile;
            upright.turn = 0;
            let bounds = palette.quad(layer, cell, upright, 0).bounds();
            let corner = bounds.min - own_offset;
            let place = match lattice.grid {
                Grid::Square => lattice.cell_at(corner + Vec2::new(1e-4, 1.0 - 1e-4) * grid),
                _ => cell,
            };
            let offset =
                ((origin + to_world(corner - lattice.rect(place).min)) * 100.0).round().as_ivec2();
            let covered = Rect::between(to_world(bounds.min) / grid, to_world(bounds.max) / grid);
            let rank = lattice.band(place);
            let pass = passes.place(
                Shared { offset, opacity: tile.opacity },
                [rank.row, rank.column],
                covered,
            );
            cells.resize_with(cells.len().max(pass + 1), Cells::new);
            cells[pass]
                .push((IVec2::new(place.column, place.row), gid | self.flags(tile).unwrap_or(0)));
        }
        passes.keys.into_iter().zip(cells).collect()
    }

    /// The global id of `tile`, and the offset that its tileset has in the map.
    fn gid(&mut self, layer: &TileLayer, palette: &Palette, tile: Tile) -> (u32, Vec2) {
        let name = layer.tilesets.get(usize::from(tile.tileset));
        name.and_then(|name| self.catalog.in_sheet(name, tile.id)).unwrap_or_else(|| {
            let mut untinted = layer.clone();
            untinted.tint = Color::WHITE;
            let mut picture = |id| {
                let quad = palette.quad(&untinted, Cell::default(), Tile::new(tile.tileset, id), 0);
                self.catalog.picture(&quad, quad.bounds().size())
            };
            let gid = picture(tile.id);
            let mut info = palette.info(tile).cloned();
            info.iter_mut()
                .flat_map(|info| &mut info.frames)
                .for_each(|frame| frame.tile = picture(frame.tile));
            info.into_iter().for_each(|info| self.catalog.describe(gid, info));
            (gid, Vec2::ZERO)
        })
    }

    fn tile_layer_tag(
        &mut self,
        entity: Entity,
        layer: &TileLayer,
        suffix: &str,
        shared: Shared,
        mut settings: Layer,
    ) -> Tag {
        let Color([r, g, b, alpha]) = layer.tint;
        settings.opacity *= alpha * f32::from(shared.opacity) / 100.0;
        let mut properties = self.properties(entity);
        properties.extend(
            (layer.solid != Solidity::ByTile)
                .then(|| property("solid", "bool", layer.solid == Solidity::All)),
        );
        let offset = shared.offset.as_vec2() / 100.0;
        self.layer_tag("layer", Some(entity), suffix, &settings)
            .unless("tintcolor", hex(Color([r, g, b, 1.0])), hex(Color::WHITE))
            .unless("offsetx", offset.x, 0.0)
            .unless("offsety", offset.y, 0.0)
            .children(wrap(properties))
    }

    fn as_objects(
        &mut self,
        entity: Entity,
        layer: &TileLayer,
        palette: &Palette,
        tiles: Vec<(Cell, Tile)>,
    ) -> MapLayer {
        self.note(format!(
            "the layer `{}` is turned or scaled, or does not fit the map's grid, so its tiles become objects",
            self.world.id(entity)
        ));
        let placement = self.placement(entity);
        let on = self.world.layer_entity(entity);
        let mut group = self.object_group(on);
        for (cell, tile) in tiles {
            let mut quad: Quad = palette.quad(layer, cell, tile, 0);
            quad.corners = quad.corners.map(|corner| placement.apply(corner));
            let object = Tag::new("object").with("id", self.free_object_ids.take(""));
            group.push(self.pictured(object, &quad, None));
        }
        MapLayer::Objects(group, on)
    }
}

/// The `data` of a layer with `bounds` columns and rows; with none, of one in an infinite map.
pub fn data(cells: &Cells, bounds: Option<IVec2>) -> Tag {
    const CHUNK: IVec2 = IVec2::splat(16);
    let data = Tag::new("data").with("encoding", "csv");
    if let Some(size) = bounds {
        return data.text(&csv(cells, size));
    }
    let mut chunks = BTreeMap::<_, Cells>::new();
    for (cell, gid) in cells {
        let IVec2 { x, y } = cell.div_euclid(CHUNK) * CHUNK;
        chunks.entry((y, x)).or_default().push((cell.rem_euclid(CHUNK), *gid));
    }
    data.children(chunks.iter().map(|((y, x), cells)| {
        Tag::new("chunk")
            .with("x", x)
            .with("y", y)
            .with("width", CHUNK.x)
            .with("height", CHUNK.y)
            .text(&csv(cells, CHUNK))
    }))
}

fn csv(cells: &Cells, size: IVec2) -> String {
    let mut gids = vec![0; size.element_product() as usize];
    cells.iter().for_each(|(cell, gid)| gids[(cell.y * size.x + cell.x) as usize] = *gid);
    let row = |row: &[u32]| row.iter().map(u32::to_string).collect::<Vec<_>>().join(",");
    format!("\n{}\n", gids.chunks(size.x as usize).map(row).collect::<Vec<_>>().join(",\n"))
}
