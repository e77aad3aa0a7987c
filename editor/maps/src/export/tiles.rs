//! Tile layers. A cell of Tiled's holds one tile, on the grid, so one of ours may become several.

use std::collections::{BTreeMap, HashMap};

use levelsmith_runtime::glam::IVec2;
use levelsmith_runtime::render::Quad;
use levelsmith_runtime::schema::Color;
use levelsmith_runtime::sim::Entity;
use levelsmith_runtime::tiles::{Cell, Palette, Solidity, Tile, TileLayer};
use levelsmith_runtime::{Rect, Vec2};

use super::properties::{property, wrap};
use super::xml::Tag;
use super::{Exporter, MapLayer};
use crate::fields::hex;
use crate::passes::Passes;
use crate::source::to_world;
use crate::tiled::{FLIPPED_DIAGONALLY, FLIPPED_X, FLIPPED_Y};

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
        let is_wanted = |(_, tile): &(Cell, Tile)| {
            palette.info(*tile).is_some_and(|info| info.raised) == raised
        };
        let mut tiles: Vec<_> = layer.cells.iter().filter(is_wanted).collect();
        tiles.sort_by_key(|(cell, _)| layer.render_order.rank(*cell));
        if tiles.is_empty() && (raised || !layer.cells.is_empty()) {
            return Vec::new();
        }
        if world.layer(entity).y_sort {
            self.note(format!(
                "the tiles of `{}` are not sorted by y among the sprites",
                world.id(entity)
            ));
        }
        let placement = self.placement(entity);
        if placement.rotation != 0.0 || placement.scale != 1.0 {
            return vec![self.as_objects(entity, &layer, &palette, tiles)];
        }
        let mut passes = self.split(&layer, &palette, tiles, placement.position);
        if passes.is_empty() {
            passes.push((Shared { opacity: 100, ..Shared::default() }, Cells::new()));
        }
        let tag = |(index, (shared, cells))| {
            MapLayer::Tiles(self.tile_layer_tag(entity, &layer, index, shared), cells)
        };
        passes.into_iter().enumerate().map(tag).collect()
    }

    fn split(
        &mut self,
        layer: &TileLayer,
        palette: &Palette,
        tiles: Vec<(Cell, Tile)>,
        origin: Vec2,
    ) -> Vec<(Shared, Cells)> {
        let grid = self.grid.as_vec2();
        // Counting from the layer's own corner keeps its cells' numbers, and its offset one offset.
        let origin = to_world(origin);
        let mut passes = Passes::new(false);
        let mut cells = Vec::<Cells>::new();
        let mut gids = HashMap::new();
        for (cell, tile) in tiles {
            let (gid, own_offset) = *gids
                .entry((tile.tileset, tile.id))
                .or_insert_with(|| self.gid(layer, palette, tile));
            let bounds = palette.quad(layer, cell, tile, 0).bounds();
            let bottom_left = to_world(bounds.min - own_offset);
            let place = (bottom_left / grid + 1e-4).floor();
            let offset = ((origin + bottom_left - place * grid) * 100.0).round().as_ivec2();
            let cell = place.as_ivec2() - IVec2::Y;
            let covered = Rect::between(to_world(bounds.min) / grid, to_world(bounds.max) / grid);
            let pass =
                passes.place(Shared { offset, opacity: tile.opacity }, [cell.y, cell.x], covered);
            cells.resize_with(cells.len().max(pass + 1), Cells::new);
            let flags = [
                (tile.flip.horizontal, FLIPPED_X),
                (tile.flip.vertical, FLIPPED_Y),
                (tile.flip.diagonal, FLIPPED_DIAGONALLY),
            ];
            cells[pass].push((
                cell,
                flags.iter().filter(|(is_set, _)| *is_set).fold(gid, |gid, (_, flag)| gid | flag),
            ));
        }
        passes.keys.into_iter().zip(cells).collect()
    }

    /// The global id of `tile`, and the offset that its tileset has in the map.
    fn gid(&mut self, layer: &TileLayer, palette: &Palette, tile: Tile) -> (u32, Vec2) {
        let name = layer.tilesets.get(usize::from(tile.tileset));
        name.and_then(|name| self.catalog.in_sheet(name, tile.id)).unwrap_or_else(|| {
            let mut picture = |id| {
                let mut quad = palette.quad(layer, Cell::default(), Tile::new(tile.tileset, id), 0);
                quad.color = Color::WHITE;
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
        index: usize,
        shared: Shared,
    ) -> Tag {
        let suffix = if index == 0 { String::new() } else { format!(" {}", index + 1) };
        let Color([r, g, b, alpha]) = layer.tint;
        let mut settings = self.world.layer(entity);
        settings.opacity *= alpha * f32::from(shared.opacity) / 100.0;
        let mut properties = self.properties(entity);
        properties.extend(
            (layer.solid != Solidity::ByTile)
                .then(|| property("solid", "bool", layer.solid == Solidity::All)),
        );
        let offset = shared.offset.as_vec2() / 100.0;
        self.layer_tag("layer", Some(entity), &suffix, &settings)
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
            "the layer `{}` is turned or scaled, so its tiles become objects",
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
