//! Enums that plug-ins add variants to, such as the steps of a rule.

use std::sync::Arc;

use super::{Catalog, Field, FieldInfo, Kind, PluginId, Record, StructInfo};
use crate::names::Name;
use crate::value::{Fields, Value};

/// One value of an open enum. A field with `#[schema(open = "SET")]` takes each variant that the
/// [`Catalog`] has in that set.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Clause {
    name: Name,
    fields: Fields,
}

impl Clause {
    /// The variant called `name`, with all of its fields.
    pub fn new(name: &str, fields: Fields) -> Self {
        Self { name: name.into(), fields }
    }

    /// The variant that `record` stands for.
    pub fn of<T: Record>(record: T) -> Self {
        Self::new(T::NAME, record.to_value().into_fields())
    }

    /// Its variant's name.
    pub fn name(&self) -> &Name {
        &self.name
    }

    /// Its data.
    pub fn fields(&self) -> &Fields {
        &self.fields
    }

    /// Whether it is a `T`.
    pub fn is<T: Record>(&self) -> bool {
        self.name == T::NAME
    }

    /// It as a `T`, if it is one.
    pub fn read<T: Record>(&self) -> Option<T> {
        self.is::<T>().then(|| {
            let mut record = T::default();
            record.assign_fields(&self.fields);
            record
        })
    }
}

impl Field for Clause {
    fn kind() -> Kind {
        Kind::Enum(Arc::default())
    }

    fn to_value(&self) -> Value {
        Value::Variant(self.name.clone(), self.fields.clone())
    }

    fn assign(&mut self, value: &Value) {
        if let Value::Variant(name, fields) = value {
            *self = Self { name: name.clone(), fields: fields.clone() };
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct OpenVariant {
    set: Name,
    info: StructInfo,
    plugin: Option<PluginId>,
    pub origin: Origin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Origin {
    BuiltIn,
    Game,
    SchemaFile,
}

impl StructInfo {
    pub(super) fn has_open_field(&self) -> bool {
        let is_open = |info: &Self| info.fields.iter().any(|field| !field.open.is_empty());
        let has_one = |kind: &Kind| match kind {
            Kind::Struct(info) => is_open(info),
            Kind::Enum(variants) => variants.iter().any(is_open),
            _ => false,
        };
        is_open(self) || self.fields.iter().any(|field| field.kind.contains(&has_one))
    }
}

impl Catalog {
    /// Adds a variant to the open enums of `set`, for as long as `plugin` is on. It takes the place
    /// of an earlier one with its name.
    pub fn add_variant(&mut self, set: &str, info: StructInfo, plugin: Option<PluginId>) {
        self.variants.push(OpenVariant { set: set.into(), info, plugin, origin: Origin::Game });
        self.widen_components();
    }

    /// Adds a variant that has no code behind it, unless its name is taken.
    pub(crate) fn describe_variant(&mut self, set: &str, info: StructInfo) {
        if self.variants(set).all(|known| known.name != info.name) {
            let origin = Origin::SchemaFile;
            self.variants.push(OpenVariant { set: set.into(), info, plugin: None, origin });
            self.widen_components();
        }
    }

    /// The variants of `set` that count, in the order in which they were added.
    pub fn variants(&self, set: &str) -> impl Iterator<Item = &StructInfo> {
        let counts = move |it: &&OpenVariant| it.set == set && self.is_on(it.plugin);
        let is_replaced = move |place: usize, name: &Name| {
            self.variants[place + 1..].iter().filter(counts).any(|later| later.info.name == *name)
        };
        let all = self.variants.iter().enumerate();
        all.filter(move |(place, it)| counts(it) && !is_replaced(*place, &it.info.name))
            .map(|(_, it)| &it.info)
    }

    /// The variants that a game's code has added, each with its set.
    pub fn own_variants(&self) -> Vec<(Name, StructInfo)> {
        let own = self.variants.iter().filter(|it| it.origin == Origin::Game);
        own.map(|it| (it.set.clone(), it.info.clone())).collect()
    }

    /// `info`, with the variants that count in each of its open enums.
    pub fn widened(&self, info: &StructInfo) -> StructInfo {
        let widen = |field: &FieldInfo| FieldInfo {
            kind: self.widened_kind(&field.kind, &field.open),
            ..field.clone()
        };
        StructInfo { fields: info.fields.iter().map(widen).collect(), ..info.clone() }
    }

    fn widened_kind(&self, kind: &Kind, set: &str) -> Kind {
        match kind {
            Kind::Option(inner) => Kind::Option(Box::new(self.widened_kind(inner, set))),
            Kind::List(item) => Kind::List(Box::new(self.widened_kind(item, set))),
            Kind::Map(entry) => Kind::Map(Box::new(self.widened_kind(entry, set))),
            Kind::Struct(info) => Kind::Struct(Arc::new(self.widened(info))),
            Kind::Enum(own) if set.is_empty() => {
                Kind::Enum(own.iter().map(|it| self.widened(it)).collect())
            }
            Kind::Enum(_) => Kind::Enum(self.variants(set).cloned().collect()),
            _ => kind.clone(),
        }
    }
}
