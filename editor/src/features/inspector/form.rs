//! Walks a schema and lays its fields out in rows. One walk serves one entity and many.

use egui::collapsing_header::CollapsingState;
use egui::{Align, Button, Id, Label, Layout, Response, RichText, Ui, vec2};
use levelsmith_model::document::{Transaction, overrides};
use levelsmith_runtime::basics::Transform;
use levelsmith_runtime::scene::{Edit, FieldPath};
use levelsmith_runtime::schema::{EntityId, FieldInfo, Kind, Record, StructInfo, Value};
use lucide_icons::Icon;

use super::subject::Inspected;
use super::units::ShownUnit;
use crate::features::tuning::field_menu;
use crate::ui::{Palette, counted, field_name, icon, icon_button};
use crate::workspace::handle_fields::has_handle;
use crate::workspace::{Actions, Call, Slot, Subject, ids};

const ROW_HEIGHT: f32 = 21.0;
const BUTTON_WIDTH: f32 = 20.0;
const INDENT: f32 = 10.0;
/// Longer lists are data for a tool or a text editor, not for a form.
const MOST_ITEMS: usize = 200;

pub struct Form<'a, 's> {
    pub subject: &'a Inspected<'s>,
    pub actions: &'a mut Actions,
}

/// A field at a place, with its value in each entity. `path` names the first of them.
struct Place<'a> {
    path: &'a FieldPath,
    info: &'a FieldInfo,
    /// Never empty.
    values: &'a [Value],
    /// Whether it is all that a tuple has.
    is_alone: bool,
}

impl Form<'_, '_> {
    /// The fields of the structs or variants `values`: first the plain ones, then each group.
    pub fn fields(&mut self, ui: &mut Ui, path: &FieldPath, info: &StructInfo, values: &[Value]) {
        let shown: Vec<_> =
            info.fields.iter().filter(|field| !field.runtime || self.subject.is_live()).collect();
        let groups: indexmap::IndexSet<_> =
            std::iter::once("").chain(shown.iter().map(|field| field.group.as_str())).collect();
        for group in groups {
            if group.is_empty() || group_heading(ui, path, group) {
                for field in shown.iter().filter(|field| field.group == group) {
                    self.part(ui, path, field, values, None);
                }
            }
        }
    }

    /// The part of `wholes` that `info` describes. `list` is the list that it is an item of.
    fn part(
        &mut self,
        ui: &mut Ui,
        whole: &FieldPath,
        info: &FieldInfo,
        wholes: &[Value],
        list: Option<&Place<'_>>,
    ) {
        let values: Vec<_> = wholes.iter().filter_map(|value| value.part(&info.name)).collect();
        // An item that only some of the lists have cannot be set in all.
        if values.len() == wholes.len() {
            let is_alone = list.is_none() && info.name == "0" && wholes[0].part("1").is_none();
            let place = Place { path: &whole.join(&info.name), info, values: &values, is_alone };
            ui.push_id(&info.name, |ui| {
                self.row(ui, &place, list);
                self.nested(ui, &place);
            });
        }
    }

