//! Draws nodes with egui's painter, one mesh for each run of quads that share a texture.

use std::collections::HashMap;

use egui::epaint::{Vertex, WHITE_UV};
use egui::{Color32, ColorImage, Context, Mesh, Painter, TextureHandle, TextureId, TextureOptions};
use levelsmith_runtime::render::{Node, NodeId, NodeSet, Quad, RenderingBackend, Texture, View};
use levelsmith_runtime::schema::Color;
use levelsmith_runtime::{Rect, Vec2};

use crate::Screen;

/// Keeps a sample on a quad's very edge from reading the next sprite in the sheet. In texels.
const INSET: f32 = 1.0 / 512.0;

/// Textures that this many frames have not drawn are freed.
const IDLE_FRAMES: u64 = 600;

/// The backend for a window.
#[derive(Default)]
pub struct EguiBackend {
    nodes: NodeSet,
    uploads: HashMap<u64, Upload>,
}

struct Upload {
    handle: TextureHandle,
    last_used: u64,
}

impl RenderingBackend for EguiBackend {
    fn sync_node(&mut self, id: NodeId, node: &Node) {
        self.nodes.sync_node(id, node);
    }

    fn remove_node(&mut self, id: NodeId) {
        self.nodes.remove_node(id);
    }
}

impl EguiBackend {
    /// Its nodes.
    pub fn nodes(&self) -> &NodeSet {
        &self.nodes
    }

    /// Draws ahead of time the pictures that stand in for a distant crowd on `screen`.
    pub fn prepare(&mut self, screen: &Screen, pixels_per_point: f32) {
        // The first call finds the nodes just changed, and only the second finds them at rest.
        (0..2).for_each(|_| _ = self.nodes.overview(in_pixels(screen.view, pixels_per_point)));
    }

    /// Draws the nodes that `screen` shows, each in its own place.
    pub fn paint(&mut self, painter: &Painter, screen: &Screen) {
        let Self { nodes, uploads } = self;
        let view = screen.view;
        let scale = painter.pixels_per_point();
        match nodes.overview(in_pixels(view, scale)) {
            Some(quads) => paint_quads(uploads, painter, screen, quads.iter()),
            None => {
                let shown = nodes.within(view.visible());
                let quads = shown.flat_map(|(_, node)| node.quads.at_zoom(view.zoom));
                paint_quads(uploads, painter, screen, quads);
            }
        }
        self.free_idle_textures(painter.ctx());
    }

    /// Draws the nodes as a game's camera sees them: with their layers' parallax.
    pub fn paint_with_parallax(&mut self, painter: &Painter, screen: &Screen) {
        let Self { nodes, uploads } = self;
        let nodes: Vec<_> = nodes.scrolled(screen.view.visible()).collect();
        for run in nodes.chunk_by(|a, b| a.0 == b.0) {
            let mut shifted = *screen;
            shifted.view.center -= run[0].0;
            let quads = run.iter().flat_map(|(_, node)| node.quads.at_zoom(screen.view.zoom));
            paint_quads(uploads, painter, &shifted, quads);
        }
        self.free_idle_textures(painter.ctx());
    }

    fn free_idle_textures(&mut self, ctx: &Context) {
        let now = ctx.cumulative_frame_nr();
        self.uploads.retain(|_, upload| now.saturating_sub(upload.last_used) < IDLE_FRAMES);
    }

    /// Draws quads that belong to no node, such as a preview.
    pub fn paint_quads<'a>(
        &mut self,
        painter: &Painter,
        screen: &Screen,
        quads: impl IntoIterator<Item = &'a Quad>,
    ) {
        paint_quads(&mut self.uploads, painter, screen, quads.into_iter());
    }
}

fn in_pixels(view: View, pixels_per_point: f32) -> View {
    View { zoom: view.zoom * pixels_per_point, size: view.size * pixels_per_point, ..view }
}

fn paint_quads<'a>(
    uploads: &mut HashMap<u64, Upload>,
    painter: &Painter,
    screen: &Screen,
    quads: impl Iterator<Item = &'a Quad>,
) {
    let visible = screen.view.visible();
    let mut mesh = Mesh::default();
    let mut texture = &None;
    for quad in quads.filter(|quad| quad.color.0[3] > 0.0) {
        if quad.texture != *texture {
            texture = &quad.texture;
            let id = texture.as_ref().map(|texture| upload(uploads, painter.ctx(), texture));
            let batch = std::mem::replace(&mut mesh, Mesh::with_texture(id.unwrap_or_default()));
            if !batch.is_empty() {
                painter.add(batch);
            }
        }
        let color = color32(quad.color);
        let color = if quad.is_additive { color.additive() } else { color };
        quad.pieces(visible, |corners, source| {
            let first = mesh.vertices.len() as u32;
            let uvs = texture.as_ref().map_or([WHITE_UV; 4], |texture| uvs(source, texture.size()));
            let vertex = |(corner, uv)| Vertex { pos: screen.pos(corner), uv, color };
            mesh.vertices.extend(corners.into_iter().zip(uvs).map(vertex));
            mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|index| first + index));
        });
    }
    if !mesh.is_empty() {
        painter.add(mesh);
    }
}

fn uvs(source: Rect, texture_size: Vec2) -> [egui::Pos2; 4] {
    let min = (source.min + INSET) / texture_size;
    let max = (source.max - INSET) / texture_size;
    [[min.x, min.y], [max.x, min.y], [max.x, max.y], [min.x, max.y]].map(egui::Pos2::from)
}

pub(crate) fn color32(color: Color) -> Color32 {
    let [red, green, blue, alpha] = color.0.map(|channel| (channel * 255.0 + 0.5) as u8);
    Color32::from_rgba_unmultiplied(red, green, blue, alpha)
}

fn upload(uploads: &mut HashMap<u64, Upload>, ctx: &Context, texture: &Texture) -> TextureId {
    let upload = uploads.entry(texture.id()).or_insert_with(|| {
        let image = image_within(texture, ctx.input(|input| input.max_texture_side));
        Upload { handle: ctx.load_texture("sprite", image, TextureOptions::NEAREST), last_used: 0 }
    });
    upload.last_used = ctx.cumulative_frame_nr();
    upload.handle.id()
}

/// `texture`, made coarser if the GPU takes nothing so large.
fn image_within(texture: &Texture, longest_side: usize) -> ColorImage {
    let size = texture.dimensions().map(|side| side as usize);
    if size.iter().all(|side| *side <= longest_side) {
        return ColorImage::from_rgba_unmultiplied(size, texture.rgba());
    }
    let [width, height] = size.map(|side| side.min(longest_side));
    let step = texture.size() / Vec2::new(width as f32, height as f32);
    let sample = |index: usize| {
        texture.pixel(Vec2::new((index % width) as f32, (index / width) as f32) * step)
    };
    let rgba: Vec<u8> = (0..width * height).flat_map(sample).collect();
    ColorImage::from_rgba_unmultiplied([width, height], &rgba)
}
