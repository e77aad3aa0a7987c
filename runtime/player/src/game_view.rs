//! What the editor's viewport and the game's own window both show of a running game.

use egui::{Color32, FontId, Painter, vec2};
use levelsmith_runtime::basics::Camera;
use levelsmith_runtime::sim::World;
use levelsmith_runtime::{Problem, Vec2};

use crate::Screen;

/// The game's own camera on `area`, if it has something to follow.
pub fn follow(world: &World, area: egui::Rect, pixels_per_point: f32) -> Option<Screen> {
    follow_as_if(world, area, area.height(), pixels_per_point)
}

/// The same, at the zoom of an area that is `height` points high.
pub fn follow_as_if(
    world: &World,
    area: egui::Rect,
    height: f32,
    pixels_per_point: f32,
) -> Option<Screen> {
    let camera = world.camera_view();
    let fitting = height * pixels_per_point / camera.height.max(1.0);
    // Whole pixels for each texel, and a centre on a whole pixel, keep pixel art from shimmering.
    let pixels = if fitting >= 1.0 { fitting.round() } else { fitting.max(1e-3) };
    let size = Vec2::new(area.width(), area.height()) * pixels_per_point;
    // A level that is smaller than the window is shown larger, unless a `Camera` gives the zoom.
    let range = camera.range().filter(|_| world.query::<&Camera>().iter().len() == 0);
    let filling = range.map_or(0.0, |range| (size / range.max(Vec2::ONE)).min_element().floor());
    let pixels = pixels.max(filling.min(2.0 * pixels));
    let shown = size / pixels;
    let center = (camera.center_for(shown)? * pixels).round() / pixels;
    Some(Screen::new(area, center, pixels / pixels_per_point))
}

/// Why a reload was refused, for a banner.
pub fn stale_file_text(problem: &Problem) -> String {
    format!("{problem}\nThe last good version stays until the file is mended.")
}

/// Draws bad news across the top of `painter`'s area.
pub fn paint_banner(painter: &Painter, text: &str) {
    const MARGIN: egui::Vec2 = vec2(12.0, 8.0);
    let area = painter.clip_rect();
    let galley = painter.layout(
        text.to_owned(),
        FontId::monospace(12.0),
        Color32::WHITE,
        area.width() - 2.0 * MARGIN.x,
    );
    let banner =
        egui::Rect::from_min_size(area.min, vec2(area.width(), galley.size().y + 2.0 * MARGIN.y));
    painter.rect_filled(banner, 0.0, Color32::from_rgb(140, 32, 44));
    painter.galley(banner.min + MARGIN, galley, Color32::WHITE);
}
