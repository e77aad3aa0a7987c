//! What the server needs of a game.

use std::time::Duration;

use levelsmith_format::edit::{Edit, FieldPath};
use levelsmith_format::level::Level;
use levelsmith_format::names::Name;
use levelsmith_format::scene::Order;
use levelsmith_format::value::{EntityId, Fields, Value};
use serde::ser::{Serialize, SerializeMap, Serializer};

/// A running game, as clients see it. The server calls these on the game's thread, between ticks.
pub trait Attachable {
    /// The level that is running, as authored. Its catalog describes the game's components.
    fn level(&self) -> Level;

    /// The tick that ran last.
    fn tick(&self) -> u64;

    /// The id of each entity, in any order.
    fn ids(&self) -> Box<dyn ExactSizeIterator<Item = EntityId> + '_>;

    /// The entity `id` as it is now, if there is one.
    fn entity(&self, id: &str) -> Option<LiveEntity>;

    /// Writes a field or a whole component. The server has checked that the entity has that, and
    /// that the value fits the catalog. A struct may leave out fields, which then stay as they are.
    fn assign(&mut self, path: &FieldPath, value: Value);

    /// Makes `edit`, which is to a prefab or to a scene that is not running, in the game's version
    /// of its project. No file changes.
    ///
    /// # Errors
    /// The game cannot do that.
    fn edit(&mut self, _edit: &Edit) -> Result<(), String> {
        Err("this game takes only fields of the scene that is running".into())
    }

    /// The value that is at `path` now. A watch asks twice a tick, so a game may do better than
    /// to read the whole entity.
    fn value(&self, path: &FieldPath) -> Option<Value> {
        let mut components = self.entity(&path.entity)?.components.into_iter();
        let (_, fields) = components.find(|(name, _)| *name == path.component)?;
        path.fields.iter().try_fold(Value::Struct(fields), |value, step| value.part(step))
    }

    /// The components that are the game's own, whatever a tool means by their names. Leave out
    /// those that stand for Levelsmith's, such as a `Transform` that the editor is to draw by.
    fn own_components(&self) -> Vec<Name>;

    /// The name and the value of each piece of state that belongs to no entity.
    fn resources(&self) -> Vec<(Name, Value)> {
        Vec::new()
    }

    /// The name and the mean time of each system, in the order in which they run.
    fn system_times(&self) -> Vec<(String, Duration)> {
        Vec::new()
    }
}

/// A copy of one entity of a running game.
#[derive(Clone, Debug, PartialEq)]
pub struct LiveEntity {
    /// Its position in scene order.
    pub order: Order,
    /// Its components by their names in the catalog, each with all of its fields.
    pub components: Vec<(Name, Fields)>,
}

/// Something that happened during a tick.
#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    /// The tick.
    pub tick: u64,
    /// What happened, in snake case: `picked_up`.
    pub name: String,
    /// Its data.
    pub fields: Fields,
}

impl Serialize for Event {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("tick", &self.tick)?;
        map.serialize_entry("event", &self.name)?;
        for (name, value) in self.fields.iter() {
            map.serialize_entry(name.as_str(), value)?;
        }
        map.end()
    }
}
