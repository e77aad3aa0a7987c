//! The definitions and values of custom fields.

use levelsmith_runtime::Vec2;
use levelsmith_runtime::internal::schema::AssetKind;
use levelsmith_runtime::schema::EntityId;

use super::Reader;
use crate::import::element::{Element, Json, Read, parse_flag, parse_whole};
use crate::import::fields::{CustomField, Data, FieldKind, color_of, parse_color};
use crate::import::names::words;

/// The grid that points are counted in.
#[derive(Clone, Copy)]
pub struct Cells {
    pub size: Vec2,
    pub offset: Vec2,
}

impl Reader<'_> {
    fn kind(&self, written: &str) -> FieldKind {
        let item = written.strip_prefix("Array<").and_then(|rest| rest.strip_suffix('>'));
        let kind = match item.unwrap_or(written) {
            "Int" => FieldKind::Int,
            "Float" => FieldKind::Float,
            "Bool" => FieldKind::Bool,
            "Color" => FieldKind::Color,
            "Point" => FieldKind::Point,
            "EntityRef" => FieldKind::Reference,
            "Tile" => FieldKind::Record,
            other => {
                let names = other.split_once("Enum.").and_then(|(_, name)| self.enums.get(name));
                names
                    .filter(|names| !names.is_empty())
                    .map_or(FieldKind::Text, |names| FieldKind::Choice(names.clone()))
            }
        };
        if item.is_some() { FieldKind::List(kind.into()) } else { kind }
    }

    /// The fields in the list `key`, with their defaults.
    pub fn field_definitions(&mut self, owner: &Element<'_>, key: &str) -> Read<Vec<CustomField>> {
        let field = |element: &Element<'_>| {
            let kind = self.kind(&element.string("__type"));
            let given =
                element.child("defaultOverride")?.and_then(|default| default.json("params"));
            let given =
                given.map(Json::items).transpose()?.and_then(|items| items.first().copied());
            let value = match given.and_then(|value| scalar(&kind, value)) {
                Some(value) => value,
                None if matches!(kind, FieldKind::List(_)) => Data::List(Vec::new()),
                None if element.flag("canBeNull")? == Some(true) => Data::Nothing,
                None => zero(&kind),
            };
            let bound = |key| {
                element.text(key).and_then(|text| text.parse().ok()).filter(|n: &f32| n.is_finite())
            };
            let field = CustomField::new(element.string("identifier"), kind, value);
            Ok(CustomField {
                help: element.string("doc"),
                min: bound("min"),
                max: bound("max"),
                ..field
            })
        };
        owner.list(key)?.iter().map(field).collect()
    }

    pub fn field_values(&mut self, owner: &Element<'_>, cells: Cells) -> Read<Vec<CustomField>> {
        let field = |element: &Element<'_>| {
            let (name, written) = (element.string("__identifier"), element.string("__type"));
            let kind = self.kind(&written);
            let value =
                element.json("__value").map(|value| self.value(element, &kind, value, cells));
            let value = value.transpose()?.unwrap_or(Data::Nothing);
            if written.contains("FilePath") && value != Data::Nothing {
                self.report.note(
                    element,
                    format!("the file field `{name}` keeps its path, but the file is not copied"),
                );
            }
            Ok(CustomField::new(name, kind, value))
        };
        owner.list("fieldInstances")?.iter().map(field).collect()
    }

    fn value(
        &mut self,
        field: &Element<'_>,
        kind: &FieldKind,
        value: Json<'_>,
        cells: Cells,
    ) -> Read<Data> {
        Ok(match kind {
            _ if value.is_null() => Data::Nothing,
            FieldKind::List(item) => {
                let items =
                    value.items()?.into_iter().map(|value| self.value(field, item, value, cells));
                Data::List(items.collect::<Read<_>>()?)
            }
            FieldKind::Point => {
                let cell = value.element()?.vector(["cx", "cy"], Vec2::ZERO)?;
                Data::Point((cell + 0.5) * cells.size + cells.offset)
            }
            FieldKind::Reference if value.is_object() => {
                Data::Reference(EntityId::new(value.element()?.string("entityIid")))
            }
            FieldKind::Reference => Data::Reference(EntityId::new(value.text())),
            FieldKind::Record => self.tile_value(&value.element()?)?,
            _ => scalar(kind, value).unwrap_or_else(|| {
                let name = field.string("__identifier");
                self.report.note(
                    field,
                    format!("a value of the field `{name}` is not of its type, and is left out"),
                );
                Data::Nothing
            }),
        })
    }

    fn tile_value(&mut self, rectangle: &Element<'_>) -> Read<Data> {
        let texture =
            self.picture(rectangle)?.map(|picture| self.source.images[picture.image].name.clone());
        let mut fields = vec![CustomField::new(
            "texture",
            FieldKind::Asset(AssetKind::Texture),
            Data::Text(texture.unwrap_or_default()),
        )];
        for (key, name) in [("x", "x"), ("y", "y"), ("w", "width"), ("h", "height")] {
            fields.push(CustomField::new(
                name,
                FieldKind::Int,
                Data::Int(rectangle.whole(key)?.unwrap_or(0)),
            ));
        }
        Ok(Data::Record(fields))
    }
}

fn scalar(kind: &FieldKind, value: Json<'_>) -> Option<Data> {
    let text = value.text();
    match kind {
        _ if value.is_null() => None,
        FieldKind::Int => parse_whole(&text).map(Data::Int),
        FieldKind::Float => {
            text.parse().ok().filter(|number: &f32| number.is_finite()).map(Data::Float)
        }
        FieldKind::Bool => parse_flag(&text).map(Data::Bool),
        FieldKind::Color if value.is_string() => parse_color(&text).map(Data::Color),
        FieldKind::Color => {
            text.parse::<u32>().ok().map(|rgb| Data::Color(color_of(rgb | 0xff00_0000)))
        }
        FieldKind::Choice(names) => {
            {
                // LDtk leaves `Heavy sword` in instances after the value has become `Heavy_sword`.
                let respelt = || names.iter().find(|name| words(name) == words(&text));
                names.iter().find(|name| **name == text).or_else(respelt).cloned().map(Data::Text)
            }
        }
        FieldKind::Text => Some(Data::Text(text.into())),
        _ => None,
    }
}

/// The default of a field that cannot be null.
fn zero(kind: &FieldKind) -> Data {
    match kind {
        FieldKind::Int => Data::Int(0),
        FieldKind::Float => Data::Float(0.0),
        FieldKind::Bool => Data::Bool(false),
        FieldKind::Text => Data::Text(String::new()),
        FieldKind::Color => Data::Color(color_of(0xff00_0000)),
        FieldKind::Choice(names) => names.first().cloned().map_or(Data::Nothing, Data::Text),
        _ => Data::Nothing,
    }
}
