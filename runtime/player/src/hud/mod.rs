//! What is drawn over a running game: bars, weapons, prompts and messages.

mod notices;
mod status;

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, vec2};
use levelsmith_runtime::Vec2;
use levelsmith_runtime::gameplay::{Health, Player};
use levelsmith_runtime::render::NodeId;
use levelsmith_runtime::sim::{Entity, Game, World};
pub(crate) use notices::paint_ending_hint;

use crate::{EguiBackend, Screen};

const INK: Color32 = Color32::from_rgb(14, 11, 28);
const PAPER: Color32 = Color32::from_rgb(243, 233, 207);
const GOLD: Color32 = Color32::from_rgb(255, 203, 77);
const RED: Color32 = Color32::from_rgb(220, 63, 76);
const BLUE: Color32 = Color32::from_rgb(64, 163, 227);

/// Draws the HUD of `game` over the area of `screen`, after `backend` has drawn its world.
///
/// It follows from the game's state alone, so it is right at any tick of a timeline.
pub fn paint_hud(painter: &Painter, screen: &Screen, game: &Game, backend: &mut EguiBackend) {
    let world = game.world();
    paint_status(painter, screen, world, backend);
    if let Some(player) = world.player() {
        pick_up_prompt(painter, screen, world, player);
    }
    notices::paint(painter, screen.area(), game);
}

/// The bars and weapons of the HUD, without the prompts and notices that would cover the level.
pub fn paint_status(painter: &Painter, screen: &Screen, world: &World, backend: &mut EguiBackend) {
    wounds(painter, screen, world, backend);
    if let Some(player) = world.player() {
        status::paint(painter, screen.area(), world, player, backend);
    }
}

/// A small bar over each thing that was hurt lately.
fn wounds(painter: &Painter, screen: &Screen, world: &World, backend: &EguiBackend) {
    const SHOWN_TICKS: u64 = 180;
    for (entity, health) in &mut world.query::<(Entity, &Health)>().without::<&Player>() {
        if health.was_hit_within(SHOWN_TICKS, world.tick())
            && let Some(node) = backend.nodes().get(NodeId::sprite(entity))
        {
            let body = screen.rect(node.bounds);
            let size = vec2(body.width().clamp(24.0, 96.0), 6.0);
            let area = Rect::from_center_size(body.center_top() - vec2(0.0, 6.0), size);
            bar(painter, area, health.current / health.max, RED);
        }
    }
}

fn pick_up_prompt(painter: &Painter, screen: &Screen, world: &World, player: Entity) {
    if let Some(at) = world.weapon_in_reach(player).and_then(|weapon| world.placement(weapon)) {
        let below = screen.pos(at.position - Vec2::Y * 18.0);
        label(painter, below, Align2::CENTER_TOP, "E  pick up", 13.0, GOLD);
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
    let (edge, depth) = (INK.gamma_multiply_u8(color.a()), (size / 14.0).round().max(1.0));
    for offset in [vec2(-1.0, 0.0), vec2(1.0, 0.0), vec2(0.0, -1.0), vec2(0.0, 1.0), vec2(1.0, 1.0)]
    {
        painter.galley_with_override_text_color(corner + offset * depth, galley.clone(), edge);
    }
    painter.galley(corner, galley, color);
}
