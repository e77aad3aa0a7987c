//! Draws labels, each as a texture of its own, so that every backend shows them.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, PxScaleFont, ScaleFont, point};
use glam::Vec2;
use image::{GrayImage, Luma, Rgba, RgbaImage};
use levelsmith_format::project::Cache;

use super::{Artist, Quad, Texture};
use crate::Rect;
use crate::basics::{Label, Transform};
use crate::limits::{MAX_LABEL_LETTERS, MAX_TEXTURE_SIDE};
use crate::problem::{Finding, Severity};
use crate::schema::{Record, Registry};
use crate::sim::{Entity, World};

/// The font of labels: Inter.
pub static FONT: &[u8] = levelsmith_assets::FONT;

/// Texels for each world unit, which is a game's usual zoom.
const SHARPNESS: f32 = 2.0;

/// The width of the dark edge, in texels.
const EDGE: u32 = 1;

static INTER: LazyLock<Option<FontRef<'static>>> =
    LazyLock::new(|| FontRef::try_from_slice(FONT).ok());

type Scaled<'f> = PxScaleFont<&'f FontRef<'static>>;

pub(super) fn register(registry: &mut Registry) {
    registry.effect(6.0, draw).check_structure(labels_can_be_drawn);
}

/// By text, size, width and alignment.
#[derive(Default)]
struct Drawn(Cache<(String, [u32; 3]), Option<Texture>>, std::sync::atomic::AtomicUsize);

fn draw(artist: &mut Artist<'_>, _: Entity, label: &Label, at: Transform) -> Vec<Quad> {
    /// A label whose size glides makes a new texture on each tick.
    const MOST_KEPT_BYTES: usize = 128 << 20;
    use std::sync::atomic::Ordering::Relaxed;
    let Drawn(textures, bytes) = &*artist.world().project().memo(Drawn::default);
    let key = (label.text.clone(), [label.size, label.width, label.align].map(f32::to_bits));
    let texture = textures.get_or_insert(key, || {
        let texture = picture(label)?;
        if bytes.fetch_add(texture.rgba().len(), Relaxed) > MOST_KEPT_BYTES {
            textures.retain(|_, _| false);
            bytes.store(0, Relaxed);
        }
        Some(texture)
    });
    let quad = |texture: Texture| {
        let corners = Rect::centered(label.offset, texture.size() / SHARPNESS).corners();
        Quad::new(corners.map(|corner| at.apply(corner)), Some(texture), label.color)
    };
    Vec::from_iter(texture.map(quad))
}

/// How much room the words of `label` take. `None` if none are drawn.
pub fn label_size(label: &Label) -> Option<Vec2> {
    let (_, _, size) = layout(label).filter(|_| !label.text.trim().is_empty())?;
    Some(Vec2::from(size.map(|side| side as f32)) / SHARPNESS)
}

fn width_of(font: Scaled<'_>, text: &str) -> f32 {
    text.chars().map(|letter| font.h_advance(font.glyph_id(letter))).sum()
}

/// A word that is wider than `width` gets a line to itself.
fn lines(font: Scaled<'_>, text: &str, width: f32) -> Vec<String> {
    let mut lines = Vec::new();
    for paragraph in text.lines() {
        let mut line = String::new();
        for word in paragraph.split_whitespace() {
            let longer = if line.is_empty() { word.to_owned() } else { format!("{line} {word}") };
            if line.is_empty() || width_of(font, &longer) <= width {
                line = longer;
            } else {
                lines.push(std::mem::replace(&mut line, word.to_owned()));
            }
        }
        lines.push(line);
    }
    lines
}

/// The font, the lines and the size in texels. `None` if that is past the limits.
fn layout(label: &Label) -> Option<(Scaled<'static>, Vec<String>, [u32; 2])> {
    let font = INTER.as_ref()?.as_scaled(label.size * SHARPNESS);
    let is_short = label.text.chars().nth(MAX_LABEL_LETTERS).is_none();
    let lines = is_short.then(|| lines(font, &label.text, label.width * SHARPNESS))?;
    let width = lines.iter().map(|line| width_of(font, line)).fold(0.0, f32::max);
    // Even sides put the texels on a game's pixels.
    let side = |length: f32| (length.ceil().min(1e6) as u32 + 4 * EDGE).next_multiple_of(4);
    let size = [side(width), side(font.height() * lines.len() as f32)];
    size.iter().all(|side| *side <= MAX_TEXTURE_SIDE / 2).then_some((font, lines, size))
}

fn picture(label: &Label) -> Option<Texture> {
    let (font, lines, [width, height]) = layout(label).filter(|_| !label.text.trim().is_empty())?;
    let mut ink = GrayImage::new(width, height);
    for (line, row) in lines.iter().zip(0_u16..) {
        let baseline = (2 * EDGE) as f32 + font.ascent() + font.height() * f32::from(row);
        let room = (width - 4 * EDGE) as f32 - width_of(font, line);
        let mut x = ((2 * EDGE) as f32 + room * label.align).round();
        for mut glyph in line.chars().map(|letter| font.scaled_glyph(letter)) {
            glyph.position = point(x, baseline.round());
            x += font.h_advance(glyph.id);
            let Some(outline) = font.outline_glyph(glyph) else { continue };
            let corner = outline.px_bounds().min;
            outline.draw(|x, y, cover| {
                let place = [x as f32 + corner.x, y as f32 + corner.y].map(|it| it as u32);
                if let Some(Luma([texel])) = ink.get_pixel_mut_checked(place[0], place[1]) {
                    *texel = (*texel).max((cover.sqrt() * 255.0) as u8);
                }
            });
        }
    }
    Some(Texture::new(RgbaImage::from_fn(width, height, |x, y| {
        let around = |middle: u32| middle.saturating_sub(EDGE)..=middle + EDGE;
        let near = around(x).flat_map(|x| around(y).map(move |y| (x, y)));
        let alpha = near.filter_map(|(x, y)| Some(ink.get_pixel_checked(x, y)?.0[0])).max();
        let light = ink.get_pixel(x, y).0[0];
        Rgba([light, light, light, alpha.unwrap_or(0)])
    })))
}

/// Why `label` does not show as it is written, as the end of a sentence about it.
pub fn label_fault(label: &Label) -> Option<String> {
    let font = INTER.as_ref()?;
    let is_missing = |letter: &char| !letter.is_whitespace() && font.glyph_id(*letter).0 == 0;
    match label.text.chars().find(is_missing) {
        Some(letter) => Some(format!(
            "has `{letter}`, which its font lacks: that has Latin, Greek and Cyrillic"
        )),
        None => layout(label).is_none().then(|| {
            format!(
                "is not drawn: it is over {MAX_LABEL_LETTERS} letters or {} px a side, the limit",
                MAX_TEXTURE_SIDE as f32 / 2.0 / SHARPNESS
            )
        }),
    }
}

fn labels_can_be_drawn(world: &World) -> Vec<Finding> {
    let finding = |entity: Entity| {
        let fault = label_fault(&*world.get::<Label>(entity)?)?;
        let id = world.id(entity);
        let message = format!("the label of `{id}` {fault}");
        Some(Finding::new(Severity::Warning, message).at(&id, &[Label::NAME, "text"]))
    };
    world.in_order::<&Label>().into_iter().filter_map(finding).collect()
}
