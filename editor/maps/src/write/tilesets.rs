//! Tileset files: those of the source, and one of plain colours for each IntGrid layer.

use std::collections::BTreeMap;

use image::{Rgba, RgbaImage};
use levelsmith_runtime::glam::{UVec2, Vec2};
use levelsmith_runtime::limits::MAX_TEXTURE_SIDE;
use levelsmith_runtime::schema::Color;
use levelsmith_runtime::tiles::{Frame, Outline, TileInfo, Tileset};

use super::shapes::solid_outlines;
use crate::fields::bytes_of;
use crate::images::Images;
use crate::mapping::Mapping;
use crate::source::{self, HELD_FRAME, to_world};

pub fn art(
    source: &source::Tileset,
    cell_size: UVec2,
    images: &Images,
    mapping: &Mapping,
) -> Tileset {
    let mut tileset = Tileset::default();
    // No image is larger, so a larger tile has no picture either way.
    tileset.tile_size = source.tile_size.as_vec2().min(Vec2::splat(8192.0));
    tileset.offset = to_world(source.offset_on(cell_size, source.tile_size.as_vec2()));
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

fn tile(id: u32, info: &source::TileInfo, images: &Images, mapping: &Mapping) -> TileInfo {
    let mut tile = TileInfo::new(id);
    if let Some(picture) = info.picture {
        tile.texture = images[picture.image].name.as_str().into();
        tile.region = images.part(picture);
    }
    let frame = |frame: &source::Frame| Frame {
        tile: frame.index,
        duration: match frame.milliseconds {
            0 => HELD_FRAME,
            milliseconds => (milliseconds as f32 / 1000.0).min(HELD_FRAME),
        },
    };
    tile.frames = info.frames.iter().map(frame).collect();
    tile.shapes =
        mapping.walls(info).flat_map(solid_outlines).map(|points| Outline { points }).collect();
    tile.solid = mapping.marks_solid(&info.class, &info.fields);
    tile.weight = info.probability.map_or(1.0, |weight| weight.clamp(0.0, 1e6));
    tile
}

/// The tile of a value has that value for its number. `legend` has the colour of each value, and
/// whether it is solid. `texture` names the image that comes with the tileset.
pub fn of_values(
    legend: &BTreeMap<u32, (Color, bool)>,
    texture: &str,
) -> Result<(Tileset, RgbaImage), String> {
    const SIDE: u32 = 8;
    const COLUMNS: u32 = 16;
    const HIGHEST: u32 = COLUMNS * MAX_TEXTURE_SIDE / SIDE - 1;
    let highest = legend.keys().copied().max().unwrap_or(0);
    if highest > HIGHEST {
        return Err(format!("has the value {highest}, and the limit is {HIGHEST}"));
    }
    let mut tileset = Tileset::default();
    tileset.texture = texture.into();
    tileset.tile_size = Vec2::splat(SIDE as f32);
    tileset.columns = COLUMNS.min(highest + 1);
    tileset.fit_cell = true;
    let mut image = RgbaImage::new(SIDE * tileset.columns, SIDE * (highest / COLUMNS + 1));
    for (value, (color, is_solid)) in legend {
        let swatch = RgbaImage::from_pixel(SIDE, SIDE, Rgba(bytes_of(*color)));
        let [x, y] = [value % COLUMNS, value / COLUMNS].map(|cell| i64::from(cell * SIDE));
        image::imageops::replace(&mut image, &swatch, x, y);
        let mut tile = TileInfo::new(*value);
        tile.solid = *is_solid;
        tileset.tiles.push(tile);
    }
    Ok((tileset, image))
}
