//! Pictures of things that are not in the level: thumbnails, and ghosts under the cursor.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use egui::mutex::Mutex;
use egui::{Color32, Context, Id, Painter, Shape, Stroke};
use levelsmith_player::{EguiBackend, Screen};
use levelsmith_runtime::basics::{Sprite, Transform};
use levelsmith_runtime::project::Project;
use levelsmith_runtime::render::{NodeSet, Quad, RenderSystem, sprite_quad};
use levelsmith_runtime::schema::PrefabName;
use levelsmith_runtime::sim::{Entity, World};
use levelsmith_runtime::{Rect, Vec2};

/// Kept in egui's memory, since every panel draws previews and none owns them.
#[derive(Default)]
struct Previews {
    backend: EguiBackend,
    project: Weak<Project>,
    prefabs: HashMap<PrefabName, Arc<PrefabLook>>,
}

fn previews(ctx: &Context) -> Arc<Mutex<Previews>> {
    ctx.data_mut(|data| data.get_temp_mut_or_default::<Arc<Mutex<Previews>>>(Id::NULL).clone())
}

/// Draws `quads`, which are in the world, as `screen` shows them.
pub fn paint_quads(painter: &Painter, screen: &Screen, quads: &[Quad]) {
    previews(painter.ctx()).lock().backend.paint_quads(painter, screen, quads);
}

/// Draws `quads` to fit `area`.
pub fn paint_thumbnail(painter: &Painter, area: egui::Rect, quads: &[Quad]) {
    // A soft glow would dwarf what it surrounds.
    let solid = quads.iter().filter(|quad| quad.color.0[3] > 0.9);
    let bounds = solid
        .map(Quad::bounds)
        .reduce(Rect::union)
        .or(quads.first().map(Quad::bounds))
        .unwrap_or_default();
    let fits =
        (Vec2::new(area.width(), area.height()) / bounds.size().max(Vec2::ONE)).min_element();
    let pixels_per_point = painter.pixels_per_point();
    let pixels = fits.min(2.0) * pixels_per_point;
    // Whole pixels look best, but not at the price of a third of the size.
    let zoom =
        if pixels.floor() > pixels * 0.67 { pixels.floor() } else { pixels } / pixels_per_point;
    let area = area.translate(area.center().round() - area.center());
    paint_quads(&painter.with_clip_rect(area), &Screen::new(area, bounds.center(), zoom), quads);
}

pub fn texture_quads(project: &Project, name: &str) -> [Quad; 1] {
    [sprite_quad(project, &Sprite::texture(name), Transform::default())]
}

/// An instance of a prefab, as it would be at the origin.
#[derive(Default)]
pub struct PrefabLook {
    /// Its picture, without the turn of its root.
    pub quads: Vec<Quad>,
    rotation: f32,
    /// A world with nothing else in it, and its root there.
    pub(crate) instance: Option<(World, Entity)>,
}

impl PrefabLook {
    /// Its picture, turned as the prefab says.
    pub fn turned(&self) -> Vec<Quad> {
        let turn = Transform { rotation: self.rotation, ..Transform::default() };
        self.quads.iter().map(|quad| placed(quad, turn)).collect()
    }

    /// Of the prefab `name`. It is kept for as long as the project stays the same.
    pub fn of(ctx: &Context, project: &Arc<Project>, name: &PrefabName) -> Arc<Self> {
        let previews = previews(ctx);
        let mut previews = previews.lock();
        if !std::ptr::eq(previews.project.as_ptr(), &**project) {
            previews.project = Arc::downgrade(project);
            previews.prefabs.clear();
        }
        let spawn = || Arc::new(Self::spawn(project, name).unwrap_or_default());
        previews.prefabs.entry(name.clone()).or_insert_with(spawn).clone()
    }

    fn spawn(project: &Arc<Project>, name: &PrefabName) -> Option<Self> {
        let mut world = World::new(project.clone());
        let root = world.spawn_prefab(name)?;
        let mut rotation = 0.0;
        if let Some(transform) = world.get_mut::<Transform>(root) {
            transform.position = Vec2::ZERO;
            rotation = std::mem::take(&mut transform.rotation);
        }
        world.pose();
        let mut nodes = NodeSet::default();
        RenderSystem::default().update(&world, &mut nodes);
        let quads = nodes
            .within(nodes.bounds().unwrap_or_default())
            .filter(|(id, _)| !id.is_effect())
            .filter(|(_, node)| node.quads.iter().any(|quad| quad.color.0[3] > 0.0))
            .flat_map(|(_, node)| node.quads.iter());
        Some(Self { quads: quads.cloned().collect(), rotation, instance: Some((world, root)) })
    }
}

fn placed(quad: &Quad, placement: Transform) -> Quad {
    let mut quad = quad.clone();
    quad.corners = quad.corners.map(|corner| placement.apply(corner));
    quad
}

/// `quads` at `placement`, half transparent.
pub fn ghost(quads: &[Quad], placement: Transform) -> Vec<Quad> {
    let mut ghost: Vec<_> = quads.iter().map(|quad| placed(quad, placement)).collect();
    ghost.iter_mut().for_each(|quad| quad.color.0[3] *= 0.65);
    ghost
}

/// Draws a line with a dark edge, so that it shows on snow and sand as well as in the dark.
pub fn paint_legibly(painter: &Painter, stroke: Stroke, shape: impl Fn(Stroke) -> Shape) {
    let edge = Color32::from_black_alpha((f32::from(stroke.color.a()) * 0.6) as u8);
    painter.extend([Stroke::new(stroke.width + 2.0, edge), stroke].map(shape));
}
