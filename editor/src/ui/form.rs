//! What dialogs with a text field and one action have in common.

use std::path::{Path, PathBuf};

use egui::{Response, TextEdit, Ui};

use super::{Answer, Flow, Palette, ask, start_typing};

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
            start_typing(ui.ctx(), response.id, text);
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

    /// Shows the last error and the buttons.
    pub fn ask(&self, ui: &mut Ui, verb: &str) -> Option<Answer> {
        if let Some(error) = &self.error {
            ui.colored_label(Palette::of(ui).error, error);
        }
        ask(ui, verb, true)
    }

    /// Shows the last error and the buttons, and calls `accept` once `verb` is pressed.
    pub fn submit(&self, ui: &mut Ui, verb: &str, accept: impl FnOnce()) -> Flow {
        match self.ask(ui, verb) {
            Some(Answer::Accept) => {
                accept();
                Flow::Submit
            }
            Some(Answer::Cancel) => Flow::Close,
            None => Flow::Stay,
        }
    }
}

/// The path that `text` means: in the home folder after `~`, and otherwise relative to `folder`.
pub fn typed_path(text: &str, folder: &Path) -> PathBuf {
    let typed = Path::new(text.trim());
    let in_home = typed.strip_prefix("~").ok().zip(std::env::home_dir());
    in_home.map_or_else(|| folder.join(typed), |(rest, home)| home.join(rest))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tilde_alone_or_before_a_slash_is_the_home_folder() {
        let home = std::env::home_dir().unwrap();
        let folder = Path::new("here");
        let paths = ["~", " ~/games ", "~games"].map(|text| typed_path(text, folder));
        assert_eq!(paths, [home.clone(), home.join("games"), folder.join("~games")]);
    }
}
