//! Carries the difference between two versions of a level into a world.

use std::sync::Arc;

use hecs::{Entity, EntityBuilder};
use levelsmith_format::edit::FieldPath;
use levelsmith_format::parallel;
use levelsmith_format::scene::Blueprint;
use levelsmith_format::schema::{ComponentId, Record};
use levelsmith_format::tiles::TileLayer;
use levelsmith_format::value::{EntityId, Fields, Value};

use super::changes::{Followers, links};
use super::storage::Described;
use super::{Changes, Identity, Level, System, World};

impl World {
    /// Takes what differs between `old`, which this world was spawned from, and `new`.
    ///
    /// Once the game runs, only the fields that differ are written, so it keeps its state, and an
    /// entity that it has removed stays away.
    pub(crate) fn patch(&mut self, old: &Level, new: &Level) {
        let is_local = Arc::ptr_eq(&old.project, &new.project)
            && !new.registry().systems().iter().any(System::may_pose_anything);
        if !is_local {
            self.take_entities(old, new);
            return self.settle();
        }
        if self.tick() > 0 {
            self.take_entities(old, new);
            return self.pose();
        }
        let log = std::mem::take(&mut self.log);
        let caches = self.arrangement();
        let changes = self.take_entities(old, new);
        if !changes.is_rearranged {
            caches.into_iter().for_each(|(kind, cache)| self.derived.insert(kind, cache));
        }
        self.is_reshaped = false;
        self.pose_among(Some(&changes.entities));
        if !self.is_reshaped {
            self.log = log.with(changes);
        }
    }

    /// Before the first tick, it says what it has changed.
    fn take_entities(&mut self, old: &Level, new: &Level) -> Changes {
        // The ids whose followers may have to move or look different.
        let mut changes = Changes::default();
        let mut leaders = Vec::new();
        let followers = self.derived::<Followers>();
        self.project = new.project.clone();
        let mut ids = old.scene.changed_ids(&new.scene);
        let same_schemas = old.project.has_same_schemas(&new.project);
        if !same_schemas || !old.project.has_same_prefabs(&new.project) {
            let known: foldhash::HashSet<EntityId> = ids.iter().cloned().collect();
            ids.extend(new.scene.ids().filter(|id| !known.contains(*id)).cloned());
        }
        let by_id = |blueprint: Blueprint| (blueprint.id.clone(), blueprint);
        let mut before: foldhash::HashMap<_, _> =
            parallel::each(&ids, |id| old.blueprints(id)).flatten().map(by_id).collect();
        if !same_schemas {
            // Described components have no systems, so building them again loses no state.
            for (id, blueprint) in &mut before {
                blueprint.components.retain(|(id, _)| !old.registry()[*id].is_described());
                self.entity(id).into_iter().for_each(|e| _ = self.ecs.remove_one::<Described>(e));
            }
        }
        for after in parallel::each(&ids, |id| new.blueprints(id)).flatten() {
            match (before.remove(&after.id), self.entity(&after.id)) {
                (Some(before), _) if before == after => {}
                (Some(before), Some(entity)) if self.tick() > 0 => {
                    self.take_edit(entity, &before, &after);
                    leaders.push(after.id);
                }
                (Some(_), None) if self.tick() > 0 => {}
                (before, _) => {
                    let is_painting =
                        before.is_some_and(|it| differs_in_tiles_alone(new, &it, &after));
                    leaders.extend((!is_painting).then(|| after.id.clone()));
                    self.respawn(&after, &mut changes);
                }
            }
        }
        for (id, gone) in before
            .into_keys()
            .filter_map(|id| Some((id.clone(), self.entity(&id)?)))
            .collect::<Vec<_>>()
        {
            self.despawn_alone(gone);
            leaders.push(id);
            changes.entities.push(gone);
            changes.is_rearranged = true;
        }
        for follower in followers.below(self, leaders) {
            // Posing moved this to a holder that may not hold it any more.
            let is_held =
                self.view(follower).is_some_and(|it| self.registry().hold_on(it).is_some());
            let is_posed = self.tick() == 0 && is_held;
            let held = is_posed.then(|| new.blueprint(&self.id(follower)));
            held.flatten().into_iter().for_each(|it| _ = self.spawn_blueprint(&it));
            self.touch(follower);
            changes.entities.push(follower);
        }
        changes
    }

