//! Components as custom properties.

use std::fmt::Display;

use levelsmith_runtime::basics::{Label, Sprite, Transform};
use levelsmith_runtime::imported::{ImportedLayer, MapInfo, MapObject};
use levelsmith_runtime::render::{InGroup, Layer, LayerGroup, OnLayer};
use levelsmith_runtime::schema::{ComponentId, Fields, Record, Value};
use levelsmith_runtime::sim::Entity;
use levelsmith_runtime::tiles::{TileInfo, TileLayer};

use super::xml::Tag;
use super::{Exporter, ids};
use crate::fields::{UNNAMED, hex};
use crate::names::capitalized;
use crate::origins::Origin;
use crate::write::TILE_CLASS;

/// The components that the map's own features stand for.
const NATIVE: [&str; 10] = [
    Transform::NAME,
    Sprite::NAME,
    Layer::NAME,
    OnLayer::NAME,
    LayerGroup::NAME,
    InGroup::NAME,
    TileLayer::NAME,
    MapObject::NAME,
    MapInfo::NAME,
    ImportedLayer::NAME,
];

impl Exporter<'_> {
    /// A project's own fields keep their names, and imported ones get theirs back. The others are
    /// called `Component.field`.
    pub fn properties(&self, entity: Entity) -> Vec<Tag> {
        let Some(blueprint) = self.blueprint(entity) else {
            return Vec::new();
        };
        let label = self.game.level().registry().find(Label::NAME).map(|it| it.id());
        let label = label.filter(|_| self.text_of(entity).is_some());
        let mut tags = self.ldtk_properties(entity);
        tags.extend(
            self.component_properties(|id| blueprint.component(id).filter(|_| Some(id) != label)),
        );
        tags
    }

    /// The class and the properties of a tile.
    pub fn tile_data(&self, info: &TileInfo) -> (String, Vec<Tag>) {
        let read = info.components.read(self.world.project().catalog());
        let components: Vec<_> = read.into_iter().flatten().collect();
        let mut tags =
            self.component_properties(|id| Some(&components.iter().find(|it| it.0 == id)?.1));
        if info.solid {
            tags.retain(|tag| !tag.has("name", "solid"));
            tags.push(property("solid", "bool", true));
        }
        let mut names = info.components.iter().map(|(name, _)| name.as_str());
        let class = names.find(|name| {
            self.origins.components.contains_key(*name)
                && !name.starts_with(&capitalized(TILE_CLASS))
        });
        (class.unwrap_or_default().to_owned(), tags)
    }

    fn component_properties<'f>(
        &self,
        given: impl Fn(ComponentId) -> Option<&'f Fields>,
    ) -> Vec<Tag> {
        let registry = self.game.level().registry();
        let mut tags = Vec::new();
        let mut names = Vec::new();
        let unknown = Origin::default();
        for info in registry.components().filter(|info| !NATIVE.contains(&info.name().as_str())) {
            let Some(given) = given(info.id()) else { continue };
            let fields = if info.is_described() { info.complete(given) } else { given.clone() };
            let origins = self.origins.components.get(info.name().as_str());
            // An imported component with no fields stands for a class, which has its attribute.
            if fields.is_empty() && origins.is_none() {
                tags.push(property(info.name(), "bool", true));
            }
            for (field, value) in fields.iter() {
                let origin = origins.and_then(|origins| origins.get(field.as_str()));
                let own = origin.map_or(field.as_str(), |origin| &origin.name).to_owned();
                let is_bare = info.is_described() && !names.contains(&own);
                let name = if is_bare { own.clone() } else { format!("{}.{own}", info.name()) };
                names.push(own);
                tags.extend(self.member(&name, value, origin.unwrap_or(&unknown)));
            }
        }
        tags
    }

    /// What an entity of LDtk has, and an object of Tiled has no attribute for.
    fn ldtk_properties(&self, entity: Entity) -> Vec<Tag> {
        let Some(marker) = self.world.get::<MapObject>(entity) else { return Vec::new() };
        let id = if ids::number(&marker.id).is_some() { "" } else { &marker.id };
        let given = [("MapObject.id", id.to_owned()), ("MapObject.tags", marker.tags.join(","))];
        let given = given.into_iter().filter(|(_, text)| !text.is_empty());
        given.map(|(name, text)| property(name, "string", text)).collect()
    }

    fn member(&self, name: &str, value: &Value, origin: &Origin) -> Option<Tag> {
        let tag = Tag::new("property").with("name", name);
        Some(self.typed(tag, value.present()?, origin, origin.stored_as.lists))
    }

    /// `tag` with `value`, of which the outer `lists` are lists in Tiled too. What Tiled has no type
    /// for is RON in a string.
    fn typed(&self, tag: Tag, value: &Value, origin: &Origin, lists: u8) -> Tag {
        let plain = origin.stored_as.plain.as_str();
        let custom = origin.stored_as.custom.as_str();
        if let (Value::List(items), 1..) = (value, lists) {
            let item = |item: &Value| match item.present() {
                Some(item) => self.typed(Tag::new("item"), item, origin, lists - 1),
                None => Tag::new("item").unless("type", plain, "string"),
            };
            return tag.with("type", "list").children(items.iter().map(item));
        }
        let tag = tag.unless("propertytype", custom, "");
        let is_enum = !origin.choices.is_empty();
        match value {
            Value::Bool(flag) => holding(tag, "bool", flag),
            Value::Int(number) if i32::try_from(*number).is_ok() => holding(tag, "int", number),
            Value::Float(number) => holding(tag, "float", number),
            Value::Color(color) => holding(tag, "color", hex(*color)),
            Value::Text(text) => {
                holding(tag, if plain == "file" { "file" } else { "string" }, text)
            }
            Value::Entity(id) => match self.object_ids.get(id) {
                Some(number) => holding(tag, "object", number),
                None => holding(tag, "string", id),
            },
            Value::Variant(..) if is_enum => enumerated(tag, value, origin),
            Value::List(_) if is_enum && !custom.is_empty() => enumerated(tag, value, origin),
            Value::Struct(fields) if plain == "class" => {
                let members = fields.iter().filter_map(|(field, value)| {
                    match origin.members.get(field.as_str()) {
                        Some(member) => self.member(&member.name, value, member),
                        None => self.member(field, value, &Origin::default()),
                    }
                });
                tag.with("type", "class").children(wrap(members.collect()))
            }
            other => holding(tag, "string", other),
        }
    }
}

