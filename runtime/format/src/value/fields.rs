//! The value of a field, without its Rust type.

use glam::Vec2;

use super::{Color, EntityId, Formula};
use crate::grid::TileGrid;
use crate::names::Name;

pub(crate) const KEY: &str = "key";
pub(crate) const VALUE: &str = "value";

/// The value of a field. `Display` writes it as RON, and `Serialize` as `sim` prints it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// `true` or `false`.
    Bool(bool),
    /// A whole number.
    Int(i64),
    /// A number.
    Float(f32),
    /// A number with 16 digits, or the seconds of a duration.
    Double(f64),
    /// Text, or the name of an asset.
    Text(Name),
    /// A point, a direction or a size.
    Vec2(Vec2),
    /// A colour.
    Color(Color),
    /// A reference to an entity.
    Entity(EntityId),
    /// A condition, a change, an entity or words, any of which may refer to entities.
    Formula(Formula),
    /// The cells of a tile layer.
    Tiles(TileGrid),
    /// A value that may be absent.
    Option(Option<Box<Value>>),
    /// Values of one kind.
    List(Vec<Value>),
    /// The [entries](Self::entry) of a map, no two with one key.
    Map(Vec<Value>),
    /// Named values. Those left out keep their default.
    Struct(Fields),
    /// An enum's variant, with its data.
    Variant(Name, Fields),
}

impl Value {
    /// The number that this is, if it is one.
    pub fn as_number(&self) -> Option<f64> {
        match *self {
            Self::Int(number) => Some(number as f64),
            Self::Float(number) => Some(number.into()),
            Self::Double(number) => Some(number),
            _ => None,
        }
    }

    /// One entry of a map: a struct with the fields `key` and `value`.
    pub fn entry(key: Self, value: Self) -> Self {
        Self::Struct(Fields(vec![(KEY.into(), key), (VALUE.into(), value)]))
    }

    /// The key and the value, if this is an entry.
    pub fn as_entry(&self) -> Option<(&Self, &Self)> {
        let Self::Struct(fields) = self else { return None };
        fields.get(KEY).zip(fields.get(VALUE))
    }

    /// A map of `entries`, in the order of their keys, so that its text does not depend on chance.
    pub fn map(entries: impl IntoIterator<Item = (Self, Self)>) -> Self {
        let mut entries = Vec::from_iter(entries);
        entries.sort_by_cached_key(|(key, _)| key.sort_key());
        Self::Map(entries.into_iter().map(|(key, value)| Self::entry(key, value)).collect())
    }

    /// Orders whole numbers by size, and all else by its text.
    pub fn sort_key(&self) -> (i64, String) {
        if let Self::Int(number) = self { (*number, String::new()) } else { (0, self.to_string()) }
    }

    /// The value inside `Some`, or this value if it is not optional.
    pub fn present(&self) -> Option<&Self> {
        match self {
            Self::Option(inner) => inner.as_deref(),
            _ => Some(self),
        }
    }

    /// The fields of a struct or a variant; none for any other value.
    pub fn into_fields(self) -> Fields {
        match self {
            Self::Struct(fields) | Self::Variant(_, fields) => fields,
            _ => Fields::default(),
        }
    }

    /// The part called `step`: a field, a list index, `x` or `y`, or `r`, `g`, `b` or `a`.
    pub fn part(&self, step: &str) -> Option<Self> {
        match self.present()? {
            Self::Struct(fields) | Self::Variant(_, fields) => fields.get(step).cloned(),
            Self::List(items) | Self::Map(items) => items.get(step.parse::<usize>().ok()?).cloned(),
            Self::Vec2(vector) => Some(Self::Float(vector[lane(step, "xy")?])),
            Self::Color(color) => Some(Self::Float(color.0[lane(step, "rgba")?])),
            _ => None,
        }
    }

