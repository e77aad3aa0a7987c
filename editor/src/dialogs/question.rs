//! A sentence and a few buttons.

use egui::Ui;

use super::{Dialog, Flow, buttons};
use crate::ui::primary_button;
use crate::workspace::{Change, Workspace};

pub struct Question {
    title: &'static str,
    text: String,
    /// Enter takes the first. Cancel comes by itself.
    choices: Vec<Choice>,
    cancel: &'static str,
}

struct Choice {
    label: &'static str,
    then: Change,
}

impl Question {
    /// With no choices added, it is a notice with an OK button.
    pub fn new(title: &'static str, text: impl ToString) -> Self {
        Self { title, text: text.to_string(), choices: Vec::new(), cancel: "Cancel" }
    }

    /// Gives the Cancel button another label.
    pub fn cancelled_by(self, cancel: &'static str) -> Self {
        Self { cancel, ..self }
    }

    pub fn choice(
        mut self,
        label: &'static str,
        then: impl FnOnce(&mut Workspace) + 'static,
    ) -> Self {
        self.choices.push(Choice { label, then: Box::new(then) });
        self
    }
}

impl Dialog for Question {
    fn title(&self) -> &str {
        self.title
    }

    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) -> Flow {
        ui.label(&self.text);
        let chosen = buttons(ui, |ui| {
            let Some((first, others)) = self.choices.split_first() else {
                return primary_button(ui, "OK").then_some(0);
            };
            let mut clicks = vec![primary_button(ui, first.label)];
            clicks.extend(
                others
                    .iter()
                    .map(|choice| choice.label)
                    .chain([self.cancel])
                    .map(|label| ui.button(label).clicked()),
            );
            clicks.into_iter().position(|is_clicked| is_clicked)
        });
        let Some(index) = chosen else { return Flow::Stay };
        if let Some(choice) = self.choices.drain(..).nth(index) {
            (choice.then)(workspace);
        }
        Flow::Close
    }
}
