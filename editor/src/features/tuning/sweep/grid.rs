//! A sweep of two fields as a grid: a row for each value of the first, and a column for the second.

use egui::{Align2, FontId, Rect, Response, Sense, StrokeKind, Ui, pos2, vec2};

use super::results::Results;
use crate::ui::Palette;
use crate::workspace::Tab;

const ROW_TITLE_WIDTH: f32 = 52.0;
const TITLE_HEIGHT: f32 = 15.0;

/// Gives the run that the pointer is on, too.
pub fn show(ui: &mut Ui, results: &Results, tab: &Tab) -> (Response, Option<usize>) {
    let palette = Palette::of(ui);
    let [rows, columns] = [0, 1].map(|axis| &results.sweep.axes()[axis]);
    let names = format!("Down: {}    Across: {}", rows.name, columns.name);
    ui.add(egui::Label::new(egui::RichText::new(names).small().weak()).truncate());
    let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::CLICK);
    let area = Rect::from_min_max(
        response.rect.min + vec2(ROW_TITLE_WIDTH, TITLE_HEIGHT),
        response.rect.max,
    );
    let width = columns.values().len();
    let size = area.size() / vec2(width as f32, rows.values().len() as f32);
    let cell = |index: usize| {
        Rect::from_min_size(
            area.min + vec2((index % width) as f32, (index / width) as f32) * size,
            size,
        )
    };
    let write = |place, align, text: String, color| {
        painter.text(place, align, text, FontId::proportional(11.0), color);
    };
    let columns_a_title = (48.0 / size.x).ceil() as usize;
    for (column, value) in columns.values().enumerate().step_by(columns_a_title.max(1)) {
        let place = pos2(cell(column).center().x, area.top() - 2.0);
        write(place, Align2::CENTER_BOTTOM, format!("{:.8}", value.to_string()), palette.weak);
    }
    let rows_a_title = (12.0 / size.y).ceil() as usize;
    for (row, value) in rows.values().enumerate().step_by(rows_a_title.max(1)) {
        let place = pos2(area.left() - 5.0, cell(row * width).center().y);
        write(place, Align2::RIGHT_CENTER, format!("{:.8}", value.to_string()), palette.weak);
    }
    let numbers: Vec<_> =
        results.outcomes.iter().map(|it| results.metric().number(&it.metrics)).collect();
    let low = numbers.iter().copied().fold(f64::MAX, f64::min);
    let high = numbers.iter().copied().fold(f64::MIN, f64::max);
    let has_room = size.x >= 44.0 && size.y >= 12.0;
    let mut hovered = None;
    for (index, number) in numbers.iter().enumerate() {
        let area = cell(index).shrink(if has_room { 1.0 } else { 0.0 });
        let share = ((number - low) / (high - low).max(f64::EPSILON)) as f32;
        let color = if results.is_within_noise(index) { palette.weak } else { palette.accent };
        painter.rect_filled(area, 2.0, color.gamma_multiply(0.1 + 0.6 * share));
        if has_room {
            write(area.center(), Align2::CENTER_CENTER, results.text(index), palette.strong);
        }
        let is_hovered = response.hover_pos().is_some_and(|pos| cell(index).contains(pos));
        hovered = hovered.or(is_hovered.then_some(index));
        if is_hovered || numbers.len() <= 200 && results.is_applied(index, tab) {
            let color = if is_hovered { palette.strong } else { palette.playing };
            painter.rect_stroke(area, 2.0, (1.5, color), StrokeKind::Inside);
        }
    }
    (response, hovered)
}
