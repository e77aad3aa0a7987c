//! Custom properties, in the three ways that Tiled has written them.

use levelsmith_runtime::internal::limits::MAX_NESTING;

use super::Reader;
use crate::import::element::{Element, Json, Read, parse_flag, parse_whole};
use crate::import::fields::{CustomField, Data, FieldKind, overlay, parse_color};

/// The type of a value, as a file gives it.
#[derive(Default)]
struct TypeNames {
    plain: String,
    /// An enum or a class of the Tiled project.
    custom: String,
}

impl Reader<'_> {
    pub fn properties(&mut self, owner: &Element<'_>) -> Read<Vec<CustomField>> {
        self.nested_properties(owner, 0)
    }

    fn nested_properties(&mut self, owner: &Element<'_>, depth: usize) -> Read<Vec<CustomField>> {
        let elements = match owner.json("properties") {
            Some(values) if values.is_object() => {
                return self.named_values(
                    &values.element()?,
                    owner.child("propertytypes")?.as_ref(),
                    depth,
                );
            }
            Some(_) => owner.list("properties")?,
            None => owner.child("properties")?.iter().flat_map(Element::elements).collect(),
        };
        elements.iter().map(|property| self.property(property, depth)).collect()
    }

    /// A property, an item of a list or the member of a class.
    pub fn property(&mut self, element: &Element<'_>, depth: usize) -> Read<CustomField> {
        let custom = element.filled("propertytype").or_else(|| element.filled("propertyType"));
        let types =
            TypeNames { plain: element.string("type"), custom: custom.unwrap_or_default().into() };
        let name = element.string("name");
        if element.tag().is_none() {
            return self.json_value(element, name, element.json("value"), &types, depth);
        }
        Ok(match types.plain.as_str() {
            "class" => {
                let members = self.nested_properties(element, depth + 1)?;
                self.record(name, &types, members)
            }
            "list" => self.list(name, &element.children("item", "")?, depth)?,
            _ => self.scalar(
                element,
                name,
                &element.text("value").unwrap_or_else(|| element.inner_text()),
                &types,
            ),
        })
    }

    /// A JSON object of values, whose types are in another or have to be told from the values.
    pub fn named_values(
        &mut self,
        values: &Element<'_>,
        types: Option<&Element<'_>>,
        depth: usize,
    ) -> Read<Vec<CustomField>> {
        let field = |(name, value): (&str, Json<'_>)| {
            let plain = types.map(|types| types.string(name)).unwrap_or_default();
            self.json_value(
                values,
                name.into(),
                Some(value),
                &TypeNames { plain, ..TypeNames::default() },
                depth,
            )
        };
        values.members().map(field).collect()
    }

    fn json_value(
        &mut self,
        place: &Element<'_>,
        name: String,
        value: Option<Json<'_>>,
        types: &TypeNames,
        depth: usize,
    ) -> Read<CustomField> {
        if depth > MAX_NESTING / 4 {
            return Err(
                place.problem(format!("properties nest over {} deep, the limit", MAX_NESTING / 4))
            );
        }
        let text = value.map(Json::text).unwrap_or_default();
        Ok(match value {
            Some(members) if members.is_object() => {
                let members = self.named_values(&members.element()?, None, depth + 1)?;
                self.record(name, types, members)
            }
            Some(items) if items.is_list() && types.plain == "list" => {
                let items =
                    items.items()?.into_iter().map(Json::element).collect::<Read<Vec<_>>>()?;
                self.list(name, &items, depth)?
            }
            Some(bare) if types.plain.is_empty() && !bare.is_string() && !bare.is_list() => {
                let plain = match &*text {
                    "true" | "false" => "bool",
                    _ if text.contains(['.', 'e', 'E']) => "float",
                    _ => "int",
                };
                self.scalar(
                    place,
                    name,
                    &text,
                    &TypeNames { plain: plain.into(), ..TypeNames::default() },
                )
            }
            _ => self.scalar(place, name, &text, types),
        })
    }

    fn record(
        &self,
        name: String,
        types: &TypeNames,
        mut members: Vec<CustomField>,
    ) -> CustomField {
        let mut fields = self
            .source
            .classes
            .get(&types.custom)
            .map(|class| class.fields.clone())
            .unwrap_or_default();
        for member in &mut members {
            if let Some(declared) = fields.iter().find(|field| field.name == member.name) {
                self.retype(member, &declared.kind);
            }
        }
        overlay(&mut fields, members);
        CustomField::new(name, FieldKind::Record, Data::Record(fields))
    }

    /// JSON leaves the types of a class's members to the project.
    fn retype(&self, member: &mut CustomField, kind: &FieldKind) {
        member.value = match (kind, &member.value) {
            (FieldKind::Float, &Data::Int(number)) => Data::Float(number as f32),
            (FieldKind::Reference, &Data::Int(id)) => self.reference(id),
            (FieldKind::Color, Data::Text(text)) => {
                parse_color(text).map_or(Data::Nothing, Data::Color)
            }
            (FieldKind::Choice(names), Data::Text(text)) if names.contains(text) => {
                member.value.clone()
            }
            _ => return,
        };
        member.kind = kind.clone();
    }

    fn list(&mut self, name: String, items: &[Element<'_>], depth: usize) -> Read<CustomField> {
        let items =
            items.iter().map(|item| self.property(item, depth + 1)).collect::<Read<Vec<_>>>()?;
        let kind = items.first().map_or(FieldKind::Text, |first| first.kind.clone());
        if items.iter().any(|item| item.kind != kind) {
            // A list here holds one kind of value, so a mixed one becomes a record.
            let numbered = |(item, number)| CustomField { name: format!("item_{number}"), ..item };
            let members = items.into_iter().zip(1..).map(numbered).collect();
            return Ok(CustomField::new(name, FieldKind::Record, Data::Record(members)));
        }
        let values = items.into_iter().map(|item| item.value).collect();
        Ok(CustomField::new(name, FieldKind::List(kind.into()), Data::List(values)))
    }

    fn reference(&self, id: i64) -> Data {
        if id == 0 { Data::Nothing } else { Data::Reference(self.key(id)) }
    }

    fn scalar(
        &mut self,
        place: &Element<'_>,
        name: String,
        text: &str,
        types: &TypeNames,
    ) -> CustomField {
        let as_enum = self
            .enums
            .get(&types.custom)
            .and_then(|values| values.read(text, types.plain == "int"));
        let number = if text.is_empty() { "0" } else { text.trim() };
        let typed = as_enum.or_else(|| match types.plain.as_str() {
            "bool" => parse_flag(number).map(|flag| (FieldKind::Bool, Data::Bool(flag))),
            "int" => parse_whole(number).map(|number| (FieldKind::Int, Data::Int(number))),
            "float" => {
                let number = number.parse().ok().filter(|number: &f32| number.is_finite());
                number.map(|number| (FieldKind::Float, Data::Float(number)))
            }
            "color" if text.is_empty() => Some((FieldKind::Color, Data::Nothing)),
            "color" => parse_color(text).map(|color| (FieldKind::Color, Data::Color(color))),
            "object" => parse_whole(number).map(|id| (FieldKind::Reference, self.reference(id))),
            _ => Some((FieldKind::Text, Data::Text(text.into()))),
        });
        if types.plain == "file" && !matches!(text, "" | ".") {
            self.report.note(
                place,
                format!("the file property `{name}` keeps its path, but the file is not copied"),
            );
        }
        let (kind, value) = typed.unwrap_or_else(|| {
            self.report.note(
                place,
                format!("the property `{name}` is no valid {}, and is kept as text", types.plain),
            );
            (FieldKind::Text, Data::Text(text.into()))
        });
        CustomField::new(name, kind, value)
    }
}
