//! A sentence and a few buttons.

use egui::Ui;

use crate::ui::{Flow, buttons, primary_button};
use crate::workspace::{Action, Actions, Dialog, Workspace};

/// A sentence, and the actions of each answer.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Question {
    title: &'static str,
    text: String,
    choices: Vec<Choice>,
    cancel: &'static str,
}

#[derive(Clone, Debug, PartialEq)]
struct Choice {
    label: &'static str,
    then: Vec<Action>,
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

    /// Adds a button. Enter presses the first, and Cancel comes by itself.
    pub fn choice(
        mut self,
        label: &'static str,
        then: impl IntoIterator<Item = impl Into<Action>>,
    ) -> Self {
        self.choices.push(Choice { label, then: then.into_iter().map(Into::into).collect() });
        self
    }
}

pub struct QuestionDialog(pub Question);

impl Dialog for QuestionDialog {
    fn title(&self) -> &str {
        self.0.title
    }

    fn show(&mut self, ui: &mut Ui, _: &Workspace, actions: &mut Actions) -> Flow {
        let Question { text, choices, cancel, .. } = &mut self.0;
        ui.label(&*text);
        let chosen = buttons(ui, |ui| {
            let Some((first, others)) = choices.split_first() else {
                return primary_button(ui, "OK").then_some(0);
            };
            let mut clicks = vec![primary_button(ui, first.label)];
            let labels = others.iter().map(|choice| choice.label).chain([*cancel]);
            clicks.extend(labels.map(|label| ui.button(label).clicked()));
            clicks.into_iter().position(|is_clicked| is_clicked)
        });
        let Some(index) = chosen else { return Flow::Stay };
        if let Some(choice) = choices.drain(..).nth(index) {
            actions.extend(choice.then);
        }
        Flow::Close
    }
}
