//! Rows whose buttons sit at the right, and whose text takes what is left.

use egui::{Align, Label, Layout, Ui, WidgetText, vec2};

pub const FIGURE_ROW_HEIGHT: f32 = 17.0;

/// A row as wide as there is room, laid out from its right end.
pub fn row_from_right<R>(ui: &mut Ui, height: f32, add: impl FnOnce(&mut Ui) -> R) -> R {
    let size = vec2(ui.available_width(), height);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), add).inner
}

/// What is left of such a row, filled from the left.
pub fn rest_of_row<R>(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> R) -> R {
    ui.with_layout(Layout::left_to_right(Align::Center), add).inner
}

/// As much of `text` as fits in what is left of such a row.
pub fn label_in_rest(ui: &mut Ui, text: impl Into<WidgetText>) -> egui::Response {
    rest_of_row(ui, |ui| ui.add(Label::new(text).truncate()))
}

/// `name` on the left of a low row, and what `right` adds on its right.
pub fn figure_row(ui: &mut Ui, name: impl Into<WidgetText>, right: impl FnOnce(&mut Ui)) {
    row_from_right(ui, FIGURE_ROW_HEIGHT, |ui| {
        ui.spacing_mut().item_spacing.x = 6.0;
        right(ui);
        label_in_rest(ui, name);
    });
}
