//! The images that an import copies in, each as a PNG.

use std::collections::HashMap;
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError, Weak};

use image::{ImageError, ImageFormat, ImageReader, Limits, Rgba, RgbaImage};
use levelsmith_model::writing::checksum;
use levelsmith_runtime::basics::Region;
use levelsmith_runtime::glam::{IVec2, UVec2, Vec2};
use levelsmith_runtime::limits::MAX_TEXTURE_SIDE;
use levelsmith_runtime::render::Texture;
use levelsmith_runtime::schema::{AssetKind, Color};
use levelsmith_runtime::{Problems, files};

use super::fields::bytes_of;
use super::names::{Unique, slug};
use super::paths;
use crate::reading::element::{Element, Read, file_error};
use crate::reading::report::Report;

/// One of a source's [`Images`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ImageId(usize);

/// A part of an image.
#[derive(Clone, Copy, PartialEq)]
pub struct Picture {
    /// The image.
    pub image: ImageId,
    /// In its pixels.
    pub region: Region,
}

impl Picture {
    /// In pixels.
    pub fn size(self) -> Vec2 {
        Vec2::new(self.region.width as f32, self.region.height as f32)
    }
}

/// An image of a source.
pub struct Image {
    /// The name of its texture.
    pub name: String,
    /// In pixels.
    pub size: UVec2,
    content: Content,
}

enum Content {
    Png(Arc<[u8]>),
    Drawn(RgbaImage),
    /// A placeholder stands in.
    Missing,
}

impl Image {
    pub(crate) fn to_png(&self) -> Result<Arc<[u8]>, String> {
        match &self.content {
            Content::Png(png) => Ok(png.clone()),
            _ => encode(&self.pixels()?).map(Arc::from),
        }
    }

    pub(crate) fn is_placeholder(&self) -> bool {
        matches!(self.content, Content::Missing)
    }

    pub(crate) fn pixels(&self) -> Result<RgbaImage, String> {
        let checks = Texture::placeholder();
        let check = |x, y| {
            Rgba(checks.pixel((UVec2::new(x, y) % UVec2::from(checks.dimensions())).as_vec2()))
        };
        match &self.content {
            Content::Png(png) => decode(png, ImageFormat::Png),
            Content::Drawn(pixels) => Ok(pixels.clone()),
            Content::Missing => Ok(RgbaImage::from_fn(self.size.x, self.size.y, check)),
        }
    }
}

/// An image as a map asks for it.
pub struct Wanted<'a> {
    /// Its path, as the map writes it.
    pub written: &'a str,
    /// The colour that is transparent.
    pub key: Option<Color>,
    /// The size of its placeholder.
    pub size: UVec2,
}

/// The images of a source, each of which becomes a texture.
pub struct Images {
    images: Vec<Image>,
    known: HashMap<(PathBuf, Option<[u8; 4]>), ImageId>,
    /// Images that were made here, by the name that they asked for, which says how.
    drawn: HashMap<String, ImageId>,
    names: Unique,
}

impl Default for Images {
    fn default() -> Self {
        Self {
            images: Vec::new(),
            known: HashMap::new(),
            drawn: HashMap::new(),
            names: Unique::beside(AssetKind::Texture),
        }
    }
}

impl std::ops::Index<ImageId> for Images {
    type Output = Image;

    fn index(&self, id: ImageId) -> &Image {
        &self.images[id.0]
    }
}

impl Images {
    pub(crate) fn iter(&self) -> impl Iterator<Item = &Image> {
        self.images.iter()
    }

    /// The names that textures have taken.
    pub(crate) fn names(&self) -> Unique {
        self.names.clone()
    }

    /// All of `image`.
    pub fn whole(&self, image: ImageId) -> Picture {
        let UVec2 { x: width, y: height } = self[image].size;
        Picture { image, region: Region { x: 0, y: 0, width, height } }
    }

    /// The region of `picture`, unless that is all of its image.
    pub(crate) fn part(&self, picture: Picture) -> Option<Region> {
        (picture != self.whole(picture.image)).then_some(picture.region)
    }

    /// Reads the image in `file`: a PNG, BMP, GIF, JPEG, TGA, WebP or Aseprite file.
    ///
    /// # Errors
    /// It is missing, too large, or not such an image.
    pub fn read(&mut self, file: &Path) -> Result<ImageId, Problems> {
        let identity = (paths::identity(file), None);
        if let Some(id) = self.known.get(&identity) {
            return Ok(*id);
        }
        let bytes = files::read_bytes(file).map_err(|error| format!("cannot be read: {error}"));
        let (png, size) = bytes
            .and_then(|bytes| convert(bytes, file, None))
            .map_err(|cause| file_error(file, format!("this image {cause}")))?;
        let id = self.push(&paths::stem_of(file), size, Content::Png(png));
        self.known.insert(identity, id);
        Ok(id)
    }

