//! The small buttons that stand in a sentence.

use egui::{Button, Color32, Response, RichText, Ui, vec2};
use levelsmith_runtime::schema::Name;

use crate::ui::{self, Palette};
use crate::workspace::Slot;

/// Words and chips, wrapped to the inspector's width.
pub fn line<R>(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> R) -> R {
    let line = ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(4.0, 3.0);
        ui.spacing_mut().button_padding = vec2(5.0, 1.0);
        ui.spacing_mut().interact_size.y = 19.0;
        add(ui)
    });
    line.inner
}

/// `name` is what screen readers and tests call it.
pub fn chip(ui: &mut Ui, name: &str, text: &str, color: Color32) -> Response {
    let fitted = ui::fit_end(ui, text, egui::TextStyle::Button, ui.max_rect().width() - 16.0);
    let button =
        Button::new(RichText::new(fitted).color(color)).wrap_mode(egui::TextWrapMode::Extend);
    ui.add(button).accessible_name(name)
}

/// A chip for what is filled in.
pub fn value(ui: &mut Ui, name: &str, text: &str) -> Response {
    let palette = Palette::of(ui);
    if text.is_empty() {
        chip(ui, name, "…", palette.weak)
    } else {
        chip(ui, name, text, palette.accent)
    }
}

/// A chip for a word of the sentence itself.
pub fn keyword(ui: &mut Ui, name: &str, text: &str) -> Response {
    chip(ui, name, text, Palette::of(ui).strong)
}

pub fn row(ui: &mut Ui, name: &str) -> Response {
    ui::name_row(ui, name, "")
}

/// One of the `known` words, or a new one that is typed.
pub fn word(
    ui: &mut Ui,
    name: &str,
    current: &str,
    known: impl FnOnce() -> Vec<Name>,
) -> Option<Name> {
    pick_word(&value(ui, name, current), known)
}

pub fn pick_word(button: &Response, known: impl FnOnce() -> Vec<Name>) -> Option<Name> {
    let list = |ui: &mut Ui| {
        let known = known();
        let names: Vec<_> = known.iter().map(Name::as_str).chain([Slot::NONE]).collect();
        ui.weak("Pick one, or type a new one.");
        ui::open_list(ui, &names, |typed| vec![typed.to_owned()], row).inspect(|_| ui.close())
    };
    let picked = ui::picker_popup(button).show(list)?.inner?;
    Some(if picked == Slot::NONE { Name::default() } else { picked.into() })
}

/// The one of a few `choices` that is picked from the menu of `button`.
pub fn menu<T: Copy>(button: &Response, choices: &[(T, &str)]) -> Option<T> {
    let list = |ui: &mut Ui| choices.iter().filter(|(_, text)| ui.button(*text).clicked()).last();
    egui::Popup::menu(button).show(list)?.inner.map(|(choice, _)| *choice)
}
