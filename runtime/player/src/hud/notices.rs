//! The level's name, its messages, and the end of a run.

use egui::{Align2, Painter, Rect, pos2, vec2};
use levelsmith_runtime::gameplay::{Health, Metrics, Progress};
use levelsmith_runtime::sim::{Game, TICKS_PER_SECOND, World};

use super::{GOLD, INK, PAPER, RED, label};

/// How many ticks a notice takes to fade.
const FADE: f32 = 24.0;
/// How far down the window the end of a run is announced.
const ENDING_HEIGHT: f32 = 0.38;

pub(super) fn paint(painter: &Painter, area: Rect, game: &Game) {
    const TITLE_TICKS: f32 = 130.0;
    const MESSAGE_TICKS: f32 = 240.0;
    let world = game.world();
    let progress = world.resource::<Progress>();
    let since = |tick: u64| world.tick().saturating_sub(tick) as f32;
    let until = |ticks: f32, start: u64| ((ticks - since(start)) / FADE).clamp(0.0, 1.0);
    let line = |height: f32| pos2(area.center().x, area.top() + area.height() * height);

    hurt_flash(painter, area, world);
    // The first level starts at once, for a designer who plays it again and again.
    if progress.entered_at > 0 && since(progress.entered_at) < TITLE_TICKS {
        painter.rect_filled(area, 0.0, INK.gamma_multiply(until(FADE, progress.entered_at)));
        let color = GOLD.gamma_multiply(until(TITLE_TICKS, progress.entered_at));
        label(painter, line(0.2), Align2::CENTER_CENTER, &game.level().scene.name(), 28.0, color);
    }
    if !progress.message.is_empty() && since(progress.message_at) < MESSAGE_TICKS {
        let color = PAPER.gamma_multiply(until(MESSAGE_TICKS, progress.message_at));
        label(painter, line(0.86), Align2::CENTER_CENTER, &progress.message, 16.0, color);
    }
    if let Some(refusal) = world.project().texture_refusal() {
        label(painter, line(0.1), Align2::CENTER_CENTER, &refusal, 13.0, RED);
    }
    let won = progress.won_at.map(|tick| (tick, "You won!", GOLD, summary(world, tick)));
    let died = || progress.died_at.map(|tick| (tick, "You died", RED, "Once more…".to_owned()));
    if let Some((tick, title, color, detail)) = won.or_else(died) {
        let strength = (since(tick) / FADE).min(1.0);
        painter.rect_filled(area, 0.0, INK.gamma_multiply(0.6 * strength));
        label(
            painter,
            line(ENDING_HEIGHT),
            Align2::CENTER_BOTTOM,
            title,
            42.0,
            color.gamma_multiply(strength),
        );
        let below = line(ENDING_HEIGHT) + vec2(0.0, 10.0);
        label(painter, below, Align2::CENTER_TOP, &detail, 15.0, PAPER.gamma_multiply(strength));
    }
}

/// A line under the summary of a game that is won.
pub(crate) fn paint_ending_hint(painter: &Painter, area: Rect, hint: &str) {
    let at = pos2(area.center().x, area.top() + area.height() * ENDING_HEIGHT + 56.0);
    label(painter, at, Align2::CENTER_TOP, hint, 15.0, GOLD);
}

fn hurt_flash(painter: &Painter, area: Rect, world: &World) {
    const TICKS: u64 = 14;
    let hit_at = world.player().and_then(|player| world.get::<Health>(player)?.last_hit_at);
    let left = hit_at.map_or(0, |tick| (tick + TICKS).saturating_sub(world.tick()));
    if left > 0 {
        painter.rect_filled(area, 0.0, RED.gamma_multiply(0.14 * left as f32 / TICKS as f32));
    }
}

fn summary(world: &World, won_at: u64) -> String {
    let Metrics { attempts, kills, accuracy, deaths, .. } = world.resource();
    let seconds = won_at / u64::from(TICKS_PER_SECOND);
    let time = format!("Time {}:{:02}", seconds / 60, seconds % 60);
    match attempts {
        0 => format!("{time}   Deaths {deaths}"),
        _ => {
            format!("{time}   Kills {kills}   Accuracy {:.0}%   Deaths {deaths}", accuracy * 100.0)
        }
    }
}
