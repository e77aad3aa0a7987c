//! An entity as authored, with its prefab resolved.

use crate::names::Name;
use crate::schema::{ComponentId, ComponentSchema};
use crate::value::{EntityId, Fields, PrefabName};

/// An entity's position in scene order. Entities that the game spawns come after authored ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Order {
    /// Rises from each listed or spawned entity to the next, with gaps.
    pub entry: u64,
    /// The position within a prefab instance.
    pub part: u32,
}

impl Order {
    const FIRST_SPAWNED: u64 = 1 << 63;

    /// The position of the entity that a game spawns as its number `serial`.
    pub fn spawned(serial: u64) -> Self {
        Self { entry: Self::FIRST_SPAWNED + serial, part: 0 }
    }
}

/// An entity as authored: the fields that its text and its prefab give, without defaults.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Blueprint {
    /// Its id; `instance/part` inside a prefab instance.
    pub id: EntityId,
    /// Its position in scene order.
    pub order: Order,
    /// The prefab that it is an instance of.
    pub prefab: Option<PrefabName>,
    /// Its known components.
    pub components: Vec<(ComponentId, Fields)>,
    /// The text of each component that the catalog does not know in whole, the prefab's first.
    pub(crate) unread: Vec<(Name, Name)>,
}

impl Blueprint {
    /// An entity that no file lists.
    pub fn new(id: EntityId, components: Vec<(ComponentId, Fields)>) -> Self {
        Self { id, components, ..Self::default() }
    }

    /// The fields given for `component`, if it has that.
    pub fn component(&self, component: ComponentId) -> Option<&Fields> {
        self.components.iter().find_map(|(id, fields)| (*id == component).then_some(fields))
    }

    pub(crate) fn overlay(&mut self, component: &ComponentSchema, overrides: Fields) {
        match self.components.iter_mut().find(|(id, _)| *id == component.id()) {
            Some((_, fields)) => component.overlay(fields, overrides),
            None => self.components.push((component.id(), overrides)),
        }
    }
}
