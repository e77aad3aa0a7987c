//! Tile, auto, IntGrid and entity layers.

use levelsmith_runtime::Vec2;
use levelsmith_runtime::glam::{IVec2, UVec2};
use levelsmith_runtime::internal::limits::MAX_CELL_DISTANCE;
use levelsmith_runtime::schema::Color;
use levelsmith_runtime::tiles::Flip;
use serde::Deserialize;

use super::fields::Cells;
use super::{Reader, uid};
use crate::import::element::{Element, Read};
use crate::import::model::{Content, Grid, GridValue, Layer, PlacedTile, Style, TileId};

/// A tile of a layer. The names with underscores are those from before version 0.4.
#[derive(Deserialize)]
struct WrittenTile {
    px: Option<[f32; 2]>,
    src: Option<[u32; 2]>,
    #[serde(rename = "f", default)]
    flips: u8,
    #[serde(rename = "a")]
    opacity: Option<f32>,
    #[serde(rename = "__x", default)]
    x: f32,
    #[serde(rename = "__y", default)]
    y: f32,
    #[serde(rename = "__srcX", default)]
    source_x: u32,
    #[serde(rename = "__srcY", default)]
    source_y: u32,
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
    flips: u8,
}

/// A cell of an IntGrid before version 0.8, whose values count from 0.
#[derive(Deserialize)]
struct OldCell {
    #[serde(rename = "coordId")]
    index: u32,
    v: i32,
}

impl Reader<'_> {
    pub fn layer(&mut self, layer: &Element<'_>) -> Read<Layer> {
        let name = layer.string("__identifier");
        let definition = self.layers.get(&uid(layer, "layerDefUid")?).unwrap_or(layer);
        let own_offset = layer.vector(["pxOffsetX", "pxOffsetY"], Vec2::ZERO)?;
        let depth = definition.vector(["parallaxFactorX", "parallaxFactorY"], Vec2::ZERO)?;
        let opacity = layer.number("__opacity")?.or(definition.number("displayOpacity")?);
        let style = Style {
            offset: layer.vector(["__pxTotalOffsetX", "__pxTotalOffsetY"], own_offset)?,
            opacity: opacity.unwrap_or(1.0).clamp(0.0, 1.0),
            parallax: Vec2::ONE - depth,
            visible: layer.flag("visible")?.unwrap_or(true),
            ..Style::default()
        };
        if depth.x != 0.0 && definition.flag("parallaxScaling")? != Some(false) {
            self.report.note(
                definition,
                format!("the layer `{name}` keeps its parallax, but is not scaled by it"),
            );
        }
        let cell_size = layer.extent(["__gridSize"; 2])?;
        let content = if layer.string("__type") == "Entities" {
            let cells = Cells { size: cell_size.as_vec2(), offset: style.offset };
            let entities = layer.list("entityInstances")?;
            let objects =
                entities.iter().map(|entity| self.entity(entity, cells)).collect::<Read<_>>()?;
            Content::Objects(objects)
        } else {
            let is_int_grid = layer.string("__type") == "IntGrid";
            let legend = if is_int_grid { legend(definition)? } else { Vec::new() };
            let (values, tiles) = (values(layer)?, self.tiles(layer, cell_size)?);
            self.budget.spend_tiles(layer, tiles.len() + values.len())?;
            Content::Grid(Grid {
                cell_size,
                tiles,
                values,
                legend,
                drawn_as_listed: true,
                ..Grid::default()
            })
        };
        Ok(Layer::new(name, style, content))
    }

    fn tiles(&mut self, layer: &Element<'_>, cell_size: UVec2) -> Read<Vec<PlacedTile>> {
        let written = written_tiles(layer)?;
        if written.is_empty() {
            return Ok(Vec::new());
        }
        let definition = self.layers.get(&uid(layer, "layerDefUid")?).unwrap_or(layer);
        let pivot = definition.vector(["tilePivotX", "tilePivotY"], Vec2::ZERO)?;
        let own = layer.whole("overrideTilesetUid")?.or(layer.whole("__tilesetDefUid")?);
        let usual = definition.whole("autoTilesetDefUid")?.or(definition.whole("tilesetDefUid")?);
        let index = self.layer_tileset(layer, own.or(usual).unwrap_or(-1))?;
        let tileset = &self.source.tilesets[index as usize];
        let Some(sheet) = tileset.sheet else { return Ok(Vec::new()) };
        // LDtk hangs a tile from its cell's top left and the pivot; here it stands at the bottom left.
        let shift = (cell_size.as_vec2() - tileset.tile_size.as_vec2()) * (pivot - Vec2::Y);
        let place = |tile: WrittenTile| {
            let corner = Vec2::from(tile.px.unwrap_or([tile.x, tile.y]));
            let cell = (corner / cell_size.as_vec2()).round();
            let source = UVec2::from(tile.src.unwrap_or([tile.source_x, tile.source_y]));
            let source = source.saturating_sub(UVec2::splat(sheet.margin))
                / (tileset.tile_size + sheet.spacing);
            cell.abs().cmplt(Vec2::splat(MAX_CELL_DISTANCE as f32)).all().then(|| PlacedTile {
                cell: cell.as_ivec2(),
                tile: TileId {
                    tileset: index,
                    index: source.y.saturating_mul(sheet.counts.x).saturating_add(source.x),
                },
                flip: Flip {
                    horizontal: tile.flips & 1 != 0,
                    vertical: tile.flips & 2 != 0,
                    diagonal: false,
                },
                nudge: (corner - cell * cell_size.as_vec2() + shift).round().as_ivec2(),
                opacity: tile.opacity.unwrap_or(1.0).clamp(0.0, 1.0),
            })
        };
        let too_far = || {
            layer.problem(format!(
                "a tile lies over {MAX_CELL_DISTANCE} cells from the origin, the limit"
            ))
        };
        written.into_iter().map(place).collect::<Option<_>>().ok_or_else(too_far)
    }
}

