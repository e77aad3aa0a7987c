//! Buttons. Each has a name for screen readers.

use egui::{Button, Color32, Key, Response, RichText, Ui, vec2};
use lucide_icons::Icon;

use super::{Palette, paint_icon};

/// A square button that shows only `icon`, with `name` as its tooltip.
pub fn icon_button(ui: &mut Ui, icon: Icon, name: &str) -> Response {
    square_button(ui, icon, 20.0, false).accessible_name(name).on_hover_text(name)
}

pub fn square_button(ui: &mut Ui, icon: Icon, side: f32, is_on: bool) -> Response {
    let button = Button::new("").selected(is_on).frame_when_inactive(is_on);
    let response = ui.add_sized(vec2(side, side), button);
    let palette = Palette::of(ui);
    let color = if is_on || response.hovered() { palette.strong } else { palette.text };
    paint_icon(ui.painter(), response.rect.center(), icon, (side * 0.6).max(13.0).round(), color);
    response
}

/// The look of a dialog's main button.
pub fn accent_button(text: &str) -> Button<'_> {
    let text = RichText::new(text).color(Color32::WHITE);
    Button::new(text).fill(Color32::from_rgb(38, 106, 204)).stroke(egui::Stroke::NONE)
}

/// The button that Enter presses.
pub fn primary_button(ui: &mut Ui, text: &str) -> bool {
    let is_entered = ui.is_enabled() && ui.input(|input| input.key_pressed(Key::Enter));
    let is_for_another =
        ui.memory(|memory| memory.focused().is_some()) && !ui.ctx().text_edit_focused();
    ui.add(accent_button(text)).clicked() || is_entered && !is_for_another
}
