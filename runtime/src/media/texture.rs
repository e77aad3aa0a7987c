//! Decoded images.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, LazyLock};

use glam::Vec2;
use image::{Rgba, RgbaImage};

/// An image in memory. Cheap to clone, and equal only to its clones.
#[derive(Clone, Debug)]
pub struct Texture {
    id: u64,
    image: Arc<RgbaImage>,
}

impl Texture {
    pub(crate) fn new(image: RgbaImage) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        Self { id: NEXT_ID.fetch_add(1, Ordering::Relaxed), image: Arc::new(image) }
    }

    /// The magenta checks that stand in for a missing texture.
    pub fn placeholder() -> Self {
        static PLACEHOLDER: LazyLock<Texture> = LazyLock::new(|| {
            let checks = [Rgba([255, 0, 255, 255]), Rgba([30, 0, 30, 255])];
            Texture::new(RgbaImage::from_fn(16, 16, |x, y| checks[(x / 8 + y / 8) as usize % 2]))
        });
        PLACEHOLDER.clone()
    }

    /// A number that no other image has: a key for a backend's own copy.
    pub fn id(&self) -> u64 {
        self.id
    }

    /// Its width and height in pixels.
    pub fn dimensions(&self) -> [u32; 2] {
        self.image.dimensions().into()
    }

    /// Its width and height.
    pub fn size(&self) -> Vec2 {
        Vec2::from(self.dimensions().map(|side| side as f32))
    }

    /// Its pixels, row by row from the top: sRGB and alpha, not premultiplied.
    pub fn rgba(&self) -> &[u8] {
        self.image.as_raw()
    }

    /// Roughly the mean colour of `part`.
    pub(crate) fn average(&self, part: crate::Rect) -> [u8; 4] {
        const SIDE: u32 = 4;
        let place = |index: u32| Vec2::new((index % SIDE) as f32, (index / SIDE) as f32) + 0.5;
        let mut sums = [0; 4];
        for index in 0..SIDE * SIDE {
            let [red, green, blue, alpha] =
                self.pixel(part.min + part.size() * place(index) / SIDE as f32).map(u32::from);
            let weighted = [red * alpha, green * alpha, blue * alpha, alpha];
            sums.iter_mut().zip(weighted).for_each(|(sum, part)| *sum += part);
        }
        let [red, green, blue, _] = sums.map(|sum| (sum / sums[3].max(1)) as u8);
        [red, green, blue, (sums[3] / (SIDE * SIDE)) as u8]
    }

    /// The pixel at `point`, or the nearest one inside.
    pub fn pixel(&self, point: Vec2) -> [u8; 4] {
        let [width, height] = self.dimensions();
        self.image.get_pixel((point.x as u32).min(width - 1), (point.y as u32).min(height - 1)).0
    }
}

impl PartialEq for Texture {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}
