//! Animated tiles on objects. A sprite plays a strip at one rate, so each gets a strip of its own.

use image::{Rgba, RgbaImage};
use levelsmith_runtime::basics::{AnimatedSprite, Region};
use levelsmith_runtime::glam::UVec2;
use levelsmith_runtime::limits::MAX_TEXTURE_SIDE;

use super::ProjectWriter;
use crate::names::{Unique, slug};
use crate::source::{Picture, TileId};

pub struct Strip {
    pub texture: String,
    pub first: Region,
    pub animation: AnimatedSprite,
    /// Whether each frame lasts as long as in the source.
    pub is_exact: bool,
}

impl ProjectWriter<'_> {
    /// A frame is repeated for as many steps as it lasts.
    pub fn strip(&self, tile: TileId, textures: &mut Unique) -> Option<(Strip, RgbaImage)> {
        const MOST_STEPS: u32 = 128;
        const MOST_PIXELS: u32 = 1 << 24;
        let tileset = &self.source.tilesets[tile.tileset as usize];
        let frames =
            Some(&tileset.tiles.get(&tile.index)?.frames).filter(|frames| frames.len() > 1)?;
        let durations = || frames.iter().map(|frame| frame.milliseconds);
        let total = durations().fold(0, u32::saturating_add);
        let step = durations().fold(0, common_divisor).max(total.div_ceil(MOST_STEPS)).max(1);
        let mut pictures: Vec<Picture> = Vec::new();
        for frame in frames {
            let repeats = (frame.milliseconds.saturating_add(step / 2) / step).clamp(1, MOST_STEPS);
            pictures.extend(std::iter::repeat_n(tileset.picture(frame.index)?, repeats as usize));
        }
        let size = pictures[0].size().as_uvec2();
        let count = pictures.len() as u32;
        let columns = count.min(MAX_TEXTURE_SIDE / size.x).max(1);
        let whole = size.saturating_mul(UVec2::new(columns, count.div_ceil(columns)));
        if whole.max_element() > MAX_TEXTURE_SIDE || whole.element_product() > MOST_PIXELS {
            return None;
        }
        let mut image = RgbaImage::new(whole.x, whole.y);
        for (picture, index) in pictures.iter().zip(0..) {
            // With no strip, the report says that only the first frame shows.
            let texture = self.project.texture(&self.source.images[picture.image].name).ok()?;
            let from = UVec2::new(picture.region.x, picture.region.y).as_vec2();
            let scale = picture.size() / size.as_vec2();
            let frame = RgbaImage::from_fn(size.x, size.y, |x, y| {
                Rgba(texture.pixel(from + (UVec2::new(x, y).as_vec2() + 0.5) * scale))
            });
            let corner = UVec2::new(index % columns, index / columns) * size;
            image::imageops::replace(&mut image, &frame, corner.x.into(), corner.y.into());
        }
        let mut animation = AnimatedSprite::default();
        (animation.frame_count, animation.frames_per_second) = (count, 1000.0 / step as f32);
        animation.looping = durations().all(|duration| duration > 0);
        let texture = textures.claim(&slug(&format!("{} {}", tileset.name, tile.index), "frames"));
        Some((
            Strip {
                texture,
                first: Region { x: 0, y: 0, width: size.x, height: size.y },
                animation,
                is_exact: durations().all(|duration| duration % step == 0),
            },
            image,
        ))
    }
}

fn common_divisor(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { common_divisor(b, a % b) }
}
