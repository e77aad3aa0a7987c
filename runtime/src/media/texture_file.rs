//! PNG and Aseprite files, which are decoded only when they are first drawn.

use std::io::Cursor;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use glam::Vec2;
use image::codecs::png::PngDecoder;
use image::{DynamicImage, ImageDecoder, ImageError, Limits};
use levelsmith_format::names::Name;

use super::aseprite::is_aseprite;
use super::{Reel, Texture};
use crate::limits::{MAX_TEXTURE_BYTES, MAX_TEXTURE_SIDE};

/// The bytes that the decoded textures of a project take.
#[derive(Clone, Debug, Default)]
pub(crate) struct TextureBudget(Arc<AtomicU64>);

impl TextureBudget {
    /// Says whether there was room.
    fn take(&self, bytes: u64) -> bool {
        let add = |taken: u64| Some(taken + bytes).filter(|sum| *sum <= MAX_TEXTURE_BYTES);
        self.0.fetch_update(Ordering::Relaxed, Ordering::Relaxed, add).is_ok()
    }

    fn give_back(&self, bytes: u64) {
        self.0.fetch_sub(bytes, Ordering::Relaxed);
    }

    /// The end of a message about textures that do not fit.
    pub fn limit() -> String {
        format!("over {} MiB at four bytes a pixel, the limit", MAX_TEXTURE_BYTES >> 20)
    }
}

/// A texture's file whose header is sound.
#[derive(Debug)]
pub(crate) struct TextureFile {
    name: Name,
    file: Arc<[u8]>,
    dimensions: [u32; 2],
    /// Of an Aseprite file.
    pub reel: Option<Reel>,
    /// What is wrong with the pixels, once they have been read.
    verdict: OnceLock<Option<String>>,
    texture: OnceLock<Result<Texture, String>>,
    budget: TextureBudget,
    /// Its share of the budget.
    taken: AtomicU64,
}

impl TextureFile {
    /// Of a PNG, reads the header alone.
    pub fn open(name: &str, file: Arc<[u8]>, budget: TextureBudget) -> Result<Self, String> {
        let reel = is_aseprite(&file).then(|| Reel::open(&file)).transpose();
        let reel = reel.map_err(|cause| format!("the texture `{name}` {cause}"))?;
        let dimensions = match &reel {
            Some(reel) => reel.sheet_size(),
            None => decoder(&file).map_err(|error| unreadable(name, &error))?.dimensions().into(),
        };
        Ok(Self {
            name: name.into(),
            file,
            dimensions,
            reel,
            verdict: OnceLock::new(),
            texture: OnceLock::new(),
            budget,
            taken: AtomicU64::new(0),
        })
    }

    pub fn size(&self) -> Vec2 {
        Vec2::from(self.dimensions.map(|side| side as f32))
    }

    pub fn decoded_bytes(&self) -> u64 {
        4 * u64::from(self.dimensions[0]) * u64::from(self.dimensions[1])
    }

    /// Its picture, which is decoded now if it has not been.
    pub fn texture(&self) -> Result<&Texture, &String> {
        let load = || self.load().inspect_err(|why| log::warn!("{why}"));
        self.texture.get_or_init(load).as_ref()
    }

    fn load(&self) -> Result<Texture, String> {
        if !self.budget.take(self.decoded_bytes()) {
            let limit = TextureBudget::limit();
            return Err(format!(
                "the texture `{}` is not drawn: with it, textures take {limit}",
                self.name
            ));
        }
        self.taken.store(self.decoded_bytes(), Ordering::Relaxed);
        let image = self.decode();
        self.verdict.get_or_init(|| image.as_ref().err().cloned());
        image.map(|image| Texture::new(image.into_rgba8())).inspect_err(|_| self.leave_budget())
    }

    fn decode(&self) -> Result<DynamicImage, String> {
        if let Some(reel) = &self.reel {
            let sheet = reel.sheet(&self.file).map(DynamicImage::from);
            return sheet.map_err(|cause| format!("the texture `{}` {cause}", self.name));
        }
        let image = decoder(&self.file).and_then(DynamicImage::from_decoder);
        image.map_err(|error| unreadable(&self.name, &error))
    }

    /// Reads all of its pixels, keeps none, and says whether they are sound.
    pub fn verify(&self) -> bool {
        self.verdict.get_or_init(|| self.decode().err()).is_none()
    }

    /// What is wrong with its pixels, if they have been read.
    pub fn known_fault(&self) -> Option<&String> {
        self.verdict.get()?.as_ref()
    }

    /// Why it was not drawn, if that is for want of room.
    pub fn refusal(&self) -> Option<&String> {
        self.texture.get()?.as_ref().err().filter(|_| self.known_fault().is_none())
    }

    /// Makes room for the version that replaces it.
    pub fn leave_budget(&self) {
        self.budget.give_back(self.taken.swap(0, Ordering::Relaxed));
    }
}

impl Drop for TextureFile {
    fn drop(&mut self) {
        self.leave_budget();
    }
}

fn decoder(file: &[u8]) -> Result<PngDecoder<Cursor<&[u8]>>, ImageError> {
    let mut limits = Limits::default();
    limits.max_image_width = Some(MAX_TEXTURE_SIDE);
    limits.max_image_height = Some(MAX_TEXTURE_SIDE);
    PngDecoder::with_limits(Cursor::new(file), limits)
}

fn unreadable(name: &str, error: &ImageError) -> String {
    match error {
        ImageError::Limits(_) => {
            format!("the texture `{name}` is over {MAX_TEXTURE_SIDE} pixels a side, the limit")
        }
        _ => format!("the texture `{name}` is not a readable PNG: {error}"),
    }
}

#[cfg(all(test, feature = "assets"))]
mod tests {
    use levelsmith_assets::TEXTURES;

    use super::*;

    #[test]
    fn a_texture_past_the_budget_is_refused_until_another_makes_room() {
        let budget = TextureBudget::default();
        let open = || {
            TextureFile::open("crate", TEXTURES.get("crate").unwrap().into(), budget.clone())
                .unwrap()
        };
        let first = open();
        assert!(budget.take(MAX_TEXTURE_BYTES - first.decoded_bytes()));
        let second = open();
        assert!(first.verify() && second.verify() && first.texture().is_ok());
        assert!(second.texture().is_err());
        assert!(second.refusal().unwrap().contains("1024 MiB"));
        drop(first);
        assert!(open().texture().is_ok());
    }
}
