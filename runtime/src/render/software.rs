//! A backend that needs no display. It samples as a GPU does, at the middle of each pixel.

use std::io::Cursor;

use glam::{UVec2, Vec2, Vec4};
use image::{ImageFormat, Rgba, RgbaImage};

use super::{Node, NodeId, NodeSet, Quad, RenderingBackend, View};
use crate::Rect;

/// Draws into memory, one pixel for each world unit.
#[derive(Default)]
pub struct SoftwareBackend {
    nodes: NodeSet,
}

impl RenderingBackend for SoftwareBackend {
    fn sync_node(&mut self, id: NodeId, node: &Node) {
        self.nodes.sync_node(id, node);
    }

    fn remove_node(&mut self, id: NodeId) {
        self.nodes.remove_node(id);
    }
}

impl SoftwareBackend {
    /// The most pixels that a picture may have.
    pub const MOST_PIXELS: u64 = 1 << 28;

    /// Its nodes.
    pub fn nodes(&self) -> &NodeSet {
        &self.nodes
    }

    /// The smallest region of whole pixels that holds all nodes.
    pub fn whole_region(&self) -> Rect {
        let Rect { min, max } = self.nodes().bounds().unwrap_or_default();
        Rect { min: min.floor(), max: max.ceil().max(min.floor() + 1.0) }
    }

    /// Draws `region` on a transparent ground. `None` if that is no pixels, or over
    /// [`MOST_PIXELS`](Self::MOST_PIXELS).
    pub fn draw(&self, region: Rect) -> Option<Picture> {
        self.draw_zoomed(region, 1.0)
    }

    /// Like [`draw`](Self::draw), with `zoom` pixels a unit.
    pub fn draw_zoomed(&self, region: Rect, zoom: f32) -> Option<Picture> {
        let size = (region.size() * zoom).round().as_uvec2();
        if !(1..=Self::MOST_PIXELS).contains(&(u64::from(size.x) * u64::from(size.y))) {
            return None;
        }
        let view =
            View { center: region.min + size.as_vec2() / 2.0 / zoom, zoom, size: size.as_vec2() };
        let mut image = RgbaImage::new(size.x, size.y);
        for quad in self.nodes.within(region).flat_map(|(_, node)| node.quads.once()) {
            fill(&mut image, view, quad);
        }
        Some(Picture(image))
    }
}

/// `view` is that of the whole image.
pub(super) fn fill(image: &mut RgbaImage, view: View, quad: Quad) {
    // An edge through the middle of a pixel covers it only on the top and left, mirrored or not.
    const SAMPLE: Vec2 = Vec2::splat(0.5 + 1.0 / 256.0);
    let quad = Quad { corners: quad.corners.map(|corner| view.to_screen(corner)), ..quad };
    for (x, y) in pixels_under(image, quad.bounds()) {
        let fraction = quad.fraction_at(UVec2::new(x, y).as_vec2() + SAMPLE);
        if fraction.cmpge(Vec2::ZERO).all() && fraction.cmplt(Vec2::ONE).all() {
            let at = quad.source.min + (fraction * quad.repeats).fract() * quad.source.size();
            let texel = quad.texture.as_ref().map_or(Vec4::ONE, |texture| unit(texture.pixel(at)));
            let mix = if quad.is_additive { add } else { blend };
            mix(image.get_pixel_mut(x, y), texel * Vec4::from(quad.color.0));
        }
    }
}

