//! What did not carry over, into a project or into a Tiled map.

use egui::{ScrollArea, Ui};
use levelsmith_runtime::Problem;

use super::{Dialog, Flow, buttons, well};
use crate::ui::{counted, primary_button};
use crate::workspace::Workspace;

pub struct Report {
    title: &'static str,
    summary: String,
    warnings: Vec<Problem>,
}

impl Report {
    pub fn new(title: &'static str, summary: String, warnings: Vec<Problem>) -> Self {
        Self { title, summary, warnings }
    }
}

impl Dialog for Report {
    fn title(&self) -> &str {
        self.title
    }

    fn width(&self) -> f32 {
        640.0
    }

    fn show(&mut self, ui: &mut Ui, _: &mut Workspace) -> Flow {
        ui.label(&self.summary);
        let heading =
            counted(self.warnings.len(), "thing", "things") + " changed or did not carry over";
        well(ui, &heading, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                for Problem { message, file, line, .. } in &self.warnings {
                    ui.label(format!("• {message}"))
                        .on_hover_text(format!("{}:{line}", file.display()));
                }
            });
        });
        if buttons(ui, |ui| primary_button(ui, "OK")) { Flow::Close } else { Flow::Stay }
    }
}
