//! Finds the entities that came, went or moved in the tree while no log was kept, as in play.

use levelsmith_runtime::basics::Parent;
use levelsmith_runtime::hecs::Satisfies;
use levelsmith_runtime::scene::Order;
use levelsmith_runtime::schema::EntityId;
use levelsmith_runtime::sim::{Entity, Identity, RollCall, World};

use super::tree::above;

/// All that an entity's row follows from.
#[derive(Clone, PartialEq)]
struct Standing {
    entity: Entity,
    id: EntityId,
    order: Order,
    above: Option<Entity>,
}

#[derive(Default)]
pub struct Snapshot {
    /// By the entity's index.
    standings: Vec<Option<Standing>>,
    call: Option<RollCall>,
}

impl Snapshot {
    /// The entities that differ from the last time.
    pub fn retake(&mut self, world: &World) -> Vec<Entity> {
        let touched =
            self.call.replace(world.roll_call()).and_then(|call| world.touched_since(call));
        let Some(touched) = touched else { return self.retake_all(world) };
        let mut changed = Vec::new();
        let mut entities: Vec<_> = touched.collect();
        // What hangs from one that has come or gone is not touched itself.
        if !entities.is_empty() {
            entities.extend(world.held_entities());
            entities.extend(world.query::<Entity>().with::<&Parent>().iter());
        }
        for entity in entities {
            match world.get::<Identity>(entity) {
                Some(who) => self.note(
                    Standing {
                        entity,
                        id: who.id.clone(),
                        order: who.order,
                        above: above(world, entity),
                    },
                    &mut changed,
                ),
                None if self.has(entity) => {
                    changed.extend(self.standings[entity.id() as usize].take().map(|it| it.entity))
                }
                None => {}
            }
        }
        changed
    }

    fn has(&self, entity: Entity) -> bool {
        matches!(self.standings.get(entity.id() as usize), Some(Some(it)) if it.entity == entity)
    }

    fn note(&mut self, now: Standing, changed: &mut Vec<Entity>) {
        let entity = now.entity;
        let index = entity.id() as usize;
        if index >= self.standings.len() {
            self.standings.resize(index + 1, None);
        }
        if self.standings[index].as_ref() != Some(&now) {
            changed.extend(self.standings[index].replace(now).map(|old| old.entity));
            changed.push(entity);
        }
    }

    fn retake_all(&mut self, world: &World) -> Vec<Entity> {
        let mut changed = Vec::new();
        let mut is_present = vec![false; self.standings.len()];
        let mut held = world.held_entities();
        held.sort_unstable();
        let mut all = world.query::<(Entity, &Identity, Satisfies<&Parent>)>();
        for (entity, Identity { id, order, .. }, has_parent) in &mut all {
            let is_carried = has_parent || held.binary_search(&entity).is_ok();
            let index = entity.id() as usize;
            let above = is_carried.then(|| above(world, entity));
            is_present.resize(is_present.len().max(index + 1), false);
            self.note(
                Standing { entity, id: id.clone(), order: *order, above: above.flatten() },
                &mut changed,
            );
            is_present[index] = true;
        }
        let gone = self.standings.iter_mut().zip(is_present).filter(|(_, is_present)| !is_present);
        changed.extend(gone.filter_map(|(slot, _)| Some(slot.take()?.entity)));
        changed
    }
}
