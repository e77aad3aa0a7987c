//! Something to read from a game, named by text.

use std::fmt;
use std::str::FromStr;

use crate::scene::FieldPath;
use crate::schema::{EntityId, Name, Value};
use crate::sim::{Game, World};

/// What a plot looks at.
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
    /// The id that stands for the [controlled](crate::schema::Registry::controlled) entity, unless an entity has it.
    pub const CONTROLLED: &str = "player";

    /// Its value in `game` now, if there is one.
    pub fn read(&self, game: &Game) -> Option<Value> {
        let world = game.world();
        match self {
            Self::Field(path) => {
                world.value(&FieldPath { entity: resolve(world, &path.entity), ..path.clone() })
            }
            Self::Metric(name) => world.metrics().get(name).cloned(),
            Self::Scene => Some(Value::Text(world.scene_name().clone())),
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

/// `id`, or the one that [`Probe::CONTROLLED`] stands for.
fn resolve(world: &World, id: &EntityId) -> EntityId {
    let is_alias = id.as_str() == Probe::CONTROLLED && world.entity(id).is_none();
    is_alias.then(|| world.controlled()).flatten().map_or_else(|| id.clone(), |it| world.id(it))
}

impl FromStr for Probe {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.strip_prefix("metrics.").filter(|name| !name.contains('.')) {
            _ if text == "scene" => Ok(Self::Scene),
            Some(name) => Ok(Self::Metric(name.into())),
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