/// `value` is a choice of an imported enum, or a list of its flags.
fn enumerated(tag: Tag, value: &Value, origin: &Origin) -> Tag {
    let (chosen, is_flags) = match value {
        Value::List(flags) => (&flags[..], true),
        one => (std::slice::from_ref(one), false),
    };
    let find = |choice: &Value| {
        let own = choice.to_string();
        let index = origin.choices.iter().position(|(name, _)| *name == own);
        (index, index.map_or(own, |index| origin.choices[index].1.clone()))
    };
    let chosen: Vec<_> = chosen.iter().map(find).collect();
    let number = |(index, name): &(Option<usize>, String)| {
        let index = u32::try_from((*index)?).ok()?;
        // A value that its enum lacked is called by its number.
        match name.strip_prefix(UNNAMED).map(str::parse) {
            Some(Ok(number)) => Some(number),
            _ if is_flags => 1_i64.checked_shl(index),
            _ => Some(i64::from(index)),
        }
    };
    let bits = chosen.iter().try_fold(0, |bits, choice| Some(bits | number(choice)?));
    match bits.filter(|_| origin.stored_as.plain == "int") {
        Some(bits) => holding(tag, "int", bits),
        None => {
            let names: Vec<_> = chosen.into_iter().map(|(_, name)| name).collect();
            holding(tag, "string", names.join(","))
        }
    }
}

fn holding(tag: Tag, kind: &str, value: impl Display) -> Tag {
    tag.unless("type", kind, "string").with("value", value)
}

pub fn property(name: &str, kind: &str, value: impl Display) -> Tag {
    holding(Tag::new("property").with("name", name), kind, value)
}

pub fn wrap(properties: Vec<Tag>) -> Option<Tag> {
    (!properties.is_empty()).then(|| Tag::new("properties").children(properties))
}