    fn row(&mut self, ui: &mut Ui, place: &Place<'_>, list: Option<&Place<'_>>) {
        let width = ui.available_width();
        ui.allocate_ui_with_layout(
            vec2(width, ROW_HEIGHT),
            Layout::left_to_right(Align::Center),
            |ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                cell(ui, self.label_width(ui, place, width), |ui| self.label(ui, place));
                cell(ui, ui.available_width() - BUTTON_WIDTH - 2.0, |ui| self.value(ui, place));
                match list {
                    Some(list) => self.remove_button(ui, place, list),
                    None => self.reset_button(ui, place),
                }
            },
        );
    }

    /// Names share a column. One that is too long for it takes what room the value can spare.
    fn label_width(&self, ui: &Ui, place: &Place<'_>, row: f32) -> f32 {
        // Two numbers need more room than one, and have shorter names.
        let is_pair = matches!(place.info.kind.required(), Kind::Vec2);
        let (share, least_value) = if is_pair { (0.36, 110.0) } else { (0.47, 80.0) };
        let column = ((row + indent(place.path)) * share).min(170.0) - indent(place.path);
        let font = egui::TextStyle::Body.resolve(ui.style());
        let name =
            ui.painter().layout_no_wrap(caption(place).to_owned(), font, egui::Color32::WHITE);
        let button = if self.has_handle_button(place) { BUTTON_WIDTH + 3.0 } else { 0.0 };
        // The value gives up the room for Apply, so that the name stays whole when that shows.
        let apply = if self.subject.is_overridden(place.path) { BUTTON_WIDTH + 3.0 } else { 0.0 };
        column.max((name.size().x + button + 2.0).min(row - BUTTON_WIDTH - least_value) + apply)
    }

    /// The field's name, after the buttons that fit beside it.
    fn label(&mut self, ui: &mut Ui, place: &Place<'_>) {
        let palette = Palette::of(ui);
        let is_overridden = self.subject.is_overridden(place.path);
        let color = if place.info.runtime {
            palette.playing
        } else if is_overridden {
            palette.accent
        } else if self.subject.is_written(place.path) {
            palette.strong
        } else {
            palette.weak
        };
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            self.handle_button(ui, place);
            if is_overridden {
                self.apply_button(ui, place);
            }
            let label = Label::new(RichText::new(caption(place)).color(color))
                .truncate()
                .show_tooltip_when_elided(false);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let label = ui.add(label.sense(egui::Sense::click()));
                label.on_hover_ui(|ui| help(ui, place.info)).context_menu(|ui| {
                    field_menu(ui, self.subject.tab, place.path, place.info, self.actions)
                });
            });
        });
    }

    fn has_handle_button(&self, place: &Place<'_>) -> bool {
        let is_item = place.info.name.parse::<usize>().is_ok() && place.path.fields.len() > 1;
        let is_placed = |entity| self.subject.tab.world().placement(entity).is_some();
        // The gizmo turns the entity itself.
        let is_own = place.path.component == Transform::NAME;
        !is_item && !is_own && has_handle(place.info) && self.subject.only().is_some_and(is_placed)
    }

    /// Shows this field's handles in the viewport, and no others.
    fn handle_button(&mut self, ui: &mut Ui, place: &Place<'_>) {
        if !self.has_handle_button(place) {
            return;
        }
        let tool = Call::about(ids::SELECT_TOOL, Subject::Field(place.path.clone()));
        let is_on = *self.subject.workspace.tool() == tool;
        let name = format!("Edit {} in the viewport", field_name(place.path));
        let button = icon_button(ui, Icon::Crosshair, &name);
        if is_on {
            let stroke = (1.0, Palette::of(ui).accent);
            ui.painter().rect_stroke(button.rect, 4.0, stroke, egui::StrokeKind::Inside);
        }
        if button.clicked() {
            self.actions.take_tool(if is_on { ids::SELECT_TOOL.into() } else { tool });
        }
    }

    /// It shows while the cursor is on the row.
    fn apply_button(&mut self, ui: &mut Ui, place: &Place<'_>) {
        let row = ui.max_rect().with_max_x(ui.ctx().content_rect().right());
        let name = format!("Apply {} to the prefab", field_name(place.path));
        if ui.ctx().pointer_hover_pos().is_some_and(|pos| row.contains(pos))
            && icon_button(ui, Icon::ArrowUpToLine, &name).clicked()
        {
            self.actions.try_edit(overrides::apply_field(self.subject.tab.level(), place.path));
        }
    }

    fn value(&mut self, ui: &mut Ui, place: &Place<'_>) {
        let name = field_name(place.path);
        let slot = Slot {
            name: &name,
            info: place.info,
            values: place.values,
            tab: self.subject.tab,
            path: place.path,
        };
        let workspace = self.subject.workspace;
        if let (Kind::List(item), Some(Value::List(items))) =
            (place.info.kind.required(), place.values[0].present())
            && !workspace.has_widget(&slot)
        {
            let count = counted(items.len(), "item", "items");
            ui.weak(if slot.is_mixed() { Slot::MIXED } else { &count });
            if icon_button(ui, Icon::Plus, &format!("Add to {name}")).clicked() {
                self.change_lists(place.path, |items| {
                    items.push(items.last().cloned().unwrap_or_else(|| slot.starting_value(item)));
                });
            }
        } else if let (Some((keys, values)), Some(Value::Map(entries))) =
            (place.info.kind.required().as_map(), place.values[0].present())
        {
            let count = counted(entries.len(), "entry", "entries");
            ui.weak(if slot.is_mixed() { Slot::MIXED } else { &count });
            if icon_button(ui, Icon::Plus, &format!("Add to {name}")).clicked() {
                let ids = self.subject.tab.level().scene.ids();
                let key = free_key(keys, entries, ids.cloned());
                match key.map(|key| Value::entry(key, slot.starting_value(values))) {
                    Some(entry) => {
                        self.change_lists(place.path, |entries| entries.push(entry.clone()))
                    }
                    None => self.actions.complain(format!("{name} has every key that there is")),
                }
            }
        } else if let Some(change) = workspace.show_field(ui, &slot) {
            self.set(&change.path(place.path), &change.value);
        }
    }

    fn nested(&mut self, ui: &mut Ui, place: &Place<'_>) {
        let Some(first) = place.values[0].present() else { return };
        let has_parts = matches!(first, Value::Struct(_) | Value::List(_) | Value::Map(_))
            || matches!(first, Value::Variant(_, data) if !data.is_empty());
        if !has_parts {
            return;
        }
        let margin = egui::Margin { left: INDENT as i8, ..Default::default() };
        egui::Frame::new().inner_margin(margin).show(ui, |ui| self.parts(ui, place, first));
    }

    /// The fields or the items of `first`, which is the first entity's value at `place`.
    fn parts(&mut self, ui: &mut Ui, place: &Place<'_>, first: &Value) {
        match (place.info.kind.required(), first) {
            (Kind::Struct(info), _) => self.fields(ui, place.path, info, place.values),
            (Kind::Enum(variants), Value::Variant(name, _)) => {
                let is_alike = |value: &Value| matches!(value.present(), Some(Value::Variant(other, _)) if other == name);
                let is_shared = place.values.iter().all(is_alike);
                let variant = variants.iter().find(|variant| variant.name == *name && is_shared);
                variant.inspect(|variant| self.fields(ui, place.path, variant, place.values));
            }
            (_, Value::List(items) | Value::Map(items)) if items.len() <= MOST_ITEMS => {
                for item in (0..items.len()).filter_map(|at| place.info.part(&at.to_string())) {
                    self.part(ui, place.path, &item, place.values, Some(place));
                }
            }
            (_, Value::List(_) | Value::Map(_)) => {
                ui.weak(format!("Items show for lists of up to {MOST_ITEMS}."));
            }
            _ => {}
        }
    }

    fn reset_button(&mut self, ui: &mut Ui, place: &Place<'_>) {
        if self.subject.is_written(place.path)
            && icon_button(ui, Icon::RotateCcw, &format!("Reset {}", field_name(place.path)))
                .clicked()
        {
            let label = format!("Reset {}", place.info.name);
            match &self.subject.instance {
                Some(selected) => {
                    let edits =
                        selected.instance.revert_field(self.subject.tab.level(), place.path);
                    self.actions.edit(Transaction::new(label, edits));
                }
                None => self.edit_all(label, place.path, Edit::Reset),
            }
        }
    }

    fn remove_button(&mut self, ui: &mut Ui, item: &Place<'_>, list: &Place<'_>) {
        if icon_button(ui, Icon::Minus, &format!("Remove {}", field_name(item.path))).clicked() {
            let index = item.info.name.parse().unwrap_or(usize::MAX);
            self.change_lists(list.path, |items| {
                _ = (index < items.len()).then(|| items.remove(index))
            });
        }
    }

    /// Changes each entity's own list at `path`, which may differ from the first one's.
    fn change_lists(&mut self, path: &FieldPath, change: impl Fn(&mut Vec<Value>)) {
        let subject = self.subject;
        self.edit_all(format!("Set {}", field_name(path)), path, |path| {
            let mut whole = subject
                .value(&path)
                .and_then(|it| it.present().cloned())
                .unwrap_or(Value::List(Vec::new()));
            if let Value::List(items) | Value::Map(items) = &mut whole {
                change(items);
            }
            Edit::set(path, &whole)
        });
    }

    fn set(&mut self, path: &FieldPath, value: &Value) {
        self.edit_all(format!("Set {}", field_name(path)), path, |path| Edit::set(path, value));
    }

    fn edit_all(&mut self, label: String, path: &FieldPath, edit: impl Fn(FieldPath) -> Edit) {
        // Only the first of a large selection were read, so others may lack the component.
        let world = self.subject.tab.world();
        let has_it = |id: &&EntityId| world.value(&FieldPath::new(id, &path.component)).is_some();
        let ids = self.subject.ids().filter(has_it);
        let edits = ids.map(|id| edit(FieldPath { entity: id.clone(), ..path.clone() }));
        self.actions.edit(Transaction::new(label, edits));
    }
}

