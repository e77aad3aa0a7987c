//! A `RenderingBackend` that draws with macroquad.

use std::collections::HashMap;

use levelsmith_runtime::Vec2;
use levelsmith_runtime::render::{Node, NodeId, NodeSet, Quad, RenderingBackend, Texture, View};
use macroquad::prelude::{FilterMode, Mesh, Texture2D, Vertex, draw_mesh};

#[derive(Default)]
pub struct MacroquadBackend {
    pub nodes: NodeSet,
    textures: HashMap<u64, Texture2D>,
}

impl RenderingBackend for MacroquadBackend {
    fn sync_node(&mut self, id: NodeId, node: &Node) {
        self.nodes.sync_node(id, node);
    }

    fn remove_node(&mut self, id: NodeId) {
        self.nodes.remove_node(id);
    }
}

impl MacroquadBackend {
    pub fn draw(&mut self, view: View) {
        for quad in self.nodes.within(view.visible()).flat_map(|(_, node)| node.quads.iter()) {
            let texture = quad.texture.as_ref().map(|texture| {
                self.textures.entry(texture.id()).or_insert_with(|| upload(texture)).clone()
            });
            draw_quad(quad, texture, view);
        }
    }
}

fn upload(texture: &Texture) -> Texture2D {
    let [width, height] = texture.dimensions().map(|side| side as u16);
    let uploaded = Texture2D::from_rgba8(width, height, texture.rgba());
    uploaded.set_filter(FilterMode::Nearest);
    uploaded
}

fn draw_quad(quad: &Quad, texture: Option<Texture2D>, view: View) {
    let size = quad.texture.as_ref().map_or(Vec2::ONE, Texture::size);
    quad.pieces(view.visible(), |corners, source| {
        let (min, max) = (source.min / size, source.max / size);
        let uvs = [min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)];
        let vertex = |(corner, uv): (Vec2, Vec2)| {
            let at = view.to_screen(corner);
            Vertex::new(at.x, at.y, 0.0, uv.x, uv.y, quad.color.0.into())
        };
        let vertices = corners.into_iter().zip(uvs).map(vertex).collect();
        draw_mesh(&Mesh { vertices, indices: vec![0, 1, 2, 0, 2, 3], texture: texture.clone() });
    });
}
