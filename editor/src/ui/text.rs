//! Words and icons: wording, fitting and typing them.

use std::sync::Arc;

use egui::text::{CCursor, CCursorRange, LayoutJob, TextWrapping};
use egui::{
    Align2, Color32, Context, FontId, Galley, Id, Key, Painter, Pos2, Response, RichText, TextEdit,
    Ui, vec2,
};
use levelsmith_runtime::scene::FieldPath;
use lucide_icons::Icon;

use super::theme::icon_font;

pub fn icon(icon: Icon) -> RichText {
    RichText::new(icon.unicode()).font(icon_font(14.0))
}

pub fn paint_icon(painter: &Painter, center: Pos2, icon: Icon, size: f32, color: Color32) {
    painter.text(center, Align2::CENTER_CENTER, icon.unicode(), icon_font(size), color);
}

/// `Sprite.opacity`: `path` without its entity.
pub fn field_name(path: &FieldPath) -> String {
    format!("{}.{}", path.component, path.fields.join("."))
}

/// `1 entity`, `2 entities`.
pub fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

/// Has screen readers say `name` for `label`, whose own text means little without what is round it.
pub fn read_as(label: Response, name: &str) -> Response {
    label.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, name));
    label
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

/// As much of the start of `text` as fits `width`, ready to paint in any colour.
pub fn fit_start(painter: &Painter, text: &str, size: f32, width: f32) -> Arc<Galley> {
    let font = FontId::proportional(size);
    let mut job = LayoutJob::simple_singleline(text.to_owned(), font, Color32::PLACEHOLDER);
    job.wrap = TextWrapping::truncate_at_width(width);
    painter.layout_job(job)
}

/// A field that shows `current`, and gives new text once it is entered or left. Escape drops it.
pub fn committed_text(ui: &mut Ui, id: Id, name: &str, current: &str) -> Option<String> {
    committed(ui, id, name, current, |text| TextEdit::singleline(text))
}

/// The same for several lines, which Enter does not end.
pub fn committed_lines(ui: &mut Ui, id: Id, name: &str, current: &str) -> Option<String> {
    let edge = egui::Stroke::new(1.0, super::Palette::of(ui).line);
    let before = std::mem::replace(&mut ui.visuals_mut().widgets.inactive.bg_stroke, edge);
    let typed = committed(ui, id, name, current, |text| TextEdit::multiline(text).desired_rows(1));
    ui.visuals_mut().widgets.inactive.bg_stroke = before;
    typed
}

fn committed(
    ui: &mut Ui,
    id: Id,
    name: &str,
    current: &str,
    field: fn(&mut String) -> TextEdit<'_>,
) -> Option<String> {
    let mut text =
        ui.data_mut(|data| data.remove_temp::<String>(id)).unwrap_or_else(|| current.to_owned());
    let field = field(&mut text).id(id).desired_width(f32::INFINITY).margin(vec2(6.0, 3.0));
    let response = ui.add(field).accessible_name(name);
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, text));
        return None;
    }
    let is_dropped = ui.input(|input| input.key_pressed(Key::Escape));
    (response.lost_focus() && !is_dropped && text != current).then_some(text)
}

/// Gives the keyboard to the text field `id`, with all of its `text` selected.
pub fn start_typing(ctx: &Context, id: Id, text: &str) {
    let mut state = TextEdit::load_state(ctx, id).unwrap_or_default();
    let all = CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()));
    state.cursor.set_char_range(Some(all));
    state.store(ctx, id);
    ctx.memory_mut(|memory| memory.request_focus(id));
}
