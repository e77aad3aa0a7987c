//! Describes custom fields as components: one for each class, with every field that it is seen with.

use std::path::Path;
use std::sync::Arc;

use indexmap::IndexMap;
use levelsmith_runtime::basics::Transform;
use levelsmith_runtime::schema::{
    Field, FieldInfo, Fields, Handle, Identifiers, Kind, Name, Registry, StructInfo, Value,
};

use super::uniting::United;
use crate::fields::{CustomField, Data, FieldKind, ROUNDED};
use crate::names::capitalized;
use crate::origins::{Members, Origin};
use crate::reading::report::Report;
use crate::source::{Source, tidy, to_world};

/// The classes of things that have none.
pub const OBJECT_CLASS: &str = "Properties";
pub const LAYER_CLASS: &str = "Layer properties";
pub const MAP_CLASS: &str = "Map properties";
pub const TILE_CLASS: &str = "Tile properties";

pub struct Schema {
    classes: IndexMap<String, (StructInfo, Record)>,
    /// Those components together with the ones that the project has from earlier imports.
    united: United,
}

/// The fields of a class or a nested record.
#[derive(Default)]
struct Record {
    slots: IndexMap<String, Slot>,
    /// How many values of it there are.
    count: usize,
}

struct Slot {
    /// Its kind and limits, which fit all of its values.
    field: CustomField,
    is_declared: bool,
    count: usize,
    has_nothing: bool,
    has_empty_items: bool,
    /// Whether its values are of kinds that only text can hold together.
    is_mixed: bool,
    /// Whether it has a whole number with more digits than a float keeps.
    has_long_number: bool,
    members: Record,
}

pub fn class_or<'a>(class: &'a str, fallback: &'a str) -> &'a str {
    if class.is_empty() { fallback } else { class }
}

impl Schema {
    /// `registry` lacks the components of `earlier`.
    pub fn of<'a>(
        sources: impl Iterator<Item = &'a Source>,
        registry: &Registry,
        earlier: United,
    ) -> Self {
        let mut records: IndexMap<&str, Record> = IndexMap::new();
        let mut helps = IndexMap::new();
        for source in sources {
            for (class, fields, is_kept) in holders(source) {
                let known = source.classes.get(class);
                let declared = known.map_or(&[][..], |class| &class.fields);
                helps.extend(known.map(|it| (class, it.help.as_str())));
                if is_kept || !fields.is_empty() || !declared.is_empty() {
                    records.entry(class).or_insert_with(|| Record::declared(declared)).add(fields);
                }
            }
        }
        let mut names = Identifiers::beside(registry);
        let describe = |(class, record): (&str, Record)| {
            let mut wish = capitalized(class);
            if registry.find(&wish).is_some() {
                wish += "Data";
            }
            let help = helps.get(class).copied().unwrap_or("");
            (class.to_owned(), (record.describe(&names.claim(&wish), help), record))
        };
        let classes: IndexMap<_, _> = records.into_iter().map(describe).collect();
        let mut united = earlier;
        classes.values().for_each(|(info, record)| united.add(info, record.origins(info)));
        Self { classes, united }
    }

    pub fn united(&self) -> &United {
        &self.united
    }

    pub fn report(&self, file: &Path, report: &mut Report) {
        self.classes.values().for_each(|(_, record)| record.report(file, report));
        self.united.report(file, report);
    }

    /// The component that holds `fields`, for an entity at `placement`.
    pub fn component(
        &self,
        class: &str,
        fields: &[CustomField],
        placement: Transform,
    ) -> Option<(Name, Fields)> {
        let (info, record) = self.classes.get(class)?;
        let is_empty = fields.is_empty()
            && !record.slots.is_empty()
            && !record.slots.values().any(|slot| slot.is_declared);
        let given = || self.united.given(&info.name, &record.values(info, fields, placement));
        (!is_empty).then(|| (info.name.clone(), given()))
    }
}

/// All that has custom fields, each with its class and whether that alone needs a component.
fn holders(source: &Source) -> impl Iterator<Item = (&str, &Vec<CustomField>, bool)> {
    let objects = source.objects().chain(source.templates.iter().map(|template| &template.object));
    // An object's class is kept in its MapObject.
    let objects =
        objects.map(|object| (class_or(&object.class, OBJECT_CLASS), &object.fields, false));
    let groups = source.maps.iter().flat_map(|map| &map.groups);
    let tiles = source.tilesets.iter().flat_map(|tileset| tileset.tiles.values());
    let others = (source.layers().map(|it| (&it.class, LAYER_CLASS, &it.fields)))
        .chain(groups.map(|it| (&it.class, LAYER_CLASS, &it.fields)))
        .chain(source.maps.iter().map(|it| (&it.class, MAP_CLASS, &it.fields)))
        .chain(tiles.map(|it| (&it.class, TILE_CLASS, &it.fields)));
    objects.chain(
        others.map(|(class, usual, fields)| (class_or(class, usual), fields, !class.is_empty())),
    )
}

