//! The widgets that edit fields, in the inspector and wherever else a field shows.

use egui::Ui;
use levelsmith_runtime::Vec2;
use levelsmith_runtime::crash::contain;
use levelsmith_runtime::scene::FieldPath;
use levelsmith_runtime::schema::{Field, FieldInfo, Handle, Kind, StructInfo, Value};

use super::Plugins;
use crate::ui::Palette;
use crate::workspace::{Tab, Workspace, picking};

/// A field, with its value in each selected entity.
#[non_exhaustive]
pub struct Slot<'a> {
    /// What to call the widget, for screen readers and for tests.
    pub name: &'a str,
    /// The field in the first of the entities.
    pub path: &'a FieldPath,
    /// Its kind, unit and limits.
    pub info: &'a FieldInfo,
    /// Never empty.
    pub values: &'a [Value],
    /// The scene in front.
    pub tab: &'a Tab,
}

impl<'a> Slot<'a> {
    /// What stands for values that differ between the selected entities.
    pub const MIXED: &'static str = "mixed";
    /// What stands for an absent value.
    pub const NONE: &'static str = "(none)";

    /// Whether the entities differ in it.
    pub fn is_mixed(&self) -> bool {
        self.values.iter().any(|value| *value != self.values[0])
    }

    /// The first entity's value. A widget is asked only about an optional field that is present,
    /// so this is what lies inside.
    pub fn value(&self) -> &'a Value {
        self.values[0].present().unwrap_or(&self.values[0])
    }

    pub(crate) fn caption(&self, text: &str) -> String {
        match text {
            _ if self.is_mixed() => Self::MIXED,
            "" => Self::NONE,
            text => text,
        }
        .to_owned()
    }

    /// What an optional field or a new item starts as: within the limits, and a size as it shows.
    pub(crate) fn starting_value(&self, kind: &Kind) -> Value {
        let least = self.info.min.unwrap_or(0.0).max(0.0);
        let shown = || {
            let entity = self.tab.world().entity(&self.path.entity)?;
            picking::bounds(self.tab, entity).map(|bounds| bounds.size().round())
        };
        match kind {
            Kind::Vec2 if self.info.handle == Some(Handle::Size) => Value::Vec2(
                shown().filter(|size| size.min_element() > 0.0).unwrap_or(Vec2::splat(16.0)),
            ),
            _ if kind.is_number() => kind.number(least.into()),
            // A recursion has no default of its own, so this fills those in.
            _ => kind.assigned(&kind.blank(), &kind.blank()).unwrap_or_else(|| kind.blank()),
        }
    }
}

/// What the user has done to a [`Slot`].
#[derive(Clone, Debug, PartialEq)]
pub struct FieldChange {
    part: Option<&'static str>,
    pub(crate) value: Value,
}

impl FieldChange {
    /// Sets the whole field.
    pub fn whole(value: Value) -> Self {
        Self { part: None, value }
    }

    /// Sets one part, such as `x`, and leaves the others as each entity has them.
    pub fn part(part: &'static str, value: Value) -> Self {
        Self { part: Some(part), value }
    }

    /// What it sets, if it was made to the field at `path`.
    pub(crate) fn path(&self, path: &FieldPath) -> FieldPath {
        self.part.map_or_else(|| path.clone(), |part| path.join(part))
    }
}

