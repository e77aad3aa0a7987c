//! How much memory a snapshot takes.

use hecs::Entity;
use levelsmith_format::value::EntityId;

use super::{Identity, World};

impl World {
    /// About how many bytes a clone holds, apart from what it shares with the original.
    pub(crate) fn footprint(&self) -> usize {
        /// hecs makes room for this many entities of each archetype at once.
        const LEAST_CAPACITY: usize = 64;
        /// For an archetype's tables, and for an entity's lists and strings.
        const ARCHETYPE_BYTES: usize = 2048;
        const HEAP_BYTES: usize = 96;
        let registry = self.project.registry();
        let size = |id| registry.of_type(id).map_or(size_of::<Identity>(), |it| it.storage.size());
        let columns = self.ecs.archetypes().filter(|it| !it.is_empty()).map(|archetype| {
            let capacity = (archetype.len() as usize).next_power_of_two().max(LEAST_CAPACITY);
            let row = archetype.component_types().map(size).sum::<usize>() + size_of::<u32>();
            capacity * row + ARCHETYPE_BYTES
        });
        let indices = 2 * self.len() * size_of::<(EntityId, Entity)>();
        size_of::<Self>() + columns.sum::<usize>() + indices + self.len() * HEAP_BYTES
    }
}