/// A part of a tuple has only a number, unless it is an axis.
fn caption<'a>(place: &Place<'a>) -> &'a str {
    let is_numbered = place.info.name.parse::<usize>().is_ok();
    let axis = place.info.old_names.first().filter(|it| is_numbered && it.len() == 1);
    if place.is_alone { "value" } else { axis.unwrap_or(&place.info.name) }
}

/// A key of `kind` that none of `entries` has. `ids` are those of the scene.
fn free_key(kind: &Kind, entries: &[Value], ids: impl Iterator<Item = EntityId>) -> Option<Value> {
    let numbers = 0..=entries.len();
    let keys: Vec<_> = match kind.required() {
        Kind::Text => numbers.map(|it| Value::Text(format!("key {}", it + 1).into())).collect(),
        Kind::Entity => ids.take(entries.len() + 1).map(Value::Entity).collect(),
        Kind::Bool => [false, true].map(Value::Bool).into(),
        Kind::Enum(variants) => {
            variants.iter().map(|it| Value::Variant(it.name.clone(), it.defaults.clone())).collect()
        }
        Kind::Struct(info) if info.is_tuple() && info.fields[0].kind.is_number() => {
            let first = |number: usize| {
                kind.blank().with_part(&["0".into()], info.fields[0].kind.number(number as f64))
            };
            numbers.filter_map(first).collect()
        }
        kind if kind.is_number() => numbers.map(|it| kind.number(it as f64)).collect(),
        kind => vec![kind.blank()],
    };
    keys.into_iter()
        .find(|key| entries.iter().filter_map(Value::as_entry).all(|(taken, _)| taken != key))
}

