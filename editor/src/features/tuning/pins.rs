//! Fields of any entities, side by side.

use egui::{Button, Label, Sense, Ui, vec2};
use levelsmith_model::document::Transaction;
use levelsmith_runtime::replay::Probe;
use levelsmith_runtime::scene::{Edit, FieldPath};
use levelsmith_runtime::schema::{FieldInfo, Kind};
use lucide_icons::Icon;

use super::{TITLE, hint, line, numbers, plots};
use crate::ui::{icon, icon_button, label_in_rest};
use crate::workspace::{Actions, Slot, TuningAction, ViewAction, Workspace};

/// The entries that tuning adds to the menu of a field in the inspector.
pub fn field_menu(ui: &mut Ui, path: &FieldPath, info: &FieldInfo, actions: &mut Actions) {
    let kind = info.kind.required();
    let is_one_row = !matches!(kind, Kind::Struct(_) | Kind::List(_) | Kind::Tiles);
    let pin = Button::new((icon(Icon::Pin), "Pin to Tuning"));
    if ui.add_enabled(is_one_row, pin).accessible_name("Pin to Tuning").clicked() {
        actions.push(TuningAction::Pin(path.clone(), true));
        actions.push(ViewAction::ShowPanel(TITLE));
    }
    let numbers = numbers::numbers_in(path, info);
    let plot = Button::new((icon(Icon::ChartLine), "Plot over time"));
    if ui.add_enabled(!numbers.is_empty(), plot).accessible_name("Plot over time").clicked() {
        numbers.into_iter().for_each(|path| plots::add(Probe::Field(path), actions));
    }
}

pub fn show(ui: &mut Ui, workspace: &Workspace, actions: &mut Actions) {
    let pins = workspace.tuning().pins();
    if pins.is_empty() {
        hint(ui, "Right-click a field's name in the inspector to pin it here.");
    }
    let owners: indexmap::IndexSet<_> =
        pins.iter().map(|pin| (&pin.entity, &pin.component)).collect();
    for (entity, component) in owners {
        let owner =
            Label::new(egui::RichText::new(format!("{entity} · {component}")).small().weak());
        if ui.add(owner.truncate().sense(Sense::click())).on_hover_text("Select it").clicked() {
            actions.select([entity.clone()]);
        }
        for path in pins.iter().filter(|pin| (&pin.entity, &pin.component) == (entity, component)) {
            ui.push_id(path, |ui| line(ui, |ui| row(ui, path, workspace, actions)));
        }
    }
}

fn row(ui: &mut Ui, path: &FieldPath, workspace: &Workspace, actions: &mut Actions) {
    if icon_button(ui, Icon::PinOff, &format!("Unpin {path}")).clicked() {
        actions.push(TuningAction::Pin(path.clone(), false));
    }
    let tab = workspace.tab();
    // What has died can still be tuned.
    let value = tab
        .is_live()
        .then(|| tab.world().value(path))
        .flatten()
        .or_else(|| tab.level().value(path));
    let info = tab.level().describe(path).ok().map(|(_, info)| info);
    let (_, area) =
        ui.allocate_space(vec2(ui.available_width() * 0.5, ui.spacing().interact_size.y));
    let layout = egui::Layout::left_to_right(egui::Align::Center);
    let mut cell = ui.new_child(egui::UiBuilder::new().max_rect(area).layout(layout));
    match (value, &info) {
        (Some(value), Some(info)) if tab.is_live() || !info.runtime => {
            let (name, values) = (path.to_string(), [value]);
            let slot = Slot { name: &name, info, values: &values, tab, path };
            if let Some(change) = workspace.show_field(&mut cell, &slot) {
                let path = change.path(path);
                actions.edit(Transaction::new(
                    format!("Set {name}"),
                    [Edit::set(path, &change.value)],
                ));
            }
        }
        _ => _ = cell.weak("absent"),
    }
    let label = label_in_rest(ui, path.fields.join("."));
    if let Some(info) = info {
        label.on_hover_text(info.help.as_str());
    }
}