    /// Reads the image that `place` refers to. One that cannot be read is reported.
    pub(crate) fn load(
        &mut self,
        place: &Element<'_>,
        wanted: &Wanted<'_>,
        report: &mut Report,
    ) -> ImageId {
        let Wanted { written, key, .. } = *wanted;
        let file = paths::find(place.path(), written);
        let identity = file.as_deref().map_or_else(|| written.into(), paths::identity);
        let identity = (identity, key.map(bytes_of));
        if let Some(id) = self.known.get(&identity) {
            return *id;
        }
        let converted = file.ok_or_else(|| "is missing".to_owned()).and_then(|file| {
            let bytes =
                files::read_bytes(&file).map_err(|error| format!("cannot be read: {error}"))?;
            convert(bytes, &file, key)
        });
        let id = self.add(place, wanted, converted, report);
        self.known.insert(identity, id);
        id
    }

    /// Adds an image whose file lies inside the map's.
    pub(crate) fn embed(
        &mut self,
        place: &Element<'_>,
        wanted: &Wanted<'_>,
        bytes: Vec<u8>,
        report: &mut Report,
    ) -> ImageId {
        self.add(place, wanted, convert(bytes, wanted.written.as_ref(), wanted.key), report)
    }

    pub(crate) fn placeholder(&mut self, name: &str, size: UVec2) -> ImageId {
        self.push(name, size.clamp(UVec2::ONE, UVec2::splat(MAX_TEXTURE_SIDE)), Content::Missing)
    }

    /// An image that starts with `image` and is at least `size`, clear where it has grown.
    pub(crate) fn padded(
        &mut self,
        place: &Element<'_>,
        image: ImageId,
        size: UVec2,
    ) -> Read<ImageId> {
        let size = size.min(UVec2::splat(MAX_TEXTURE_SIDE)).max(self[image].size);
        if size == self[image].size || matches!(self[image].content, Content::Missing) {
            self.images[image.0].size = size;
            return Ok(image);
        }
        self.redrawn(place, image, &format!("{}x{}", size.x, size.y), |pixels| {
            let mut padded = RgbaImage::new(size.x, size.y);
            image::imageops::replace(&mut padded, pixels, 0, 0);
            padded
        })
    }

    /// `picture` moved right and down by `shift`. What leaves it comes back on the other side.
    pub(crate) fn rolled(
        &mut self,
        place: &Element<'_>,
        picture: Picture,
        shift: IVec2,
    ) -> Read<Picture> {
        let Region { x, y, width, height } = picture.region;
        let size = UVec2::new(width, height).clamp(UVec2::ONE, self[picture.image].size);
        let start = (-shift).rem_euclid(size.as_ivec2()).as_uvec2();
        if start == UVec2::ZERO || matches!(self[picture.image].content, Content::Missing) {
            return Ok(picture);
        }
        let how = format!("from {} {} of {x} {y} {width} {height}", start.x, start.y);
        let image = self.redrawn(place, picture.image, &how, |pixels| {
            RgbaImage::from_fn(size.x, size.y, |column, row| {
                let at =
                    ((UVec2::new(column, row) + start) % size).saturating_add(UVec2::new(x, y));
                pixels.get_pixel_checked(at.x, at.y).copied().unwrap_or(Rgba([0; 4]))
            })
        })?;
        Ok(self.whole(image))
    }

    /// A white figure. `is_inside` gets points from (-1, -1) to (1, 1).
    pub(crate) fn stencil(&mut self, name: &str, is_inside: fn(Vec2) -> bool) -> Picture {
        const SIDE: u32 = 64;
        let pixel = |x, y| {
            let point = (UVec2::new(x, y).as_vec2() + 0.5) / (SIDE / 2) as f32 - 1.0;
            Rgba([255, 255, 255, if is_inside(point) { 255 } else { 0 }])
        };
        let known = self.drawn.get(name).copied();
        let image = known.unwrap_or_else(|| self.keep(name, RgbaImage::from_fn(SIDE, SIDE, pixel)));
        self.whole(image)
    }

    fn redrawn(
        &mut self,
        place: &Element<'_>,
        image: ImageId,
        how: &str,
        draw: impl FnOnce(&RgbaImage) -> RgbaImage,
    ) -> Read<ImageId> {
        let name = format!("{} {how}", self[image].name);
        if let Some(known) = self.drawn.get(&name) {
            return Ok(*known);
        }
        let refuse = |cause| place.problem(format!("the image `{}` {cause}", self[image].name));
        let pixels = draw(&self[image].pixels().map_err(refuse)?);
        Ok(self.keep(&name, pixels))
    }

    fn keep(&mut self, name: &str, pixels: RgbaImage) -> ImageId {
        let image = self.push(name, pixels.dimensions().into(), Content::Drawn(pixels));
        self.drawn.insert(name.to_owned(), image);
        image
    }

