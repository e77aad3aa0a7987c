//! What the inspector says of a prefab instance as a whole, and what can be done with it.

use egui::{Button, RichText, Ui};
use levelsmith_model::document::Transaction;
use levelsmith_model::document::overrides::Override;
use lucide_icons::Icon;

use super::subject::Inspected;
use crate::features::prefabs::{APPLY_ALL, OPEN_PREFAB, REVERT_ALL, SelectedInstance, UNPACK};
use crate::ui;
use crate::ui::Palette;
use crate::workspace::{Actions, command_button};

pub fn show(
    ui: &mut Ui,
    subject: &Inspected<'_>,
    selected: &SelectedInstance,
    actions: &mut Actions,
) {
    let SelectedInstance { instance, overrides, .. } = selected;
    let id = subject.first_id();
    let level = subject.tab.level();
    let what = if *id == instance.id { "Instance" } else { "Part" };
    line(ui, |ui| {
        for command in [UNPACK, REVERT_ALL, APPLY_ALL, OPEN_PREFAB] {
            command_button(ui, command, subject.workspace, actions);
        }
        RichText::new(format!("{what} of {}", instance.name)).color(Palette::of(ui).accent)
    });
    for found in overrides {
        let name = match found {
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
    ui::row_from_right(ui, 20.0, |ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        let text = buttons(ui);
        ui::label_in_rest(ui, text);
    });
}
