//! The built-in widget for each kind of value.

use egui::color_picker::{Alpha, color_edit_button_srgba};
use egui::{Button, Color32, DragValue, Response, Ui, vec2};
use levelsmith_runtime::schema::{
    AssetKind, Color, EntityId, Field, FieldInfo, Kind, StructInfo, Value,
};

use super::units::ShownUnit;
use crate::ui;
use crate::ui::Palette;
use crate::workspace::{FieldChange, FieldWidget, Plugins, Slot};

const MIXED: &str = Slot::MIXED;
const NONE: &str = Slot::NONE;

pub fn register(plugins: &mut Plugins) {
    let mut add = |test, show: fn(&mut Ui, &Slot<'_>) -> Option<Value>| {
        let show = move |ui: &mut Ui, slot: &Slot<'_>| show(ui, slot).map(FieldChange::whole);
        plugins.widget(FieldWidget::for_kind(test, show));
    };
    add(
        |kind| matches!(kind, Kind::Bool),
        |ui, slot| checkbox(ui, slot, bool::from_value(slot.value())).map(Value::Bool),
    );
    add(Kind::is_number, one_number);
    add(
        |kind| matches!(kind, Kind::Color),
        |ui, slot| color(ui, slot, Color::from_value(slot.value())).map(Value::Color),
    );
    add(
        |kind| matches!(kind, Kind::Entity),
        |ui, slot| {
            let is_optional = matches!(slot.info.kind, Kind::Option(_));
            entity(ui, slot, &EntityId::from_value(slot.value()), is_optional).map(Value::Entity)
        },
    );
    add(|kind| matches!(kind, Kind::Text | Kind::Asset(_)), text_or_asset);
    add(|kind| matches!(kind, Kind::Formula(_)), formula);
    add(
        |kind| matches!(kind, Kind::Enum(_)),
        |ui, slot| match (slot.info.kind.required(), slot.value()) {
            (Kind::Enum(variants), Value::Variant(name, _)) => variant(ui, slot, variants, name),
            _ => None,
        },
    );
    add(
        |kind| matches!(kind, Kind::Tiles),
        |ui, slot| {
            if let Value::Tiles(cells) = slot.value() {
                ui.weak(ui::counted(cells.len(), "tile", "tiles"));
            }
            None
        },
    );
    plugins.widget(FieldWidget::for_kind(|kind| matches!(kind, Kind::Vec2), two_numbers));
}

fn one_number(ui: &mut Ui, slot: &Slot<'_>) -> Option<Value> {
    let number = number(ui, slot, None, ui.available_width())?;
    Some(slot.info.kind.required().number(number))
}

fn two_numbers(ui: &mut Ui, slot: &Slot<'_>) -> Option<FieldChange> {
    let width = (ui.available_width() - ui.spacing().item_spacing.x) / 2.0;
    let changes = ["x", "y"].map(|lane| Some((lane, number(ui, slot, Some(lane), width)?)));
    let (lane, number) = changes.into_iter().flatten().next()?;
    Some(FieldChange::part(lane, Value::Float(number as f32)))
}

fn text_or_asset(ui: &mut Ui, slot: &Slot<'_>) -> Option<Value> {
    let Value::Text(text) = slot.value() else { return None };
    let changed = if let Kind::Asset(kind) = slot.info.kind.required() {
        asset(ui, slot, *kind, text)
    } else if !slot.info.entity_in.is_empty() {
        entity_elsewhere(ui, slot, text)
    } else {
        let shown = if slot.is_mixed() { MIXED } else { text };
        ui::committed_text(ui, ui.scope_id().with("text"), slot.name, shown)
    };
    Some(Value::Text(changed?.into()))
}

/// The edit reads the text, and says what is wrong with it.
fn formula(ui: &mut Ui, slot: &Slot<'_>) -> Option<Value> {
    let Value::Formula(formula) = slot.value() else { return None };
    let shown = if slot.is_mixed() { MIXED } else { formula.text() };
    ui::committed_text(ui, ui.scope_id().with("text"), slot.name, shown)
        .map(|it| Value::Text(it.into()))
}

fn checkbox(ui: &mut Ui, slot: &Slot<'_>, mut flag: bool) -> Option<bool> {
    let checkbox = egui::Checkbox::without_text(&mut flag).indeterminate(slot.is_mixed());
    ui.add(checkbox).accessible_name(slot.name).changed().then_some(flag)
}

fn number(ui: &mut Ui, slot: &Slot<'_>, lane: Option<&str>, width: f32) -> Option<f64> {
    /// How many points of dragging cross a field's usual range.
    const SLIDER_LENGTH: f32 = 200.0;
    let info = slot.info;
    let unit = ShownUnit::of(slot.info);
    let read = |value: &Value| lane.map_or(value.present().cloned(), |lane| value.part(lane));
    let first = read(&slot.values[0])?;
    let is_mixed = slot.values.iter().any(|value| read(value).as_ref() != Some(&first));
    let is_whole = matches!(first, Value::Int(_));
    let is_fine = matches!(first, Value::Double(_));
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
        _ if is_typing && is_fine => number.to_string(),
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
    let is_changed = if is_fine { number != shown } else { number as f32 != shown as f32 };
    is_changed.then(|| unit.stored(number).max(least).min(most))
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
        let authored = ids.iter().filter(|id| {
            **id != slot.path.entity && slot.tab.level().scene.listed_for(id).is_some()
        });
        let names = is_optional.then_some(NONE).into_iter().chain(authored.map(EntityId::as_str));
        let row = |ui: &mut Ui, name: &str| ui::name_row(ui, name, current);
        ui::searchable_list(ui, names, row)
            .map(|name| if name == NONE { EntityId::default() } else { name.into() })
    };
    ui::picker_popup(&chooser(ui, slot, current)).show(list)?.inner
}

/// An entity of the scene that a field beside this one names. An empty id stands for none.
fn entity_elsewhere(ui: &mut Ui, slot: &Slot<'_>, current: &str) -> Option<String> {
    let list = |ui: &mut Ui| {
        let mut beside = slot.path.clone();
        *beside.fields.last_mut()? = slot.info.entity_in.clone();
        let scene = String::from_value(&slot.tab.world().value(&beside)?);
        let level = slot.tab.level().project.level(AssetKind::Scene, &scene).ok();
        let ids = level.iter().flat_map(|level| level.scene.ids()).map(EntityId::as_str);
        let row = |ui: &mut Ui, name: &str| ui::name_row(ui, name, current);
        let picked = ui::searchable_list(ui, std::iter::once(NONE).chain(ids), row)?;
        Some(if picked == NONE { String::new() } else { picked.to_owned() })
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
