//! The top bar: menus, tools, play controls and view switches.

use egui::{Align, DragValue, Frame, Layout, Margin, Ui};

use crate::commands::{self, MENUS, Menu, Section};
use crate::ui::{Palette, command_button, command_items};
use crate::workspace::{Actions, Workspace};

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
    (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (1.0, 7.0);
    MENUS.iter().for_each(|menu| {
        _ = ui.menu_button(menu.title, |ui| menu_contents(ui, menu, workspace, actions))
    });
    for section in commands::TOOLS {
        ui.separator();
        buttons(ui, section, workspace, actions);
    }
    ui.separator();
    let transport_width = commands::TRANSPORT.len() as f32 * 28.0;
    let to_middle = ui.ctx().content_rect().center().x - transport_width / 2.0 - ui.cursor().left();
    ui.add_space(to_middle.max(8.0));
    buttons(ui, commands::TRANSPORT, workspace, actions);

    let rest = egui::vec2(ui.available_width().max(RIGHT_WIDTH), ui.available_height());
    ui.allocate_ui_with_layout(rest, Layout::right_to_left(Align::Center), |ui| {
        commands::SWITCHES
            .iter()
            .rev()
            .for_each(|command| command_button(ui, command, workspace, actions));
        cell_size(ui, workspace, actions);
        ui.separator();
        [&commands::REDO, &commands::UNDO]
            .into_iter()
            .for_each(|command| command_button(ui, command, workspace, actions));
    });
}

fn buttons(ui: &mut Ui, section: Section, workspace: &Workspace, actions: &mut Actions) {
    section.iter().for_each(|command| command_button(ui, command, workspace, actions));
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
        actions.change(move |workspace| workspace.settings.cell_size = size);
    }
}

fn menu_contents(ui: &mut Ui, menu: &Menu, workspace: &Workspace, actions: &mut Actions) {
    ui.set_min_width(230.0);
    ui.spacing_mut().button_padding.x = 6.0;
    ui.spacing_mut().item_spacing.y = 2.0;
    for (index, section) in menu.sections.iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        command_items(ui, section, workspace, actions);
        if index == 0 && menu.title == MENUS[0].title {
            recent_files(ui, workspace, actions);
        }
    }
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
                    let path = path.clone();
                    actions.change(move |workspace| workspace.open(&path));
                }
            }
        });
        response.accessible_name("Open recent");
    });
}