    fn add(
        &mut self,
        place: &Element<'_>,
        &Wanted { written, size, .. }: &Wanted<'_>,
        converted: Result<(Arc<[u8]>, UVec2), String>,
        report: &mut Report,
    ) -> ImageId {
        match converted {
            Ok((png, size)) => self.push(paths::stem(written), size, Content::Png(png)),
            Err(cause) => {
                let id = self.placeholder(paths::stem(written), size);
                let name = &self[id].name;
                report.note(
                    place,
                    format!("the image `{written}` {cause}; textures/{name}.png is a placeholder"),
                );
                id
            }
        }
    }

    fn push(&mut self, name: &str, size: UVec2, content: Content) -> ImageId {
        let name = self.names.claim(&slug(name, "image"));
        self.images.push(Image { name, size, content });
        ImageId(self.images.len() - 1)
    }
}

/// The maps of a game each read the same few images. They share what the first has made of one.
fn convert(bytes: Vec<u8>, file: &Path, key: Option<Color>) -> Result<(Arc<[u8]>, UVec2), String> {
    type Converted = ((String, Option<[u8; 4]>), Weak<[u8]>, UVec2);
    static IN_USE: Mutex<Vec<Converted>> = Mutex::new(Vec::new());
    let in_use = || IN_USE.lock().unwrap_or_else(PoisonError::into_inner);
    let identity = (checksum(&bytes), key.map(bytes_of));
    let known =
        in_use().iter().filter(|it| it.0 == identity).find_map(|it| Some((it.1.upgrade()?, it.2)));
    if let Some(known) = known {
        return Ok(known);
    }
    let (png, size) = to_png(bytes, file, key)?;
    let png = Arc::from(png);
    in_use().retain(|(_, png, _)| png.strong_count() > 0);
    in_use().push((identity, Arc::downgrade(&png), size));
    Ok((png, size))
}

/// A PNG with no colour key keeps its bytes. The error ends a sentence about the image.
fn to_png(bytes: Vec<u8>, file: &Path, key: Option<Color>) -> Result<(Vec<u8>, UVec2), String> {
    let format = image::guess_format(&bytes).or_else(|_| ImageFormat::from_path(file)).ok();
    let mut pixels = match format {
        _ if bytes.get(4..6) == Some(&[0xe0, 0xa5]) => decode_aseprite(&bytes)?,
        Some(format) => decode(&bytes, format)?,
        None => return Err("is not a PNG, JPEG, GIF, BMP, TGA, WebP or Aseprite file".into()),
    };
    let size = UVec2::from(pixels.dimensions());
    if size.min_element() == 0 {
        return Err("is empty".into());
    }
    match key.map(bytes_of) {
        None if format == Some(ImageFormat::Png) => return Ok((bytes, size)),
        None => {}
        Some([r, g, b, _]) => {
            let keyed = pixels.pixels_mut().filter(|pixel| pixel.0 == [r, g, b, 255]);
            keyed.for_each(|pixel| pixel.0 = [0; 4]);
        }
    }
    Ok((encode(&pixels)?, size))
}

fn too_large() -> String {
    format!("is over {MAX_TEXTURE_SIDE} pixels a side, the limit")
}

fn decode(bytes: &[u8], format: ImageFormat) -> Result<RgbaImage, String> {
    let mut limits = Limits::default();
    limits.max_image_width = Some(MAX_TEXTURE_SIDE);
    limits.max_image_height = Some(MAX_TEXTURE_SIDE);
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    reader.limits(limits);
    match reader.decode() {
        Ok(image) => Ok(image.into_rgba8()),
        Err(ImageError::Limits(_)) => Err(too_large()),
        Err(error) => Err(format!("cannot be read: {error}")),
    }
}

/// The visible layers of the first frame, which is what LDtk shows.
fn decode_aseprite(bytes: &[u8]) -> Result<RgbaImage, String> {
    let decode = || {
        let file = ah_asefile::AsepriteFile::read(bytes)
            .map_err(|error| format!("cannot be read: {error}"))?;
        if file.width().max(file.height()) > MAX_TEXTURE_SIDE as usize {
            return Err(too_large());
        }
        if file.num_frames() == 0 { Err("has no frame".into()) } else { Ok(file.frame(0).image()) }
    };
    // The reader trusts the indices in a file.
    std::panic::catch_unwind(decode).unwrap_or_else(|_| Err("is damaged".into()))
}

pub fn encode(pixels: &RgbaImage) -> Result<Vec<u8>, String> {
    let mut png = Cursor::new(Vec::new());
    pixels
        .write_to(&mut png, ImageFormat::Png)
        .map_err(|error| format!("cannot be converted: {error}"))?;
    Ok(png.into_inner())
}
