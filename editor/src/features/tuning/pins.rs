//! Fields of any entities, side by side.

use egui::{Button, Label, Sense, Ui, vec2};
use levelsmith_model::document::Transaction;
use levelsmith_runtime::replay::Probe;
use levelsmith_runtime::scene::{Address, Edit, FieldPath};
use levelsmith_runtime::schema::{FieldInfo, Kind};
use lucide_icons::Icon;

use super::{TITLE, hint, line, numbers, plots};
use crate::ui::{icon, icon_button, label_in_rest};
use crate::workspace::{Actions, Slot, Tab, TuningAction, ViewAction, Workspace};

/// The entries that tuning adds to the menu of a field in the inspector.
pub fn field_menu(
    ui: &mut Ui,
    tab: &Tab,
    path: &FieldPath,
    info: &FieldInfo,
    actions: &mut Actions,
) {
    let kind = info.kind.required();
    let is_one_row = !matches!(kind, Kind::Struct(_) | Kind::List(_) | Kind::Map(_) | Kind::Tiles);
    let pin = Button::new((icon(Icon::Pin), "Pin to Tuning"));
    if ui.add_enabled(is_one_row, pin).accessible_name("Pin to Tuning").clicked() {
        actions.push(TuningAction::Pin(tab.address_of(path), true));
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
    let owner =
        |pin: &Address| (pin.file.clone(), pin.path.entity.clone(), pin.path.component.clone());
    for group in pins.iter().map(owner).collect::<indexmap::IndexSet<_>>() {
        let (file, entity, component) = &group;
        let title = format!("{} · {component}", Address::join_file(file.as_ref(), entity));
        let title = Label::new(egui::RichText::new(title).small().weak());
        if ui.add(title.truncate().sense(Sense::click())).on_hover_text("Select it").clicked() {
            actions.select([entity.clone()]);
        }
        for pin in pins.iter().filter(|pin| owner(pin) == group) {
            ui.push_id(pin, |ui| line(ui, |ui| row(ui, pin, workspace, actions)));
        }
    }
}

fn row(ui: &mut Ui, pin: &Address, workspace: &Workspace, actions: &mut Actions) {
    if icon_button(ui, Icon::PinOff, &format!("Unpin {pin}")).clicked() {
        actions.push(TuningAction::Pin(pin.clone(), false));
    }
    let tab = workspace.tab();
    let path = &pin.path;
    let level = tab.document().level();
    let is_shown = tab.address_of(path) == *pin;
    // What has died, or lies in another file, can still be tuned.
    let live = (tab.is_live() && is_shown).then(|| tab.world().value(path)).flatten();
    let value = live.or_else(|| level.home_of(pin).ok()?.value(path));
    let info = tab.level().describe(path).ok().map(|(_, info)| info);
    let (_, area) =
        ui.allocate_space(vec2(ui.available_width() * 0.5, ui.spacing().interact_size.y));
    let layout = egui::Layout::left_to_right(egui::Align::Center);
    let mut cell = ui.new_child(egui::UiBuilder::new().max_rect(area).layout(layout));
    match (value, &info) {
        (Some(value), Some(info)) if tab.is_live() || !info.runtime => {
            let name = pin.to_string();
            let values = [value];
            let slot = Slot { name: &name, info, values: &values, tab, path };
            if let Some(change) = workspace.show_field(&mut cell, &slot) {
                let edit = Edit::set(change.path(path), &change.value);
                let file = pin.file.clone().or(level.asset()).filter(|_| !is_shown);
                actions.edit(Transaction::new(
                    format!("Set {name}"),
                    [file.iter().fold(edit, Edit::inside)],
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
