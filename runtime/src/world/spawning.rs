//! Adds entities to a world, and removes them.

use std::sync::Arc;

use hecs::{DynamicBundle, Entity};
use levelsmith_format::problem::Problem;
use levelsmith_format::scene::{Blueprint, Order};
use levelsmith_format::value::{AssetKind, EntityId, PrefabName};

use super::{Home, Identity, Origin, World};

impl World {
    /// Adds an entity with the id `stem#N`. Components that the registry lacks are not in snapshots.
    pub fn spawn(&mut self, stem: &str, components: impl DynamicBundle) -> Entity {
        let identity = self.next_identity(stem);
        self.builder.add_bundle(components);
        self.add(identity)
    }

    /// Quicker than [`spawn`](Self::spawn), which has to take a bundle apart to add the identity.
    /// The bundle has to hold the identity, and no [cache](super::Derived) may depend on it.
    pub fn spawn_bundle<B: DynamicBundle>(
        &mut self,
        stem: &str,
        with_identity: impl FnOnce(Identity) -> B,
    ) -> Entity {
        let identity = self.next_identity(stem);
        let id = identity.id.clone();
        let entity = self.ecs.spawn(with_identity(identity));
        self.ids.insert(id, entity);
        self.roll.note(entity);
        self.log.forget();
        entity
    }

    /// Adds an instance of a prefab, and gives its root. `None` if there is no such prefab.
    pub fn spawn_prefab(&mut self, name: &PrefabName) -> Option<Entity> {
        self.spawn_prefab_parts(name).first().copied()
    }

    /// The same, giving each of its entities.
    pub(crate) fn spawn_prefab_parts(&mut self, name: &PrefabName) -> Vec<Entity> {
        let Some(prefab) = self.project.prefab(name) else {
            self.project.report([Problem::in_file(
                name.as_str().as_ref(),
                self.project.missing(AssetKind::Prefab, name),
            )]);
            return Vec::new();
        };
        self.project.report(prefab.problems.iter().cloned());
        let Identity { id, order, .. } = self.next_identity(name);
        self.spawn_instance(name, &id, order)
    }

    /// The same, with the id and the place in scene order given.
    pub(crate) fn spawn_instance(
        &mut self,
        name: &PrefabName,
        id: &EntityId,
        order: Order,
    ) -> Vec<Entity> {
        let Some(prefab) = self.project.prefab(name) else { return Vec::new() };
        let mut parts = prefab.instantiate(id, order);
        parts.first_mut().into_iter().for_each(|root| root.prefab = Some(name.clone()));
        let spawn = |authored: Blueprint| {
            let entity = self.spawn_blueprint(&authored);
            let home = Home::Prefab { name: name.clone(), instance: id.clone() };
            self.set_origin(entity, Arc::new(Origin { home, authored }));
            entity
        };
        parts.into_iter().map(spawn).collect()
    }

    /// Puts `entities` where they belong, and visits no others.
    pub(crate) fn pose_locally(&mut self, entities: &[Entity]) {
        let project = self.project.clone();
        for system in project.registry().systems().iter().filter(|it| !it.may_pose_anything()) {
            system.pose(self, Some(entities));
        }
    }

    /// Adds the entity of `blueprint`, in place of any with its id.
    pub fn spawn_blueprint(&mut self, blueprint: &Blueprint) -> Entity {
        for (component, fields) in &blueprint.components {
            self.project.registry()[*component].storage.build(fields, &mut self.builder);
        }
        let entity =
            self.add(Identity { id: blueprint.id.clone(), order: blueprint.order, origin: None });
        self.prepare(entity, blueprint);
        entity
    }

    /// Lets the components of `entity` take what they need from how it is authored.
    pub(super) fn prepare(&self, entity: Entity, blueprint: &Blueprint) {
        for (component, _) in &blueprint.components {
            if let Some(prepare) = self.project.registry()[*component].prepare
                && let Some(view) = self.view(entity)
            {
                prepare(&self.project, blueprint, view);
            }
        }
    }

    /// An id `stem#N` that is free, and a place at the end of scene order.
    pub fn next_identity(&mut self, stem: &str) -> Identity {
        loop {
            self.counters.spawned += 1;
            let id = EntityId::new(smol_str::format_smolstr!("{stem}#{}", self.counters.spawned));
            if self.entity(&id).is_none() {
                return Identity { id, order: Order::spawned(self.counters.spawned), origin: None };
            }
        }
    }

    /// Adds an entity with what the builder holds.
    fn add(&mut self, identity: Identity) -> Entity {
        let id = identity.id.clone();
        self.builder.add(identity);
        // An edited entity keeps its handle, so what was drawn for it can be kept too.
        let entity = match self.entity(&id) {
            Some(old) => {
                self.touch(old);
                self.ecs.spawn_at(old, self.builder.build());
                old
            }
            None => {
                let new = self.ecs.spawn(self.builder.build());
                self.ids.insert(id, new);
                new
            }
        };
        self.touch(entity);
        entity
    }

    /// Removes `entity`. If it is a prefab's instance, the parts that still hang from it go too.
    pub fn despawn(&mut self, entity: Entity) {
        let prefix = format!("{}/", self.id(entity));
        let mut parts = self.followers_of(entity);
        parts.retain(|part| self.id(*part).starts_with(&prefix));
        parts.into_iter().chain([entity]).for_each(|it| self.despawn_alone(it));
    }

    /// Removes `entity`, and nothing else.
    pub(crate) fn despawn_alone(&mut self, entity: Entity) {
        if let Some(id) = self.get::<Identity>(entity).map(|identity| identity.id.clone()) {
            self.despawn_named(&id);
        }
    }

    /// Removes the entity with the id `id`, and nothing else.
    pub fn despawn_named(&mut self, id: &str) {
        if let Some(entity) = self.ids.remove(id) {
            self.touch(entity);
            _ = self.ecs.despawn(entity);
        }
    }
}
