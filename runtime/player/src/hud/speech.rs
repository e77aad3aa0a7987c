//! The box of a dialogue.

use std::sync::Arc;

use egui::{Align2, Context, FontId, Galley, Painter, Pos2, Rect, Stroke, StrokeKind, pos2, vec2};
use levelsmith_runtime::render::hud::Speech;

use super::{GOLD, INK, PAPER};

const WIDEST: f32 = 720.0;
const PADDING: f32 = 16.0;
const GAP: f32 = 6.0;

struct Layout {
    frame: Rect,
    font_size: f32,
    /// Each with its row, and with its place among the choices if it is one.
    lines: Vec<(Rect, Arc<Galley>, Option<usize>)>,
}

impl Layout {
    fn of(ctx: &Context, area: Rect, speech: &Speech) -> Self {
        let width = (area.width() - 2.0 * PADDING).min(WIDEST);
        let font_size = (area.height() / 36.0).clamp(13.0, 19.0).round();
        let words = [(speech.speaker.as_str(), GOLD, None), (&speech.text, PAPER, None)];
        let choices = speech.choices.iter().enumerate().map(|(place, choice)| {
            let color = if place == speech.chosen { GOLD } else { PAPER.gamma_multiply(0.65) };
            (choice.as_str(), color, Some(place))
        });
        let mut lines = Vec::new();
        let mut top = PADDING;
        for (text, color, place) in words.into_iter().filter(|it| !it.0.is_empty()).chain(choices) {
            let indent = PADDING + place.map_or(0.0, |_| font_size * 1.2);
            let room = width - indent - PADDING;
            let font = FontId::proportional(font_size);
            let galley = ctx.fonts_mut(|fonts| fonts.layout(text.into(), font, color, room));
            let row = Rect::from_min_size(pos2(indent, top), vec2(room, galley.size().y));
            top = row.bottom() + GAP;
            lines.push((row, galley, place));
        }
        let size = vec2(width, top + PADDING + GAP);
        let corner = pos2(area.center().x - width / 2.0, area.bottom() - 36.0 - size.y).round();
        lines.iter_mut().for_each(|(row, ..)| *row = row.translate(corner.to_vec2()));
        Self { frame: Rect::from_min_size(corner, size), font_size, lines }
    }
}

/// The choice that shows at `pos` of `area`.
pub(crate) fn choice_at(ctx: &Context, area: Rect, speech: &Speech, pos: Pos2) -> Option<usize> {
    let lines = Layout::of(ctx, area, speech).lines;
    lines.into_iter().find(|(row, ..)| row.expand2(vec2(PADDING, GAP / 2.0)).contains(pos))?.2
}

pub(super) fn paint(painter: &Painter, area: Rect, speech: &Speech) {
    let Layout { frame, font_size, lines } = Layout::of(painter.ctx(), area, speech);
    painter.rect(frame, 6.0, INK, Stroke::new(2.0, PAPER), StrokeKind::Inside);
    for (row, galley, place) in lines {
        if place == Some(speech.chosen) {
            let tip = row.min + vec2(-0.5, 0.62) * font_size;
            let back = [-0.3, 0.3].map(|side| tip + vec2(-0.5, side) * font_size);
            painter.add(egui::Shape::convex_polygon(
                vec![back[0], tip, back[1]],
                GOLD,
                Stroke::NONE,
            ));
        }
        painter.galley(row.min, galley, PAPER);
    }
    if speech.is_ready {
        let keys =
            if speech.choices.is_empty() { "E  go on" } else { "W, S  choose     E  answer" };
        let at = frame.right_bottom() - vec2(12.0, 8.0);
        painter.text(at, Align2::RIGHT_BOTTOM, keys, FontId::proportional(12.0), GOLD);
    }
}
