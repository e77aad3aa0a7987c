//! What a value is, going by the keys that lead to it.

use std::sync::LazyLock;

use super::tiles::chunk_name;
use crate::edit::written_id;
use crate::grid::{Cell, text};
use crate::names::Name;
use crate::scene::keys::{COMPONENTS, PARTS, PREFAB, REMOVED, WITHOUT};
use crate::schema::{Catalog, FieldInfo, Gauge, Kind, Reader, Record, StructInfo, struct_info};
use crate::syntax::Node;
use crate::tiles::{Region, TileLayer, Tileset};
use crate::value::{AssetKind, Formula, Value};

static TILESET: LazyLock<StructInfo> = LazyLock::new(struct_info::<Tileset>);

#[derive(Clone)]
pub(super) struct Context<'r> {
    /// As a conflict names it.
    pub place: String,
    /// Whether it lies in a prefab's instance, where what is not given is the prefab's.
    pub is_override: bool,
    /// Whether it is a list that holds something unless it is given.
    has_default_items: bool,
    role: Role<'r>,
    /// In a chunk or a row: the place of the layer's cells, and its own first cell.
    grid: Option<(Name, Cell)>,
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
    Without,
    Prefab,
    /// A name or a flag of the format's own.
    Plain,
    Unknown,
}

impl<'r> Context<'r> {
    fn new(role: Role<'r>) -> Self {
        Self {
            place: String::new(),
            is_override: false,
            has_default_items: false,
            role,
            grid: None,
        }
    }

    /// Of the file whose value is `root`.
    pub fn file(root: Node<'_>) -> Self {
        let is_tileset = match root.name() {
            "" => ["tiles", "tile_size", "terrains"].iter().any(|key| root.get(key).is_some()),
            name => TILESET.is_called(name),
        };
        Self::new(if is_tileset { Role::Component(&TILESET) } else { Role::File })
    }

    pub fn entities() -> Self {
        Self::new(Role::Entities)
    }

    pub fn entity(id: &str, catalog: &'r Catalog) -> Self {
        Self::entities().child(id, catalog).1
    }

    pub fn component(name: &str, catalog: &'r Catalog) -> Self {
        Self::new(Role::Components).child(name, catalog).1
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

    /// What a conflict calls the cells `first` to `last` of this row, counted from its start.
    pub fn place_of_cells(&self, first: usize, last: usize) -> String {
        let start = self.grid.as_ref().map_or(0, |(_, cell)| i64::from(cell.column));
        let columns = match [first, last].map(|index| start + index as i64) {
            [first, last] if first == last => format!("column {first}"),
            [first, last] => format!("columns {first} to {last}"),
        };
        match &self.grid {
            Some((cells, cell)) => format!("{cells}, {columns}, row {}", cell.row),
            None => format!("{}, {columns}", self.place),
        }
    }

    fn kind(&self) -> Option<&'r Kind> {
        if let Role::Field(_, kind) = self.role { Some(kind.required()) } else { None }
    }

    fn is_record(&self, name: &str) -> bool {
        matches!(self.role, Role::Component(info) if info.name == name)
    }

    pub fn is_tile_layer(&self) -> bool {
        self.is_record(TileLayer::NAME)
    }

    pub fn is_cells(&self) -> bool {
        matches!(self.kind(), Some(Kind::Tiles))
    }

    /// Whether its parts mean something only together: x from one side and y from the other would
    /// be a place that nobody chose.
    pub fn is_one_value(&self) -> bool {
        self.kind().is_some_and(|kind| matches!(kind, Kind::Vec2 | Kind::Color) || is_region(kind))
    }

    /// The kind of asset that it names, if it does.
    pub fn asset(&self) -> Option<AssetKind> {
        match (self.role, self.kind()) {
            (Role::Prefab, _) => Some(AssetKind::Prefab),
            (_, Some(Kind::Asset(kind))) => Some(*kind),
            _ => None,
        }
    }