    /// This value with the part at `steps` replaced, or `None` if it has no such part.
    pub fn with_part(mut self, steps: &[Name], part: Self) -> Option<Self> {
        let Some((step, rest)) = steps.split_first() else { return Some(part) };
        if let Self::Option(inner) = self {
            return Some(Self::Option(Some(Box::new(inner?.with_part(steps, part)?))));
        }
        let part = self.part(step)?.with_part(rest, part)?;
        match &mut self {
            Self::Struct(fields) | Self::Variant(_, fields) => fields.set(step.clone(), part),
            Self::List(items) | Self::Map(items) => items[step.parse::<usize>().ok()?] = part,
            Self::Vec2(vector) => vector[lane(step, "xy")?] = part.as_number()? as f32,
            Self::Color(color) => color.0[lane(step, "rgba")?] = part.as_number()? as f32,
            _ => return None,
        }
        Some(self)
    }

    /// Calls `visit` on every entity reference inside.
    pub fn visit_references(&mut self, visit: &mut impl FnMut(&mut EntityId)) {
        match self {
            Self::Entity(id) => visit(id),
            Self::Formula(formula) => formula.visit_references(visit),
            Self::Option(Some(inner)) => inner.visit_references(visit),
            Self::List(items) | Self::Map(items) => {
                items.iter_mut().for_each(|item| item.visit_references(visit))
            }
            Self::Struct(fields) | Self::Variant(_, fields) => fields.visit_references(visit),
            _ => {}
        }
    }
}

/// The index of a vector's or a colour's part, given as a letter or a digit.
pub(crate) fn lane(step: &str, letters: &str) -> Option<usize> {
    let index = if step.len() == 1 { letters.find(step) } else { None };
    index.or_else(|| step.parse().ok()).filter(|index| *index < letters.len())
}

/// Named values, in order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Fields(Vec<(Name, Value)>);

impl Fields {
    /// No name may be in `fields` twice.
    pub fn from_distinct(fields: Vec<(Name, Value)>) -> Self {
        Self(fields)
    }

    /// The value called `name`.
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.iter().find_map(|(found, value)| (found == name).then_some(value))
    }

    /// Replaces or adds the value called `name`.
    pub fn set(&mut self, name: Name, value: Value) {
        match self.0.iter_mut().find(|(found, _)| *found == name) {
            Some((_, slot)) => *slot = value,
            None => self.0.push((name, value)),
        }
    }

    /// Adds a value whose name is not here yet.
    pub(crate) fn push(&mut self, name: Name, value: Value) {
        self.0.push((name, value));
    }

    /// Every name with its value.
    pub fn iter(&self) -> impl Iterator<Item = (&Name, &Value)> {
        self.0.iter().map(|(name, value)| (name, value))
    }

    /// Whether there are no fields.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Calls `visit` on every entity reference inside.
    pub fn visit_references(&mut self, visit: &mut impl FnMut(&mut EntityId)) {
        self.0.iter_mut().for_each(|(_, value)| value.visit_references(visit));
    }

    /// Lays `overrides` over these fields. Nested structs are overridden field by field.
    pub(crate) fn overlay(&mut self, overrides: Self) {
        for (name, value) in overrides.0 {
            match (self.0.iter_mut().find(|(found, _)| *found == name), value) {
                (Some((_, Value::Struct(base))), Value::Struct(nested)) => base.overlay(nested),
                (_, value) => self.set(name, value),
            }
        }
    }

    /// The fields that differ from `before`, down to the leaves of nested structs.
    pub fn changed_since(&self, before: &Self) -> Self {
        let changed = self.iter().filter_map(|(name, value)| match (before.get(name), value) {
            (Some(old), _) if old == value => None,
            (Some(Value::Struct(old)), Value::Struct(new)) => {
                Some((name.clone(), Value::Struct(new.changed_since(old))))
            }
            _ => Some((name.clone(), value.clone())),
        });
        Self(changed.collect())
    }
}

impl<N: Into<Name>> FromIterator<(N, Value)> for Fields {
    fn from_iter<I: IntoIterator<Item = (N, Value)>>(pairs: I) -> Self {
        let mut fields = Self::default();
        pairs.into_iter().for_each(|(name, value)| fields.set(name.into(), value));
        fields
    }
}
