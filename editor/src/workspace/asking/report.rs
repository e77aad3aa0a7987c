//! What did not carry over, into a project or into a Tiled map.

use egui::{ScrollArea, Ui};
use levelsmith_runtime::Problem;

use crate::ui::{Flow, buttons, counted, primary_button, well};
use crate::workspace::{Actions, Dialog, Workspace};

/// A list of what changed or did not carry over.
#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    title: &'static str,
    summary: String,
    warnings: Vec<Problem>,
}

impl Report {
    /// `warnings`, under the sentence `summary`.
    pub fn new(title: &'static str, summary: String, warnings: Vec<Problem>) -> Self {
        Self { title, summary, warnings }
    }
}

pub struct ReportDialog(pub Report);

impl Dialog for ReportDialog {
    fn title(&self) -> &str {
        self.0.title
    }

    fn width(&self) -> f32 {
        640.0
    }

    fn show(&mut self, ui: &mut Ui, _: &Workspace, _: &mut Actions) -> Flow {
        ui.label(&self.0.summary);
        let heading =
            counted(self.0.warnings.len(), "thing", "things") + " changed or did not carry over";
        well(ui, &heading, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                for Problem { message, file, line, .. } in &self.0.warnings {
                    ui.label(format!("• {message}"))
                        .on_hover_text(format!("{}:{line}", file.display()));
                }
            });
        });
        if buttons(ui, |ui| primary_button(ui, "OK")) { Flow::Close } else { Flow::Stay }
    }
}
