//! The window's bars, its docks and the viewport. They show what the plug-ins have registered.

mod dock;
mod status;
mod tabs;
mod toolbar;
mod viewport;

pub use viewport::Viewport;

use crate::workspace::{Actions, Workspace};

/// Fills the edges of `ui`, and leaves the middle for the viewport.
pub fn show_edges(ui: &mut egui::Ui, workspace: &Workspace, actions: &mut Actions) {
    toolbar::show(ui, workspace, actions);
    status::show(ui, workspace, actions);
    dock::show_all(ui, workspace, actions);
}
