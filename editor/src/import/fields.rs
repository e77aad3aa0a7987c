//! Custom fields: Tiled's properties and LDtk's field instances.

use std::fmt::{self, Display, Formatter};
use std::sync::Arc;

use levelsmith_runtime::Vec2;
use levelsmith_runtime::internal::schema::AssetKind;
use levelsmith_runtime::schema::{Color, EntityId};

#[derive(Clone, Debug, PartialEq)]
pub struct CustomField {
    pub name: String,
    pub kind: FieldKind,
    pub value: Data,
    pub help: String,
    pub min: Option<f32>,
    pub max: Option<f32>,
}

impl CustomField {
    pub fn new(name: impl Into<String>, kind: FieldKind, value: Data) -> Self {
        Self { name: name.into(), kind, value, help: String::new(), min: None, max: None }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum FieldKind {
    Bool,
    Int,
    Float,
    Text,
    Color,
    Point,
    Reference,
    Asset(AssetKind),
    Choice(Arc<[String]>),
    List(Box<FieldKind>),
    /// Its values say which fields it has.
    Record,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Data {
    Nothing,
    Bool(bool),
    Int(i64),
    Float(f32),
    /// Also the value of a choice, and the name of an asset.
    Text(String),
    Color(Color),
    /// In map pixels.
    Point(Vec2),
    /// The key of an object.
    Reference(EntityId),
    List(Vec<Data>),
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
        match (&mut base.value, field.value) {
            (Data::Record(inner), Data::Record(overrides)) => overlay(inner, overrides),
            (slot, value) => *slot = value,
        }
    }
}

/// Reads `#RRGGBB` or `#AARRGGBB`, with or without the `#`.
pub fn parse_color(text: &str) -> Option<Color> {
    let digits = text.trim().trim_start_matches('#');
    let number = u32::from_str_radix(digits, 16).ok()?;
    match digits.len() {
        6 => Some(color_of(number | 0xff00_0000)),
        8 => Some(color_of(number)),
        _ => None,
    }
}

/// The colour `0xAARRGGBB`, to four places, which is enough to give the same bytes back.
pub fn color_of(number: u32) -> Color {
    let [a, r, g, b] = number.to_be_bytes();
    Color([r, g, b, a].map(|byte| (f32::from(byte) / 255.0 * 1e4).round() / 1e4))
}
