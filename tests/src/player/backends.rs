//! The egui backend against the software one, with egui's meshes rasterised as a GPU would.

use std::collections::HashMap;

use egui::epaint::{ImageData, Primitive, Vertex};
use egui::{Color32, ColorImage, Context, LayerId, Pos2, RawInput, TextureId, pos2};
use levelsmith_player::{EguiBackend, Screen};
use levelsmith_runtime::render::{RenderSystem, SoftwareBackend};
use levelsmith_runtime::schema::Registry;
use levelsmith_runtime::sim::Game;
use levelsmith_runtime::{Rect, Vec2};

use crate::support::{Sandbox, scene};

const SIDE: usize = 128;

const ENTITIES: &str = r#"
"floor": (components: {"Transform": (), "Sprite": (texture_name: "floor", render_size: (120, 100), fill: Repeat, z_position: 0)}),
"tiles": (components: {"Transform": (position: (-64, 64)), "TileLayer": (tilesets: ["dungeon"], cells: {"0,0": ["6 10h 12d 24%50"]})}),
"hero": (prefab: "knight", components: {"Facing": (facing: Left), "Transform": (position: (10, 0))}),
"gun": (prefab: "handgun", components: {"Owner": (owner: "hero")}),
"torch": (prefab: "torch", without: ["Particles"], components: {"Transform": (position: (30, 30), scale: 2), "Light": (radius: 16)}),
"veil": (components: {"Transform": (position: (20, -20)), "Sprite": (render_size: (40, 40), tint: (0.2, 0.6, 1, 0.8), opacity: 0.5, z_position: 3)}),
"turned": (components: {"Transform": (position: (-35, -30), rotation: 0.6), "Sprite": (texture_name: "sword", flip_y: true)}),
"lost": (components: {"Transform": (position: (-40, 20)), "Sprite": (texture_name: "no such texture")}),"#;

/// Premultiplied pixels, row by row.
struct Canvas(Vec<[f32; 4]>);

impl Canvas {
    fn fill(&mut self, corners: [Vertex; 3], texture: &ColorImage) {
        let cross = |a: Pos2, b: Pos2, at: Pos2| (b - a).x * (at - a).y - (b - a).y * (at - a).x;
        let [a, b, c] = corners.map(|corner| corner.pos);
        for (index, pixel) in self.0.iter_mut().enumerate() {
            // Just off the middle, so that no sample lies on the edge between two triangles.
            let at = pos2((index % SIDE) as f32 + 0.503, (index / SIDE) as f32 + 0.5047);
            let shares =
                [cross(b, c, at), cross(c, a, at), cross(a, b, at)].map(|it| it / cross(a, b, c));
            if shares.iter().all(|share| *share >= 0.0) {
                let uv =
                    (0..3).fold(Pos2::ZERO, |sum, n| sum + corners[n].uv.to_vec2() * shares[n]);
                let texel =
                    |along: f32, side: usize| ((along * side as f32) as usize).min(side - 1);
                let texel =
                    unit(texture[(texel(uv.x, texture.width()), texel(uv.y, texture.height()))]);
                let over: [f32; 4] = std::array::from_fn(|n| texel[n] * unit(corners[0].color)[n]);
                *pixel = std::array::from_fn(|n| (over[n] + pixel[n] * (1.0 - over[3])).min(1.0));
            }
        }
    }
}

fn unit(color: Color32) -> [f32; 4] {
    color.to_array().map(|channel| f32::from(channel) / 255.0)
}

fn painted_by_egui(game: &Game) -> Canvas {
    let (ctx, mut backend) = (Context::default(), EguiBackend::default());
    RenderSystem::default().update(game.world(), &mut backend);
    let area = egui::Rect::from_min_size(Pos2::ZERO, egui::Vec2::splat(SIDE as f32));
    let mut output = ctx.run_ui(RawInput { screen_rect: Some(area), ..Default::default() }, |ui| {
        backend.paint(
            &ui.ctx().layer_painter(LayerId::background()),
            &Screen::new(area, Vec2::ZERO, 1.0),
        );
    });
    let whole = |(id, deltas): (TextureId, &[egui::epaint::ImageDelta])| {
        let ImageData::Color(image) = &deltas[0].image;
        (id, image.clone())
    };
    let textures: HashMap<_, _> =
        output.textures_delta.set.iter().map(|(id, it)| whole((*id, it))).collect();
    output.textures_delta.clear();
    let mut canvas = Canvas(vec![[0.0; 4]; SIDE * SIDE]);
    for clipped in ctx.tessellate(output.shapes, 1.0) {
        let Primitive::Mesh(mesh) = clipped.primitive else { continue };
        for triangle in mesh.triangles() {
            canvas.fill(
                triangle.map(|index| mesh.vertices[index as usize]),
                &textures[&mesh.texture_id],
            );
        }
    }
    canvas
}

#[test]
fn both_backends_draw_the_same_picture() {
    let sandbox = Sandbox::new();
    let game =
        Game::load(sandbox.write("a.scene.ron", scene(ENTITIES)), Registry::standard()).unwrap();
    let mut software = SoftwareBackend::default();
    RenderSystem::default().update(game.world(), &mut software);
    let picture = software.draw(Rect::centered(Vec2::ZERO, Vec2::splat(SIDE as f32))).unwrap();
    let expected = picture
        .rgba()
        .chunks(4)
        .map(|it| unit(Color32::from_rgba_unmultiplied(it[0], it[1], it[2], it[3])));
    let Canvas(found) = painted_by_egui(&game);
    let differs =
        |(a, b): &([f32; 4], &[f32; 4])| (0..4).any(|n| (a[n] - b[n]).abs() > 3.0 / 255.0);
    assert!(found.iter().filter(|pixel| pixel[3] > 0.0).count() >= 120 * 100);
    // A sample on the very edge of a turned texel may fall either way.
    let different = expected.zip(&found).filter(differs).count();
    assert!(different <= 4, "{different} pixels differ");
}
