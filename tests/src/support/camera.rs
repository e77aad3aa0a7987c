//! Draws a frame of egui with no GPU, so that a picture of it is the same on every machine.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use egui::epaint::{ImageData, Primitive, Vertex};
use egui::{Color32, ColorImage, Context, FullOutput, Rect, TextureId, TexturesDelta, pos2};
use image::RgbaImage;

#[derive(Clone, Default)]
pub struct Camera(Rc<RefCell<HashMap<TextureId, ColorImage>>>);

impl egui_kittest::TestRenderer for Camera {
    fn handle_delta(&mut self, delta: &mut TexturesDelta) {
        let mut textures = self.0.borrow_mut();
        for (id, changes) in std::mem::take(&mut delta.set) {
            for change in changes {
                let ImageData::Color(image) = change.image;
                let Some([left, top]) = change.pos else {
                    textures.insert(id, ColorImage::clone(&image));
                    continue;
                };
                let whole = textures.get_mut(&id).unwrap();
                for (place, color) in image.pixels().iter().enumerate() {
                    whole[(left + place % image.width(), top + place / image.width())] = *color;
                }
            }
        }
        std::mem::take(&mut delta.free).iter().for_each(|id| _ = textures.remove(id));
    }
}

impl Camera {
    pub fn shoot(&self, ctx: &Context, output: &FullOutput) -> RgbaImage {
        let window = ctx.content_rect();
        let mut picture = RgbaImage::from_pixel(
            window.width() as u32,
            window.height() as u32,
            [0, 0, 0, 255].into(),
        );
        for clipped in ctx.tessellate(output.shapes.clone(), 1.0) {
            let Primitive::Mesh(mesh) = clipped.primitive else { continue };
            let texture = &self.0.borrow()[&mesh.texture_id];
            for triangle in mesh.triangles() {
                let corners = triangle.map(|index| mesh.vertices[index as usize]);
                fill(&mut picture, corners, texture, clipped.clip_rect.intersect(window));
            }
        }
        picture
    }
}

fn fill(picture: &mut RgbaImage, corners: [Vertex; 3], texture: &ColorImage, clip: Rect) {
    let [a, b, c] = corners.map(|corner| corner.pos);
    let cross = |u: egui::Vec2, v: egui::Vec2| u.x * v.y - u.y * v.x;
    let area = cross(b - a, c - a);
    let bounds = Rect::from_points(&[a, b, c]).expand(0.5).intersect(clip);
    for y in bounds.top().round() as u32..bounds.bottom().round() as u32 {
        for x in bounds.left().round() as u32..bounds.right().round() as u32 {
            // Off the middle, so that it lies on no edge that two triangles share.
            let at = pos2(x as f32 + 0.503, y as f32 + 0.507);
            let weights =
                [(b, c), (c, a), (a, b)].map(|(from, to)| cross(from - at, to - at) / area);
            if !weights.iter().all(|weight| (0.0..=1.0).contains(weight)) {
                continue;
            }
            let mix = |read: &dyn Fn(&Vertex) -> f32| {
                corners.iter().zip(weights).map(|(it, weight)| read(it) * weight).sum::<f32>()
            };
            let [u, v] = [0, 1].map(|axis| {
                ((mix(&|it| it.uv[axis]) * texture.resolution()[axis] as f32) as usize)
                    .min(texture.resolution()[axis] - 1)
            });
            let texel: Color32 = texture[(u, v)];
            let color = [0, 1, 2, 3]
                .map(|lane| mix(&|it| it.color[lane].into()) * f32::from(texel[lane]) / 255.0);
            for (under, over) in picture[(x, y)].0[..3].iter_mut().zip(color) {
                *under = (over + f32::from(*under) * (1.0 - color[3] / 255.0)).round() as u8;
            }
        }
    }
}
