//! Lists to search and to choose from.

use egui::{Button, ComboBox, Key, Modifiers, Response, ScrollArea, TextEdit, Ui, vec2};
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

/// Those of `items` whose name matches `search`. Names that start with it come first, the shortest
/// in front, so that a name typed in full is the first.
pub fn best_matches<T>(
    items: impl IntoIterator<Item = T>,
    name: impl Fn(&T) -> &str,
    search: &str,
) -> Vec<T> {
    let mut matches: Vec<_> =
        items.into_iter().filter(|item| matches_search(name(item), search)).collect();
    let search = search.trim().to_lowercase();
    if !search.is_empty() {
        matches.sort_by_cached_key(|item| {
            (!name(item).to_lowercase().starts_with(&search), name(item).len())
        });
    }
    matches
}

/// How far the arrow keys have moved a list's choice down on this frame. It takes the presses.
pub fn arrow_steps(ui: &Ui) -> isize {
    let presses = |key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key));
    presses(Key::ArrowDown) as isize - presses(Key::ArrowUp) as isize
}

#[derive(Clone, Default)]
struct ListState {
    search: String,
    /// Among the matches.
    highlighted: usize,
    scrolled: f32,
    /// The frame on which it last showed.
    frame: u64,
}

/// The popup of `button` for a [`searchable_list`]. It stays open while its search is clicked.
pub fn picker_popup(button: &Response) -> egui::Popup<'static> {
    egui::Popup::menu(button).close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside)
}

/// The contents of a popup that picks one of `names`. The arrow keys move the choice, and Enter
/// takes it. `row` draws one of them, in a line's height.
pub fn searchable_list<'a>(
    ui: &mut Ui,
    names: impl IntoIterator<Item = &'a str>,
    row: impl FnMut(&mut Ui, &str) -> Response,
) -> Option<&'a str> {
    let names: Vec<_> = names.into_iter().collect();
    let picked = open_list(ui, &names, |_| Vec::new(), row).inspect(|_| ui.close())?;
    // The Enter that picked is not for the dialog behind the list.
    ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
    names.into_iter().find(|name| *name == picked)
}

/// Like [`searchable_list`], and also offers what `typed` makes of the search. It leaves its popup
/// open.
pub fn open_list(
    ui: &mut Ui,
    names: &[&str],
    typed: impl FnOnce(&str) -> Vec<String>,
    mut row: impl FnMut(&mut Ui, &str) -> Response,
) -> Option<String> {
    const WIDTH: f32 = 220.0;
    const HEIGHT: f32 = 260.0;
    ui.set_width(WIDTH);
    let id = ui.scope_id().with("search");
    let frame = ui.ctx().cumulative_frame_nr();
    // The search starts empty each time that the popup opens.
    let kept = ui.data(|data| data.get_temp::<ListState>(id)).filter(|it| it.frame + 1 >= frame);
    let mut state = ListState { frame, ..kept.unwrap_or_default() };
    let steps = arrow_steps(ui);
    let search = search_field(ui, &mut state.search, "Search");
    search.request_focus();
    let mut matches = best_matches(names.iter().copied(), |name| name, &state.search);
    let words = state.search.trim().to_owned();
    let made = if words.is_empty() { Vec::new() } else { typed(&words) };
    for name in made.iter().filter(|name| !names.contains(&name.as_str())) {
        // What is typed in full goes before what only holds it.
        matches.insert(if *name == words { 0 } else { matches.len() }, name);
    }
    let moved = if search.changed() { 0 } else { state.highlighted.saturating_add_signed(steps) };
    state.highlighted = moved.min(matches.len().saturating_sub(1));

    let is_entered = ui.input(|input| input.key_pressed(Key::Enter));
    let mut picked = matches.get(state.highlighted).copied().filter(|_| is_entered);
    if matches.is_empty() {
        ui.weak(if words.is_empty() { "There are none yet." } else { "Nothing matches." });
    }
    let row_height = ui.spacing().interact_size.y;
    let mut area =
        ScrollArea::vertical().min_scrolled_height(HEIGHT).max_height(HEIGHT).auto_shrink(false);
    if steps != 0 || search.changed() {
        let top = state.highlighted as f32 * (row_height + ui.spacing().item_spacing.y);
        area = area.vertical_scroll_offset(state.scrolled.min(top).max(top + row_height - HEIGHT));
    }
    let shown = area.show_rows(ui, row_height, matches.len(), |ui, rows| {
        ui.with_layout(egui::Layout::top_down_justified(egui::Align::LEFT), |ui| {
            for index in rows {
                let response = row(ui, matches[index]);
                if index == state.highlighted {
                    let stroke = (1.0, Palette::of(ui).accent);
                    ui.painter().rect_stroke(response.rect, 4.0, stroke, egui::StrokeKind::Inside);
                }
                if response.clicked() {
                    picked = Some(matches[index]);
                }
            }
        });
    });
    state.scrolled = shown.state.clamped_offset().y;
    ui.data_mut(|data| data.insert_temp(id, state));
    picked.map(str::to_owned)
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
