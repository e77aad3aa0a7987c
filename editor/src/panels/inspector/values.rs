//! The widget for each kind of value.

use egui::color_picker::{Alpha, color_edit_button_srgba};
use egui::{Button, Color32, DragValue, Response, Ui, vec2};
use levelsmith_runtime::Vec2;
use levelsmith_runtime::scene::FieldPath;
use levelsmith_runtime::schema::{
    AssetKind, Color, EntityId, Field, FieldInfo, Handle, Kind, StructInfo, Value,
};

use super::units::ShownUnit;
use crate::ui::{self, Palette};
use crate::viewport::picking;
use crate::workspace::Tab;

/// What stands for values that differ between the selected entities.
pub const MIXED: &str = "mixed";
const NONE: &str = "(none)";

/// A field, with its value in each selected entity.
pub struct Slot<'a> {
    /// For screen readers.
    pub name: &'a str,
    pub info: &'a FieldInfo,
    /// Never empty.
    pub values: &'a [Value],
    pub tab: &'a Tab,
    /// The first of the entities.
    pub entity: &'a EntityId,
}

pub struct Change {
    /// The half of a vector that changed, so that the other half is left as each entity has it.
    pub lane: Option<&'static str>,
    pub value: Value,
}

impl Change {
    /// What it sets, if it was made to the field at `path`.
    pub fn path(&self, path: &FieldPath) -> FieldPath {
        self.lane.map_or_else(|| path.clone(), |lane| path.join(lane))
    }
}

impl Slot<'_> {
    pub fn is_mixed(&self) -> bool {
        self.values.iter().any(|value| *value != self.values[0])
    }

    fn caption(&self, text: &str) -> String {
        match text {
            _ if self.is_mixed() => MIXED,
            "" => NONE,
            text => text,
        }
        .to_owned()
    }

    /// What an optional field or a new item starts as: within the limits, and a size as it shows.
    pub fn starting_value(&self, kind: &Kind) -> Value {
        let least = self.info.min.unwrap_or(0.0).max(0.0);
        let shown = || {
            picking::bounds(self.tab, self.tab.world().entity(self.entity)?)
                .map(|bounds| bounds.size().round())
        };
        match kind {
            Kind::Vec2 if self.info.handle == Some(Handle::Size) => Value::Vec2(
                shown().filter(|size| size.min_element() > 0.0).unwrap_or(Vec2::splat(16.0)),
            ),
            Kind::Float => Value::Float(least),
            Kind::Int(_) => Value::Int(least as i64),
            _ => kind.blank(),
        }
    }
}

/// Fills the rest of the row with the widget for `slot`.
pub fn edit(ui: &mut Ui, slot: &Slot<'_>) -> Option<Change> {
    let whole = |value| Change { lane: None, value };
    let Kind::Option(kind) = &slot.info.kind else {
        return required(ui, slot, &slot.info.kind, &slot.values[0]);
    };
    let some = |value| Value::Option(Some(Box::new(value)));
    let present = slot.values[0].present();
    if matches!(**kind, Kind::Entity) {
        let id = entity(ui, slot, &present.map(EntityId::from_value).unwrap_or_default(), true)?;
        return Some(whole(Some(id).filter(|id| !id.is_empty()).to_value()));
    }
    let mut is_present = present.is_some();
    let switch = ui
        .add(egui::Checkbox::without_text(&mut is_present))
        .accessible_name(format!("Use {}", slot.name));
    if switch.changed() {
        return Some(whole(if is_present {
            some(slot.starting_value(kind))
        } else {
            Value::Option(None)
        }));
    }
    let Some(value) = present else {
        ui.weak(slot.caption(""));
        return None;
    };
    let change = required(ui, slot, kind, value)?;
    Some(if change.lane.is_some() { change } else { whole(some(change.value)) })
}

