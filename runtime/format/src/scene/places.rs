//! Finds an entry by its id.

use std::sync::Arc;

use super::Place;
use crate::value::EntityId;

/// Versions of a scene share it. A plain table is far quicker to fill than a persistent one, so
/// that holds only the edits since the file was read.
#[derive(Clone, Debug, Default)]
pub(super) struct Places {
    read: Arc<foldhash::HashMap<EntityId, Place>>,
    edited: imbl::HashMap<EntityId, Option<Place>>,
}

impl Places {
    pub fn read(places: foldhash::HashMap<EntityId, Place>) -> Self {
        Self { read: Arc::new(places), edited: imbl::HashMap::new() }
    }

    pub fn get(&self, id: &str) -> Option<Place> {
        self.edited.get(id).copied().unwrap_or_else(|| self.read.get(id).copied())
    }

    /// Gives the place that `id` had.
    pub fn insert(&mut self, id: EntityId, place: Place) -> Option<Place> {
        let old = self.get(&id);
        if old != Some(place) {
            self.edited.insert(id, Some(place));
        }
        old
    }

    pub fn remove(&mut self, id: &str) -> Option<Place> {
        let old = self.get(id)?;
        self.edited.insert(EntityId::new(id), None);
        Some(old)
    }
}