type Show = dyn Fn(&mut Ui, &Slot<'_>) -> Option<FieldChange>;

/// Fills the rest of a field's row. A widget for one field wins over one for a type, and that over
/// one for a kind; among equals, the last wins. A struct's or a list's parts still show below it.
pub struct FieldWidget {
    fields: Fields,
    show: Box<Show>,
}

enum Fields {
    OfKind(fn(&Kind) -> bool),
    OfType(Kind),
    At { component: &'static str, field: &'static str },
}

impl FieldWidget {
    /// For the fields whose kind passes `test`.
    pub fn for_kind(
        test: fn(&Kind) -> bool,
        show: impl Fn(&mut Ui, &Slot<'_>) -> Option<FieldChange> + 'static,
    ) -> Self {
        Self { fields: Fields::OfKind(test), show: Box::new(show) }
    }

    /// For the fields of type `T`. What `show` changes in the value is set.
    pub fn for_type<T: Field>(show: impl Fn(&mut Ui, &mut T, &Slot<'_>) + 'static) -> Self {
        Self { fields: Fields::OfType(T::kind()), show: typed(show) }
    }

    /// For one field of type `T`, such as `jump.height` of `Jumper`.
    pub fn for_field<T: Field>(
        component: &'static str,
        field: &'static str,
        show: impl Fn(&mut Ui, &mut T, &Slot<'_>) + 'static,
    ) -> Self {
        Self { fields: Fields::At { component, field }, show: typed(show) }
    }

    /// How well it fits `slot`, if at all.
    fn rank(&self, slot: &Slot<'_>) -> Option<u8> {
        let kind = slot.info.kind.required();
        match &self.fields {
            Fields::OfKind(test) => test(kind).then_some(0),
            Fields::OfType(own) => is_same_type(own, kind).then_some(1),
            Fields::At { component, field } => {
                let steps = slot.path.fields.iter().map(|step| step.as_str());
                (slot.path.component == *component && steps.eq(field.split('.'))).then_some(2)
            }
        }
    }
}

fn typed<T: Field>(show: impl Fn(&mut Ui, &mut T, &Slot<'_>) + 'static) -> Box<Show> {
    Box::new(move |ui, slot| {
        let mut value = T::from_value(slot.value());
        let before = value.to_value();
        show(ui, &mut value, slot);
        Some(value.to_value()).filter(|after| *after != before).map(FieldChange::whole)
    })
}

/// A schema does not name Rust types, so a struct goes by its name, and an enum by its variants.
fn is_same_type(a: &Kind, b: &Kind) -> bool {
    let names = |all: &[StructInfo]| all.iter().map(|it| it.name.clone()).collect::<Vec<_>>();
    match (a, b) {
        (Kind::Struct(a), Kind::Struct(b)) => a.name == b.name,
        (Kind::Enum(a), Kind::Enum(b)) => names(a) == names(b),
        (Kind::List(a), Kind::List(b)) | (Kind::Option(a), Kind::Option(b)) => is_same_type(a, b),
        (Kind::Asset(a), Kind::Asset(b)) => a == b,
        (Kind::Int(a), Kind::Int(b)) => a == b,
        _ => std::mem::discriminant(a) == std::mem::discriminant(b),
    }
}

impl Plugins {
    /// Adds a widget for fields.
    pub fn widget(&mut self, widget: FieldWidget) {
        self.widgets.add(widget, &self.conditions);
    }
}

impl Workspace {
    /// Whether a plug-in has a widget for `slot`.
    pub(crate) fn has_widget(&self, slot: &Slot<'_>) -> bool {
        self.widget_for(slot).is_some()
    }

    fn widget_for(&self, slot: &Slot<'_>) -> Option<&FieldWidget> {
        let ranked =
            self.present(&self.plugins.widgets).filter_map(|it| Some((it.rank(slot)?, it)));
        ranked.max_by_key(|(rank, _)| *rank).map(|(_, widget)| widget)
    }

    /// Fills the rest of the row with the widget for `slot`, after a switch if it is optional.
    pub(crate) fn show_field(&self, ui: &mut Ui, slot: &Slot<'_>) -> Option<FieldChange> {
        let Kind::Option(kind) = &slot.info.kind else { return self.show_widget(ui, slot) };
        let some = |value| FieldChange::whole(Value::Option(Some(Box::new(value))));
        // A reference's list of entities has a line for none.
        if !matches!(**kind, Kind::Entity) {
            let mut is_present = slot.values[0].present().is_some();
            let switch = ui.add(egui::Checkbox::without_text(&mut is_present));
            if switch.accessible_name(format!("Use {}", slot.name)).changed() {
                let none = FieldChange::whole(Value::Option(None));
                return Some(if is_present { some(slot.starting_value(kind)) } else { none });
            }
            if !is_present {
                ui.weak(slot.caption(""));
                return None;
            }
        }
        Some(match self.show_widget(ui, slot)? {
            FieldChange { value: Value::Entity(id), part: None } if id.is_empty() => {
                FieldChange::whole(Value::Option(None))
            }
            FieldChange { value, part: None } => some(value),
            change => change,
        })
    }

    fn show_widget(&self, ui: &mut Ui, slot: &Slot<'_>) -> Option<FieldChange> {
        let widget = self.widget_for(slot)?;
        contain(|| (widget.show)(ui, slot)).unwrap_or_else(|crash| {
            ui.colored_label(Palette::of(ui).error, crash.of("This widget").to_string());
            None
        })
    }
}