/// Like [`fill`] for a picture from afar, where a quad may lie between the middles of all pixels.
/// One that thin tints each pixel by the share of it that it covers.
pub(super) fn fill_from_afar(image: &mut RgbaImage, view: View, quad: Quad) {
    const THIN: f32 = 2.0;
    let corners = quad.corners.map(|corner| view.to_screen(corner));
    let sides = [corners[1] - corners[0], corners[3] - corners[0]];
    let bounds = Rect::around(corners).unwrap_or_default();
    if bounds.size().min_element() >= THIN {
        return fill(image, view, quad);
    }
    let density = sides[0].perp_dot(sides[1]).abs() / bounds.size().element_product();
    let texel = quad.texture.as_ref().map_or(Vec4::ONE, |it| unit(it.average(quad.source)));
    let color = texel * Vec4::from(quad.color.0);
    let mix = if quad.is_additive { add } else { blend };
    for (x, y) in pixels_under(image, bounds) {
        let pixel = UVec2::new(x, y).as_vec2();
        let share = (bounds.max.min(pixel + 1.0) - bounds.min.max(pixel)).element_product();
        if share > 0.0 {
            mix(image.get_pixel_mut(x, y), color.with_w(color.w * share * density));
        }
    }
}

fn pixels_under(image: &RgbaImage, area: Rect) -> impl Iterator<Item = (u32, u32)> + use<> {
    let limit = UVec2::from(image.dimensions());
    let from = area.min.floor().as_uvec2().min(limit);
    let to = area.max.ceil().as_uvec2().min(limit);
    (from.y..to.y).flat_map(move |y| (from.x..to.x).map(move |x| (x, y)))
}

fn unit(bytes: [u8; 4]) -> Vec4 {
    Vec4::from(bytes.map(f32::from)) / 255.0
}

fn add(pixel: &mut Rgba<u8>, light: Vec4) {
    let sum = unit(pixel.0) + (light.truncate() * light.w).extend(0.0);
    pixel.0 = sum.to_array().map(|channel| (channel * 255.0 + 0.5) as u8);
}

fn blend(pixel: &mut Rgba<u8>, over: Vec4) {
    if over.w > 0.0 {
        let under = unit(pixel.0);
        let through = under.w * (1.0 - over.w);
        let alpha = over.w + through;
        let color = (over.truncate() * over.w + under.truncate() * through) / alpha;
        pixel.0 = color.extend(alpha).to_array().map(|channel| (channel * 255.0 + 0.5) as u8);
    }
}

/// What [`SoftwareBackend::draw`] drew.
#[derive(Clone, Debug, PartialEq)]
pub struct Picture(RgbaImage);

impl Picture {
    /// Draws `quads` over it. It shows `region` of the world.
    pub fn overlay(&mut self, region: Rect, quads: impl IntoIterator<Item = Quad>) {
        let size = UVec2::from(self.0.dimensions()).as_vec2();
        let view = View { center: region.min + size / 2.0, zoom: 1.0, size };
        quads.into_iter().for_each(|quad| fill(&mut self.0, view, quad));
    }

    /// `pictures` from left to right, with `gap` pixels between them. `None` if there are none, or
    /// that is over [`MOST_PIXELS`](SoftwareBackend::MOST_PIXELS).
    pub fn side_by_side(pictures: &[Self], gap: u32) -> Option<Self> {
        let height = pictures.iter().map(|it| it.0.height()).max()?;
        let widths = pictures.iter().map(|it| u64::from(it.0.width() + gap));
        let width = widths.sum::<u64>() - u64::from(gap);
        if width * u64::from(height) > SoftwareBackend::MOST_PIXELS {
            return None;
        }
        let mut all = RgbaImage::new(width as u32, height);
        let mut left = 0;
        for picture in pictures {
            image::imageops::replace(&mut all, &picture.0, left, 0);
            left += i64::from(picture.0.width() + gap);
        }
        Some(Self(all))
    }

    /// Its width and height.
    pub fn dimensions(&self) -> [u32; 2] {
        self.0.dimensions().into()
    }

    /// Its pixels, row by row from the top: sRGB and alpha, not premultiplied.
    pub fn rgba(&self) -> &[u8] {
        self.0.as_raw()
    }

    /// The contents of a PNG file of it.
    ///
    /// # Errors
    /// The encoder failed.
    pub fn to_png(&self) -> std::io::Result<Vec<u8>> {
        let mut png = Cursor::new(Vec::new());
        self.0.write_to(&mut png, ImageFormat::Png).map_err(std::io::Error::other)?;
        Ok(png.into_inner())
    }
}
