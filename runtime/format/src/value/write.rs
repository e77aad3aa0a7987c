//! Writes values as RON, and as the JSON that `sim` prints.

use std::fmt::{self, Display, Formatter, Write};

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::{Fields, Value};
use crate::grid;

/// `text` as a RON string.
pub fn quoted(text: &str) -> impl Display {
    fmt::from_fn(move |f| {
        f.write_char('"')?;
        for character in text.chars() {
            match character {
                '"' | '\\' | '\n' | '\r' | '\t' => write!(f, "{}", character.escape_default())?,
                _ if character.is_control() => write!(f, "{}", character.escape_unicode())?,
                _ => f.write_char(character)?,
            }
        }
        f.write_char('"')
    })
}

/// Adding zero turns `-0.0`, which mirroring produces, into `0.0`.
fn unsigned_zero(number: f32) -> f32 {
    number + 0.0
}

fn sequence<T: Display>(
    f: &mut Formatter<'_>,
    [open, close]: [char; 2],
    items: impl IntoIterator<Item = T>,
) -> fmt::Result {
    f.write_char(open)?;
    for (index, item) in items.into_iter().enumerate() {
        write!(f, "{}{item}", if index == 0 { "" } else { ", " })?;
    }
    f.write_char(close)
}

impl Display for Value {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool(flag) => write!(f, "{flag}"),
            Self::Int(number) => write!(f, "{number}"),
            Self::Float(number) => write!(f, "{:?}", unsigned_zero(*number)),
            Self::Double(number) => write!(f, "{:?}", number + 0.0),
            Self::Text(text) => quoted(text).fmt(f),
            Self::Entity(id) => quoted(id).fmt(f),
            Self::Formula(formula) => quoted(formula.text()).fmt(f),
            Self::Vec2(vector) => sequence(f, ['(', ')'], vector.to_array().map(Self::Float)),
            Self::Color(color) => sequence(f, ['(', ')'], color.0.map(Self::Float)),
            Self::Tiles(grid) => grid.fmt(f),
            Self::Option(None) => f.write_str("None"),
            Self::Option(Some(inner)) => write!(f, "Some({inner})"),
            Self::List(items) => sequence(f, ['[', ']'], items),
            Self::Map(entries) => {
                let entries = entries.iter().filter_map(Self::as_entry);
                sequence(f, ['{', '}'], entries.map(|(key, value)| format!("{key}: {value}")))
            }
            Self::Struct(fields) => fields.fmt(f),
            Self::Variant(name, fields) if fields.is_empty() => f.write_str(name),
            Self::Variant(name, fields) => write!(f, "{name}{fields}"),
        }
    }
}

impl Display for Fields {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let is_number = |name: &str| name.starts_with(|first: char| first.is_ascii_digit());
        // Of a tuple with gaps, each part has to say its place.
        let is_whole = self
            .iter()
            .enumerate()
            .all(|(place, (name, _))| !is_number(name) || name.parse() == Ok(place));
        let items = self.iter().map(|(name, value)| {
            fmt::from_fn(move |f| match is_number(name) {
                true if is_whole => value.fmt(f),
                true => write!(f, "_{name}: {value}"),
                false => write!(f, "{name}: {value}"),
            })
        });
        sequence(f, ['(', ')'], items)
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Bool(flag) => flag.serialize(serializer),
            Self::Int(number) => number.serialize(serializer),
            Self::Float(number) => unsigned_zero(*number).serialize(serializer),
            Self::Double(number) => (number + 0.0).serialize(serializer),
            Self::Text(text) => serializer.serialize_str(text),
            Self::Entity(id) => serializer.serialize_str(id),
            Self::Formula(formula) => serializer.serialize_str(formula.text()),
            Self::Vec2(vector) => vector.to_array().map(unsigned_zero).serialize(serializer),
            Self::Color(color) => color.0.serialize(serializer),
            Self::Tiles(grid) => serializer.collect_map(grid.chunks().map(|(first, chunk)| {
                (grid::text::key(first), grid::text::rows(chunk).collect::<Vec<_>>())
            })),
            Self::Option(inner) => inner.serialize(serializer),
            Self::List(items) => items.serialize(serializer),
            Self::Map(entries) => {
                let name = |key: &Self| match key {
                    Self::Text(text) => text.to_string(),
                    Self::Entity(id) => id.to_string(),
                    other => other.to_string(),
                };
                serializer.collect_map(
                    entries
                        .iter()
                        .filter_map(Self::as_entry)
                        .map(|(key, value)| (name(key), value)),
                )
            }
            Self::Struct(fields) => fields.serialize(serializer),
            Self::Variant(name, fields) if fields.is_empty() => serializer.serialize_str(name),
            Self::Variant(name, fields) => {
                let mut map = serializer.serialize_map(Some(1))?;
                map.serialize_entry(name.as_str(), fields)?;
                map.end()
            }
        }
    }
}

impl Serialize for Fields {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter().map(|(name, value)| (name.as_str(), value)))
    }
}
