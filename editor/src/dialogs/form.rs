//! What dialogs with a text field and one action have in common.

use std::fmt::Display;

use egui::text::{CCursor, CCursorRange};
use egui::{Response, TextEdit, Ui};

use super::{Flow, buttons};
use crate::ui::{Palette, primary_button};

#[derive(Default)]
pub struct Form {
    has_focused: bool,
    error: Option<String>,
}

impl Form {
    /// A field that starts with the keyboard, and with its text selected.
    pub fn first_field(&mut self, ui: &mut Ui, name: &str, text: &mut String) {
        let response = Self::field(ui, name, text);
        if !ui.is_sizing_pass() && !std::mem::replace(&mut self.has_focused, true) {
            let mut state = TextEdit::load_state(ui.ctx(), response.id).unwrap_or_default();
            state.cursor.set_char_range(Some(CCursorRange::two(
                CCursor::new(0),
                CCursor::new(text.chars().count()),
            )));
            state.store(ui.ctx(), response.id);
            response.request_focus();
        }
    }

    pub fn field(ui: &mut Ui, name: &str, text: &mut String) -> Response {
        let field = TextEdit::singleline(text).id_salt(name).hint_text(name.to_owned());
        ui.add(field.desired_width(f32::INFINITY).margin(egui::vec2(6.0, 4.0)))
            .accessible_name(name)
    }

    /// Gives the first field the keyboard again, and shows `error` from now on.
    pub fn retry(&mut self, error: Option<String>) {
        *self = Self { has_focused: false, error };
    }

    /// Shows the last error and the buttons. Says what was pressed: `verb`, Cancel, or nothing.
    pub fn ask(&self, ui: &mut Ui, verb: &str) -> Option<bool> {
        if let Some(error) = &self.error {
            ui.colored_label(Palette::of(ui).error, error);
        }
        let (accepts, cancels) =
            buttons(ui, |ui| (primary_button(ui, verb), ui.button("Cancel").clicked()));
        (accepts || cancels).then_some(accepts)
    }

    /// Calls `act` once `verb` is pressed. If that fails, the dialog stays with the reason.
    pub fn finish<E: Display>(
        &mut self,
        ui: &mut Ui,
        verb: &str,
        act: impl FnOnce() -> Result<(), E>,
    ) -> Flow {
        match self.ask(ui, verb).map(|accepts| if accepts { act() } else { Ok(()) }) {
            Some(Ok(())) => return Flow::Close,
            Some(Err(error)) => self.retry(Some(error.to_string())),
            None => {}
        }
        Flow::Stay
    }
}
