//! The places that panels go, each with a strip of titles to choose from.

use egui::{Button, Frame, Margin, Rangef, Ui};

use crate::ui::{Palette, semibold};
use crate::workspace::{Actions, Dock, ViewAction, Workspace};

pub fn show_all(ui: &mut Ui, workspace: &Workspace, actions: &mut Actions) {
    let window = ui.ctx().content_rect().size();
    let left = Place {
        dock: Dock::UpperLeft,
        container: egui::Panel::left("left dock"),
        usual_size: 208.0,
        sizes: Rangef::new(150.0, window.x * 0.3),
    };
    let least_of = |dock| workspace.front_panel(dock).map_or(0.0, |it| it.least_height);
    let lower_left = Place {
        dock: Dock::LowerLeft,
        container: egui::Panel::bottom("lower left dock"),
        usual_size: 290.0,
        sizes: Rangef::new(
            least_of(Dock::LowerLeft).min(window.y * 0.62).max(90.0),
            window.y * 0.7,
        ),
    };
    let right = Place {
        dock: Dock::Right,
        container: egui::Panel::right("right dock"),
        usual_size: 296.0,
        sizes: Rangef::new(250.0, window.x * 0.45),
    };
    let least_height = least_of(Dock::Bottom);
    let bottom = Place {
        dock: Dock::Bottom,
        container: egui::Panel::bottom("bottom dock"),
        usual_size: 150.0,
        sizes: Rangef::new(least_height.min(window.y * 0.6), window.y * 0.6),
    };
    left.contain(ui, workspace, actions, |ui, actions| {
        lower_left.show(ui, workspace, actions);
        egui::CentralPanel::no_frame().show(ui, |ui| fill(ui, Dock::UpperLeft, workspace, actions));
    });
    right.show(ui, workspace, actions);
    if workspace.front_panel(Dock::Bottom).is_some() {
        bottom.show(ui, workspace, actions);
    }
    for panel in workspace.panels_in(Dock::Strip) {
        let margin = Margin { left: 8, right: 8, top: 2, bottom: 5 };
        let frame = Frame::new().fill(Palette::of(ui).bar).inner_margin(margin);
        let strip = egui::Panel::bottom(panel.title).resizable(false).frame(frame);
        strip.show(ui, |ui| panel.show(ui, workspace, actions));
    }
}

/// How high the bottom dock is, in points: zero while it is closed.
pub fn bottom_height(workspace: &Workspace) -> f32 {
    let is_open = workspace.front_panel(Dock::Bottom).is_some();
    kept_size(workspace, Dock::Bottom).filter(|_| is_open).unwrap_or(0) as f32
}

fn kept_size(workspace: &Workspace, dock: Dock) -> Option<u32> {
    workspace.settings.docks.get(&dock)?.size
}

struct Place {
    dock: Dock,
    container: egui::Panel,
    usual_size: f32,
    sizes: Rangef,
}

impl Place {
    fn show(self, ui: &mut Ui, workspace: &Workspace, actions: &mut Actions) {
        let dock = self.dock;
        self.contain(ui, workspace, actions, |ui, actions| fill(ui, dock, workspace, actions));
    }

    fn contain(
        self,
        ui: &mut Ui,
        workspace: &Workspace,
        actions: &mut Actions,
        add: impl FnOnce(&mut Ui, &mut Actions),
    ) {
        let kept = kept_size(workspace, self.dock);
        let container = (self.container.resizable(true))
            .default_size(kept.map_or(self.usual_size, |size| size as f32))
            .size_range(self.sizes)
            .frame(Frame::new().fill(Palette::of(ui).panel));
        let shown = container.show(ui, |ui| {
            // Contents that are too large are cut off, rather than push the dock wider.
            let (_, area) = ui.allocate_space(ui.available_size());
            add(&mut ui.new_child(egui::UiBuilder::new().max_rect(area)), actions);
        });
        let area = shown.response.rect;
        let is_at_side = matches!(self.dock, Dock::UpperLeft | Dock::Right);
        let size = if is_at_side { area.width() } else { area.height() } as u32;
        if kept != Some(size) {
            actions.push(ViewAction::ResizeDock(self.dock, size));
        }
    }
}

fn fill(ui: &mut Ui, dock: Dock, workspace: &Workspace, actions: &mut Actions) {
    let Some(front) = workspace.front_panel(dock) else { return };
    if dock != Dock::Bottom {
        let titles: Vec<_> = workspace.panels_in(dock).map(|panel| panel.title).collect();
        Frame::new().inner_margin(Margin { left: 3, right: 3, top: 4, bottom: 0 }).show(ui, |ui| {
            ui.horizontal_wrapped(|ui| title_strip(ui, &titles, front.title, actions));
        });
    }
    let margin =
        Margin { left: 8, right: 8, top: if dock == Dock::Bottom { 8 } else { 2 }, bottom: 4 };
    Frame::new().inner_margin(margin).show(ui, |ui| front.show(ui, workspace, actions));
}

fn title_strip(ui: &mut Ui, titles: &[&'static str], front: &str, actions: &mut Actions) {
    let palette = Palette::of(ui);
    ui.spacing_mut().item_spacing.x = 0.0;
    ui.spacing_mut().button_padding.x = 6.0;
    for &title in titles {
        let color = if title == front { palette.strong } else { palette.weak };
        let text = semibold(title).size(12.0).color(color);
        let response = ui.add(Button::new(text).frame_when_inactive(false));
        if title == front && titles.len() > 1 {
            let area = response.rect;
            ui.painter().hline(area.x_range().shrink(6.0), area.bottom(), (1.5, palette.accent));
        }
        if response.clicked() {
            actions.push(ViewAction::ShowPanel(title));
        }
    }
}