/// From the bottom to the top.
fn written_tiles(layer: &Element<'_>) -> Read<Vec<WrittenTile>> {
    let mut tiles: Vec<WrittenTile> = layer.parse("gridTiles")?.unwrap_or_default();
    tiles.extend(layer.parse::<Vec<WrittenTile>>("autoLayerTiles")?.unwrap_or_default());
    let rules: Vec<OldRule> = layer.parse("autoTiles")?.unwrap_or_default();
    for OldResult { tiles: made, flips } in rules.into_iter().rev().flat_map(|rule| rule.results) {
        tiles.extend(made.into_iter().map(|tile| WrittenTile { flips, ..tile }));
    }
    Ok(tiles)
}

fn values(layer: &Element<'_>) -> Read<Vec<(IVec2, u32)>> {
    let numbered: Vec<(u32, u32)> = match layer.parse::<Vec<u32>>("intGridCsv")? {
        Some(values) => (0..).zip(values).collect(),
        None => {
            let cells: Vec<OldCell> = layer.parse("intGrid")?.unwrap_or_default();
            cells.iter().map(|cell| (cell.index, cell.v.saturating_add(1).max(0) as u32)).collect()
        }
    };
    let columns = layer.whole::<u32>("__cWid")?.unwrap_or(1).max(1);
    let place = |(index, value): (u32, u32)| {
        let cell = UVec2::new(index % columns, index / columns);
        (cell.max_element() < MAX_CELL_DISTANCE as u32).then(|| (cell.as_ivec2(), value))
    };
    let cells = numbered.into_iter().filter(|(_, value)| *value != 0).map(place);
    cells.collect::<Option<_>>().ok_or_else(|| {
        layer.problem(format!("this layer is over {MAX_CELL_DISTANCE} cells long, the limit"))
    })
}

fn legend(definition: &Element<'_>) -> Read<Vec<GridValue>> {
    let entry = |(element, position): (Element<'_>, u32)| {
        Ok(GridValue {
            value: element.whole("value")?.unwrap_or(position),
            name: element.string("identifier"),
            color: element.color("color")?.unwrap_or(Color::WHITE),
        })
    };
    definition.list("intGridValues")?.into_iter().zip(1..).map(entry).collect()
}
