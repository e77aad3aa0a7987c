//! Custom properties, in the three ways that Tiled has written them.

use levelsmith_runtime::limits::MAX_NESTING;

use super::Reader;
use crate::fields::{CustomField, Data, FieldKind, ROUNDED, StoredAs, overlay, parse_float};
use crate::reading::color::parse_color;
use crate::reading::element::{Element, Json, Read, parse_flag, parse_whole};

/// How deep classes and lists may lie in each other.
pub const DEEPEST: usize = MAX_NESTING / 4;

/// A value that is about to be read.
struct Property<'p, 'a> {
    place: &'p Element<'a>,
    name: String,
    /// Its `plain` type is empty if the file does not give one.
    stored_as: StoredAs,
    depth: usize,
}

impl Property<'_, '_> {
    fn holding(self, kind: FieldKind, value: Data) -> CustomField {
        CustomField { stored_as: self.stored_as, ..CustomField::new(self.name, kind, value) }
    }
}

impl Reader<'_> {
    pub fn properties(&mut self, owner: &Element<'_>) -> Read<Vec<CustomField>> {
        self.nested_properties(owner, 0)
    }

    /// With the defaults of `class`.
    pub fn resolved_properties(
        &mut self,
        owner: &Element<'_>,
        class: &str,
    ) -> Read<Vec<CustomField>> {
        let own = self.properties(owner)?;
        Ok(self.with_defaults(class, own))
    }

    pub fn with_defaults(&self, class: &str, own: Vec<CustomField>) -> Vec<CustomField> {
        let Some(class) = self.source.classes.get(class) else { return own };
        let mut fields = class.fields.clone();
        overlay(&mut fields, own);
        fields
    }

    fn nested_properties(&mut self, owner: &Element<'_>, depth: usize) -> Read<Vec<CustomField>> {
        let elements = match owner.json("properties") {
            Some(values) if values.is_object() => {
                let types = owner.child("propertytypes")?;
                return self.old_properties(&values.element()?, types.as_ref(), depth);
            }
            Some(_) => owner.list("properties")?,
            None => match owner.child("properties")? {
                Some(list) => list.children("property", "")?,
                None => Vec::new(),
            },
        };
        elements.iter().map(|property| self.property(property, depth)).collect()
    }

    /// A property, or the member of a class.
    pub fn property(&mut self, element: &Element<'_>, depth: usize) -> Read<CustomField> {
        let name = element.string("name");
        if name.trim().is_empty() {
            self.report.note(element, "a property without a name becomes the field `unnamed`");
        }
        self.named_property(element, name, depth)
    }

    fn named_property(
        &mut self,
        place: &Element<'_>,
        name: String,
        depth: usize,
    ) -> Read<CustomField> {
        let custom = place.filled("propertytype").or_else(|| place.filled("propertyType"));
        let custom = custom.unwrap_or_default().into();
        let stored_as = StoredAs { plain: place.string("type"), custom, ..StoredAs::default() };
        let property = Property { place, name, stored_as, depth };
        if place.tag().is_none() {
            return self.json_value(property, place.json("value"));
        }
        check_depth(&property)?;
        match property.stored_as.plain.as_str() {
            "class" => {
                let members = self.nested_properties(place, depth + 1)?;
                Ok(self.record(property, members))
            }
            "list" => self.list(property, &place.children("item", "")?),
            _ => {
                // A file of object types has `default` for `value`.
                let text = place.text("value").or_else(|| place.text("default"));
                Ok(self.scalar(property, &text.unwrap_or_else(|| place.inner_text())))
            }
        }
    }

    /// Before Tiled 1.2, JSON had one object for the values and another for their types.
    pub fn old_properties(
        &mut self,
        values: &Element<'_>,
        types: Option<&Element<'_>>,
        depth: usize,
    ) -> Read<Vec<CustomField>> {
        let stored_as = |name: &str| StoredAs {
            plain: types.map(|types| types.string(name)).unwrap_or_default(),
            ..StoredAs::default()
        };
        self.named_values(values, stored_as, depth)
    }

    fn named_values(
        &mut self,
        place: &Element<'_>,
        stored_as: impl Fn(&str) -> StoredAs,
        depth: usize,
    ) -> Read<Vec<CustomField>> {
        let field = |(name, value): (&str, Json<'_>)| {
            let property = Property { place, name: name.into(), stored_as: stored_as(name), depth };
            self.json_value(property, Some(value))
        };
        place.members().map(field).collect()
    }

    fn json_value(
        &mut self,
        mut property: Property<'_, '_>,
        value: Option<Json<'_>>,
    ) -> Read<CustomField> {
        check_depth(&property)?;
        let Some(value) = value.filter(|value| !value.is_null()) else {
            return Ok(match property.stored_as.plain.as_str() {
                "class" => self.record(property, Vec::new()),
                "list" => self.list(property, &[])?,
                _ => self.scalar(property, ""),
            });
        };
        if value.is_object() {
            let members = self.json_members(&property, value)?;
            return Ok(self.record(property, members));
        }
        if value.is_list() {
            let items = value.items()?;
            // Without the project, only their form tells that they are the items of a list.
            if items.iter().all(|item| item.is_object()) {
                let items = items.into_iter().map(Json::element).collect::<Read<Vec<_>>>()?;
                return self.list(property, &items);
            }
        }
        let text = value.text();
        if property.stored_as.plain.is_empty() && !value.is_string() && !value.is_list() {
            let plain = match &*text {
                "true" | "false" => "bool",
                _ if text.contains(['.', 'e', 'E']) => "float",
                _ => "int",
            };
            property.stored_as.plain = plain.into();
        }
        Ok(self.scalar(property, &text))
    }

    /// JSON leaves the types of a class's members to the project.
    fn json_members(
        &mut self,
        property: &Property<'_, '_>,
        members: Json<'_>,
    ) -> Read<Vec<CustomField>> {
        let declared = self.with_defaults(&property.stored_as.custom, Vec::new());
        let stored_as = |name: &str| {
            let member = declared.iter().find(|member| member.name == name);
            // The items of a list have their types with them.
            let found = member.map(|member| &member.stored_as).filter(|it| it.lists == 0);
            StoredAs { is_inexact: false, ..found.cloned().unwrap_or_default() }
        };
        self.named_values(&members.element()?, stored_as, property.depth + 1)
    }

    fn record(&mut self, mut property: Property<'_, '_>, members: Vec<CustomField>) -> CustomField {
        self.check_defined(&property);
        property.stored_as.plain = "class".into();
        let fields = self.with_defaults(&property.stored_as.custom, members);
        property.holding(FieldKind::Record, Data::Record(fields))
    }

    fn list(&mut self, mut property: Property<'_, '_>, items: &[Element<'_>]) -> Read<CustomField> {
        let item = |item| self.named_property(item, property.name.clone(), property.depth + 1);
        let items = items.iter().map(item).collect::<Read<Vec<_>>>()?;
        property.stored_as = StoredAs::default();
        let Some(kind) =
            items.iter().try_fold(FieldKind::Unknown, |kind, item| kind.common(&item.kind))
        else {
            let message = "these lists hold several types, and become records with the fields item_1, item_2 and so on";
            self.report.list(property.place, message, &property.name);
            property.stored_as.plain = "class".into();
            property.stored_as.is_inexact = true;
            let numbered = |(item, number)| CustomField { name: format!("item_{number}"), ..item };
            let members = items.into_iter().zip(1..).map(numbered).collect();
            return Ok(property.holding(FieldKind::Record, Data::Record(members)));
        };
        items.iter().for_each(|item| property.stored_as.merge(&item.stored_as));
        property.stored_as.lists += 1;
        let values = items.into_iter().map(|item| item.value).collect();
        Ok(property.holding(FieldKind::List(kind.into()), Data::List(values)))
    }

    fn check_defined(&mut self, Property { place, stored_as, .. }: &Property<'_, '_>) {
        let name = &stored_as.custom;
        if !name.is_empty()
            && !self.enums.contains_key(name)
            && !self.source.classes.contains_key(name)
        {
            let message = "no Tiled project above the map defines these types, so their choices and defaults are left out";
            self.report.list(place, message, name);
        }
    }

    fn scalar(&mut self, mut property: Property<'_, '_>, text: &str) -> CustomField {
        self.check_defined(&property);
        if property.stored_as.plain.is_empty() {
            property.stored_as.plain = "string".into();
        }
        let typed =
            self.enum_value(&property, text).or_else(|| self.plain_value(&mut property, text));
        let (kind, value) = typed.unwrap_or_else(|| {
            let Property { place, name, stored_as, .. } = &mut property;
            let message =
                format!("these properties are no valid {}, and are kept as text", stored_as.plain);
            self.report.list(place, message, name);
            stored_as.is_inexact = true;
            (FieldKind::Text, Data::Text(text.into()))
        });
        property.holding(kind, value)
    }

    fn enum_value(&mut self, property: &Property<'_, '_>, text: &str) -> Option<(FieldKind, Data)> {
        let Property { place, stored_as: StoredAs { plain, custom, .. }, .. } = property;
        let values = self.enums.get(custom)?;
        let (names, stale) = values.chosen(text, plain == "int");
        for value in &stale {
            let message = "these values are not in their enum any more, and are added to its end";
            self.report.list(place, message, &format!("{custom}/{value}"));
        }
        Some(values.field(names, stale))
    }

    fn plain_value(
        &mut self,
        property: &mut Property<'_, '_>,
        text: &str,
    ) -> Option<(FieldKind, Data)> {
        let number = if text.is_empty() { "0" } else { text.trim() };
        Some(match property.stored_as.plain.as_str() {
            "bool" => (FieldKind::Bool, Data::Bool(parse_flag(number)?)),
            "int" => (FieldKind::Int, Data::Int(parse_whole(number)?)),
            "float" => {
                let (number, is_rounded) = parse_float(number)?;
                if is_rounded {
                    self.report.list(property.place, ROUNDED, &property.name);
                    property.stored_as.is_inexact = true;
                }
                (FieldKind::Float, Data::Float(number))
            }
            "color" if text.is_empty() => (FieldKind::Color, Data::Nothing),
            "color" => (FieldKind::Color, Data::Color(parse_color(text)?)),
            "object" => match parse_whole(number)? {
                0 => (FieldKind::Reference, Data::Nothing),
                id => (FieldKind::Reference, Data::Reference(self.key(id))),
            },
            "file" if !matches!(text, "" | ".") => {
                let message = "these file properties keep their path, but the file is not copied";
                self.report.list(property.place, message, &property.name);
                (FieldKind::Text, Data::Text(text.into()))
            }
            "file" | "string" => (FieldKind::Text, Data::Text(text.into())),
            _ => return None,
        })
    }
}

fn check_depth(property: &Property<'_, '_>) -> Read<()> {
    if property.depth > DEEPEST {
        let message = format!("properties nest over {DEEPEST} deep, the limit");
        return Err(property.place.problem(message));
    }
    Ok(())
}
