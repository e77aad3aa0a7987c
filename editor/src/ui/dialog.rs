//! The parts that dialogs are made of.

use egui::{Frame, Ui};

use super::{Palette, primary_button, row_from_right, semibold};

/// What becomes of a dialog after a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    /// It stays open.
    Stay,
    /// It closes.
    Close,
    /// It closes if its actions succeed. Otherwise it stays, and is told why.
    Submit,
}

/// The row of buttons at the foot of a dialog, from the right.
pub fn buttons<R>(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> R) -> R {
    ui.add_space(4.0);
    row_from_right(ui, 26.0, |ui| {
        ui.spacing_mut().button_padding = egui::vec2(12.0, 5.0);
        add(ui)
    })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Accept,
    Cancel,
}

/// The buttons `verb` and Cancel, at the foot of a dialog.
pub fn ask(ui: &mut Ui, verb: &str, can_accept: bool) -> Option<Answer> {
    buttons(ui, |ui| {
        let accepts = ui.add_enabled_ui(can_accept, |ui| primary_button(ui, verb)).inner;
        let cancels = ui.button("Cancel").clicked();
        accepts.then_some(Answer::Accept).or(cancels.then_some(Answer::Cancel))
    })
}

/// A sunken box under `heading`, for a list.
pub fn well(ui: &mut Ui, heading: &str, contents: impl FnOnce(&mut Ui)) {
    let height = (ui.ctx().content_rect().height() - 330.0).clamp(80.0, 240.0);
    ui.label(semibold(heading));
    Frame::new().fill(Palette::of(ui).sunken).corner_radius(4).inner_margin(8).show(ui, |ui| {
        ui.vertical(|ui| {
            ui.set_width(ui.available_width());
            ui.set_height(height);
            ui.spacing_mut().item_spacing.y = 4.0;
            contents(ui);
        });
    });
}
