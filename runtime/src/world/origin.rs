//! Where an entity that the running scene does not list was authored.

use std::path::PathBuf;
use std::sync::Arc;

use hecs::Entity;
use levelsmith_format::scene::Blueprint;
use levelsmith_format::value::{EntityId, PrefabName};

use super::{Identity, World};

/// What a spawned or a carried entity was made from, so that edits to that still reach it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Origin {
    /// The file that has it.
    pub home: Home,
    /// What that said of it when it last took an edit.
    pub authored: Blueprint,
}

/// The file of an [`Origin`].
#[derive(Clone, Debug, PartialEq)]
pub enum Home {
    /// The scene at this path, which the entity has left.
    Scene(PathBuf),
    /// A prefab that the game spawned.
    Prefab {
        /// Its name.
        name: PrefabName,
        /// The id that the instance got.
        instance: EntityId,
    },
}

impl World {
    /// The origin of `entity`, unless the running scene lists it or code has made it.
    pub fn origin(&self, entity: Entity) -> Option<Arc<Origin>> {
        self.get::<Identity>(entity)?.origin.clone()
    }

    /// Has edits to `origin` reach `entity`.
    pub fn set_origin(&mut self, entity: Entity, origin: Arc<Origin>) {
        if let Ok(identity) = self.ecs.query_one_mut::<&mut Identity>(entity) {
            identity.origin = Some(origin);
        }
    }
}
