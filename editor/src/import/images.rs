//! The images that an import copies in, each as a PNG.

use std::collections::HashMap;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use image::{ImageError, ImageFormat, ImageReader, Limits, Rgba, RgbaImage};
use levelsmith_runtime::gameplay::Region;
use levelsmith_runtime::glam::UVec2;
use levelsmith_runtime::internal::files;
use levelsmith_runtime::internal::limits::MAX_TEXTURE_SIDE;
use levelsmith_runtime::internal::schema::AssetKind;
use levelsmith_runtime::render::Texture;
use levelsmith_runtime::schema::Color;

use super::element::Element;
use super::fields::bytes_of;
use super::model::Picture;
use super::names::{Unique, slug};
use super::paths;
use super::report::Report;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ImageId(usize);

pub struct Image {
    /// The name of its texture.
    pub name: String,
    pub size: UVec2,
    /// With none, it is missing and a placeholder stands in.
    png: Option<Vec<u8>>,
}

impl Image {
    pub fn to_png(&self) -> Result<Vec<u8>, String> {
        let checks = Texture::placeholder();
        let check = |x, y| {
            Rgba(checks.pixel((UVec2::new(x, y) % UVec2::from(checks.dimensions())).as_vec2()))
        };
        let placeholder = || encode(&RgbaImage::from_fn(self.size.x, self.size.y, check));
        self.png.clone().map_or_else(placeholder, Ok)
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

pub struct Images {
    images: Vec<Image>,
    known: HashMap<(PathBuf, Option<[u8; 4]>), ImageId>,
    names: Unique,
}

impl Default for Images {
    fn default() -> Self {
        Self {
            images: Vec::new(),
            known: HashMap::new(),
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
    pub fn iter(&self) -> impl Iterator<Item = &Image> {
        self.images.iter()
    }

    /// The names that textures have taken.
    pub fn names(&self) -> Unique {
        self.names.clone()
    }

    pub fn whole(&self, image: ImageId) -> Picture {
        let UVec2 { x: width, y: height } = self[image].size;
        Picture { image, region: Region { x: 0, y: 0, width, height } }
    }

    /// The region of `picture`, unless that is all of its image.
    pub fn part(&self, picture: Picture) -> Option<Region> {
        (picture != self.whole(picture.image)).then_some(picture.region)
    }

    /// Reads the image that `place` refers to. One that cannot be read is reported.
    pub fn load(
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
    pub fn embed(
        &mut self,
        place: &Element<'_>,
        wanted: &Wanted<'_>,
        bytes: Vec<u8>,
        report: &mut Report,
    ) -> ImageId {
        self.add(place, wanted, convert(bytes, wanted.written.as_ref(), wanted.key), report)
    }

    pub fn placeholder(&mut self, name: &str, size: UVec2) -> ImageId {
        self.push(name, size.clamp(UVec2::ONE, UVec2::splat(MAX_TEXTURE_SIDE)), None)
    }

    fn add(
        &mut self,
        place: &Element<'_>,
        &Wanted { written, size, .. }: &Wanted<'_>,
        converted: Result<(Vec<u8>, UVec2), String>,
        report: &mut Report,
    ) -> ImageId {
        match converted {
            Ok((png, size)) => self.push(paths::stem(written), size, Some(png)),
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

    fn push(&mut self, name: &str, size: UVec2, png: Option<Vec<u8>>) -> ImageId {
        let name = self.names.claim(&slug(name, "image"));
        self.images.push(Image { name, size, png });
        ImageId(self.images.len() - 1)
    }
}

/// A PNG with no colour key keeps its bytes. The error ends a sentence about the image.
fn convert(bytes: Vec<u8>, file: &Path, key: Option<Color>) -> Result<(Vec<u8>, UVec2), String> {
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
