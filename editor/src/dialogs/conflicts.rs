//! The values that were changed both in the editor and outside it: which of each to keep.

use egui::{RichText, Ui};
use egui_extras::{Column, TableBuilder};
use levelsmith_runtime::internal::scene::{Conflict, Merge, Scene, Side};

use super::{Dialog, Flow, buttons};
use crate::ui::primary_button;
use crate::workspace::Workspace;

type OnResolved = Box<dyn FnOnce(&mut Workspace, Scene)>;

pub struct Conflicts {
    scene_name: String,
    merge: Merge,
    choices: Vec<Side>,
    then: Option<OnResolved>,
}

impl Conflicts {
    pub fn new(
        scene_name: String,
        merge: Merge,
        then: impl FnOnce(&mut Workspace, Scene) + 'static,
    ) -> Self {
        let choices = vec![Side::Ours; merge.conflicts().len()];
        Self { scene_name, merge, choices, then: Some(Box::new(then)) }
    }

    fn table(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        let value_width = ui.available_width() * 0.3;
        TableBuilder::new(ui)
            .cell_layout(egui::Layout::left_to_right(egui::Align::Center))
            .striped(true)
            .column(Column::remainder().clip(true))
            .columns(Column::exact(value_width).clip(true), 2)
            .min_scrolled_height(0.0)
            .max_scroll_height(300.0)
            .header(20.0, |mut header| {
                for title in ["Changed on both sides", "Yours", "In the file"] {
                    header.col(|ui| _ = ui.weak(title));
                }
            })
            .body(|body| {
                body.rows(24.0, self.choices.len(), |mut cells| {
                    let Conflict { place, ours, theirs, .. } =
                        &self.merge.conflicts()[cells.index()];
                    let choice = &mut self.choices[cells.index()];
                    cells.col(|ui| _ = ui.label(place));
                    cells.col(|ui| value_button(ui, choice, Side::Ours, ours));
                    cells.col(|ui| value_button(ui, choice, Side::Theirs, theirs));
                });
            });
    }
}

fn value_button(ui: &mut Ui, choice: &mut Side, side: Side, value: &str) {
    let words: Vec<_> = value.split_whitespace().take(100).collect();
    let button = ui.radio_value(choice, side, format!("{:.200}", words.join(" ")));
    button.on_hover_ui(|ui| _ = ui.label(RichText::new(format!("{value:.2000}")).monospace()));
}

impl Dialog for Conflicts {
    fn title(&self) -> &str {
        "Which values stay?"
    }

    fn width(&self) -> f32 {
        760.0
    }

    fn can_escape(&self) -> bool {
        false
    }

    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) -> Flow {
        ui.label(format!(
            "{} was changed outside the editor while you had unsaved edits. Everything else merges.",
            self.scene_name
        ));
        ui.scope(|ui| self.table(ui));
        let is_done = buttons(ui, |ui| {
            let is_done = primary_button(ui, "Merge");
            for (label, side) in [("All from the file", Side::Theirs), ("All yours", Side::Ours)] {
                if self.choices.len() > 1 && ui.button(label).clicked() {
                    self.choices.fill(side);
                }
            }
            is_done
        });
        let Some(then) = self.then.take_if(|_| is_done) else { return Flow::Stay };
        then(workspace, self.merge.resolved(&self.choices));
        Flow::Close
    }
}
