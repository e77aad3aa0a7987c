//! The status line: what just happened or what the tool does, and a few figures.

use egui::{Button, Frame, Margin, RichText, Ui};

use crate::play::Run;
use crate::ui::{Palette, counted, rest_of_row, row_from_right};
use crate::workspace::{Actions, Dock, ViewAction, Workspace};

pub fn show(ui: &mut Ui, workspace: &Workspace, actions: &mut Actions) {
    let frame = Frame::new().fill(Palette::of(ui).bar).inner_margin(Margin::symmetric(8, 2));
    egui::Panel::bottom("status line").frame(frame).show(ui, |ui| {
        ui.style_mut().override_font_id = Some(egui::FontId::proportional(11.5));
        ui.spacing_mut().interact_size.y = 19.0;
        ui.spacing_mut().button_padding.y = 1.0;
        row_from_right(ui, 19.0, |ui| {
            bottom_dock_titles(ui, workspace, actions);
            ui.separator();
            ui.weak(figures(ui, workspace));
            rest_of_row(ui, |ui| {
                if let Some(text) = workspace.saving_text() {
                    ui.add(egui::Spinner::new().size(13.0));
                    ui.strong(text);
                }
                ui.add(egui::Label::new(message(ui, workspace)).truncate())
            });
        });
    });
}

fn message(ui: &Ui, workspace: &Workspace) -> RichText {
    let palette = Palette::of(ui);
    match &workspace.notice {
        Some(notice) => RichText::new(&notice.text).color(if notice.is_error {
            palette.error
        } else {
            palette.strong
        }),
        None if workspace.tab().run().is_some_and(Run::is_playing) => {
            RichText::new(workspace.advice().playing_hint(workspace.tab().world())).weak()
        }
        None if workspace.front_panel(Dock::Middle).is_some() => RichText::default(),
        None => RichText::new(workspace.tool_hint()).weak(),
    }
}

fn figures(ui: &Ui, workspace: &Workspace) -> String {
    let tab = workspace.tab();
    let screen = tab.view.screen;
    let world = tab.world();
    let mut figures = Vec::new();
    if tab.run().is_some() {
        figures.push(format!("tick {}", world.tick()));
        figures.extend(workspace.advice().figure(world));
    } else if let Some(pos) =
        ui.ctx().pointer_hover_pos().filter(|pos| screen.area().contains(*pos))
    {
        let point = screen.world(pos).round() + 0.0;
        figures.push(format!("{}, {}", point.x, point.y));
    }
    figures.push(counted(world.len(), "entity", "entities"));
    figures.push(format!("{:.0}%", screen.view.zoom * 100.0));
    figures.join("     ")
}

fn bottom_dock_titles(ui: &mut Ui, workspace: &Workspace, actions: &mut Actions) {
    let front = workspace.front_panel(Dock::Bottom).map(|panel| panel.title);
    ui.spacing_mut().item_spacing.x = 2.0;
    for panel in workspace.panels_in(Dock::Bottom) {
        let is_front = front == Some(panel.title);
        let button = Button::selectable(is_front, panel.caption(ui, workspace));
        if ui.add(button).accessible_name(panel.title).clicked() {
            actions.push(if is_front {
                ViewAction::CloseDock(Dock::Bottom)
            } else {
                ViewAction::ShowPanel(panel.title)
            });
        }
    }
}
