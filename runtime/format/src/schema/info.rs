//! Descriptions of fields and structs.

use std::ops::RangeInclusive;
use std::sync::Arc;

use glam::Vec2;

use super::Recursion;
use crate::names::{Name, same_spelling};
use crate::syntax::{Node, Shape};
use crate::value::formula::Sort;
use crate::value::{AssetKind, Color, EntityId, Fields, Formula, KEY, VALUE, Value, lane};

/// What a field holds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Kind {
    /// `true` or `false`.
    Bool,
    /// A whole number in the range of its Rust type.
    Int(RangeInclusive<i64>),
    /// A finite number.
    Float,
    /// A finite number with 16 digits.
    Double,
    /// A length of time, in seconds.
    Duration,
    /// Any text.
    Text,
    /// Two numbers.
    Vec2,
    /// A colour.
    Color,
    /// A reference to an entity.
    Entity,
    /// The name of a file in the project, or of a built-in one.
    Asset(AssetKind),
    /// A formula, which may refer to entities.
    Formula(Sort),
    /// The cells of a tile layer.
    Tiles,
    /// The components of a tile, each with its RON as text.
    Components,
    /// A value that may be absent.
    Option(Box<Kind>),
    /// Any number of values.
    List(Box<Kind>),
    /// Values by key. It holds the struct of an entry: see [`Kind::map`].
    Map(Box<Kind>),
    /// A struct or an enum that this lies inside of, as the branches of a tree do.
    Recursive(Recursion),
    /// Named fields, or those of a tuple, which are called 0, 1 and so on.
    Struct(Arc<StructInfo>),
    /// One of several variants, each with its own fields.
    Enum(Arc<[StructInfo]>),
}

impl Kind {
    /// That of a map from `key` to `value`.
    pub fn map(key: Self, value: Self) -> Self {
        let fields = vec![FieldInfo::new(KEY, "", key), FieldInfo::new(VALUE, "", value)];
        Self::Map(Box::new(Self::Struct(Arc::new(StructInfo::blank(fields)))))
    }

    /// That of a tuple or an array.
    pub fn tuple(parts: impl IntoIterator<Item = Self>) -> Self {
        let field = |(place, kind): (usize, Self)| FieldInfo::new(&place.to_string(), "", kind);
        Self::Struct(Arc::new(StructInfo::blank(
            parts.into_iter().enumerate().map(field).collect(),
        )))
    }

    /// Those of its keys and its values, if it is a map.
    pub fn as_map(&self) -> Option<(&Self, &Self)> {
        let Self::Map(entry) = self else { return None };
        let entry = entry.as_struct()?;
        Some((&entry.field(KEY)?.kind, &entry.field(VALUE)?.kind))
    }

    /// The kind inside an option, or this kind if it is not optional. A recursion is followed.
    pub fn required(&self) -> &Self {
        match self {
            Self::Option(inner) => inner.resolved(),
            _ => self.resolved(),
        }
    }

    /// Whether it is a whole number or any other.
    pub fn is_number(&self) -> bool {
        matches!(self, Self::Int(_) | Self::Float | Self::Double | Self::Duration)
    }

    /// `number` as a value of this kind.
    pub fn number(&self, number: f64) -> Value {
        match self {
            Self::Int(range) => {
                Value::Int((number.round() as i64).clamp(*range.start(), *range.end()))
            }
            Self::Double => Value::Double(number),
            Self::Duration => Value::Double(number.max(0.0)),
            _ => Value::Float(number as f32),
        }
    }

    /// The description of the struct that this is, if it is one.
    pub fn as_struct(&self) -> Option<&StructInfo> {
        match self {
            Self::Struct(info) => Some(info),
            _ => None,
        }
    }

