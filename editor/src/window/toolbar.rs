//! The top bar: menus, tools, play controls and view switches.

use egui::{Align, DragValue, Frame, Layout, Margin, Ui};

use crate::ui::Palette;
use crate::workspace::{
    Actions, Command, FileAction, Menu, ViewAction, Workspace, command_button, ids, menu_items,
};

pub fn show(ui: &mut Ui, workspace: &Workspace, actions: &mut Actions) {
    let frame = Frame::new().fill(Palette::of(ui).bar).inner_margin(Margin::symmetric(6, 4));
    egui::Panel::top("toolbar").frame(frame).show(ui, |ui| {
        ui.spacing_mut().interact_size.y = 27.0;
        // On a narrow window the bar scrolls, so that no button is out of reach.
        let width = ui.available_width();
        egui::ScrollArea::horizontal().show(ui, |ui| {
            ui.set_min_width(width);
            egui::MenuBar::new().ui(ui, |ui| contents(ui, workspace, actions));
        });
    });
}

fn contents(ui: &mut Ui, workspace: &Workspace, actions: &mut Actions) {
    const RIGHT_WIDTH: f32 = 225.0;
    ui.spacing_mut().item_spacing.x = 1.0;
    ui.spacing_mut().button_padding.x = 7.0;
    for title in workspace.menu_titles() {
        ui.menu_button(title, |ui| menu_contents(ui, Menu::Bar(title), workspace, actions));
    }
    for section in workspace.sections(Menu::TOOLS) {
        ui.separator();
        buttons(ui, section, workspace, actions);
    }
    ui.separator();
    let controls = workspace.sections(Menu::PlayControls).concat();
    let transport_width = controls.len() as f32 * 28.0;
    let to_middle = ui.ctx().content_rect().center().x - transport_width / 2.0 - ui.cursor().left();
    ui.add_space(to_middle.max(8.0));
    buttons(ui, controls, workspace, actions);

    let rest = egui::vec2(ui.available_width().max(RIGHT_WIDTH), ui.available_height());
    ui.allocate_ui_with_layout(rest, Layout::right_to_left(Align::Center), |ui| {
        buttons(
            ui,
            workspace.sections(Menu::Switches).concat().into_iter().rev(),
            workspace,
            actions,
        );
        cell_size(ui, workspace, actions);
        ui.separator();
        command_button(ui, ids::REDO, workspace, actions);
        command_button(ui, ids::UNDO, workspace, actions);
    });
}

fn buttons<'a>(
    ui: &mut Ui,
    commands: impl IntoIterator<Item = &'a Command>,
    workspace: &Workspace,
    actions: &mut Actions,
) {
    for command in commands {
        command_button(ui, command.id, workspace, actions);
    }
}

fn cell_size(ui: &mut Ui, workspace: &Workspace, actions: &mut Actions) {
    let mut size = workspace.settings.cell_size;
    let field = DragValue::new(&mut size)
        .range(1..=1024)
        .speed(0.2)
        .suffix(" px")
        .update_while_editing(false);
    if ui
        .add(field)
        .accessible_name("Grid cell size")
        .on_hover_text("The size of a grid cell")
        .changed()
    {
        actions.push(ViewAction::SetCellSize(size));
    }
}

fn menu_contents(ui: &mut Ui, menu: Menu, workspace: &Workspace, actions: &mut Actions) {
    ui.set_min_width(230.0);
    ui.spacing_mut().button_padding.x = 6.0;
    ui.spacing_mut().item_spacing.y = 2.0;
    menu_items(ui, menu, workspace, actions, |ui, actions| {
        if menu == Menu::FILE {
            recent_files(ui, workspace, actions);
        }
    });
}

fn recent_files(ui: &mut Ui, workspace: &Workspace, actions: &mut Actions) {
    let files = &workspace.settings.recent_files;
    let label = (crate::ui::icon(lucide_icons::Icon::Clock), "Open recent");
    let submenu = egui::containers::menu::SubMenuButton::from_button(
        egui::Button::new(label)
            .gap(8.0)
            .right_text(egui::containers::menu::SubMenuButton::arrow_atom(None)),
    );
    ui.add_enabled_ui(!files.is_empty(), |ui| {
        let (response, _) = submenu.ui(ui, |ui| {
            for path in files {
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                let folder = path.parent().unwrap_or(path).display().to_string();
                if ui
                    .add(egui::Button::new(name.as_ref()).shortcut_text(folder))
                    .accessible_name(name)
                    .clicked()
                {
                    actions.push(FileAction::open(path));
                }
            }
        });
        response.accessible_name("Open recent");
    });
}
