//! Cuts a sheet into prefabs: one for each sprite, or one that runs through the frames.

use std::io::{self, Cursor};
use std::sync::Arc;

use image::{ImageFormat, Rgba, RgbaImage};
use levelsmith_runtime::basics::{AnimatedSprite, Region, Sprite, Transform};
use levelsmith_runtime::limits::MAX_TEXTURE_SIDE;
use levelsmith_runtime::project::Project;
use levelsmith_runtime::render::Texture;
use levelsmith_runtime::scene::{Edit, EntityText, Level, Scene};
use levelsmith_runtime::schema::{AssetKind, Fields, PrefabName};
use levelsmith_runtime::{Rect, Vec2};

use crate::document::placing::written;

/// How a sheet is divided, in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slicing {
    pub width: u32,
    pub height: u32,
    pub margin: u32,
    pub spacing: u32,
}

impl Slicing {
    /// A strip is taken for square frames, and any other sheet for cells of 16.
    pub fn guess([width, height]: [u32; 2]) -> Self {
        let side = if width > height && width.is_multiple_of(height) {
            height
        } else {
            16.min(width).min(height)
        };
        Self { width: side, height: side, margin: 0, spacing: 0 }
    }

    /// A strip whose frames are not square, if clear gaps show that they are of one width.
    pub fn by_gaps(texture: &Texture) -> Option<Self> {
        let [width, height] = texture.dimensions();
        if width < 2 * height || width.is_multiple_of(height) {
            return None;
        }
        let is_drawn =
            |x: u32| (0..height).any(|y| texture.pixel(Vec2::new(x as f32, y as f32))[3] > 0);
        let drawn: Vec<_> = (0..width).map(is_drawn).collect();
        let figures =
            |columns: &[bool]| columns.split(|it| !it).filter(|it| !it.is_empty()).count();
        let count =
            Some(figures(&drawn) as u32).filter(|it| *it > 1 && width.is_multiple_of(*it))?;
        let is_even = drawn.chunks((width / count) as usize).all(|frame| figures(frame) == 1);
        is_even.then_some(Self { width: width / count, height, margin: 0, spacing: 0 })
    }

    /// How many columns and rows fit.
    pub fn counts(self, [width, height]: [u32; 2]) -> [u32; 2] {
        let fit = |length: u32, cell: u32| {
            (length + self.spacing).saturating_sub(self.margin) / (cell + self.spacing)
        };
        [fit(width, self.width), fit(height, self.height)]
    }

    /// Cells count from 0 along the rows.
    pub fn region(self, sheet: [u32; 2], index: u32) -> Region {
        let columns = self.counts(sheet)[0].max(1);
        let x = self.margin + index % columns * (self.width + self.spacing);
        let y = self.margin + index / columns * (self.height + self.spacing);
        Region { x, y, width: self.width, height: self.height }
    }
}

/// The chosen cells of a sheet, in the order of choosing.
pub struct Cut<'a> {
    pub project: &'a Arc<Project>,
    pub sheet: &'a str,
    pub slicing: Slicing,
    pub cells: &'a [u32],
}

