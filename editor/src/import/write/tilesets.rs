//! Tileset files: those of the source, and one of plain colours for each IntGrid layer.

use image::{Rgba, RgbaImage};
use levelsmith_runtime::Vec2;
use levelsmith_runtime::internal::tiles::{Frame, Outline, TileInfo, Tileset};

use super::shapes::solid_outlines;
use crate::import::fields::bytes_of;
use crate::import::images::Images;
use crate::import::mapping::{Mapping, value_name};
use crate::import::model::{self, Grid, Layer, to_world};

pub fn art(source: &model::Tileset, images: &Images, mapping: &Mapping) -> Tileset {
    let mut tileset = Tileset::default();
    tileset.tile_size = source.tile_size.as_vec2().min(Vec2::splat(8192.0));
    tileset.offset = to_world(source.offset);
    tileset.fit_cell = source.fits_cells;
    if let Some(sheet) = source.sheet {
        tileset.texture = images[sheet.image].name.as_str().into();
        (tileset.margin, tileset.spacing, tileset.columns) =
            (sheet.margin, sheet.spacing, sheet.counts.x);
    }
    let tiles = source.tiles.iter().map(|(id, info)| tile(*id, info, images, mapping));
    tileset.tiles = tiles.filter(|tile| *tile != TileInfo::new(tile.id)).collect();
    tileset
}

fn tile(id: u32, info: &model::TileInfo, images: &Images, mapping: &Mapping) -> TileInfo {
    const LONGEST_FRAME: f32 = 86_400.0;
    let mut tile = TileInfo::new(id);
    if let Some(picture) = info.picture {
        tile.texture = images[picture.image].name.as_str().into();
        tile.region = images.part(picture);
    }
    let frame = |frame: &model::Frame| Frame {
        tile: frame.index,
        duration: (frame.milliseconds as f32 / 1000.0).min(LONGEST_FRAME),
    };
    tile.frames = info.frames.iter().map(frame).collect();
    tile.shapes =
        info.solids.iter().flat_map(solid_outlines).map(|points| Outline { points }).collect();
    tile.solid = mapping.marks_solid(&info.class, &info.fields);
    tile.weight = info.probability.map_or(1.0, |weight| weight.clamp(0.0, 1e6));
    tile
}

/// The tile of a value has that value for its number. `texture` names the image that comes with it.
pub fn of_values(
    layer: &Layer,
    grid: &Grid,
    texture: &str,
    mapping: &Mapping,
) -> (Tileset, RgbaImage) {
    const SIDE: u32 = 8;
    const COLUMNS: u32 = 16;
    const HIGHEST: u32 = 4095;
    let highest = grid.legend.iter().map(|entry| entry.value).max().unwrap_or(0).min(HIGHEST);
    let mut image = RgbaImage::new(SIDE * COLUMNS.min(highest + 1), SIDE * (highest / COLUMNS + 1));
    let mut tileset = Tileset::default();
    (tileset.texture, tileset.tile_size, tileset.fit_cell) =
        (texture.into(), Vec2::splat(SIDE as f32), true);
    for entry in grid.legend.iter().filter(|entry| entry.value <= highest) {
        let swatch = RgbaImage::from_pixel(SIDE, SIDE, Rgba(bytes_of(entry.color)));
        let [x, y] =
            [entry.value % COLUMNS, entry.value / COLUMNS].map(|cell| i64::from(cell * SIDE));
        image::imageops::replace(&mut image, &swatch, x, y);
        let mut tile = TileInfo::new(entry.value);
        tile.solid = mapping.solid_values.contains(&value_name(layer, entry));
        tileset.tiles.push(tile);
    }
    (tileset, image)
}