impl Record {
    fn declared(fields: &[CustomField]) -> Self {
        let mut record = Self::default();
        record.add(fields);
        record.slots.values_mut().for_each(|slot| slot.is_declared = true);
        record
    }

    fn add(&mut self, fields: &[CustomField]) {
        self.count += 1;
        for field in fields {
            let slot = self.slots.entry(field.name.clone()).or_insert_with(|| Slot {
                field: field.clone(),
                is_declared: false,
                count: 0,
                has_nothing: false,
                has_empty_items: false,
                is_mixed: false,
                has_long_number: false,
                members: Record::default(),
            });
            slot.count += 1;
            slot.has_nothing |= field.value == Data::Nothing;
            slot.field.stored_as.merge(&field.stored_as);
            let common = slot.field.kind.common(&field.kind);
            slot.is_mixed |= common.is_none();
            slot.field.kind = common.unwrap_or_else(|| as_text(&slot.field.kind, &field.kind));
            slot.see(&field.value);
        }
    }

    fn describe(&self, name: &str, help: &str) -> StructInfo {
        let mut names = Identifiers::default();
        let describe =
            |slot: &Slot| slot.describe(&names.claim(&slot.field.name), slot.count < self.count);
        let fields: Vec<_> = self.slots.values().map(describe).collect();
        let default = |(slot, info): (&Slot, &FieldInfo)| {
            let declared =
                Some(&slot.field.value).filter(|_| slot.is_declared).unwrap_or(&Data::Nothing);
            (
                info.name.clone(),
                slot.value(&slot.field.kind, &info.kind, declared, Transform::default()),
            )
        };
        let defaults = self.slots.values().zip(&fields).map(default).collect();
        StructInfo::new(name, help, fields, defaults)
    }

    fn origins(&self, info: &StructInfo) -> Members {
        let fields = self.slots.values().zip(&info.fields);
        fields.map(|(slot, info)| (info.name.to_string(), slot.origin(&info.kind))).collect()
    }

    fn report(&self, file: &Path, report: &mut Report) {
        for (name, slot) in &self.slots {
            if slot.is_mixed {
                let message =
                    "these fields have several types within one class, and are kept as text";
                report.list_in(file, message, name);
            } else if slot.is_rounded() {
                report.list_in(file, ROUNDED, name);
            }
            slot.members.report(file, report);
        }
    }

    /// Every field of `info`: as in `fields`, or else its default.
    fn values(&self, info: &StructInfo, fields: &[CustomField], placement: Transform) -> Fields {
        let mut values = info.defaults.clone();
        for field in fields {
            if let Some((index, _, slot)) = self.slots.get_full(&field.name) {
                let FieldInfo { name, kind, .. } = &info.fields[index];
                values
                    .set(name.clone(), slot.value(&slot.field.kind, kind, &field.value, placement));
            }
        }
        values
    }
}

/// Any value can be kept as text. What both have as a list stays one.
fn as_text(a: &FieldKind, b: &FieldKind) -> FieldKind {
    match (a, b) {
        (FieldKind::List(a), FieldKind::List(b)) => FieldKind::List(as_text(a, b).into()),
        _ => FieldKind::Text,
    }
}

/// The kind of a list's innermost items, or `kind` if it is no list.
fn innermost(kind: &FieldKind) -> &FieldKind {
    if let FieldKind::List(item) = kind { innermost(item) } else { kind }
}

impl Slot {
    fn is_rounded(&self) -> bool {
        self.has_long_number && *innermost(&self.field.kind) == FieldKind::Float
    }

    fn origin(&self, mut kind: &Kind) -> Origin {
        while let Kind::Option(inner) | Kind::List(inner) = kind {
            kind = inner;
        }
        let CustomField { name, stored_as, .. } = self.field.clone();
        let mut origin = Origin { name, stored_as, ..Origin::default() };
        origin.stored_as.is_inexact |= self.is_mixed || self.is_rounded();
        match (innermost(&self.field.kind), kind) {
            (FieldKind::Choice(choices), Kind::Enum(variants)) => {
                let names = variants.iter().map(|variant| variant.name.to_string());
                origin.choices = names.zip(choices.iter().cloned()).collect();
            }
            (_, Kind::Struct(info)) => origin.members = self.members.origins(info),
            _ => {}
        }
        origin
    }

