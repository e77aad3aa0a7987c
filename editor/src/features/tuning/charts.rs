//! What the panels with a chart share.

use egui::Ui;
use egui_plot::Plot;

use crate::ui::Palette;

/// Splits the room into a column of at most `width` and the rest.
pub fn side_by_side(ui: &mut Ui, width: f32, add: impl FnOnce(&mut Ui, &mut Ui)) {
    let (_, area) = ui.allocate_space(ui.available_size());
    let (left, right) = area.split_left_right_at_x(area.left() + width.min(area.width() * 0.5));
    let mut child = |area| ui.new_child(egui::UiBuilder::new().max_rect(area));
    add(&mut child(left), &mut child(right.with_min_x(right.left() + 10.0)));
}

/// Stands in for a chart that has nothing to show.
pub fn note(ui: &mut Ui, text: &str) {
    ui.painter().rect_filled(ui.available_rect_before_wrap(), 4.0, Palette::of(ui).sunken);
    ui.centered_and_justified(|ui| ui.weak(text));
}

/// A plot that shows all of its data, and leaves the mouse to its panel.
pub fn fixed_plot<'a>(id: &str) -> Plot<'a> {
    Plot::new(id)
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
}
