//! The values that were changed on both sides of a merge: which of each to keep.

use egui::{RichText, Ui};
use egui_extras::{Column, TableBuilder};
use levelsmith_runtime::scene::{Conflict, Side};

use crate::ui::{Flow, buttons, primary_button};
use crate::workspace::{Action, Actions, Dialog, Workspace};

/// Gives the actions for a side of each conflict.
type Resolve = Box<dyn FnOnce(&[Side]) -> Vec<Action>>;

pub struct Conflicts {
    text: String,
    /// Of our column and of theirs.
    headings: [String; 2],
    /// Of the buttons that choose a whole column.
    take_all: [&'static str; 2],
    conflicts: Vec<Conflict>,
    choices: Vec<Side>,
    then: Option<Resolve>,
    /// For conflicts that are in a file, and so can wait: whether they are still there.
    is_current: Option<Box<dyn Fn() -> bool>>,
}

impl Conflicts {
    /// Between unsaved edits and the file of `scene_name`.
    pub fn new(
        scene_name: &str,
        conflicts: Vec<Conflict>,
        then: impl FnOnce(&[Side]) -> Vec<Action> + 'static,
    ) -> Self {
        Self {
            text: format!(
                "{scene_name} was changed outside the editor while you had unsaved edits. Everything else merges."
            ),
            headings: ["Yours", "In the file"].map(str::to_owned),
            take_all: ["All yours", "All from the file"],
            choices: conflicts.iter().map(|conflict| conflict.suggested).collect(),
            conflicts,
            then: Some(Box::new(then)),
            is_current: None,
        }
    }

    /// Between git's markers in `file_name`, which call the sides `labels`.
    pub fn of_git(
        file_name: &str,
        [ours, theirs]: [String; 2],
        conflicts: Vec<Conflict>,
        is_current: impl Fn() -> bool + 'static,
        then: impl FnOnce(&[Side]) -> Vec<Action> + 'static,
    ) -> Self {
        let task = if conflicts.is_empty() {
            "Both sides' changes fit together"
        } else {
            "Choose a value in each row"
        };
        let heading = |side: &str, label: String| match label.is_empty()
            || label.eq_ignore_ascii_case(side)
        {
            true => side.to_owned(),
            false => format!("{side} ({label})"),
        };
        Self {
            text: format!(
                "git left conflicts in {file_name}. {task}. Merge writes the file with all other changes of \
                 both sides, and keeps your unsaved edits here."
            ),
            headings: [heading("Ours", ours), heading("Theirs", theirs)],
            take_all: ["All ours", "All theirs"],
            is_current: Some(Box::new(is_current)),
            ..Self::new(file_name, conflicts, then)
        }
    }

    fn table(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        let value_width = ui.available_width() * 0.3;
        let heights = self.conflicts.iter().map(|it| if it.cause.is_empty() { 24.0 } else { 40.0 });
        TableBuilder::new(ui)
            .cell_layout(egui::Layout::left_to_right(egui::Align::Center))
            .striped(true)
            .column(Column::remainder().clip(true))
            .columns(Column::exact(value_width).clip(true), 2)
            .min_scrolled_height(0.0)
            .max_scroll_height(300.0)
            .header(20.0, |mut header| {
                for title in ["Changed on both sides", &self.headings[0], &self.headings[1]] {
                    header.col(|ui| _ = ui.weak(title));
                }
            })
            .body(|body| {
                body.heterogeneous_rows(heights, |mut cells| {
                    let conflict = &self.conflicts[cells.index()];
                    let choice = &mut self.choices[cells.index()];
                    cells.col(|ui| place_label(ui, conflict));
                    cells.col(|ui| value_button(ui, choice, Side::Ours, &conflict.ours));
                    cells.col(|ui| value_button(ui, choice, Side::Theirs, &conflict.theirs));
                });
            });
    }
}

fn place_label(ui: &mut Ui, Conflict { place, cause, .. }: &Conflict) {
    if cause.is_empty() {
        ui.label(place);
        return;
    }
    ui.vertical(|ui| {
        ui.add_space(3.0);
        ui.label(place);
        ui.label(RichText::new(cause).small().weak());
    });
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
        self.is_current.is_some()
    }

    fn holds_work(&self) -> bool {
        !self.can_escape()
    }

    fn show(&mut self, ui: &mut Ui, _: &Workspace, actions: &mut Actions) -> Flow {
        if self.is_current.as_ref().is_some_and(|is_current| !is_current()) {
            return Flow::Close;
        }
        ui.label(&self.text);
        if !self.conflicts.is_empty() {
            ui.scope(|ui| self.table(ui));
        }
        let mut flow = Flow::Stay;
        let is_done = buttons(ui, |ui| {
            let is_done = primary_button(ui, "Merge");
            if self.can_escape() && ui.button("Later").clicked() {
                flow = Flow::Close;
            }
            for (label, side) in self.take_all.into_iter().zip([Side::Ours, Side::Theirs]).rev() {
                if self.choices.len() > 1 && ui.button(label).clicked() {
                    self.choices.fill(side);
                }
            }
            is_done
        });
        let Some(then) = self.then.take_if(|_| is_done) else { return flow };
        actions.extend(then(&self.choices));
        Flow::Close
    }
}
