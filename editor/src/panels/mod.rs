//! The bars and the docked panels round the viewport: a file for each.

mod assets;
mod charts;
mod component_filter;
mod dock;
mod history;
mod inspector;
mod layers;
mod numbers;
mod outliner;
mod plots;
mod prefabs;
mod problems;
mod profiler;
mod status;
mod sweep;
mod tabs;
mod tiles;
mod timeline;
mod toolbar;
mod tuning;

pub use dock::Dock;
use egui::Ui;
pub use inspector::start_renaming;
pub use profiler::Timing;
pub use tabs::tab_bar;
pub use tiles::TITLE as TILES;
pub use timeline::TimelineStrip;

use crate::workspace::{Actions, Workspace};

/// A page in a [`Dock`]. It keeps only state of its own, such as a search text.
pub trait Panel {
    /// Short, and different from every other panel's.
    fn title(&self) -> &'static str;

    fn dock(&self) -> Dock;

    fn show(&mut self, ui: &mut Ui, workspace: &Workspace, actions: &mut Actions);
}

pub struct Panels(Vec<Box<dyn Panel>>);

impl Default for Panels {
    fn default() -> Self {
        Self(vec![
            Box::<outliner::Outliner>::default(),
            Box::new(layers::Layers),
            Box::<prefabs::Prefabs>::default(),
            Box::new(tiles::Tiles),
            Box::new(inspector::Inspector),
            Box::<assets::Assets>::default(),
            Box::new(history::History),
            Box::<tuning::TuningPanel>::default(),
            Box::new(problems::Problems),
            Box::<sweep::SweepPanel>::default(),
            Box::new(plots::Plots),
            Box::new(profiler::Profiler),
            Box::<crate::attach::AttachPanel>::default(),
        ])
    }
}

impl Panels {
    /// Fills the edges of `ui`, and leaves the middle for the viewport.
    pub fn show(&mut self, ui: &mut Ui, workspace: &Workspace, actions: &mut Actions) {
        toolbar::show(ui, workspace, actions);
        status::show(ui, &self.0, workspace, actions);
        dock::show_all(ui, &mut self.0, workspace, actions);
    }
}