    fn respawn(&mut self, blueprint: &Blueprint, changes: &mut Changes) {
        let arrangement = |world: &Self| {
            let view = world.view(world.entity(&blueprint.id)?)?;
            Some((view.get::<&Identity>()?.order, links(world.registry(), view)))
        };
        let before = arrangement(self);
        changes.entities.push(self.spawn_blueprint(blueprint));
        changes.is_rearranged |= before != arrangement(self);
    }

    /// Writes to a live entity what differs between two versions of it.
    pub(crate) fn take_edit(&mut self, entity: Entity, before: &Blueprint, after: &Blueprint) {
        self.touch(entity);
        self.patch_entity(entity, before, after);
        self.touch(entity);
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
                info.patch(view, old, fields);
            }
        }
        let mut added = EntityBuilder::new();
        self.view(entity).into_iter().for_each(|view| Described::copy(view, &mut added));
        for (component, fields) in
            after.components.iter().filter(|(id, _)| before.component(*id).is_none())
        {
            registry[*component].storage.build(fields, &mut added);
        }
        added.add(Identity {
            id: after.id.clone(),
            order: after.order,
            origin: self.origin(entity),
        });
        _ = self.ecs.insert(entity, added.build());
        self.prepare(entity, after);
    }

    /// Writes one field, run-time ones too, as an edit from outside the systems. Says whether
    /// there is such a field.
    pub fn assign(&mut self, path: &FieldPath, value: Value) -> bool {
        let is_assigned = self.store(path, value).is_some();
        self.settle();
        is_assigned
    }

    /// Like [`assign`](Self::assign), for a system: it poses nothing, and keeps the caches that
    /// the entity has no part in.
    pub fn write(&mut self, path: &FieldPath, value: Value) -> bool {
        let Some(entity) = self.store(path, value) else { return false };
        for moved in self.followers_of(entity).into_iter().chain([entity]) {
            self.touch(moved);
        }
        true
    }

    fn store(&mut self, path: &FieldPath, value: Value) -> Option<Entity> {
        let info = self.registry().find(&path.component)?;
        let view = self.view(self.entity(&path.entity)?)?;
        let current: Fields = info.storage.read(view)?;
        let changed = Value::Struct(current.clone()).with_part(&path.fields, value)?.into_fields();
        if path.fields.is_empty() {
            info.storage.assign(view, &changed);
        } else {
            info.assign(view, changed.changed_since(&current));
        }
        Some(view.entity())
    }

    /// All that is [linked](super::Link) to `entity`, at any depth and in no fixed order.
    pub(crate) fn followers_of(&self, entity: Entity) -> Vec<Entity> {
        self.derived::<Followers>().below(self, vec![self.id(entity)]).into_iter().collect()
    }

    /// Gives `entity` the `fields` of a component, which it gains if it lacks it.
    pub(crate) fn put_fields(&mut self, entity: Entity, component: ComponentId, fields: &Fields) {
        let project = self.project.clone();
        let storage = &project.registry()[component].storage;
        let Some(view) = self.view(entity) else { return };
        if storage.read(view).is_some() {
            storage.assign(view, fields);
        } else {
            let mut added = EntityBuilder::new();
            Described::copy(view, &mut added);
            storage.build(fields, &mut added);
            _ = self.ecs.insert(entity, added.build());
        }
        self.touch(entity);
    }

    pub(crate) fn remove_component(&mut self, entity: Entity, component: ComponentId) {
        self.touch(entity);
        self.project.registry()[component].storage.remove(&mut self.ecs, entity);
    }

    pub(crate) fn settle(&mut self) {
        self.derived.retain(|_, _| false);
        self.pose();
    }
}

fn differs_in_tiles_alone(level: &Level, before: &Blueprint, after: &Blueprint) -> bool {
    let is_other =
        |(id, _): &&(ComponentId, Fields)| level.registry()[*id].name() != TileLayer::NAME;
    before.components.iter().filter(is_other).eq(after.components.iter().filter(is_other))
}
