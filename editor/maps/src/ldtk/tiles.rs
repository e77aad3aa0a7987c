//! The tiles of tile layers and auto layers.

use levelsmith_runtime::glam::{BVec2, IVec2, UVec2};
use levelsmith_runtime::limits::MAX_CELL_DISTANCE;
use levelsmith_runtime::tiles::Flip;
use levelsmith_runtime::{Rect, Vec2};
use serde::Deserialize;

use super::layers::LayerDef;
use super::{Reader, idle};
use crate::reading::element::{Element, Read, Whole};
use crate::source::PlacedTile;

/// A tile of a layer. The names with underscores are those from before version 0.4.
#[derive(Deserialize)]
struct WrittenTile {
    px: Option<[f32; 2]>,
    src: Option<[Whole; 2]>,
    #[serde(rename = "t", default)]
    number: Whole,
    #[serde(rename = "f", default)]
    flips: Whole,
    #[serde(rename = "a")]
    opacity: Option<f32>,
    /// For a tile of a rule: the rule's uid, and the number of its cell.
    #[serde(rename = "d", default)]
    origin: Vec<Whole>,
    #[serde(rename = "__x", default)]
    x: f32,
    #[serde(rename = "__y", default)]
    y: f32,
    #[serde(rename = "__srcX", default)]
    source_x: Whole,
    #[serde(rename = "__srcY", default)]
    source_y: Whole,
}

/// The tiles that one rule made, before version 0.4.
#[derive(Deserialize)]
struct OldRule {
    #[serde(default)]
    results: Vec<OldResult>,
}

#[derive(Deserialize)]
struct OldResult {
    #[serde(default)]
    tiles: Vec<WrittenTile>,
    #[serde(default)]
    flips: Whole,
}

impl Reader<'_> {
    /// `room` is the part of the layer that lies in its level.
    pub fn tiles(
        &mut self,
        layer: &Element<'_>,
        definition: &LayerDef,
        cell_size: UVec2,
        room: Rect,
    ) -> Read<Vec<PlacedTile>> {
        let own = layer.whole("overrideTilesetUid")?.or(layer.whole("__tilesetDefUid")?);
        let written = written_tiles(layer)?;
        if written.is_empty() {
            return Ok(Vec::new());
        }
        let tileset = self.layer_tileset(layer, own.or(definition.tileset));
        let cell_size = cell_size.as_vec2();
        let mut tiles = Vec::with_capacity(written.len());
        let columns = layer.whole::<i32>("__cWid")?.unwrap_or(1).max(1);
        let mut is_cut = false;
        for tile in written {
            let source =
                IVec2::from(tile.src.unwrap_or([tile.source_x, tile.source_y]).map(|it| it.0));
            let found = tileset.map(|tileset| self.tile_at(layer, tileset, source));
            let (id, size) = match found.transpose()?.flatten() {
                Some(id) => (id, self.source.tilesets[id.tileset as usize].tile_size.as_vec2()),
                None => (self.lost_tile(layer, tile.number.0)?, cell_size),
            };
            let corner = Vec2::from(tile.px.unwrap_or([tile.x, tile.y]));
            let cell = (corner / cell_size).round();
            if !cell.abs().cmplt(Vec2::splat(MAX_CELL_DISTANCE as f32)).all() {
                return Err(layer.problem(format!(
                    "a tile lies over {MAX_CELL_DISTANCE} cells from the origin, the limit"
                )));
            }
            // A flip mirrors the cell, so a tile of another size hangs from the opposite pivot.
            let flips = BVec2::new(tile.flips.0 & 1 != 0, tile.flips.0 & 2 != 0);
            let pivot = Vec2::select(flips, 1.0 - definition.pivot, definition.pivot);
            let top_left = corner + (cell_size - size) * pivot;
            is_cut |= top_left.cmplt(room.min).any() || (top_left + size).cmpgt(room.max).any();
            let bottom_left = top_left + Vec2::Y * size;
            tiles.push(PlacedTile {
                cell: cell.as_ivec2(),
                tile: id,
                flip: Flip { horizontal: flips.x, vertical: flips.y, diagonal: false },
                turn: 0,
                anchor: tile.origin.get(1).map(|Whole(it)| IVec2::new(it % columns, it / columns)),
                nudge: (bottom_left - (cell + Vec2::Y) * cell_size).round().as_ivec2(),
                opacity: tile.opacity.unwrap_or(1.0).clamp(0.0, 1.0),
            });
        }
        if is_cut {
            let message = "tiles of these layers reach past their level's edge, where LDtk cuts them off, and are drawn whole";
            self.report.list(layer, message, &layer.string("__identifier"));
        }
        Ok(tiles)
    }
}

/// From the bottom to the top.
fn written_tiles(layer: &Element<'_>) -> Read<Vec<WrittenTile>> {
    let mut tiles: Vec<WrittenTile> = layer.parse("gridTiles")?.unwrap_or_default();
    tiles.extend(layer.parse::<Vec<WrittenTile>>("autoLayerTiles")?.unwrap_or_default());
    for list in ["gridTiles", "autoLayerTiles"].into_iter().filter_map(|key| layer.json(key)) {
        // All tiles have the same attributes, so the first shows whether any is unknown.
        if let Some(first) = list.items()?.first() {
            first.element()?.ignore(idle::TILE);
        }
    }
    let rules: Vec<OldRule> = layer.parse("autoTiles")?.unwrap_or_default();
    for OldResult { tiles: made, flips } in rules.into_iter().rev().flat_map(|rule| rule.results) {
        tiles.extend(made.into_iter().map(|tile| WrittenTile { flips, ..tile }));
    }
    Ok(tiles)
}