impl Cut<'_> {
    /// One prefab for each cell: `name` alone, or `name_INDEX`.
    pub fn sprites(&self, name: &str) -> io::Result<Vec<PrefabName>> {
        let size = self.texture()?.dimensions();
        let prefab = |index: &u32| {
            let name =
                if self.cells.len() == 1 { name.to_owned() } else { format!("{name}_{index}") };
            self.add_prefab(
                &name,
                vec![written(&sprite(self.sheet, self.slicing.region(size, *index)))],
            )
        };
        self.cells.iter().map(prefab).collect()
    }

    /// One prefab that runs through the cells. If they do not follow each other without gaps, as
    /// `AnimatedSprite` needs, they are copied into a strip of their own.
    pub fn animation(&self, name: &str, frames_per_second: f32) -> io::Result<PrefabName> {
        let texture = self.texture()?;
        let region = |index: &u32| self.slicing.region(texture.dimensions(), *index);
        let first =
            self.cells.first().map(region).ok_or_else(|| io::Error::other("no cell is chosen"))?;
        let is_run = self.cells.windows(2).all(|pair| pair[1] == pair[0] + 1);
        let sprite = if is_run && self.slicing.margin + self.slicing.spacing == 0 {
            sprite(self.sheet, first)
        } else {
            let strip = strip(&texture, &self.cells.iter().map(region).collect::<Vec<_>>())?;
            sprite(
                &super::add(self.project, AssetKind::Texture, name, &strip)?,
                Region { x: 0, y: 0, ..first },
            )
        };
        let mut animation = AnimatedSprite::default();
        (animation.frame_count, animation.frames_per_second) =
            (self.cells.len() as u32, frames_per_second);
        self.add_prefab(name, vec![written(&sprite), written(&animation)])
    }

    fn texture(&self) -> io::Result<Texture> {
        self.project.texture(self.sheet).map_err(io::Error::other)
    }

    fn add_prefab(&self, name: &str, components: Vec<(&str, Fields)>) -> io::Result<PrefabName> {
        let body = EntityText::new(
            None,
            std::iter::once(written(&Transform::default())).chain(components),
        );
        let root =
            Edit::Add { id: name.rsplit('/').next().unwrap_or(name).into(), body, before: None };
        let level = Level::new(name, Scene::new_prefab(name), self.project.clone())
            .edited([&root])
            .map_err(io::Error::other)?;
        super::add(self.project, AssetKind::Prefab, name, level.scene.text().as_bytes())
            .map(PrefabName::new)
    }
}

pub fn sprite(texture: &str, region: Region) -> Sprite {
    let mut sprite = Sprite::texture(texture);
    (sprite.region, sprite.z_position) = (Some(region), 2.0);
    sprite
}

/// A PNG of `frames`, which are of one size, side by side.
fn strip(texture: &Texture, frames: &[Region]) -> io::Result<Vec<u8>> {
    let Region { width, height, .. } = frames[0];
    let length = width.saturating_mul(frames.len() as u32);
    if length > MAX_TEXTURE_SIDE {
        return Err(io::Error::other(format!(
            "these frames side by side are over {MAX_TEXTURE_SIDE} pixels"
        )));
    }
    let image = RgbaImage::from_fn(length, height, |x, y| {
        let frame = frames[(x / width) as usize];
        Rgba(texture.pixel(Vec2::new((frame.x + x % width) as f32, (frame.y + y) as f32)))
    });
    let mut png = Cursor::new(Vec::new());
    image.write_to(&mut png, ImageFormat::Png).map_err(io::Error::other)?;
    Ok(png.into_inner())
}

/// Whether it looks like many cells: at least 4 by 4 of 16 pixels, and see-through in places.
pub fn is_sheet(texture: &Texture) -> bool {
    texture.dimensions().iter().all(|side| *side >= 64 && side.is_multiple_of(16))
        && texture.rgba().chunks(4).any(|pixel| pixel[3] == 0)
        && texture.rgba().chunks(4).any(|pixel| pixel[3] == u8::MAX)
}

/// The box round what is not see-through in `region`, from its middle. `None` if all of it is.
pub fn body_of(texture: &Texture, region: Region) -> Option<Rect> {
    let Region { x: left, y: top, width, height } = region;
    let pixels = (0..height).flat_map(|y| (0..width).map(move |x| Vec2::new(x as f32, y as f32)));
    let drawn = pixels.filter(|at| texture.pixel(Vec2::new(left as f32, top as f32) + at)[3] > 127);
    let Rect { min, max } = Rect::around(drawn)?;
    let from_middle =
        |at: Vec2| (at - Vec2::new(width as f32, height as f32) / 2.0) * Vec2::new(1.0, -1.0);
    Some(Rect::between(from_middle(min), from_middle(max + 1.0)))
}
