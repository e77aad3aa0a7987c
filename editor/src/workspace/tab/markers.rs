//! The entities that have a place and no sprite.

use levelsmith_model::document::layers::is_workable;
use levelsmith_runtime::basics::{Sprite, Transform};
use levelsmith_runtime::render::{Layer, SpatialIndex};
use levelsmith_runtime::sim::{Edition, Entity, World};
use levelsmith_runtime::{Rect, Vec2};

use crate::workspace::picking::shape;

/// It catches up with the world when asked.
#[derive(Default)]
pub struct Markers {
    index: SpatialIndex<Entity>,
    edition: Option<Edition>,
}

impl Markers {
    /// Those whose place or box meets `area`, in no fixed order.
    pub fn near(&mut self, world: &World, area: Rect) -> impl Iterator<Item = Entity> {
        let changes =
            self.edition.replace(world.edition()).and_then(|old| world.changes_since(old));
        let stale = changes.map(|changes| changes.entities).unwrap_or_else(|| {
            self.index = SpatialIndex::default();
            world.query::<Entity>().with::<&Transform>().without::<&Sprite>().iter().collect()
        });
        for entity in stale {
            match extent(world, entity) {
                Some(extent) => self.index.insert(entity, extent),
                None => self.index.remove(entity),
            }
        }
        self.index.near(area)
    }
}

/// `None` if `entity` has no marker.
fn extent(world: &World, entity: Entity) -> Option<Rect> {
    let is_marked = !world.has::<Sprite>(entity) && !world.has::<Layer>(entity);
    let place: Vec2 =
        world.placement(entity).filter(|_| is_marked && is_workable(world, entity))?.position;
    Rect::around(shape(world, entity).into_iter().flatten().chain([place]))
}
