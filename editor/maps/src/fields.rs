//! Custom fields: Tiled's properties and LDtk's field instances.

use std::fmt::{self, Display, Formatter};
use std::sync::Arc;

use levelsmith_runtime::Vec2;
use levelsmith_runtime::schema::{AssetKind, Color, EntityId};
use serde::{Deserialize, Serialize};

/// A named value of an object, a layer or a map. It becomes a field of a component.
#[derive(Clone, Debug, PartialEq)]
pub struct CustomField {
    /// What the field is called.
    pub name: String,
    /// Its type.
    pub kind: FieldKind,
    /// Of that type.
    pub value: Data,
    /// What it is for.
    pub help: String,
    /// The least number allowed.
    pub min: Option<f32>,
    /// The greatest number allowed.
    pub max: Option<f32>,
    /// How an export to Tiled writes it back.
    pub stored_as: StoredAs,
}

/// The type that a property has in Tiled. For a list, the names are those of its items' type.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct StoredAs {
    /// Such as `int`.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub plain: String,
    /// An enum or a class of the Tiled project.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub custom: String,
    /// How many lists lie round the values.
    #[serde(skip_serializing_if = "is_default")]
    pub lists: u8,
    /// Whether a value has lost digits or its type on the way in.
    #[serde(skip_serializing_if = "is_default")]
    pub is_inexact: bool,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl StoredAs {
    /// Makes it hold for the values of `other` too. An empty list says nothing of its items.
    pub(crate) fn merge(&mut self, other: &Self) {
        let is_inexact = self.is_inexact || other.is_inexact;
        let is_same = self.plain == other.plain && self.custom == other.custom;
        if self.plain.is_empty() {
            self.clone_from(other);
        } else if !other.plain.is_empty() && !is_same {
            self.plain = "string".into();
            self.custom.clear();
        }
        self.is_inexact = is_inexact;
    }
}

impl CustomField {
    /// With no help and no limits.
    pub fn new(name: impl Into<String>, kind: FieldKind, value: Data) -> Self {
        let stored_as = StoredAs::default();
        Self {
            name: name.into(),
            kind,
            value,
            help: String::new(),
            min: None,
            max: None,
            stored_as,
        }
    }

    /// Its value, if that is true or false. Old maps have only text for that.
    pub(crate) fn flag(&self) -> Option<bool> {
        match &self.value {
            Data::Bool(flag) => Some(*flag),
            Data::Text(text) => text.to_ascii_lowercase().parse().ok(),
            _ => None,
        }
    }
}

/// The type of a custom field.
#[derive(Clone, Debug, PartialEq)]
pub enum FieldKind {
    /// True or false.
    Bool,
    /// A whole number.
    Int,
    /// Any number.
    Float,
    /// Any text.
    Text,
    /// A colour.
    Color,
    /// A place in the map.
    Point,
    /// Another object.
    Reference,
    /// The name of an asset.
    Asset(AssetKind),
    /// One of these names.
    Choice(Arc<[String]>),
    /// Any number of values.
    List(Box<FieldKind>),
    /// Its values say which fields it has.
    Record,
    /// That of the items of an empty list.
    Unknown,
}

impl FieldKind {
    /// The kind that holds the values of both, unless only text can.
    pub(crate) fn common(&self, other: &Self) -> Option<Self> {
        match (self, other) {
            (Self::Unknown, kind) | (kind, Self::Unknown) => Some(kind.clone()),
            _ if self == other => Some(self.clone()),
            (Self::Int | Self::Float, Self::Int | Self::Float) => Some(Self::Float),
            (Self::Choice(a), Self::Choice(b)) => {
                Some(Self::choice(a, b.iter().map(String::as_str)))
            }
            (Self::List(a), Self::List(b)) => Some(Self::List(a.common(b)?.into())),
            _ => None,
        }
    }

    /// A choice among `names`, and then those of `more` that are new.
    pub(crate) fn choice<'a>(names: &'a [String], more: impl Iterator<Item = &'a str>) -> Self {
        let all: indexmap::IndexSet<_> = names.iter().map(String::as_str).chain(more).collect();
        Self::Choice(all.into_iter().map(str::to_owned).collect())
    }
}

/// The value of a custom field.
#[derive(Clone, Debug, PartialEq)]
pub enum Data {
    /// It is left empty.
    Nothing,
    /// True or false.
    Bool(bool),
    /// A whole number.
    Int(i64),
    /// Any number.
    Float(f32),
    /// Also the value of a choice, and the name of an asset.
    Text(String),
    /// A colour.
    Color(Color),
    /// In map pixels.
    Point(Vec2),
    /// The key of an object.
    Reference(EntityId),
    /// Values of one kind.
    List(Vec<Data>),
    /// Named values.
    Record(Vec<CustomField>),
}

impl Display for Data {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let joined = |parts: Vec<String>| parts.join(", ");
        match self {
            Self::Nothing => Ok(()),
            Self::Bool(flag) => flag.fmt(f),
            Self::Int(number) => number.fmt(f),
            Self::Float(number) => number.fmt(f),
            Self::Text(text) => text.fmt(f),
            Self::Color(color) => hex(*color).fmt(f),
            Self::Point(point) => write!(f, "{}, {}", point.x, point.y),
            Self::Reference(id) => id.fmt(f),
            Self::List(items) => joined(items.iter().map(Self::to_string).collect()).fmt(f),
            Self::Record(fields) => joined(
                fields.iter().map(|field| format!("{}: {}", field.name, field.value)).collect(),
            )
            .fmt(f),
        }
    }
}

pub fn bytes_of(color: Color) -> [u8; 4] {
    color.0.map(|lane| (lane * 255.0).round() as u8)
}

/// `#AARRGGBB`.
pub fn hex(color: Color) -> String {
    let [r, g, b, a] = bytes_of(color);
    format!("#{a:02x}{r:02x}{g:02x}{b:02x}")
}

/// Lays `overrides` over `fields`, and records over records field by field.
pub fn overlay(fields: &mut Vec<CustomField>, overrides: Vec<CustomField>) {
    for field in overrides {
        let Some(base) = fields.iter_mut().find(|base| base.name == field.name) else {
            fields.push(field);
            continue;
        };
        base.kind = field.kind;
        base.stored_as = field.stored_as;
        match (&mut base.value, field.value) {
            (Data::Record(inner), Data::Record(overrides)) => overlay(inner, overrides),
            (slot, value) => *slot = value,
        }
    }
}

/// Starts the name of a number that its enum has no name for.
pub const UNNAMED: &str = "unnamed ";

/// What the report says of the fields for which [`parse_float`] drops digits.
pub const ROUNDED: &str = "numbers are rounded to about 7 digits in these fields";

/// A finite number, and whether it has fewer digits than `text`.
pub fn parse_float(text: &str) -> Option<(f32, bool)> {
    let number = text.parse().ok().filter(|number: &f32| number.is_finite())?;
    Some((number, number.to_string().parse::<f64>() != text.parse::<f64>()))
}