    /// The component or the struct that it is.
    fn record(&self) -> Option<&'r StructInfo> {
        match self.role {
            Role::Component(info) => Some(info),
            _ => self.kind().and_then(Kind::as_struct),
        }
    }

    /// The gauge of the component that it is, and the capacity of one that gives none, if known.
    pub fn gauge(&self, catalog: &Catalog) -> Option<(Gauge, Option<&'r Value>)> {
        let Role::Component(info) = self.role else { return None };
        let gauge = catalog.find(&info.name)?.gauge()?;
        Some((gauge, info.defaults.get(gauge.capacity).filter(|_| !self.is_override)))
    }

    /// The item of `node` that is its field `name`, however that is spelt.
    pub fn field<'a>(&self, node: Node<'a>, name: &str, catalog: &'r Catalog) -> Option<Node<'a>> {
        node.items().find(|item| item.key().is_some_and(|key| self.child(&key, catalog).0 == name))
    }

    fn has_field(&self, key: &str, is_wanted: impl Fn(&Kind) -> bool) -> bool {
        self.record().and_then(|it| it.field(key)).is_some_and(|it| is_wanted(it.kind.required()))
    }

    fn is_texture(&self, key: &str) -> bool {
        self.has_field(key, |kind| matches!(kind, Kind::Asset(AssetKind::Texture)))
    }

    /// Whether `key` only spells out what held anyway, if the base has `old` for it.
    pub fn was_implied(&self, key: &str, old: Option<Node<'_>>) -> bool {
        self.is_record(Tileset::NAME)
            && key == "columns"
            && old.is_none_or(|it| it.meaning() == "0")
    }

    pub fn is_list(&self) -> bool {
        matches!(self.kind(), Some(Kind::List(_)))
    }

    /// Whether it is a list whose order means nothing.
    pub fn is_set(&self) -> bool {
        matches!(self.role, Role::Without)
            || matches!(self.kind(), Some(Kind::List(item)) if matches!(**item, Kind::Entity))
    }

    /// Whether a list or a grid is empty here when it is not given.
    pub fn starts_empty(&self) -> bool {
        matches!(self.role, Role::Without) || !(self.is_override || self.has_default_items)
    }

    pub fn is_reference(&self) -> bool {
        self.kind().is_some_and(Kind::refers)
    }

    pub fn may_refer(&self) -> bool {
        self.is_reference() || matches!(self.role, Role::Unknown)
    }

    /// What `text` means here, where it [may refer](Self::may_refer) to entities.
    pub fn referring(&self, text: &str) -> Option<Value> {
        match self.kind() {
            Some(Kind::Formula(sort)) => Formula::parse(*sort, text).ok().map(Value::Formula),
            _ => Some(Value::Entity(text.into())),
        }
    }

    /// Whether other fields beside `key` depend on it.
    pub fn is_governor(&self, key: &str) -> bool {
        match self.role {
            Role::Entity | Role::Part => [PREFAB, REMOVED, WITHOUT].contains(&key),
            _ if self.is_tile_layer() => key == "cell_size" || key == "grid",
            _ if self.is_record(Tileset::NAME) => {
                ["tile_size", "columns", "margin", "spacing"].contains(&key)
            }
            Role::Component(_) | Role::Field(..) | Role::Unknown => {
                ["kind", "type", "shape", PREFAB].contains(&key) || self.is_texture(key)
            }
            _ => false,
        }
    }

    /// Whether the field `other` depends on `governor`.
    pub fn governs(&self, governor: &str, other: &str) -> bool {
        if self.is_tile_layer() {
            other == "cells"
        } else if self.is_record(Tileset::NAME) {
            ["tiles", "terrains", "rule_groups", "transitions"].contains(&other)
        } else if self.is_texture(governor) {
            self.has_field(other, is_region)
        } else {
            other != governor
        }
    }

    /// The schema's spelling of `key`, and the context of the value under it.
    pub fn child(&self, key: &str, catalog: &'r Catalog) -> (Name, Self) {
        let field = |field: &'r FieldInfo| (field.name.as_str(), Role::Field(field, &field.kind));
        let chunk = self.is_cells().then(|| chunk_name(key));
        let known = match (self.role, key) {
            (Role::File, "entities") => Some((key, Role::Entities)),
            (Role::Entities, _) => Some((key, Role::Entity)),
            (Role::Entity | Role::Part, COMPONENTS) => Some((key, Role::Components)),
            (Role::Entity, PREFAB) => Some((key, Role::Prefab)),
            (Role::Entity, PARTS) => Some((key, Role::Parts)),
            (Role::Entity | Role::Part, WITHOUT) => Some((key, Role::Without)),
            (Role::Entity | Role::Part | Role::Without, _) => Some((key, Role::Plain)),
            (Role::Parts, _) => Some((key, Role::Part)),
            (Role::Components, _) => {
                catalog.find(key).map(|info| (&**info.name(), Role::Component(info.schema())))
            }
            (Role::Component(info), _) => info.field(key).map(field),
            (Role::Field(owner, kind), _) => match kind.required() {
                Kind::Components => {
                    catalog.find(key).map(|info| (&**info.name(), Role::Component(info.schema())))
                }
                Kind::Struct(info) => info.field(key).map(field),
                Kind::Enum(variants) => variants.iter().find_map(|v| v.field(key)).map(field),
                Kind::List(item) => Some((key, Role::Field(owner, item))),
                map @ Kind::Map(_) => {
                    map.as_map().map(|(_, value)| (key, Role::Field(owner, value)))
                }
                Kind::Tiles => chunk.as_deref().map(|name| (name, Role::Chunk)),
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
            _ if name.is_empty() => self.place.clone(),
            _ if self.place.is_empty() => name.to_owned(),
            _ => format!("{}.{name}", self.place),
        };
        let grid = match role {
            Role::Chunk => text::parse_key(name).map(|first| (Name::new(&self.place), first)),
            Role::Row => self.grid.clone().zip(name.parse().ok()).map(|((cells, first), index)| {
                (cells, Cell::new(first.column, first.row.saturating_add(index)))
            }),
            _ => None,
        };
        let default = self.record().and_then(|info| info.defaults.get(name));
        let has_default_items = matches!(default, Some(Value::List(items)) if !items.is_empty());
        (name.into(), Self { place, is_override: self.is_override, has_default_items, role, grid })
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

    pub fn same_if_any(&self, a: Option<Node<'_>>, b: Option<Node<'_>>) -> bool {
        a.zip(b).map_or(a.is_none() && b.is_none(), |(a, b)| self.same(a, b))
    }
}

fn is_region(kind: &Kind) -> bool {
    kind.as_struct().is_some_and(|info| info.name == Region::NAME)
}
