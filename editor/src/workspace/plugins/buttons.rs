//! Commands as buttons, and as lines of a menu.

use egui::{Button, Color32, Ui};
use lucide_icons::Icon;

use super::{Command, Menu};
use crate::ui::{icon, square_button};
use crate::workspace::{Actions, Workspace};

/// The command `id` as a toolbar button, if the project in front has it.
pub fn command_button(ui: &mut Ui, id: &'static str, workspace: &Workspace, actions: &mut Actions) {
    if let Some(command) = workspace.command(id) {
        let face = (command.icon.unwrap_or(Icon::Dot), command.name);
        button(ui, command, face, command.is_checked(workspace), workspace, actions);
    }
}

/// A [`command_button`] with another icon and name, which is never checked.
pub fn command_button_as(
    ui: &mut Ui,
    id: &'static str,
    face: (Icon, &str),
    workspace: &Workspace,
    actions: &mut Actions,
) {
    if let Some(command) = workspace.command(id) {
        button(ui, command, face, false, workspace, actions);
    }
}

fn button(
    ui: &mut Ui,
    command: &Command,
    (icon, name): (Icon, &str),
    is_checked: bool,
    workspace: &Workspace,
    actions: &mut Actions,
) {
    let add = |ui: &mut Ui| square_button(ui, icon, 27.0, is_checked);
    let response = ui.add_enabled_ui(command.is_enabled(workspace), add).inner;
    let tooltip = |ui: &mut Ui| {
        ui.horizontal(|ui| {
            ui.label(name);
            ui.weak(workspace.shortcut(command.id));
        });
    };
    if response.accessible_name(name).on_hover_ui(tooltip).on_disabled_hover_ui(tooltip).clicked() {
        actions.run(command.id);
    }
}

/// The commands of `menu` as its lines. `after_first` adds to the first section.
pub fn menu_items(
    ui: &mut Ui,
    menu: Menu,
    workspace: &Workspace,
    actions: &mut Actions,
    after_first: impl Fn(&mut Ui, &mut Actions),
) {
    for (index, section) in workspace.sections(menu).into_iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        for command in section {
            menu_item(ui, command, workspace, actions);
        }
        if index == 0 {
            after_first(ui, actions);
        }
    }
}

fn menu_item(ui: &mut Ui, command: &Command, workspace: &Workspace, actions: &mut Actions) {
    let mark = if command.is_checked(workspace) { Some(Icon::Check) } else { command.icon };
    let mark = mark.map_or_else(|| icon(Icon::Dot).color(Color32::TRANSPARENT), icon);
    let button =
        Button::new((mark, command.name)).gap(8.0).shortcut_text(workspace.shortcut(command.id));
    if ui.add_enabled(command.is_enabled(workspace), button).accessible_name(command.name).clicked()
    {
        actions.run(command.id);
        ui.close();
    }
}