    fn see(&mut self, value: &Data) {
        let number = match value {
            Data::Int(number) => {
                self.has_long_number |= *number as f32 as i64 != *number;
                *number as f32
            }
            Data::Float(number) => *number,
            Data::Record(fields) => return self.members.add(fields),
            Data::List(items) => {
                self.has_empty_items |= items.contains(&Data::Nothing);
                return items.iter().for_each(|item| self.see(item));
            }
            _ => return,
        };
        // A limit that was tightened after values were entered must not make those errors.
        self.field.min = self.field.min.map(|min| min.min(number));
        self.field.max = self.field.max.map(|max| max.max(number));
    }

    fn describe(&self, name: &str, is_sometimes_absent: bool) -> FieldInfo {
        let CustomField { kind, help, min, max, .. } = &self.field;
        let is_optional = self.has_nothing
            || is_sometimes_absent && !self.is_declared
            || *kind == FieldKind::Reference;
        let kind = match self.kind(kind) {
            list @ Kind::List(_) => list,
            kind if is_optional => Kind::Option(kind.into()),
            kind => kind,
        };
        let mut info = FieldInfo::new(name, help, kind);
        (info.min, info.max) = (*min, max.map(|max| min.map_or(max, |min| max.max(min))));
        info.slider =
            info.min.zip(info.max).filter(|(min, max)| min < max).map(|(min, max)| min..=max);
        info.handle = match info.kind.required() {
            Kind::Vec2 => Some(Handle::Offset),
            Kind::List(item) if matches!(**item, Kind::Vec2) => Some(Handle::Path),
            _ => None,
        };
        info
    }

    fn kind(&self, kind: &FieldKind) -> Kind {
        match kind {
            FieldKind::Bool => Kind::Bool,
            FieldKind::Int => i64::kind(),
            FieldKind::Float => Kind::Float,
            FieldKind::Text | FieldKind::Unknown => Kind::Text,
            FieldKind::Color => Kind::Color,
            FieldKind::Point => Kind::Vec2,
            FieldKind::Reference => Kind::Entity,
            FieldKind::Asset(asset) => Kind::Asset(*asset),
            FieldKind::Choice(choices) if choices.is_empty() => Kind::Text,
            FieldKind::Choice(choices) => {
                let mut names = Identifiers::default();
                // These mean something else in RON.
                ["None", "Some", "true", "false", "inf", "NaN"]
                    .iter()
                    .for_each(|word| _ = names.claim(word));
                let variant = |choice: &String| {
                    StructInfo::new(&names.claim(choice), "", Vec::new(), Fields::default())
                };
                Kind::Enum(choices.iter().map(variant).collect())
            }
            FieldKind::List(item) if self.has_empty_items => {
                Kind::List(Kind::Option(self.kind(item).into()).into())
            }
            FieldKind::List(item) => Kind::List(self.kind(item).into()),
            FieldKind::Record => Kind::Struct(Arc::new(self.members.describe("", ""))),
        }
    }

    /// `data` as a value of `kind`, which describes `own`. Points become relative to `placement`.
    fn value(&self, own: &FieldKind, kind: &Kind, data: &Data, placement: Transform) -> Value {
        match (own, kind, data) {
            (_, _, Data::Nothing) => kind.blank(),
            (_, Kind::Option(inner), _) => {
                Value::Option(Some(self.value(own, inner, data, placement).into()))
            }
            (FieldKind::List(own), Kind::List(item), Data::List(items)) => Value::List(
                items.iter().map(|data| self.value(own, item, data, placement)).collect(),
            ),
            (FieldKind::Choice(choices), Kind::Enum(variants), Data::Text(text)) => {
                let chosen = choices.iter().position(|choice| choice == text).unwrap_or(0);
                Value::Variant(variants[chosen].name.clone(), Fields::default())
            }
            (_, Kind::Struct(info), Data::Record(fields)) => {
                Value::Struct(self.members.values(info, fields, placement))
            }
            (_, Kind::Text | Kind::Asset(_), _) => Value::Text(data.to_string().into()),
            (_, Kind::Float, Data::Int(number)) => Value::Float(*number as f32),
            (_, _, Data::Int(number)) => Value::Int(*number),
            (_, _, Data::Float(number)) => Value::Float(*number),
            (_, _, Data::Bool(flag)) => Value::Bool(*flag),
            (_, _, Data::Color(color)) => Value::Color(*color),
            (_, _, Data::Point(point)) => Value::Vec2(tidy(placement.localize(to_world(*point)))),
            (_, _, Data::Reference(id)) => Value::Entity(id.clone()),
            _ => kind.blank(),
        }
    }
}
