//! The places that panels go, each with a strip of titles to choose from.

use egui::{Button, Frame, Margin, Rangef, RichText, Ui};
use levelsmith_runtime::crash::contain;
use serde::{Deserialize, Serialize};

use super::Panel;
use crate::ui::{Palette, semibold};
use crate::workspace::{Actions, Workspace};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Dock {
    /// What is in the scene.
    UpperLeft,
    /// What can be put into it.
    LowerLeft,
    Right,
    /// Under the viewport. It is closed until a title in the status line is clicked.
    Bottom,
}

impl Dock {
    fn container(self, workspace: &Workspace, window: egui::Rect) -> egui::Panel {
        let (panel, usual, range) = match self {
            Self::UpperLeft => {
                (egui::Panel::left("left dock"), 208.0, Rangef::new(150.0, window.width() * 0.3))
            }
            Self::LowerLeft => (
                egui::Panel::bottom("lower left dock"),
                290.0,
                Rangef::new(90.0, window.height() * 0.7),
            ),
            Self::Right => {
                (egui::Panel::right("right dock"), 296.0, Rangef::new(250.0, window.width() * 0.45))
            }
            Self::Bottom => (
                egui::Panel::bottom("bottom dock"),
                150.0,
                Rangef::new(70.0, window.height() * 0.6),
            ),
        };
        let kept = workspace.settings.docks.get(&self).and_then(|state| state.size);
        panel.resizable(true).default_size(kept.map_or(usual, |size| size as f32)).size_range(range)
    }

    /// The title of the panel that shows.
    pub(super) fn front(
        self,
        panels: &[Box<dyn Panel>],
        workspace: &Workspace,
    ) -> Option<&'static str> {
        let chosen = workspace.settings.docks.get(&self).and_then(|state| state.front.as_deref());
        let mut titles = self.titles(panels);
        titles
            .clone()
            .find(|title| Some(*title) == chosen)
            .or(titles.next().filter(|_| self != Self::Bottom))
    }

    pub(super) fn titles(
        self,
        panels: &[Box<dyn Panel>],
    ) -> impl Iterator<Item = &'static str> + Clone {
        panels.iter().filter(move |panel| panel.dock() == self).map(|panel| panel.title())
    }

    /// How high the bottom dock is, in points: zero while it is closed.
    pub fn bottom_height(workspace: &Workspace) -> f32 {
        let open = workspace.settings.docks.get(&Self::Bottom).filter(|it| it.front.is_some());
        open.and_then(|state| state.size).unwrap_or(0) as f32
    }

    /// Brings the panel called `title` to the front; with none, closes the bottom dock.
    pub fn bring_forward(self, workspace: &mut Workspace, title: Option<&str>) {
        workspace.settings.dock(self).front = title.map(str::to_owned);
    }
}

pub fn show_all(
    ui: &mut Ui,
    panels: &mut [Box<dyn Panel>],
    workspace: &Workspace,
    actions: &mut Actions,
) {
    let mut docks = Docks { panels, workspace, actions };
    docks.contain(ui, Dock::UpperLeft, |docks, ui| {
        docks.contain(ui, Dock::LowerLeft, |docks, ui| docks.fill(ui, Dock::LowerLeft));
        egui::CentralPanel::no_frame().show(ui, |ui| docks.fill(ui, Dock::UpperLeft));
    });
    docks.contain(ui, Dock::Right, |docks, ui| docks.fill(ui, Dock::Right));
    if Dock::Bottom.front(docks.panels, workspace).is_some() {
        docks.contain(ui, Dock::Bottom, |docks, ui| docks.fill(ui, Dock::Bottom));
    }
}

struct Docks<'a> {
    panels: &'a mut [Box<dyn Panel>],
    workspace: &'a Workspace,
    actions: &'a mut Actions,
}

impl Docks<'_> {
    fn contain(&mut self, ui: &mut Ui, dock: Dock, add: impl FnOnce(&mut Self, &mut Ui)) {
        let container = dock.container(self.workspace, ui.ctx().content_rect());
        let shown = container.frame(Frame::new().fill(Palette::of(ui).panel)).show(ui, |ui| {
            // Contents that are too large are cut off, rather than push the dock wider.
            let (_, area) = ui.allocate_space(ui.available_size());
            add(self, &mut ui.new_child(egui::UiBuilder::new().max_rect(area)));
        });
        let area = shown.response.rect;
        let size = Some(if matches!(dock, Dock::UpperLeft | Dock::Right) {
            area.width()
        } else {
            area.height()
        } as u32);
        if self.workspace.settings.docks.get(&dock).and_then(|state| state.size) != size {
            self.actions.change(move |workspace| workspace.settings.dock(dock).size = size);
        }
    }

    fn fill(&mut self, ui: &mut Ui, dock: Dock) {
        let front = dock.front(self.panels, self.workspace);
        if dock != Dock::Bottom {
            Frame::new().inner_margin(Margin { left: 3, right: 3, top: 4, bottom: 0 }).show(
                ui,
                |ui| {
                    ui.horizontal_wrapped(|ui| self.title_strip(ui, dock, front));
                },
            );
        }
        let Some(panel) = self.panels.iter_mut().find(|panel| Some(panel.title()) == front) else {
            return;
        };
        let margin =
            Margin { left: 8, right: 8, top: if dock == Dock::Bottom { 8 } else { 2 }, bottom: 4 };
        Frame::new().inner_margin(margin).show(ui, |ui| {
            let show = |ui: &mut Ui| panel.show(ui, self.workspace, self.actions);
            if let Err(crash) = contain(|| ui.push_id(front, show)) {
                ui.colored_label(Palette::of(ui).error, crash.of("This panel").to_string());
            }
        });
    }

    fn title_strip(&mut self, ui: &mut Ui, dock: Dock, front: Option<&str>) {
        let palette = Palette::of(ui);
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (0.0, 6.0);
        for title in dock.titles(self.panels) {
            let is_front = Some(title) == front;
            let text: RichText = semibold(title).size(12.0).color(if is_front {
                palette.strong
            } else {
                palette.weak
            });
            let response = ui.add(Button::new(text).frame_when_inactive(false));
            if is_front && dock.titles(self.panels).nth(1).is_some() {
                ui.painter().hline(
                    response.rect.x_range().shrink(6.0),
                    response.rect.bottom(),
                    (1.5, palette.accent),
                );
            }
            if response.clicked() {
                self.actions.change(move |workspace| dock.bring_forward(workspace, Some(title)));
            }
        }
    }
}
