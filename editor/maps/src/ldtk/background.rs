//! The image behind a level.

use levelsmith_runtime::Vec2;
use levelsmith_runtime::basics::Region;
use levelsmith_runtime::glam::BVec2;

use super::Reader;
use super::entities::pair;
use crate::images::Wanted;
use crate::reading::element::{Element, Read};
use crate::source::{Backdrop, Content, Layer, Style};

const FITS: &[&str] = &["Unscaled", "Contain", "Cover", "CoverDirty", "Repeat"];

impl Reader<'_> {
    pub fn background(&mut self, level: &Element<'_>, level_size: Vec2) -> Read<Option<Layer>> {
        let Some(written) = level.filled("bgRelPath") else { return Ok(None) };
        let wanted = Wanted { written: &written, key: None, size: level_size.as_uvec2() };
        // Paths in a level's own file still start from the project's.
        let image = self.source.images.load(self.project, &wanted, self.report);
        let mut picture = self.source.images.whole(image);
        let fit = level.choice("bgPos", FITS);
        let Placing { crop, mut size, mut top_left } =
            placing(level, fit, picture.size(), level_size)?;
        let [x, y, width, height] = crop.map(|length| length.round() as u32);
        picture.region = Region { x, y, width: width.max(1), height: height.max(1) };
        let is_tiled = fit == Some("Repeat");
        if is_tiled {
            // One copy lies where a single one would, but a sprite repeats from its own corner.
            picture = self.source.images.rolled(level, picture, top_left.as_ivec2())?;
            size = level_size;
            top_left = Vec2::ZERO;
        }
        let style = Style { offset: top_left, ..Style::default() };
        let backdrop = Backdrop { picture, size, repeats: BVec2::FALSE, is_tiled };
        Ok(Some(Layer::new("Background image".into(), style, Content::Image(backdrop))))
    }
}

/// Which part of the image shows, how large, and where.
struct Placing {
    crop: [f32; 4],
    size: Vec2,
    top_left: Vec2,
}

/// As LDtk saved it. It saves none for an image that it could not find.
fn placing(level: &Element<'_>, fit: Option<&str>, image: Vec2, room: Vec2) -> Read<Placing> {
    let ratio = room / image;
    let mut scale = match fit {
        Some("Contain") => Vec2::splat(ratio.min_element()),
        Some("Cover") => Vec2::splat(ratio.max_element()),
        Some("CoverDirty") => ratio,
        _ => Vec2::ONE,
    };
    let pivot =
        level.vector(["bgPivotX", "bgPivotY"], Vec2::splat(0.5))?.clamp(Vec2::ZERO, Vec2::ONE);
    let shown = image.min(room / scale);
    let corner = (image - shown) * pivot;
    let mut crop = [corner.x, corner.y, shown.x, shown.y];
    let mut top_left = ((room - shown * scale) * pivot).trunc();
    if let Some(saved) = level.child("__bgPos")? {
        crop = saved.parse("cropRect")?.unwrap_or(crop);
        scale = pair(&saved, "scale")?.unwrap_or(scale).abs();
        top_left = pair(&saved, "topLeftPx")?.unwrap_or(top_left);
    }
    if crop.iter().any(|length| length.abs() > 1e9) {
        return Err(level.problem_at("__bgPos", "`cropRect` must be within a billion of zero"));
    }
    Ok(Placing { crop, size: Vec2::new(crop[2], crop[3]).abs() * scale, top_left })
}
