//! Finds the entities that came, went or moved in the tree while no log was kept, as in play.

use levelsmith_runtime::basics::Parent;
use levelsmith_runtime::hecs::Satisfies;
use levelsmith_runtime::scene::Order;
use levelsmith_runtime::schema::EntityId;
use levelsmith_runtime::sim::{Entity, Identity, World};

use super::tree::above;

/// All that an entity's row follows from.
#[derive(Clone, PartialEq)]
struct Standing {
    entity: Entity,
    id: EntityId,
    order: Order,
    above: Option<Entity>,
}

/// By the entity's index.
#[derive(Default)]
pub struct Snapshot(Vec<Option<Standing>>);

impl Snapshot {
    /// The entities that differ from the last time.
    pub fn retake(&mut self, world: &World) -> Vec<Entity> {
        let mut changed = Vec::new();
        let mut is_present = vec![false; self.0.len()];
        let mut held = world.held_entities();
        held.sort_unstable();
        let mut all = world.query::<(Entity, &Identity, Satisfies<&Parent>)>();
        for (entity, Identity { id, order, .. }, has_parent) in &mut all {
            let is_carried = has_parent || held.binary_search(&entity).is_ok();
            let index = entity.id() as usize;
            let above = is_carried.then(|| above(world, entity));
            if index >= self.0.len() {
                self.0.resize(index + 1, None);
                is_present.resize(index + 1, false);
            }
            let now = Standing { entity, id: id.clone(), order: *order, above: above.flatten() };
            if self.0[index].as_ref() != Some(&now) {
                changed.extend(self.0[index].replace(now).map(|old| old.entity));
                changed.push(entity);
            }
            is_present[index] = true;
        }
        let gone = self.0.iter_mut().zip(is_present).filter(|(_, is_present)| !is_present);
        changed.extend(gone.filter_map(|(slot, _)| Some(slot.take()?.entity)));
        changed
    }
}
