//! The entity that a level hangs from, and what it keeps of that level.

use std::collections::HashMap;
use std::sync::Arc;

use bevy_asset::{AssetId, Assets, Handle};
use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;
use levelsmith_runtime::schema::EntityId;
use levelsmith_runtime::sim::Game;

use crate::LevelAsset;
use crate::spawning::Spawned;

/// Spawns a scene or a prefab as children of this entity, and keeps them in step with its files.
///
/// Another handle replaces the level, once that has loaded. To be rid of it, despawn this entity.
#[derive(Component, Clone, Debug)]
#[require(Transform)]
#[cfg_attr(feature = "draw", require(bevy_camera::visibility::Visibility))]
pub struct LevelRoot(pub Handle<LevelAsset>);

/// What its scene calls this entity: `chest`, or `chest/lid` inside a prefab instance.
#[derive(Component, Clone, Debug, PartialEq, Eq)]
pub struct LevelId(pub(crate) EntityId);

impl LevelId {
    /// The id.
    pub fn as_str(&self) -> &str {
        self.0.as_str()
    }
}

/// Beside a [`LevelRoot`] that has spawned, its entities by their ids.
#[derive(Component, Clone, Debug, Default)]
pub struct LevelEntities(pub(crate) Arc<HashMap<EntityId, Entity>>);

impl LevelEntities {
    /// The entity that was spawned for `id`. The game may have despawned it since.
    pub fn get(&self, id: &str) -> Option<Entity> {
        self.0.get(id).copied()
    }
}

/// Triggered on a [`LevelRoot`] when its level has spawned, and after each reload.
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct LevelReady {
    /// The root.
    pub entity: Entity,
    /// Whether the level was there already.
    pub is_reload: bool,
}

/// The version of an asset that a root has taken.
#[derive(Component)]
pub(crate) struct Taken {
    asset: AssetId<LevelAsset>,
    pub posed: Arc<Game>,
}

pub(crate) fn follow_assets(
    world: &mut World,
    roots: &mut QueryState<(Entity, &LevelRoot, Option<&Taken>)>,
) {
    let assets = world.resource::<Assets<LevelAsset>>();
    let stale = roots.iter(world).filter_map(|(root, LevelRoot(handle), taken)| {
        let posed = assets.get(handle)?.posed.clone()?;
        let is_current = taken.is_some_and(|taken| Arc::ptr_eq(&taken.posed, &posed));
        let is_reload = taken.is_some_and(|taken| taken.asset == handle.id());
        (!is_current).then(|| (root, Taken { asset: handle.id(), posed }, is_reload))
    });
    for (root, taken, is_reload) in stale.collect::<Vec<_>>() {
        let Ok(mut entity) = world.get_entity_mut(root) else { continue };
        let posed = taken.posed.clone();
        let mut spawned = entity.insert(taken).take::<Spawned>();
        if let Some(other) = spawned.take_if(|_| !is_reload) {
            other.despawn(world);
        }
        let mut spawned = spawned.unwrap_or_else(|| Spawned::new(root, &posed));
        spawned.take(world, &posed);
        if let Ok(mut entity) = world.get_entity_mut(root) {
            entity.insert(spawned).trigger(|entity| LevelReady { entity, is_reload });
        }
    }
}