fn required(ui: &mut Ui, slot: &Slot<'_>, kind: &Kind, value: &Value) -> Option<Change> {
    let value = match (kind, value) {
        (_, Value::Bool(flag)) => Value::Bool(checkbox(ui, slot, *flag)?),
        (Kind::Int(range), Value::Int(_)) => {
            let number = number(ui, slot, None, ui.available_width())?;
            Value::Int((number.round() as i64).clamp(*range.start(), *range.end()))
        }
        (_, Value::Float(_)) => Value::Float(number(ui, slot, None, ui.available_width())? as f32),
        (_, Value::Vec2(_)) => {
            let width = (ui.available_width() - ui.spacing().item_spacing.x) / 2.0;
            let changes = ["x", "y"].map(|lane| Some((lane, number(ui, slot, Some(lane), width)?)));
            let (lane, number) = changes.into_iter().flatten().next()?;
            return Some(Change { lane: Some(lane), value: Value::Float(number as f32) });
        }
        (_, Value::Color(current)) => Value::Color(color(ui, slot, *current)?),
        (_, Value::Entity(id)) => Value::Entity(entity(ui, slot, id, false)?),
        (Kind::Asset(kind), Value::Text(name)) => Value::Text(asset(ui, slot, *kind, name)?.into()),
        (_, Value::Text(text)) => {
            let shown = if slot.is_mixed() { MIXED } else { text };
            Value::Text(
                ui::committed_text(ui, ui.scope_id().with("text"), slot.name, shown)?.into(),
            )
        }
        (Kind::Enum(variants), Value::Variant(name, _)) => variant(ui, slot, variants, name)?,
        _ => return None,
    };
    Some(Change { lane: None, value })
}

fn checkbox(ui: &mut Ui, slot: &Slot<'_>, mut flag: bool) -> Option<bool> {
    let checkbox = egui::Checkbox::without_text(&mut flag).indeterminate(slot.is_mixed());
    ui.add(checkbox).accessible_name(slot.name).changed().then_some(flag)
}

fn number(ui: &mut Ui, slot: &Slot<'_>, lane: Option<&str>, width: f32) -> Option<f64> {
    /// How many points of dragging cross a field's usual range.
    const SLIDER_LENGTH: f32 = 200.0;
    let (info, unit) = (slot.info, ShownUnit::of(slot.info));
    let read = |value: &Value| lane.map_or(value.present().cloned(), |lane| value.part(lane));
    let first = read(&slot.values[0])?;
    let (is_mixed, is_whole) = (
        slot.values.iter().any(|value| read(value).as_ref() != Some(&first)),
        matches!(first, Value::Int(_)),
    );
    let before = first.as_number()?;
    let name = lane.map_or(slot.name.to_owned(), |lane| format!("{}.{lane}", slot.name));

    // A live value would run away from the digits being typed.
    let id = ui.next_auto_id();
    let held = ui.data(|data| data.get_temp::<f64>(id.with("held")));
    let is_typing = ui.memory(|memory| memory.has_focus(id));
    let shown = held.unwrap_or(unit.shown(before));
    ui.data_mut(|data| {
        if is_typing {
            data.insert_temp(id.with("held"), shown);
        } else {
            data.remove::<f64>(id.with("held"));
        }
    });

    let mut number = shown;
    let span = info.slider.as_ref().map(|range| unit.shown((range.end() - range.start()).into()));
    let speed = span.map_or(0.5, |span| span as f32 / SLIDER_LENGTH);
    let suffix = if lane.is_some() { String::new() } else { unit.suffix() };
    let [least, most] = [info.min.unwrap_or(f32::MIN), info.max.unwrap_or(f32::MAX)].map(f64::from);
    let format = move |number: f64, _| match number {
        _ if is_mixed => MIXED.to_owned(),
        _ if is_whole => format!("{number:.0}"),
        _ if is_typing => (number as f32).to_string(),
        _ if number.abs() >= 1e9 => format!("{number:.1e}"),
        _ => (egui::emath::round_to_decimals(number, if lane.is_some() { 2 } else { 4 }) as f32
            + 0.0)
            .to_string(),
    };
    let field = DragValue::new(&mut number)
        .speed(speed)
        .range(unit.shown(least)..=unit.shown(most))
        .clamp_existing_to_range(false)
        .update_while_editing(false)
        .custom_formatter(format)
        .custom_parser(|text| unit.parse(text))
        .suffix(egui::RichText::new(suffix).weak())
        .clip_text(true)
        .min_size(vec2(width, ui.spacing().interact_size.y));
    ui.spacing_mut().button_padding.x = 4.0;
    let response = ui.add(field).accessible_name(name);
    paint_slider_mark(ui, &response, info, lane, before as f32);
    (number as f32 != shown as f32).then(|| unit.stored(number).max(least).min(most))
}

/// A line under the number shows where it lies in its usual range.
fn paint_slider_mark(
    ui: &Ui,
    response: &Response,
    info: &FieldInfo,
    lane: Option<&str>,
    number: f32,
) {
    if let Some(range) = info.slider.clone().filter(|range| lane.is_none() && *range.start() >= 0.0)
    {
        let track = response.rect.x_range().shrink(3.0);
        let end = egui::remap_clamp(number, range, track);
        ui.painter().hline(
            track.min..=end,
            response.rect.bottom() - 1.0,
            (2.0, Palette::of(ui).accent.gamma_multiply(0.7)),
        );
    }
}