fn indent(path: &FieldPath) -> f32 {
    (path.fields.len() - 1) as f32 * INDENT
}

/// Exactly `width` of the row, whatever `add` puts in it.
fn cell(ui: &mut Ui, width: f32, add: impl FnOnce(&mut Ui)) {
    let (_, area) = ui.allocate_space(vec2(width.max(10.0), ROW_HEIGHT));
    let mut cell = ui.new_child(egui::UiBuilder::new().max_rect(area));
    cell.shrink_clip_rect(area.expand(1.0));
    add(&mut cell);
}

/// Says whether the group is open.
fn group_heading(ui: &mut Ui, path: &FieldPath, group: &str) -> bool {
    let id = Id::unique(("field group", &path.component, &path.fields, group));
    let mut fold = CollapsingState::load_with_default_open(ui.ctx(), id, false);
    let arrow =
        icon(if fold.is_open() { Icon::ChevronDown } else { Icon::ChevronRight }).size(11.0).weak();
    let button = Button::new((arrow, RichText::new(group).small(), egui::Atom::grow()))
        .small()
        .frame_when_inactive(false);
    let response: Response = ui.add(button.min_size(vec2(ui.available_width(), 16.0)));
    if response.accessible_name(format!("{} {group}", path.component)).clicked() {
        fold.toggle(ui);
    }
    fold.store(ui.ctx());
    fold.is_open()
}

fn help(ui: &mut Ui, info: &FieldInfo) {
    ui.label(crate::ui::semibold(info.name.as_str()));
    ui.label(info.help.as_str());
    let shown = ShownUnit::of(info);
    let unit = shown.symbol;
    let limit = |limit: f32| shown.shown(limit.into()) as f32;
    match (info.min.map(limit), info.max.map(limit)) {
        (Some(min), Some(max)) => _ = ui.weak(format!("From {min} to {max} {unit}")),
        (Some(min), None) => _ = ui.weak(format!("At least {min} {unit}")),
        (None, Some(max)) => _ = ui.weak(format!("At most {max} {unit}")),
        (None, None) => {}
    }
    if info.runtime {
        ui.weak("Set by the running game, and never saved");
    }
}
