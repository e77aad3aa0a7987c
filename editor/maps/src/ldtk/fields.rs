//! The definitions and values of custom fields.

use levelsmith_runtime::Vec2;
use levelsmith_runtime::schema::{AssetKind, EntityId};

use super::{Reader, idle};
use crate::fields::{CustomField, Data, FieldKind, ROUNDED, parse_float};
use crate::names::words;
use crate::reading::color::{color_of, parse_color};
use crate::reading::element::{Element, Json, Read, parse_flag, parse_whole};

/// The grid that points are counted in.
#[derive(Clone, Copy)]
pub struct Cells {
    pub size: Vec2,
    pub offset: Vec2,
}

impl Reader<'_> {
    fn kind(&mut self, field: &Element<'_>, name: &str) -> FieldKind {
        let written = field.string("__type");
        let item = written.strip_prefix("Array<").and_then(|rest| rest.strip_suffix('>'));
        let kind = match item.unwrap_or(&written) {
            "Int" => FieldKind::Int,
            "Float" => FieldKind::Float,
            "Bool" => FieldKind::Bool,
            "Color" => FieldKind::Color,
            "Point" => FieldKind::Point,
            "EntityRef" => FieldKind::Reference,
            "Tile" => FieldKind::Record,
            "String" | "Multilines" | "MultiLines" | "Text" | "FilePath" => FieldKind::Text,
            other => match other.split_once("Enum.").and_then(|(_, name)| self.enums.get(name)) {
                Some(names) if names.is_empty() => FieldKind::Text,
                Some(names) => FieldKind::Choice(names.clone()),
                None => {
                    let message = "the types of these fields are unknown, so they are kept as text";
                    self.report.list(field, message, name);
                    FieldKind::Text
                }
            },
        };
        if item.is_some() { FieldKind::List(kind.into()) } else { kind }
    }

    /// The fields in the list `key`, with their defaults.
    pub fn field_definitions(&mut self, owner: &Element<'_>, key: &str) -> Read<Vec<CustomField>> {
        let field = |element: &Element<'_>| {
            element.ignore(idle::FIELD_DEFINITION);
            let name = element.string("identifier");
            let kind = self.kind(element, &name);
            let can_be_null = element.flag("canBeNull")? == Some(true);
            let default = element.child("defaultOverride")?;
            default.iter().for_each(|default| default.ignore("id"));
            let given = default.and_then(|default| default.json("params"));
            let given =
                given.map(Json::items).transpose()?.and_then(|items| items.first().copied());
            // The default of an array is that of a new item, and the array starts with none.
            let given =
                given.filter(|value| !value.is_null() && !matches!(kind, FieldKind::List(_)));
            let value = given.and_then(|value| scalar(&kind, value));
            if given.is_some() && value.is_none() {
                let message =
                    "the defaults of these fields are left out, and entities keep their values";
                self.report.list(element, message, &name);
            }
            let value = match value {
                Some(value) => value,
                None if matches!(kind, FieldKind::List(_)) => Data::List(Vec::new()),
                None if can_be_null => Data::Nothing,
                None => zero(&kind),
            };
            // A limit that no number here can pass is none.
            let bound = |key| Some(parse_float(&element.text(key)?)?.0);
            let field = CustomField::new(name, kind, value);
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
            element.ignore(idle::FIELD);
            let name = element.string("__identifier");
            let kind = self.kind(element, &name);
            let value =
                element.json("__value").map(|value| self.value(element, &kind, value, cells));
            let value = value.transpose()?.unwrap_or(Data::Nothing);
            if element.string("__type").contains("FilePath") && !value.to_string().is_empty() {
                let message = "these file fields keep their path, but the file is not copied";
                self.report.list(element, message, &name);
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
                let target = value.element()?;
                target.ignore(idle::REFERENCE);
                Data::Reference(EntityId::new(target.string("entityIid")))
            }
            FieldKind::Reference => Data::Reference(EntityId::new(value.text())),
            FieldKind::Record => self.tile_value(&value.element()?)?,
            _ => self.plain_value(field, kind, value),
        })
    }

    fn plain_value(&mut self, field: &Element<'_>, kind: &FieldKind, value: Json<'_>) -> Data {
        let name = field.string("__identifier");
        let text = value.text();
        if *kind == FieldKind::Float && parse_float(&text).is_some_and(|(_, is_rounded)| is_rounded)
        {
            self.report.list(field, ROUNDED, &name);
        }
        scalar(kind, value).unwrap_or_else(|| {
            let message = "these values are not of their field's type, and are left out";
            let excerpt = &text[..text.floor_char_boundary(40)];
            self.report.list(field, message, &format!("{name}: {excerpt}"));
            Data::Nothing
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
        FieldKind::Float => parse_float(&text).map(|(number, _)| Data::Float(number)),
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
