//! The strip of open scenes above the viewport. It shows once there are two.

use egui::{Button, Frame, Margin, RichText, ScrollArea, Ui};
use lucide_icons::Icon;

use crate::ui::{Palette, icon_button};
use crate::workspace::{Actions, FileAction, Tab, Workspace};

pub fn tab_bar(ui: &mut Ui, workspace: &Workspace, actions: &mut Actions) {
    if workspace.tabs().len() < 2 {
        return;
    }
    let frame = Frame::new().fill(Palette::of(ui).bar).inner_margin(Margin::symmetric(4, 3));
    egui::Panel::top("scene tabs").frame(frame).show(ui, |ui| {
        ScrollArea::horizontal().show(ui, |ui| {
            ui.horizontal(|ui| {
                workspace.tabs().iter().for_each(|tab| show_tab(ui, tab, workspace, actions))
            });
        });
    });
}

fn show_tab(ui: &mut Ui, tab: &Tab, workspace: &Workspace, actions: &mut Actions) {
    let id = tab.id();
    let name = tab.name();
    let palette = Palette::of(ui);
    let (fill, color) = if id == workspace.tab().id() {
        (palette.selected, palette.strong)
    } else {
        (palette.bar, palette.weak)
    };
    let shown = Frame::new().fill(fill).corner_radius(4).show(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        let text = RichText::new(format!("{}{name}", if tab.is_unsaved() { "*" } else { "" }))
            .color(color);
        let response = ui
            .add(Button::new(text).frame_when_inactive(false))
            .on_hover_text(tab.level().path.display().to_string());
        if icon_button(ui, Icon::X, &format!("Close {name}")).clicked() || response.middle_clicked()
        {
            actions.push(FileAction::CloseTab(id));
        } else if response.clicked() {
            actions.push(FileAction::ShowTab(id));
        }
    });
    let revealed = egui::Id::unique("revealed tab");
    if id == workspace.tab().id() && ui.data(|data| data.get_temp(revealed)) != Some(id) {
        ui.data_mut(|data| data.insert_temp(revealed, id));
        shown.response.scroll_to_me(None);
    }
}
