//! Draws the [`Hud`] that a game's plug-ins fill in.

mod notices;
pub(crate) mod speech;
mod status;

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, vec2};
use levelsmith_runtime::render::NodeId;
use levelsmith_runtime::render::hud::Hud;
use levelsmith_runtime::sim::{Game, World};
pub(crate) use notices::paint_ending_hint;

use crate::backend::color32;
use crate::{EguiBackend, Screen};

pub(crate) const INK: Color32 = Color32::from_rgb(14, 11, 28);
pub(crate) const PAPER: Color32 = Color32::from_rgb(243, 233, 207);
pub(crate) const GOLD: Color32 = Color32::from_rgb(255, 203, 77);
pub(crate) const RED: Color32 = Color32::from_rgb(220, 63, 76);

/// Draws the HUD of `game` over the area of `screen`, after `backend` has drawn its world.
///
/// It follows from the game's state alone, so it is right at any tick of a timeline.
pub fn paint_hud(painter: &Painter, screen: &Screen, game: &Game, backend: &mut EguiBackend) {
    let world = game.world();
    let hud = world.hud();
    entity_bars(painter, screen, &hud, backend);
    status::paint(painter, screen.area(), world.project(), &hud, backend);
    for (position, text) in &hud.prompts {
        label(painter, screen.pos(*position), Align2::CENTER_TOP, text, 13.0, GOLD);
    }
    notices::paint(painter, screen.area(), game, &hud);
    hud.speech.iter().for_each(|speech| speech::paint(painter, screen.area(), speech));
}

/// The bars and slots of the HUD, without the prompts and notices that would cover the level.
pub fn paint_status(painter: &Painter, screen: &Screen, world: &World, backend: &mut EguiBackend) {
    let hud = world.hud();
    entity_bars(painter, screen, &hud, backend);
    status::paint(painter, screen.area(), world.project(), &hud, backend);
}

fn entity_bars(painter: &Painter, screen: &Screen, hud: &Hud, backend: &EguiBackend) {
    for (entity, shown) in &hud.entity_bars {
        if let Some(node) = backend.nodes().get(NodeId::sprite(*entity)) {
            let body = screen.rect(node.bounds);
            let size = vec2(body.width().clamp(24.0, 96.0), 6.0);
            let area = Rect::from_center_size(body.center_top() - vec2(0.0, 6.0), size);
            bar(painter, area, shown.amount / shown.capacity, color32(shown.color));
        }
    }
}

fn bar(painter: &Painter, area: Rect, share: f32, color: Color32) {
    let inner = area.shrink((area.height() / 8.0).round().max(1.0));
    painter.rect_filled(area, 0.0, INK);
    painter.rect_filled(inner, 0.0, color.gamma_multiply(0.22));
    let share = if share > 0.0 { share.min(1.0) } else { 0.0 };
    let full = inner.with_max_x(inner.left() + inner.width() * share);
    painter.rect_filled(full, 0.0, color);
    painter.rect_filled(
        full.with_max_y(full.top() + full.height() / 4.0),
        0.0,
        Color32::from_white_alpha(50),
    );
}

/// Text with a dark edge, which reads on any ground.
fn label(painter: &Painter, at: Pos2, anchor: Align2, text: &str, size: f32, color: Color32) {
    let width = (painter.clip_rect().width() - 32.0).max(64.0);
    let galley = painter.layout(text.to_owned(), FontId::monospace(size), color, width);
    let corner = anchor.anchor_size(at, galley.size()).min;
    let edge = INK.gamma_multiply_u8(color.a());
    let depth = (size / 14.0).round().max(1.0);
    for offset in [vec2(-1.0, 0.0), vec2(1.0, 0.0), vec2(0.0, -1.0), vec2(0.0, 1.0), vec2(1.0, 1.0)]
    {
        painter.galley_with_override_text_color(corner + offset * depth, galley.clone(), edge);
    }
    painter.galley(corner, galley, color);
}