    /// A value to start from, as for a new item of a list.
    pub fn blank(&self) -> Value {
        match self {
            Self::Bool => Value::Bool(false),
            Self::Int(range) => Value::Int(0.max(*range.start()).min(*range.end())),
            Self::Float => Value::Float(0.0),
            Self::Double | Self::Duration => Value::Double(0.0),
            Self::Map(_) => Value::Map(Vec::new()),
            Self::Recursive(outer) => outer.kind().map_or(Value::Option(None), Self::blank),
            Self::Text | Self::Asset(_) => Value::Text(Name::default()),
            Self::Vec2 => Value::Vec2(Vec2::ZERO),
            Self::Color => Value::Color(Color::WHITE),
            Self::Entity => Value::Entity(EntityId::default()),
            Self::Formula(sort) => Value::Formula(Formula::blank(*sort)),
            Self::Tiles => Value::Tiles(Default::default()),
            Self::Components => Value::Struct(Fields::default()),
            Self::Option(_) => Value::Option(None),
            Self::List(_) => Value::List(Vec::new()),
            Self::Struct(info) => Value::Struct(info.defaults.clone()),
            Self::Enum(variants) => variants.first().map_or(Value::Option(None), |first| {
                Value::Variant(first.name.clone(), first.defaults.clone())
            }),
        }
    }

    /// Whether a value of this very kind may name an entity.
    pub fn refers(&self) -> bool {
        matches!(self, Self::Entity | Self::Formula(_))
    }

    /// Whether this kind, or any inside it, passes `test`.
    pub fn contains(&self, test: &impl Fn(&Self) -> bool) -> bool {
        let in_struct =
            |info: &StructInfo| info.fields.iter().any(|field| field.kind.contains(test));
        test(self)
            || match self {
                Self::Option(inner) | Self::List(inner) | Self::Map(inner) => inner.contains(test),
                Self::Struct(info) => in_struct(info),
                Self::Enum(variants) => variants.iter().any(in_struct),
                _ => false,
            }
    }
}

/// How the viewport lets a field be dragged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Handle {
    /// A point relative to the entity.
    Offset,
    /// A point relative to the entity that the same component refers to, with x negated when that
    /// one faces left.
    HeldOffset,
    /// A distance from the entity.
    Radius,
    /// An angle in radians.
    Angle,
    /// A width and a height, centred on the entity or on an `Offset` beside this field.
    Size,
    /// The corners of a shape, relative to the entity or to an `Offset` beside this field.
    Path,
    /// The stops of a round that starts and ends at the entity. They are relative to it, but do
    /// not turn or scale with it.
    Route,
}

/// The description of one field.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FieldInfo {
    /// The name in files and in `sim`'s output.
    pub name: Name,
    /// What it does.
    pub help: Name,
    /// What it holds.
    pub kind: Kind,
    /// The unit of its numbers, or empty.
    pub unit: Name,
    /// The heading that the inspector folds it under, or empty.
    pub group: Name,
    /// For text that is the id of an entity in another scene: the field beside it that names that
    /// scene. Otherwise empty.
    pub entity_in: Name,
    /// For a [`Clause`](super::Clause): the set of variants that it takes. Otherwise empty.
    pub open: Name,
    /// The lowest number allowed.
    pub min: Option<f32>,
    /// The highest number allowed.
    pub max: Option<f32>,
    /// The usual range.
    pub slider: Option<RangeInclusive<f32>>,
    /// Its handle in the viewport.
    pub handle: Option<Handle>,
    /// Other names that files may use.
    pub old_names: Vec<Name>,
    /// Whether it is state of a running game, which is never saved.
    pub runtime: bool,
}

impl FieldInfo {
    /// A field with no options.
    pub fn new(name: &str, help: &str, kind: Kind) -> Self {
        Self {
            name: name.into(),
            help: help.into(),
            kind,
            unit: Name::default(),
            group: Name::default(),
            entity_in: Name::default(),
            open: Name::default(),
            min: None,
            max: None,
            slider: None,
            handle: None,
            old_names: Vec::new(),
            runtime: false,
        }
    }

    /// The description of the part that [`Value::part`] calls `step`.
    pub fn part(&self, step: &str) -> Option<Self> {
        let inner = |kind: &Kind| Self { name: step.into(), kind: kind.clone(), ..self.clone() };
        let part = match self.kind.required() {
            Kind::Struct(info) => info.field(step).cloned(),
            Kind::Enum(variants) => variants.iter().find_map(|info| info.field(step).cloned()),
            Kind::Map(entry) => {
                step.parse::<usize>().ok().map(|_| Self::new(step, &self.help, Kind::clone(entry)))
            }
            Kind::List(item) => step.parse::<usize>().ok().map(|_| inner(item)),
            Kind::Vec2 => lane(step, "xy").map(|_| inner(&Kind::Float)),
            Kind::Color => lane(step, "rgba").map(|_| Self {
                min: Some(0.0),
                max: Some(1.0),
                ..inner(&Kind::Float)
            }),
            _ => None,
        }?;
        Some(Self { runtime: self.runtime || part.runtime, ..part })
    }
}

