//! Something to read from a game, named by text.

use std::fmt;
use std::str::FromStr;

use crate::gameplay::Metrics;
use crate::scene::FieldPath;
use crate::schema::{
    AssetKind, EntityId, Field, FieldInfo, Name, Value, did_you_mean, struct_info,
};
use crate::sim::{Game, World};

/// What a plot or an expectation looks at.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Probe {
    /// `ID.Component.field`.
    Field(FieldPath),
    /// `metrics.NAME`.
    Metric(Name),
    /// `scene`: the name of the one that is running.
    Scene,
}

impl Probe {
    /// The descriptions of the metrics.
    pub fn metrics() -> Vec<FieldInfo> {
        struct_info::<Metrics>().fields
    }

    pub fn read(&self, game: &Game) -> Option<Value> {
        let world = game.world();
        match self {
            Self::Field(path) => {
                world.value(&FieldPath { entity: resolve(world, &path.entity), ..path.clone() })
            }
            Self::Metric(name) => world.resource::<Metrics>().to_value().part(name),
            Self::Scene => {
                let level = game.level();
                Some(Value::Text(
                    AssetKind::Scene.name_of(level.project.root()?, &level.path)?.into(),
                ))
            }
        }
    }

    /// The value as a number, with `true` as 1.
    pub fn number(&self, game: &Game) -> Option<f64> {
        match self.read(game)?.present()? {
            Value::Bool(flag) => Some(u8::from(*flag).into()),
            value => value.as_number(),
        }
    }
}

/// `player` stands for whoever has `Player`, unless an entity has that id.
pub(super) fn resolve(world: &World, id: &EntityId) -> EntityId {
    let is_alias = id.as_str() == "player" && world.entity(id).is_none();
    is_alias.then(|| world.player()).flatten().map_or_else(|| id.clone(), |found| world.id(found))
}

impl FromStr for Probe {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.strip_prefix("metrics.").filter(|name| !name.contains('.')) {
            _ if text == "scene" => Ok(Self::Scene),
            Some(name) if Self::metrics().iter().any(|metric| metric.name == name) => {
                Ok(Self::Metric(name.into()))
            }
            Some(name) => {
                let hint = did_you_mean(name, Self::metrics().into_iter().map(|info| info.name));
                Err(format!("there is no metric `{name}`{hint}"))
            }
            None => text.parse::<FieldPath>().map(Self::Field).map_err(|error| error.to_string()),
        }
    }
}

impl fmt::Display for Probe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Field(path) => path.fmt(f),
            Self::Metric(name) => write!(f, "metrics.{name}"),
            Self::Scene => f.write_str("scene"),
        }
    }
}
