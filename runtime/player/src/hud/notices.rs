//! The level's name, its messages, and the end of a run.

use egui::{Align2, Painter, Rect, pos2, vec2};
use levelsmith_runtime::render::hud::Hud;
use levelsmith_runtime::sim::Game;

use super::{GOLD, INK, PAPER, RED, label};
use crate::backend::color32;

/// How many ticks a notice takes to fade.
const FADE: f32 = 24.0;
/// How far down the window the end of a run is announced.
const ENDING_HEIGHT: f32 = 0.38;

pub(super) fn paint(painter: &Painter, area: Rect, game: &Game, hud: &Hud) {
    const TITLE_TICKS: f32 = 130.0;
    const MESSAGE_TICKS: f32 = 240.0;
    let world = game.world();
    let since = |tick: u64| world.tick().saturating_sub(tick) as f32;
    let until = |ticks: f32, start: u64| ((ticks - since(start)) / FADE).clamp(0.0, 1.0);
    let line = |height: f32| pos2(area.center().x, area.top() + area.height() * height);

    if let Some(flash) = hud.flash {
        painter.rect_filled(area, 0.0, color32(flash));
    }
    if let Some(entered_at) = hud.entered_at.filter(|tick| since(*tick) < TITLE_TICKS) {
        painter.rect_filled(area, 0.0, INK.gamma_multiply(until(FADE, entered_at)));
        let color = GOLD.gamma_multiply(until(TITLE_TICKS, entered_at));
        label(painter, line(0.2), Align2::CENTER_CENTER, &game.level().scene.name(), 28.0, color);
    }
    if let Some((text, said_at)) = hud.message.as_ref().filter(|(_, at)| since(*at) < MESSAGE_TICKS)
    {
        let color = PAPER.gamma_multiply(until(MESSAGE_TICKS, *said_at));
        label(painter, line(0.86), Align2::CENTER_CENTER, text, 16.0, color);
    }
    if let Some(refusal) = world.project().texture_refusal() {
        label(painter, line(0.1), Align2::CENTER_CENTER, &refusal, 13.0, RED);
    }
    if let Some(ending) = &hud.ending {
        let strength = (since(ending.since) / FADE).min(1.0);
        painter.rect_filled(area, 0.0, INK.gamma_multiply(0.6 * strength));
        let color = color32(ending.color).gamma_multiply(strength);
        label(painter, line(ENDING_HEIGHT), Align2::CENTER_BOTTOM, &ending.title, 42.0, color);
        let below = line(ENDING_HEIGHT) + vec2(0.0, 10.0);
        let color = PAPER.gamma_multiply(strength);
        label(painter, below, Align2::CENTER_TOP, &ending.detail, 15.0, color);
    }
}

/// A line under the summary of a game that is won.
pub(crate) fn paint_ending_hint(painter: &Painter, area: Rect, hint: &str) {
    let at = pos2(area.center().x, area.top() + area.height() * ENDING_HEIGHT + 56.0);
    label(painter, at, Align2::CENTER_TOP, hint, 15.0, GOLD);
}