/// The description of a struct, or of one variant of an enum.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StructInfo {
    /// Its name.
    pub name: Name,
    /// What it is for.
    pub help: Name,
    /// Its fields, in order.
    pub fields: Vec<FieldInfo>,
    /// The value of each field when none is given.
    pub defaults: Fields,
    /// Other names that files may use.
    pub old_names: Vec<Name>,
    /// Whether it stands for a component that is an enum. That is its one field, `0`.
    pub is_enum: bool,
}

impl StructInfo {
    /// A description with no old names.
    pub fn new(name: &str, help: &str, fields: Vec<FieldInfo>, defaults: Fields) -> Self {
        Self {
            name: name.into(),
            help: help.into(),
            fields,
            defaults,
            old_names: Vec::new(),
            is_enum: false,
        }
    }

    /// That of a component which is an enum of `kind`.
    pub fn of_enum(name: &str, help: &str, kind: Kind, default: Value) -> Self {
        let defaults = Fields::from_iter([("0", default)]);
        Self {
            is_enum: true,
            ..Self::new(name, help, vec![FieldInfo::new("0", help, kind)], defaults)
        }
    }

    /// With no name, and each field at its blank.
    fn blank(fields: Vec<FieldInfo>) -> Self {
        let known = fields.iter().filter(|field| !matches!(field.kind, Kind::Recursive(_)));
        let defaults = known.map(|field| (field.name.clone(), field.kind.blank())).collect();
        Self::new("", "", fields, defaults)
    }

    /// Whether its fields go by their places.
    pub fn is_tuple(&self) -> bool {
        self.fields.first().is_some_and(|field| field.name == "0")
    }

    /// Whether `node` is its one field alone, as in `"Team": Red` or `"Health": 5`.
    pub fn is_bare(&self, node: Node<'_>) -> bool {
        let [only] = &self.fields[..] else { return false };
        let is_variant = matches!(only.kind.required(), Kind::Enum(all) if all.iter().any(|it| it.is_called(node.name())));
        self.is_tuple()
            && match node.shape() {
                Shape::Parens => {
                    self.is_enum
                        && !node.name().is_empty()
                        && (is_variant || !self.is_called(node.name()))
                }
                Shape::Word => is_variant || !self.is_called(node.text()),
                Shape::List => matches!(only.kind.required(), Kind::List(_)),
                _ => true,
            }
    }

    /// The text of a component with `fields`.
    pub fn ron(&self, fields: &Fields) -> String {
        fields
            .get("0")
            .filter(|_| self.is_enum)
            .map_or_else(|| fields.to_string(), Value::to_string)
    }

    /// The field that a file means by `spelling`: `manaCost` finds `mana_cost`.
    pub fn field(&self, spelling: &str) -> Option<&FieldInfo> {
        let exact = self.fields.iter().find(|field| field.name == spelling);
        exact.or_else(|| {
            self.fields.iter().find(|field| is_called(&field.name, &field.old_names, spelling))
        })
    }

    /// Whether a file may call it `spelling`.
    pub fn is_called(&self, spelling: &str) -> bool {
        is_called(&self.name, &self.old_names, spelling)
    }
}

/// The description of the struct `T`.
pub fn struct_info<T: super::Record>() -> StructInfo {
    T::info()
}

/// The fields of `record` that are not at their default: all that a file has to say.
pub fn given_fields<T: super::Record>(record: &T) -> Fields {
    record.to_fields().changed_since(&T::default().to_fields())
}

fn is_called(name: &Name, old_names: &[Name], spelling: &str) -> bool {
    std::iter::once(name).chain(old_names).any(|name| same_spelling(name, spelling))
}
