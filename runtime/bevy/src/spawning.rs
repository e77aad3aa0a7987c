//! Carries the difference between two versions of a level into Bevy's world.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;
use levelsmith_runtime::basics::{Parent, Transform as Place, Velocity};
use levelsmith_runtime::scene::FieldPath;
use levelsmith_runtime::schema::{EntityId, Fields, Value};
use levelsmith_runtime::sim::{Game, World as Model};

use crate::place::carry_over;
use crate::reflect::Types;
use crate::{LevelEntities, LevelId, solid};

/// A level in Bevy's world.
#[derive(Component)]
#[component(storage = "SparseSet")]
pub(crate) struct Spawned {
    pub root: Entity,
    pub entities: LevelEntities,
    /// The level as it is drawn. Time passes in it, and nothing moves.
    pub model: Model,
    /// What tools have set in built-in components, each with the value that it replaced.
    pub tweaks: BTreeMap<FieldPath, (Value, Option<Value>)>,
    authored: HashMap<EntityId, Authored>,
    #[cfg(feature = "draw")]
    pub drawing: crate::draw::Drawing,
}

/// What the files say of one entity.
#[derive(Default)]
struct Authored {
    parent: Option<EntityId>,
    place: Place,
    components: Vec<(levelsmith_runtime::schema::Name, Fields)>,
}

impl Authored {
    fn of(model: &Model, entity: levelsmith_runtime::sim::Entity) -> Self {
        let own = model.components(entity).into_iter().filter(|(info, _)| info.is_described());
        Self {
            parent: model.get::<Parent>(entity).map(|it| it.parent.clone()),
            place: model.get::<Place>(entity).map(|it| *it).unwrap_or_default(),
            components: own.map(|(info, fields)| (info.name().clone(), fields)).collect(),
        }
    }

    fn component(&self, name: &str) -> Option<&Fields> {
        self.components.iter().find(|(own, _)| own == name).map(|(_, fields)| fields)
    }
}

impl Spawned {
    /// With no entities yet.
    pub fn new(root: Entity, posed: &Game) -> Self {
        Self {
            root,
            entities: LevelEntities::default(),
            model: Model::new(posed.level().project.clone()),
            tweaks: BTreeMap::new(),
            authored: HashMap::new(),
            #[cfg(feature = "draw")]
            drawing: Default::default(),
        }
    }

    /// Lends `work` both the level of `root` and the world that it is in.
    pub fn scope<T>(
        world: &mut World,
        root: Entity,
        work: impl FnOnce(&mut World, &mut Self) -> T,
    ) -> Option<T> {
        let mut level = world.get_entity_mut(root).ok()?.take::<Self>()?;
        let outcome = work(world, &mut level);
        world.get_entity_mut(root).ok()?.insert(level);
        Some(outcome)
    }

    pub fn despawn(self, world: &mut World) {
        #[cfg(feature = "draw")]
        self.drawing.clear(world);
        self.entities.0.values().for_each(|entity| _ = world.try_despawn(*entity));
    }

    /// Writes only what differs from the last version, so the game keeps its state, and what it
    /// has despawned stays away.
    pub fn take(&mut self, world: &mut World, posed: &Game) {
        let model = posed.world();
        let all: Vec<_> = model
            .in_order::<()>()
            .into_iter()
            .map(|it| (model.id(it), Authored::of(model, it)))
            .collect();
        let before = std::mem::take(&mut self.authored);
        let earlier = self.entities.clone();
        // All are there before any gets a component that refers to another.
        let entity = |(id, _): &(EntityId, _)| {
            (id.clone(), earlier.get(id).unwrap_or_else(|| spawn(world, self.root, id)))
        };
        self.entities = LevelEntities(Arc::new(all.iter().map(entity).collect()));
        if let Ok(mut root) = world.get_entity_mut(self.root) {
            root.insert(self.entities.clone());
        }
        let none = Authored::default();
        let pairs = || all.iter().map(|(id, new)| (before.get(id).unwrap_or(&none), new, id));
        self.arrange(world, pairs());
        let gone = earlier.0.iter().filter(|(id, _)| self.entities.get(id).is_none());
        gone.for_each(|(_, entity)| _ = world.try_despawn(*entity));
        self.take_model(model);
        #[cfg(feature = "draw")]
        crate::draw::redraw(world, self);
        let types = world.resource::<Types>().clone();
        pairs().for_each(|(old, new, id)| self.furnish(world, &types, id, old, new));
        solid::update(world, &self.model, &self.entities);
        self.authored = all.into_iter().collect();
    }

    fn arrange<'a>(
        &self,
        world: &mut World,
        pairs: impl Iterator<Item = (&'a Authored, &'a Authored, &'a EntityId)>,
    ) {
        let mut moved = Vec::new();
        for (old, new, id) in pairs {
            let Some(mut entity) =
                self.entities.get(id).and_then(|it| world.get_entity_mut(it).ok())
            else {
                continue;
            };
            if let Some(mut transform) =
                entity.get_mut::<Transform>().filter(|_| old.place != new.place)
            {
                carry_over(&mut transform, old.place, new.place);
            }
            if old.parent != new.parent {
                // By way of the root, so that two which swap their roles never form a ring.
                moved.push((
                    entity.insert(ChildOf(self.root)).id(),
                    new.parent.as_ref().and_then(|id| self.entities.get(id)),
                ));
            }
        }
        for (entity, parent) in
            moved.into_iter().filter_map(|(entity, parent)| Some((entity, parent?)))
        {
            let has_parent = world.get_entity(parent).is_ok();
            match world.get_entity_mut(entity) {
                Ok(mut entity) if has_parent => _ = entity.insert(ChildOf(parent)),
                Ok(entity) => entity.despawn(),
                Err(_) => {}
            }
        }
    }

    fn take_model(&mut self, model: &Model) {
        self.tweaks.retain(|path, (_, replaced)| model.value(path) == *replaced);
        self.model = model.clone();
        for entity in self.model.in_order::<&Velocity>() {
            self.model.remove::<Velocity>(entity);
        }
        for (path, (value, _)) in &self.tweaks {
            self.model.assign(path, value.clone());
        }
    }

    fn furnish(&self, world: &mut World, types: &Types, id: &str, old: &Authored, new: &Authored) {
        let Some(entity) = self.entities.get(id) else { return };
        let entity_of = |id: &EntityId| self.entities.get(id);
        let lost = old.components.iter().filter(|(name, _)| new.component(name).is_none());
        lost.filter_map(|(name, _)| types.named(name)).for_each(|it| it.remove(world, entity));
        for (name, fields) in &new.components {
            match (types.named(name), old.component(name)) {
                (Some(it), None) => it.insert(world, entity, fields, &entity_of),
                (Some(it), Some(old)) if old != fields => {
                    it.assign(world, entity, &fields.changed_since(old), &entity_of)
                }
                _ => {}
            }
        }
    }
}

fn spawn(world: &mut World, root: Entity, id: &EntityId) -> Entity {
    let basics =
        (Name::new(id.to_string()), LevelId(id.clone()), Transform::IDENTITY, ChildOf(root));
    #[cfg(feature = "draw")]
    let basics = (basics, bevy_camera::visibility::Visibility::Inherited);
    world.spawn(basics).id()
}
