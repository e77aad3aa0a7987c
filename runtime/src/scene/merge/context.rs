//! What a value is, going by the keys that lead to it.

use crate::scene::path::written_id;
use crate::scene::resolve::{COMPONENTS, PARTS};
use crate::schema::{AssetKind, FieldInfo, Kind, Name, Reader, Registry, StructInfo};
use crate::syntax::Node;

#[derive(Clone)]
pub(super) struct Context<'r> {
    /// As a conflict names it.
    pub place: String,
    role: Role<'r>,
}

#[derive(Clone, Copy)]
enum Role<'r> {
    File,
    Entities,
    Entity,
    Parts,
    Part,
    Components,
    Component(&'r StructInfo),
    /// The kind is the field's own, or one inside it.
    Field(&'r FieldInfo, &'r Kind),
    Chunk,
    Row,
    Unknown,
}

impl<'r> Context<'r> {
    pub fn file() -> Self {
        Self { place: String::new(), role: Role::File }
    }

    pub fn entities() -> Self {
        Self { role: Role::Entities, ..Self::file() }
    }

    pub fn is_entity(&self) -> bool {
        matches!(self.role, Role::Entity)
    }

    pub fn is_chunk(&self) -> bool {
        matches!(self.role, Role::Chunk)
    }

    pub fn is_row(&self) -> bool {
        matches!(self.role, Role::Row)
    }

    /// Whether it is a layer's tilesets. Cells name them by position, so two cannot be joined.
    pub fn is_tileset_list(&self) -> bool {
        let is_tileset = |kind: &Kind| matches!(kind, Kind::Asset(AssetKind::Tileset));
        matches!(self.role, Role::Field(_, Kind::List(item)) if is_tileset(item))
    }

    /// The schema's spelling of `key`, and the context of the value under it.
    pub fn child(&self, key: &str, registry: &'r Registry) -> (Name, Self) {
        let field = |field: &'r FieldInfo| (field.name.as_str(), Role::Field(field, &field.kind));
        let known = match (self.role, key) {
            (Role::File, "entities") => Some((key, Role::Entities)),
            (Role::Entities, _) => Some((key, Role::Entity)),
            (Role::Entity | Role::Part, COMPONENTS) => Some((key, Role::Components)),
            (Role::Entity, PARTS) => Some((key, Role::Parts)),
            (Role::Parts, _) => Some((key, Role::Part)),
            (Role::Components, _) => {
                registry.find(key).map(|info| (&**info.name(), Role::Component(info.schema())))
            }
            (Role::Component(info), _) => info.field(key).map(field),
            (Role::Field(owner, kind), _) => match kind.required() {
                Kind::Struct(info) => info.field(key).map(field),
                Kind::Enum(variants) => variants.iter().find_map(|v| v.field(key)).map(field),
                Kind::List(item) => Some((key, Role::Field(owner, item))),
                Kind::Tiles => Some((key, Role::Chunk)),
                _ => None,
            },
            (Role::Chunk, _) => Some((key, Role::Row)),
            _ => None,
        };
        let (name, role) = known.unwrap_or((key, Role::Unknown));
        let place = match role {
            Role::Entities | Role::Components | Role::Parts => self.place.clone(),
            Role::Entity => written_id(name),
            Role::Part => format!("{}/{name}", self.place),
            Role::Row => format!("{}, row {name}", self.place),
            Role::Chunk => format!("{}, chunk {name}", self.place),
            _ if self.place.is_empty() => name.to_owned(),
            _ => format!("{}.{name}", self.place),
        };
        (name.into(), Self { place, role })
    }

    /// Whether two values mean the same here, as `handgun` and `Handgun` do for a weapon's kind.
    pub fn same(&self, a: Node<'_>, b: Node<'_>) -> bool {
        let read = |node| {
            let mut reader = Reader::default();
            let value = match self.role {
                Role::Field(field, kind) => reader.value(node, kind, field),
                _ => None,
            };
            value.filter(|_| reader.flaws.is_empty())
        };
        a.same_meaning(b) || read(a).is_some_and(|a| Some(a) == read(b))
    }
}
