//! Lists to search and to choose from.

use egui::{Button, ComboBox, Key, Response, ScrollArea, TextEdit, Ui, vec2};
use lucide_icons::Icon;

use super::{Palette, icon, paint_icon};

pub fn search_field(ui: &mut Ui, text: &mut String, name: &str) -> Response {
    let field = TextEdit::singleline(text)
        .hint_text(name.to_owned())
        .prefix(icon(Icon::Search).weak().size(12.0));
    ui.add(field.desired_width(f32::INFINITY).margin(vec2(6.0, 3.0))).accessible_name(name)
}

/// Whether `text` has each word of `search`, in any letter case.
pub fn matches_search(text: &str, search: &str) -> bool {
    search.is_empty() || {
        let text = text.to_lowercase();
        search.to_lowercase().split_whitespace().all(|word| text.contains(word))
    }
}

/// The popup of `button` for a [`searchable_list`]. It stays open while its search is clicked.
pub fn picker_popup(button: &Response) -> egui::Popup<'static> {
    egui::Popup::menu(button).close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside)
}

/// The contents of a popup that picks one of `names`. Enter picks the first match. `row` draws one
/// of them, in a line's height.
pub fn searchable_list<'a>(
    ui: &mut Ui,
    names: impl IntoIterator<Item = &'a str>,
    mut row: impl FnMut(&mut Ui, &str) -> Response,
) -> Option<&'a str> {
    const WIDTH: f32 = 220.0;
    ui.set_width(WIDTH);
    let (id, frame) = (ui.scope_id().with("search"), ui.ctx().cumulative_frame_nr());
    // The search starts empty each time that the popup opens.
    let kept =
        ui.data(|data| data.get_temp::<(String, u64)>(id)).filter(|(_, shown)| shown + 1 >= frame);
    let mut search = kept.map(|(search, _)| search).unwrap_or_default();
    search_field(ui, &mut search, "Search").request_focus();
    let matches: Vec<_> = names.into_iter().filter(|name| matches_search(name, &search)).collect();
    ui.data_mut(|data| data.insert_temp(id, (search, frame)));

    let mut picked =
        matches.first().copied().filter(|_| ui.input(|input| input.key_pressed(Key::Enter)));
    if matches.is_empty() {
        ui.weak("Nothing matches.");
    }
    let row_height = ui.spacing().interact_size.y;
    let area =
        ScrollArea::vertical().min_scrolled_height(260.0).max_height(260.0).auto_shrink(false);
    area.show_rows(ui, row_height, matches.len(), |ui, rows| {
        ui.with_layout(egui::Layout::top_down_justified(egui::Align::LEFT), |ui| {
            picked = matches[rows]
                .iter()
                .copied()
                .filter(|name| row(ui, name).clicked())
                .last()
                .or(picked);
        });
    });
    picked.inspect(|_| ui.close())
}

/// A row of a [`searchable_list`] that is marked if it is the `current` one.
pub fn name_row(ui: &mut Ui, name: &str, current: &str) -> Response {
    ui.add(Button::selectable(name == current, name).truncate())
}

/// A button as wide as there is room, which shows `current` and is to open a list.
pub fn chooser_button(ui: &mut Ui, label: &str, current: &str) -> Response {
    let button = Button::new(current).right_text(icon(Icon::ChevronDown).size(12.0).weak());
    ui.add(button.truncate().min_size(vec2(ui.available_width(), 0.0))).accessible_name(label)
}

/// A [`chooser_button`] with its list of `names`.
pub fn name_chooser(
    ui: &mut Ui,
    label: &str,
    current: &str,
    names: impl FnOnce() -> Vec<String>,
) -> Option<String> {
    let list = |ui: &mut Ui| {
        let row = |ui: &mut Ui, name: &str| name_row(ui, name, current);
        searchable_list(ui, names().iter().map(String::as_str), row).map(str::to_owned)
    };
    picker_popup(&chooser_button(ui, label, current)).show(list)?.inner
}

/// A combo box with the arrow of a [`chooser_button`].
pub fn drop_down(id: &str, width: f32) -> ComboBox<'static> {
    ComboBox::from_id_salt(id).width(width).icon(|ui, area, _, _| {
        paint_icon(ui.painter(), area.center(), Icon::ChevronDown, 12.0, Palette::of(ui).weak)
    })
}

/// A drop-down that sets `value` to one of a few named `choices`.
pub fn choice_box<T: Copy + PartialEq>(
    ui: &mut Ui,
    label: &str,
    width: f32,
    value: &mut T,
    choices: &[(T, &str)],
) {
    let shown = choices.iter().find(|(choice, _)| choice == value).map_or("", |(_, name)| name);
    let combo = drop_down(label, width).selected_text(shown).show_ui(ui, |ui| {
        choices.iter().for_each(|(choice, name)| _ = ui.selectable_value(value, *choice, *name));
    });
    combo.response.accessible_name(label);
}
