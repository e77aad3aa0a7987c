//! Where the entities that have a trail go round the cursor, beside the ghosts of the run before.

use egui::{Color32, Painter, Pos2, Shape, Stroke};
use levelsmith_player::Screen;
use levelsmith_runtime::Vec2;
use levelsmith_runtime::replay::{Timeline, Trail, TrailKind};

use crate::play::Run;
use crate::ui::{Palette, paint_legibly};

const GHOST: Color32 = Color32::from_rgb(214, 200, 255);

pub fn paint(painter: &Painter, screen: &Screen, run: &Run) {
    let timeline = run.timeline();
    let cursor = run.timeline().cursor();
    let around = |reach: u64| cursor.saturating_sub(reach)..=cursor + reach;
    let ticks = run.looped.map_or(around(Timeline::TRAIL_TICKS), |looped| {
        let widest = around(4 * Timeline::TRAIL_TICKS);
        looped.first.max(*widest.start())..=looped.last.min(*widest.end())
    });
    let trails = timeline.trace().trails(ticks.clone(), run.game());
    let ghosts = timeline.ghost().map(|ghost| ghost.trails(ticks, run.game())).unwrap_or_default();
    // Where nothing has changed, a ghost would only blur the trail.
    for ghost in ghosts.iter().filter(|ghost| !trails.contains(ghost)) {
        paint_ghost(painter, screen, ghost, cursor);
    }
    trails.iter().for_each(|trail| paint_trail(painter, screen, trail, cursor));
}

fn paint_trail(painter: &Painter, screen: &Screen, trail: &Trail, cursor: u64) {
    let (color, width) = match trail.kind {
        TrailKind::Lead => (Palette::DARK.accent, 2.5),
        TrailKind::Fleeting => (Palette::DARK.warning.gamma_multiply(0.7), 1.0),
        _ => (Palette::DARK.error, 2.0),
    };
    let now = trail.points.partition_point(|(tick, _)| *tick <= cursor);
    let past = &trail.points[..now];
    let future = &trail.points[now.saturating_sub(1)..];
    for (points, color) in [(past, color.gamma_multiply(0.55)), (future, color)] {
        let line = on_screen(screen, points);
        paint_legibly(painter, Stroke::new(width, color), |stroke| {
            Shape::line(line.clone(), stroke)
        });
    }
    if let (Some((_, end)), true) = (trail.points.last(), future.len() > 1) {
        painter.circle_filled(screen.pos(*end), width + 1.0, color);
    }
}

fn paint_ghost(painter: &Painter, screen: &Screen, ghost: &Trail, cursor: u64) {
    let is_fleeting = ghost.kind == TrailKind::Fleeting;
    let stroke = if is_fleeting {
        Stroke::new(1.0, GHOST.gamma_multiply(0.3))
    } else {
        Stroke::new(1.5, GHOST.gamma_multiply(0.75))
    };
    let line = on_screen(screen, &ghost.points);
    // Dashes are made one by one, also those far outside the window.
    let near = painter.clip_rect().expand(2000.0);
    if line.iter().all(|pos| near.contains(*pos)) {
        paint_legibly(painter, stroke, |stroke| {
            Shape::Vec(Shape::dashed_line(&line, stroke, 5.0, 4.0))
        });
    } else {
        painter.line(line, stroke);
    }
    if let Some((_, position)) = ghost.points.iter().find(|(tick, _)| tick.abs_diff(cursor) <= 1) {
        let radius = if is_fleeting { 3.0 } else { (6.0 * screen.view.zoom).clamp(5.0, 24.0) };
        painter.circle(screen.pos(*position), radius, GHOST.gamma_multiply(0.2), (1.0, GHOST));
    }
}

/// Without the points that lie too close to the one before to show.
fn on_screen(screen: &Screen, points: &[(u64, Vec2)]) -> Vec<Pos2> {
    let mut line: Vec<_> = points.iter().map(|(_, point)| screen.pos(*point)).collect();
    line.dedup_by(|next, kept| next.distance_sq(*kept) < 9.0);
    line
}
