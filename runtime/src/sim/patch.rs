//! Carries the difference between two versions of a level into a world.

use hecs::{Entity, EntityBuilder};

use super::{Identity, World};
use crate::gameplay::{Owner, Parent};
use crate::scene::{Blueprint, FieldPath, Level};
use crate::schema::{Described, EntityId, Fields, Value};

impl World {
    /// Takes what differs between `old`, which this world was spawned from, and `new`.
    ///
    /// Once the game runs, only the fields that differ are written, so it keeps its state, and an
    /// entity that it has removed stays away.
    pub(crate) fn patch(&mut self, old: &Level, new: &Level) {
        self.project = new.project.clone();
        let mut ids = old.scene.changed_ids(&new.scene);
        let same_schemas = old.project.has_same_schemas(&new.project);
        if !same_schemas || !old.project.has_same_prefabs(&new.project) {
            let known: foldhash::HashSet<EntityId> = ids.iter().cloned().collect();
            ids.extend(new.scene.ids().filter(|id| !known.contains(*id)).cloned());
        }
        let by_id = |blueprint: Blueprint| (blueprint.id.clone(), blueprint);
        let mut before: foldhash::HashMap<_, _> =
            ids.iter().flat_map(|id| old.blueprints(id)).map(by_id).collect();
        let held = if self.tick() == 0 { self.held_by(&before) } else { Vec::new() };
        if !same_schemas {
            // Described components have no systems, so building them again loses no state.
            for (id, blueprint) in &mut before {
                blueprint.components.retain(|(id, _)| !old.registry()[*id].is_described());
                self.entity(id).into_iter().for_each(|e| _ = self.ecs.remove_one::<Described>(e));
            }
        }
        for after in ids.iter().flat_map(|id| new.blueprints(id)) {
            match (before.remove(&after.id), self.entity(&after.id)) {
                (Some(before), _) if before == after => {}
                (Some(before), Some(entity)) if self.tick() > 0 => {
                    self.patch_entity(entity, &before, &after)
                }
                (Some(_), None) if self.tick() > 0 => {}
                _ => _ = self.spawn_blueprint(&after),
            }
        }
        for gone in before.keys().filter_map(|id| self.entity(id)).collect::<Vec<_>>() {
            self.despawn(gone);
        }
        // Posing moved these to an owner that may not hold them any more.
        held.iter().filter_map(|id| new.blueprint(id)).for_each(|it| _ = self.spawn_blueprint(&it));
        self.settle();
    }

    /// What `changed` entities hold, also by way of others: any of them may close a cycle.
    fn held_by(&self, changed: &foldhash::HashMap<EntityId, Blueprint>) -> Vec<EntityId> {
        // A new entity may do so too, where a parent or an owner was missing.
        let is_missing = |id: &EntityId| self.entity(id).is_none();
        let matters = |above: Entity| {
            changed.contains_key(&self.id(above))
                || self.get::<Owner>(above).is_some_and(|link| is_missing(&link.owner))
                || self.get::<Parent>(above).is_some_and(|link| is_missing(&link.parent))
        };
        let mut links = self.query::<(Entity, &Identity)>().with::<&Owner>();
        let held = links.iter().filter(|(entity, _)| self.lineage(*entity).skip(1).any(matters));
        held.map(|(_, who)| who.id.clone()).collect()
    }

    fn patch_entity(&mut self, entity: Entity, before: &Blueprint, after: &Blueprint) {
        let project = self.project.clone();
        let registry = project.registry();
        for (component, _) in
            before.components.iter().filter(|(id, _)| after.component(*id).is_none())
        {
            registry[*component].storage.remove(&mut self.ecs, entity);
        }
        for (component, fields) in &after.components {
            let info = &registry[*component];
            let old = before.component(*component).filter(|old| *old != fields);
            if let Some((old, view)) = old.zip(self.view(entity)) {
                info.storage
                    .assign(view, &info.complete(fields).changed_since(&info.complete(old)));
            }
        }
        let mut added = EntityBuilder::new();
        self.view(entity).into_iter().for_each(|view| Described::copy(view, &mut added));
        for (component, fields) in
            after.components.iter().filter(|(id, _)| before.component(*id).is_none())
        {
            registry[*component].storage.build(fields, &mut added);
        }
        added.add(Identity { id: after.id.clone(), order: after.order });
        _ = self.ecs.insert(entity, added.build());
    }

    /// Writes one field, run-time ones too, as an edit from outside the systems. Says whether
    /// there is such a field.
    pub fn assign(&mut self, path: &FieldPath, value: Value) -> bool {
        let project = self.project.clone();
        let assigned = (|| {
            let info = project.registry().find(&path.component)?;
            let view = self.view(self.entity(&path.entity)?)?;
            let current: Fields = info.storage.read(view)?;
            let changed = Value::Struct(current).with_part(&path.fields, value)?;
            info.storage.assign(view, &changed.into_fields());
            Some(())
        })();
        self.settle();
        assigned.is_some()
    }

    fn settle(&mut self) {
        self.derived.retain(|_, _| false);
        self.pose();
    }
}
