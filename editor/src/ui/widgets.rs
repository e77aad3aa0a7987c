//! Small widgets. Each has a name for screen readers.

use egui::{
    Align2, Button, Color32, Id, Key, Painter, Pos2, Response, RichText, ScrollArea, TextEdit, Ui,
    vec2,
};
use lucide_icons::Icon;

use super::Palette;
use super::theme::icon_font;
use crate::commands::Command;
use crate::workspace::{Actions, Workspace};

/// `1 entity`, `2 entities`.
pub fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

pub fn icon(icon: Icon) -> RichText {
    RichText::new(icon.unicode()).font(icon_font(14.0))
}

pub fn paint_icon(painter: &Painter, center: Pos2, icon: Icon, size: f32, color: Color32) {
    painter.text(center, Align2::CENTER_CENTER, icon.unicode(), icon_font(size), color);
}

/// A square button that shows only `icon`, with `name` as its tooltip.
pub fn icon_button(ui: &mut Ui, icon: Icon, name: &str) -> Response {
    square_button(ui, icon, 20.0, false).accessible_name(name).on_hover_text(name)
}

fn square_button(ui: &mut Ui, icon: Icon, side: f32, is_on: bool) -> Response {
    let button = Button::new("").selected(is_on).frame_when_inactive(is_on);
    let response = ui.add_sized(vec2(side, side), button);
    let palette = Palette::of(ui);
    let color = if is_on || response.hovered() { palette.strong } else { palette.text };
    paint_icon(ui.painter(), response.rect.center(), icon, (side * 0.6).max(13.0).round(), color);
    response
}

/// The button that Enter presses.
pub fn primary_button(ui: &mut Ui, text: &str) -> bool {
    let button = Button::new(RichText::new(text).color(Color32::WHITE))
        .fill(Color32::from_rgb(38, 106, 204));
    let is_entered = ui.is_enabled() && ui.input(|input| input.key_pressed(Key::Enter));
    let is_for_another =
        ui.memory(|memory| memory.focused().is_some()) && !ui.ctx().text_edit_focused();
    ui.add(button).clicked() || is_entered && !is_for_another
}

/// `command` as a toolbar button.
pub fn command_button(
    ui: &mut Ui,
    command: &'static Command,
    workspace: &Workspace,
    actions: &mut Actions,
) {
    let icon = command.icon.unwrap_or(Icon::Dot);
    let add = |ui: &mut Ui| square_button(ui, icon, 27.0, command.is_checked(workspace));
    let response =
        ui.add_enabled_ui(command.is_enabled(workspace), add).inner.accessible_name(command.name);
    let tooltip = |ui: &mut Ui| {
        ui.horizontal(|ui| {
            ui.label(command.name);
            ui.weak(command.shortcut(ui.ctx()));
        });
    };
    if response.on_hover_ui(tooltip).on_disabled_hover_ui(tooltip).clicked() {
        actions.run(command);
    }
}

/// `command` as a line of a menu.
pub fn command_item(
    ui: &mut Ui,
    command: &'static Command,
    workspace: &Workspace,
    actions: &mut Actions,
) {
    let mark = if command.is_checked(workspace) { Some(Icon::Check) } else { command.icon };
    let mark = mark.map_or_else(|| icon(Icon::Dot).color(Color32::TRANSPARENT), icon);
    let button =
        Button::new((mark, command.name)).gap(8.0).shortcut_text(command.shortcut(ui.ctx()));
    if ui.add_enabled(command.is_enabled(workspace), button).accessible_name(command.name).clicked()
    {
        actions.run(command);
        ui.close();
    }
}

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

/// A field that shows `current`, and gives new text once it is entered or left. Escape drops it.
pub fn committed_text(ui: &mut Ui, id: Id, name: &str, current: &str) -> Option<String> {
    let mut text =
        ui.data_mut(|data| data.remove_temp::<String>(id)).unwrap_or_else(|| current.to_owned());
    let field =
        TextEdit::singleline(&mut text).id(id).desired_width(f32::INFINITY).margin(vec2(6.0, 3.0));
    let response = ui.add(field).accessible_name(name);
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, text));
        return None;
    }
    let is_dropped = ui.input(|input| input.key_pressed(Key::Escape));
    (response.lost_focus() && !is_dropped && text != current).then_some(text)
}

/// A button as wide as there is room, which shows `current` and opens a list of `names`.
pub fn name_chooser(
    ui: &mut Ui,
    label: &str,
    current: &str,
    names: impl FnOnce() -> Vec<String>,
) -> Option<String> {
    let button = Button::new(current).right_text(icon(Icon::ChevronDown).size(12.0).weak());
    let button =
        ui.add(button.truncate().min_size(vec2(ui.available_width(), 0.0))).accessible_name(label);
    let list = |ui: &mut Ui| {
        let row =
            |ui: &mut Ui, name: &str| ui.add(Button::selectable(name == current, name).truncate());
        searchable_list(ui, names().iter().map(String::as_str), row).map(str::to_owned)
    };
    picker_popup(&button).show(list)?.inner
}

/// Has screen readers say `name` for `label`, whose own text means little without what is round it.
pub fn read_as(label: Response, name: &str) -> Response {
    label.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, name));
    label
}

pub const FIGURE_ROW_HEIGHT: f32 = 17.0;

/// `name` on the left of a low row, and what `right` adds on its right.
pub fn figure_row(ui: &mut Ui, name: impl Into<egui::WidgetText>, right: impl FnOnce(&mut Ui)) {
    let size = egui::vec2(ui.available_width(), FIGURE_ROW_HEIGHT);
    ui.allocate_ui_with_layout(size, egui::Layout::right_to_left(egui::Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 6.0;
        right(ui);
        ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| ui.label(name));
    });
}

/// As much of the end of `text` as fits `width`. A field's path tells most by its end.
pub fn fit_end(ui: &Ui, text: &str, style: egui::TextStyle, width: f32) -> String {
    const LONGEST: usize = 200;
    let font = style.resolve(ui.style());
    let fits = |text: &String| {
        ui.painter().layout_no_wrap(text.clone(), font.clone(), Color32::WHITE).size().x <= width
    };
    let starts = text.char_indices().map(|(at, _)| at).filter(|at| text.len() - at <= LONGEST);
    let mut shortened =
        starts.map(|at| if at == 0 { text.to_owned() } else { format!("…{}", &text[at..]) });
    shortened.find(fits).unwrap_or_else(|| text.to_owned())
}
