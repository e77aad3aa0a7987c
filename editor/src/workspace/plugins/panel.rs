//! Panels, and the docks that they go into.

use std::cell::RefCell;

use egui::{RichText, Ui};
use levelsmith_runtime::crash::contain;
use serde::{Deserialize, Serialize};

use super::Plugins;
use crate::ui::Palette;
use crate::workspace::{Actions, Workspace};

/// A place for panels. All but the strip show one panel at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Dock {
    /// What is in the scene.
    UpperLeft,
    /// What can be put into it.
    LowerLeft,
    /// What is selected.
    Right,
    /// Under the viewport. It is closed until a title in the status line is clicked.
    Bottom,
    /// Right under the viewport, without a title, and as high as its contents.
    Strip,
    /// In place of the viewport, until it is closed, a tool is taken up or the game starts.
    Middle,
}

/// A page in a [`Dock`]. It keeps only state of its own, such as a search text.
pub trait Panel {
    /// Short, and different from every other panel's. The settings know it by this.
    fn title(&self) -> &'static str;

    /// Where it goes.
    fn dock(&self) -> Dock;

    /// Lays it out, on every frame on which it is in front.
    fn show(&mut self, ui: &mut Ui, workspace: &Workspace, actions: &mut Actions);

    /// Whether it is there right now.
    fn is_shown(&self, _workspace: &Workspace) -> bool {
        true
    }

    /// The least height that it needs, in points, if it is in a dock at the bottom.
    fn least_height(&self) -> f32 {
        70.0
    }

    /// What stands for it in the status line, if it is in the bottom dock.
    fn caption(&self, _ui: &Ui, _workspace: &Workspace) -> RichText {
        RichText::new(self.title())
    }
}

/// A registered panel. Its panic goes no further than its own place.
pub struct DockedPanel {
    pub title: &'static str,
    pub dock: Dock,
    pub least_height: f32,
    panel: RefCell<Box<dyn Panel>>,
}

impl DockedPanel {
    pub fn show(&self, ui: &mut Ui, workspace: &Workspace, actions: &mut Actions) {
        let show = |ui: &mut Ui| self.panel.borrow_mut().show(ui, workspace, actions);
        if let Err(crash) = contain(|| ui.push_id(self.title, show)) {
            ui.colored_label(Palette::of(ui).error, crash.of("This panel").to_string());
        }
    }

    pub fn caption(&self, ui: &Ui, workspace: &Workspace) -> RichText {
        contain(|| self.panel.borrow().caption(ui, workspace))
            .unwrap_or_else(|_| RichText::new(self.title))
    }
}

impl Plugins {
    /// Adds a panel, after those that its dock has.
    pub fn panel(&mut self, panel: impl Panel + 'static) {
        let docked = DockedPanel {
            title: panel.title(),
            dock: panel.dock(),
            least_height: panel.least_height(),
            panel: RefCell::new(Box::new(panel)),
        };
        self.panels.put(docked, &self.conditions, |panel| panel.title);
    }
}

impl Workspace {
    pub(crate) fn panels(&self) -> impl Iterator<Item = &DockedPanel> {
        let is_shown =
            |it: &&DockedPanel| contain(|| it.panel.borrow().is_shown(self)).unwrap_or(true);
        self.present(&self.plugins.panels).filter(is_shown)
    }

    pub(crate) fn panels_in(&self, dock: Dock) -> impl Iterator<Item = &DockedPanel> {
        self.panels().filter(move |panel| panel.dock == dock)
    }

    /// The panel that `dock` shows.
    pub(crate) fn front_panel(&self, dock: Dock) -> Option<&DockedPanel> {
        let chosen = self.settings.docks.get(&dock).and_then(|state| state.front.as_deref());
        let first =
            self.panels_in(dock).next().filter(|_| !matches!(dock, Dock::Bottom | Dock::Middle));
        self.panels_in(dock).find(|panel| Some(panel.title) == chosen).or(first)
    }
}
