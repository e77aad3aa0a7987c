//! Which entities hang from, or are held by, which.

use foldhash::HashMap;
use hecs::{EntityRef, Or};

use super::{Owner, Parent};
use crate::schema::{EntityId, Registry};
use crate::sim::{Derived, Entity, World};

/// The children and the belongings of each entity, in scene order.
#[derive(Default)]
pub(super) struct Family {
    children: HashMap<EntityId, Vec<Entity>>,
    held: HashMap<EntityId, Vec<Entity>>,
}

impl Derived for Family {
    const IS_ARRANGEMENT: bool = true;

    fn build(world: &World) -> Self {
        let mut family = Self::default();
        for entity in world.in_order::<Or<&Parent, &Owner>>() {
            if let Some(link) = world.get::<Parent>(entity) {
                family.children.entry(link.parent.clone()).or_default().push(entity);
            }
            if let Some(link) = world.get::<Owner>(entity) {
                family.held.entry(link.owner.clone()).or_default().push(entity);
            }
        }
        family
    }

    fn depends_on(entity: EntityRef<'_>, _: &Registry) -> bool {
        entity.has::<Parent>() || entity.has::<Owner>()
    }
}

impl Family {
    pub fn children(&self, parent: &str) -> &[Entity] {
        self.children.get(parent).map_or(&[], Vec::as_slice)
    }

    pub fn held(&self, owner: &str) -> &[Entity] {
        self.held.get(owner).map_or(&[], Vec::as_slice)
    }

    /// `entity`, then all that hangs from it or is held by it, at any depth.
    pub fn tree(&self, world: &World, entity: Entity) -> Vec<Entity> {
        let mut tree = vec![entity];
        let mut next = 0;
        let mut seen: foldhash::HashSet<_> = tree.iter().copied().collect();
        while let Some(id) = tree.get(next).map(|entity| world.id(*entity)) {
            let below = self.children(&id).iter().chain(self.held(&id));
            tree.extend(below.filter(|entity| seen.insert(**entity)));
            next += 1;
        }
        tree
    }
}
