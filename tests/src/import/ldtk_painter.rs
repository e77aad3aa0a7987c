//! Draws a level of LDtk straight from its file, sharing nothing with the importer. It leaves out
//! entities and parallax.

use levelsmith_runtime::glam::{DVec2, dvec2};

use super::*;

pub struct Painter<'a> {
    pub project: &'a Value,
    /// Opens an image by its path in the project.
    pub open: &'a dyn Fn(&str) -> RgbaImage,
}

/// Premultiplied colours, from 0 to 1.
struct Canvas {
    size: DVec2,
    pixels: Vec<[f64; 4]>,
}

impl Canvas {
    /// Blends `color` over the pixels of a box. It gets their centres, from the box's corner.
    fn fill(&mut self, corner: DVec2, size: DVec2, opacity: f64, color: impl Fn(DVec2) -> [u8; 4]) {
        let from = corner.round().max(DVec2::ZERO).as_uvec2();
        let to = (corner + size).round().min(self.size).as_uvec2();
        for (x, y) in (from.y..to.y).flat_map(|y| (from.x..to.x).map(move |x| (x, y))) {
            let [r, g, b, a] =
                color(dvec2(x.into(), y.into()) + 0.5 - corner).map(|it| f64::from(it) / 255.0);
            let pixel = &mut self.pixels[(y * self.size.x as u32 + x) as usize];
            for (lane, over) in pixel.iter_mut().zip([r, g, b, 1.0]) {
                *lane += (over - *lane) * a * opacity;
            }
        }
    }
}

impl Painter<'_> {
    pub fn level(&self, level: &Value) -> RgbaImage {
        let size = named_pair(level, "pxWid", "pxHei");
        let mut canvas = Canvas { size, pixels: vec![[0.0; 4]; size.element_product() as usize] };
        let background = color(&level["__bgColor"]);
        canvas.fill(DVec2::ZERO, size, 1.0, |_| background);
        if let Some(path) = level["bgRelPath"].as_str() {
            draw_background(&mut canvas, level, &(self.open)(path));
        }
        for layer in list(&level["layerInstances"]).rev().filter(|layer| layer["visible"] != false)
        {
            self.layer(&mut canvas, layer);
        }
        // The background is opaque, so every pixel is.
        let bytes = canvas.pixels.iter().flatten().map(|lane| (lane * 255.0).round() as u8);
        RgbaImage::from_raw(size.x as u32, size.y as u32, bytes.collect()).unwrap()
    }

    fn definition(&self, kind: &str, uid: &Value) -> Option<&Value> {
        list(&self.project["defs"][kind]).find(|definition| definition["uid"] == *uid)
    }

    fn layer(&self, canvas: &mut Canvas, layer: &Value) {
        let definition = self.definition("layers", &layer["layerDefUid"]).unwrap();
        let offset = named_pair(layer, "__pxTotalOffsetX", "__pxTotalOffsetY");
        let cell = named_pair(layer, "__gridSize", "__gridSize");
        let opacity = layer["__opacity"].as_f64().unwrap_or(1.0);
        let Some(tileset) = self.definition("tilesets", &layer["__tilesetDefUid"]) else {
            let columns = layer["__cWid"].as_u64().unwrap_or(1);
            for (value, index) in
                list(&layer["intGridCsv"]).zip(0..).filter(|(value, _)| **value != 0)
            {
                let entry = list(&definition["intGridValues"]).find(|it| it["value"] == *value);
                let color = color(&entry.unwrap()["color"]);
                let corner = dvec2((index % columns) as f64, (index / columns) as f64) * cell;
                canvas.fill(offset + corner, cell, opacity, |_| color);
            }
            return;
        };
        let image = (self.open)(tileset["relPath"].as_str().unwrap());
        let size = named_pair(tileset, "tileGridSize", "tileGridSize");
        let inset = (cell - size) * named_pair(definition, "tilePivotX", "tilePivotY");
        for tile in list(&layer["gridTiles"]).chain(list(&layer["autoLayerTiles"])) {
            let flips = tile["f"].as_u64().unwrap_or(0);
            let mirrored = |point: DVec2, span: DVec2| {
                dvec2(
                    if flips & 1 == 0 { point.x } else { span.x - point.x },
                    if flips & 2 == 0 { point.y } else { span.y - point.y },
                )
            };
            let corner = mirrored(inset, cell).min(mirrored(inset + size, cell));
            let opacity = opacity * tile["a"].as_f64().unwrap_or(1.0);
            let source = pair(&tile["src"]);
            canvas.fill(offset + pair(&tile["px"]) + corner, size, opacity, |point| {
                texel(&image, source + mirrored(point, size))
            });
        }
    }
}

fn draw_background(canvas: &mut Canvas, level: &Value, image: &RgbaImage) {
    let placing = &level["__bgPos"];
    let crop: [f64; 4] = serde_json::from_value(placing["cropRect"].clone()).unwrap();
    let source = dvec2(crop[0], crop[1]);
    let size = dvec2(crop[2], crop[3]);
    if level["bgPos"] == "Repeat" {
        let first = (canvas.size - size) * named_pair(level, "bgPivotX", "bgPivotY");
        canvas.fill(DVec2::ZERO, canvas.size, 1.0, |point| {
            texel(image, source + (point - first).rem_euclid(size))
        });
    } else {
        let scale = pair(&placing["scale"]);
        canvas.fill(pair(&placing["topLeftPx"]), size * scale, 1.0, |point| {
            texel(image, source + point / scale)
        });
    }
}

pub fn list(value: &Value) -> std::slice::Iter<'_, Value> {
    value.as_array().map(|items| items.iter()).unwrap_or_default()
}

fn pair(value: &Value) -> DVec2 {
    dvec2(value[0].as_f64().unwrap(), value[1].as_f64().unwrap())
}

fn named_pair(value: &Value, x: &str, y: &str) -> DVec2 {
    [x, y].map(|key| value[key].as_f64().unwrap_or(0.0)).into()
}

fn color(value: &Value) -> [u8; 4] {
    let [_, r, g, b] =
        u32::from_str_radix(&value.as_str().unwrap()[1..], 16).unwrap().to_be_bytes();
    [r, g, b, 255]
}

fn texel(image: &RgbaImage, point: DVec2) -> [u8; 4] {
    image.get_pixel_checked(point.x as u32, point.y as u32).map_or(CLEAR, |pixel| pixel.0)
}
