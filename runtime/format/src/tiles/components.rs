//! The components of a tile or a terrain.

use std::fmt;

use crate::names::Name;
use crate::schema::{Catalog, ComponentId, Field, FieldInfo, Kind};
use crate::value::{Fields, Value, quoted};

/// Components by name, as an entity has them. Each stays RON until a catalog reads it, so one that
/// is unknown is kept.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TileComponents(Vec<(Name, Name)>);

impl TileComponents {
    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The name and the RON of each.
    pub fn iter(&self) -> impl Iterator<Item = (&Name, &Name)> {
        self.0.iter().map(|(name, ron)| (name, ron))
    }

    /// Gives the component `name` these fields, or with none takes it away.
    pub fn set(&mut self, name: &str, fields: Option<&Fields>) {
        let place = self.0.iter().position(|(known, _)| known == name).unwrap_or(self.0.len());
        let new = fields.map(|fields| (name.into(), fields.to_string().into()));
        self.0.splice(place..self.0.len().min(place + 1), new);
    }

    /// The fields that each gives, or else why it cannot be read.
    pub fn read(&self, catalog: &Catalog) -> Vec<Result<(ComponentId, Fields), String>> {
        let read = |(name, ron): (&Name, &Name)| {
            let known = catalog.find(name).ok_or_else(|| format!("`{name}` is no component"))?;
            let info = FieldInfo::new(name, "", Kind::Struct(known.schema().clone()));
            Ok((known.id(), info.parse_strictly(ron)?.into_fields()))
        };
        self.iter().map(read).collect()
    }
}

impl fmt::Display for TileComponents {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let items: Vec<_> =
            self.iter().map(|(name, ron)| format!("{}: {ron}", quoted(name))).collect();
        write!(f, "{{{}}}", items.join(", "))
    }
}

impl Field for TileComponents {
    fn kind() -> Kind {
        Kind::Components
    }

    fn to_value(&self) -> Value {
        Value::Struct(
            self.iter().map(|(name, ron)| (name.clone(), Value::Text(ron.clone()))).collect(),
        )
    }

    fn assign(&mut self, value: &Value) {
        if let Value::Struct(fields) = value {
            self.0 =
                fields.iter().map(|(name, ron)| (name.clone(), Name::from_value(ron))).collect();
        }
    }
}
