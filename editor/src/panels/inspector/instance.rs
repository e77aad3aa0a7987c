//! What the inspector says of a prefab instance as a whole, and what can be done with it.

use egui::{Align, Button, Label, Layout, RichText, Ui};
use lucide_icons::Icon;

use super::subject::Subject;
use crate::commands::entities::{APPLY_ALL, OPEN_PREFAB, REVERT_ALL, UNPACK};
use crate::document::Transaction;
use crate::document::overrides::{Instance, Override};
use crate::ui::{self, Palette};
use crate::workspace::Actions;

pub fn show(ui: &mut Ui, subject: &Subject<'_>, instance: &Instance, actions: &mut Actions) {
    let (id, level) = (subject.first_id(), subject.tab.level());
    let what = if *id == instance.id { "Instance" } else { "Part" };
    line(ui, |ui| {
        for command in [&UNPACK, &REVERT_ALL, &APPLY_ALL, &OPEN_PREFAB] {
            ui::command_button(ui, command, subject.workspace, actions);
        }
        RichText::new(format!("{what} of {}", instance.name)).color(Palette::of(ui).accent)
    });
    for found in instance.overrides(level) {
        let name = match &found {
            Override::RemovedComponent(path) if path.entity == *id => path.component.as_str(),
            Override::RemovedPart(part) if *id == instance.id => &part[id.len() + 1..],
            _ => continue,
        };
        line(ui, |ui| {
            let button = Button::new((ui::icon(Icon::RotateCcw).size(11.0), "Put back")).small();
            if ui.add(button).accessible_name(format!("Put back {name}")).clicked() {
                actions.edit(Transaction::new(format!("Put back {name}"), found.revert(level)));
            }
            RichText::new(format!("Without {name}")).weak()
        });
    }
}

/// Buttons at the right, and the text that `buttons` gives in what is left.
fn line(ui: &mut Ui, buttons: impl FnOnce(&mut Ui) -> RichText) {
    let size = egui::vec2(ui.available_width(), 20.0);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        let text = buttons(ui);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add(Label::new(text).truncate())
        });
    });
}