fn color(ui: &mut Ui, slot: &Slot<'_>, current: Color) -> Option<Color> {
    let [red, green, blue, alpha] = current.0.map(|channel| (channel * 255.0).round() as u8);
    let before = Color32::from_rgba_unmultiplied(red, green, blue, alpha);
    let mut picked = before;
    ui.spacing_mut().interact_size.x = 36.0;
    color_edit_button_srgba(ui, &mut picked, Alpha::OnlyBlend).accessible_name(slot.name);
    let hex = slot.caption(&format!("#{red:02x}{green:02x}{blue:02x}{alpha:02x}"));
    let typed =
        ui::committed_text(ui, ui.scope_id().with("hex"), &format!("{} in hex", slot.name), &hex);
    let typed = typed.and_then(|text| {
        Color32::from_hex(&format!("#{}", text.trim().trim_start_matches('#'))).ok()
    });
    let bytes = typed.or(Some(picked).filter(|picked| *picked != before))?.to_srgba_unmultiplied();
    // Three digits name each of the 256 levels.
    Some(Color(bytes.map(|byte| (f32::from(byte) / 0.255).round() / 1000.0)))
}

/// A button as wide as the row that opens a list.
fn chooser(ui: &mut Ui, slot: &Slot<'_>, text: &str) -> Response {
    ui::chooser_button(ui, slot.name, &slot.caption(text))
}

fn variant(ui: &mut Ui, slot: &Slot<'_>, variants: &[StructInfo], current: &str) -> Option<Value> {
    let button = chooser(ui, slot, current);
    let list = |ui: &mut Ui| {
        ui.set_min_width(button.rect.width());
        let is_picked = |variant: &&StructInfo| {
            ui.add(Button::selectable(variant.name == current, variant.name.as_str()))
                .on_hover_text(variant.help.as_str())
                .clicked()
        };
        variants.iter().filter(is_picked).last()
    };
    let picked = egui::Popup::menu(&button)
        .show(|ui| egui::ScrollArea::vertical().show(ui, list).inner)?
        .inner?;
    (picked.name != current || slot.is_mixed())
        .then(|| Value::Variant(picked.name.clone(), picked.defaults.clone()))
}

/// An empty id stands for none.
fn entity(ui: &mut Ui, slot: &Slot<'_>, current: &EntityId, is_optional: bool) -> Option<EntityId> {
    let list = |ui: &mut Ui| {
        let world = slot.tab.world();
        let ids: Vec<_> =
            world.in_order::<()>().into_iter().map(|entity| world.id(entity)).collect();
        let authored = ids
            .iter()
            .filter(|id| *id != slot.entity && slot.tab.level().scene.listed_for(id).is_some());
        let names = is_optional.then_some(NONE).into_iter().chain(authored.map(EntityId::as_str));
        let row = |ui: &mut Ui, name: &str| ui::name_row(ui, name, current);
        ui::searchable_list(ui, names, row)
            .map(|name| if name == NONE { EntityId::default() } else { name.into() })
    };
    ui::picker_popup(&chooser(ui, slot, current)).show(list)?.inner
}

/// An empty name stands for none.
fn asset(ui: &mut Ui, slot: &Slot<'_>, kind: AssetKind, current: &str) -> Option<String> {
    let project = &slot.tab.level().project;
    let thumbnail = |ui: &Ui, area: egui::Rect, name: &str| {
        if kind == AssetKind::Texture && !name.is_empty() && name != NONE {
            ui::paint_thumbnail(ui.painter(), area, &ui::texture_quads(project, name));
        }
    };
    if kind == AssetKind::Texture && !current.is_empty() {
        let (_, area) = ui.allocate_space(egui::Vec2::splat(20.0));
        thumbnail(ui, area, current);
    }
    let list = |ui: &mut Ui| {
        let names = project.names(kind);
        let row = |ui: &mut Ui, name: &str| {
            let response = ui::name_row(ui, name, current);
            thumbnail(
                ui,
                response.rect.with_min_x(response.rect.right() - 44.0).shrink2(vec2(8.0, 0.0)),
                name,
            );
            response
        };
        let picked = ui::searchable_list(
            ui,
            std::iter::once(NONE).chain(names.iter().map(String::as_str)),
            row,
        )?;
        Some(if picked == NONE { String::new() } else { picked.to_owned() })
    };
    ui::picker_popup(&chooser(ui, slot, current)).show(list)?.inner
}
