//! Something to read from a game, named by text.

use std::fmt;
use std::str::FromStr;

use crate::scene::FieldPath;
use crate::schema::{AssetKind, EntityId, Name, Registry, Value, did_you_mean};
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
    /// The id that stands for the [controlled](Registry::controlled) entity, unless an entity has it.
    pub const CONTROLLED: &str = "player";

    /// Why a game of `registry` never has it, if it is a metric that no plug-in has.
    pub fn fault(&self, registry: &Registry) -> Option<String> {
        let Self::Metric(name) = self else { return None };
        let known: Vec<_> = registry.metric_infos().iter().map(|it| &it.field.name).collect();
        (!known.contains(&name))
            .then(|| format!("there is no metric `{name}`{}", did_you_mean(name, known)))
    }

    /// Its value in `game` now, if there is one.
    pub fn read(&self, game: &Game) -> Option<Value> {
        let world = game.world();
        match self {
            Self::Field(path) => {
                world.value(&FieldPath { entity: resolve(world, &path.entity), ..path.clone() })
            }
            Self::Metric(name) => world.metrics().get(name).cloned(),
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

/// `id`, or the one that [`Probe::CONTROLLED`] stands for.
pub(super) fn resolve(world: &World, id: &EntityId) -> EntityId {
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
