//! State that belongs to no entity, and caches that follow from the entities.

use std::any::{Any, TypeId};
use std::sync::Arc;

use hecs::{Entity, EntityRef};
use levelsmith_format::project::Cache;
use levelsmith_format::schema::Record;
use levelsmith_format::value::Value;

use super::{Registry, World};

/// The name puts resources in the same order in every build. Two types may share one.
pub(super) type ResourceKey = (&'static str, TypeId);

fn key_of<T: Record>() -> ResourceKey {
    (T::NAME, TypeId::of::<T>())
}

pub(super) trait Resource: Any + Send + Sync {
    fn value(&self) -> Value;
    fn duplicate(&self) -> Box<dyn Resource>;
    fn is_built_in(&self) -> bool;
}

impl<T: Record> Resource for T {
    fn value(&self) -> Value {
        self.to_value()
    }

    fn duplicate(&self) -> Box<dyn Resource> {
        Box::new(self.clone())
    }

    fn is_built_in(&self) -> bool {
        std::any::type_name::<T>().starts_with(concat!(env!("CARGO_CRATE_NAME"), "::"))
    }
}

impl Clone for Box<dyn Resource> {
    fn clone(&self) -> Self {
        (**self).duplicate()
    }
}

/// A cache that follows from the entities alone, such as an index of walls.
///
/// It is built when first asked for, and again after an entity that it depends on is edited,
/// spawned, despawned, or gains or loses a component. A system that changes a field that it
/// depends on calls [`World::touch`].
pub trait Derived: Send + Sync + Sized + 'static {
    /// Whether it outlasts edits that do not [rearrange](super::Changes::is_rearranged) the world.
    const IS_ARRANGEMENT: bool = false;

    /// Works it out.
    fn build(world: &World) -> Self;

    /// Whether it would be different without `entity`.
    fn depends_on(entity: EntityRef<'_>, registry: &Registry) -> bool;
}

#[derive(Clone)]
pub(super) struct Built {
    value: Arc<dyn Any + Send + Sync>,
    depends_on: fn(EntityRef<'_>, &Registry) -> bool,
    is_arrangement: bool,
}

/// Copies of some resources.
#[derive(Clone, Default)]
pub(crate) struct Resources(Arc<Vec<(ResourceKey, Box<dyn Resource>)>>);

pub(super) type DerivedCache = Cache<TypeId, Built>;

impl World {
    /// The world's one `T`, or the default if it was never written.
    pub fn resource<T: Record>(&self) -> T {
        self.stored_resource().cloned().unwrap_or_default()
    }

    /// The world's one `T`, if it was ever written.
    pub fn stored_resource<T: Record>(&self) -> Option<&T> {
        let stored = self.resources.get(&key_of::<T>()).map(|resource| &**resource as &dyn Any);
        stored.and_then(<dyn Any>::downcast_ref)
    }

    /// Changes the world's one `T`. It is part of snapshots and of the state hash.
    pub fn change_resource<T: Record, R>(&mut self, change: impl FnOnce(&mut T) -> R) -> R {
        self.log.forget();
        let stored =
            self.resources.get_mut(&key_of::<T>()).map(|resource| &mut **resource as &mut dyn Any);
        if let Some(resource) = stored.and_then(<dyn Any>::downcast_mut) {
            return change(resource);
        }
        let mut resource = T::default();
        let result = change(&mut resource);
        self.resources.insert(key_of::<T>(), Box::new(resource));
        result
    }

    /// The name and the value of each resource that was ever written.
    pub fn resources(&self) -> impl Iterator<Item = (&'static str, Value)> {
        self.resources.iter().map(|((name, _), resource)| (*name, resource.value()))
    }

    /// The resources of a game's own code, but for those whose names `is_left_out`.
    pub(crate) fn own_resources(&self, is_left_out: impl Fn(&str) -> bool) -> Resources {
        let own =
            self.resources.iter().filter(|((name, _), it)| !it.is_built_in() && !is_left_out(name));
        Resources(Arc::new(own.map(|(key, it)| (*key, it.clone())).collect()))
    }

    pub(crate) fn take_resources(&mut self, resources: &Resources) {
        self.resources.extend(resources.0.iter().cloned());
    }

    /// The cached `T`, built now if it is out of date.
    pub fn derived<T: Derived>(&self) -> Arc<T> {
        let build = || Built {
            value: Arc::new(T::build(self)),
            depends_on: T::depends_on,
            is_arrangement: T::IS_ARRANGEMENT,
        };
        let built = self.derived.get_or_insert(TypeId::of::<T>(), build);
        built.value.downcast().unwrap_or_else(|_| Arc::new(T::build(self)))
    }

    /// The caches that only a rearrangement makes wrong, to be put back after an edit that is none.
    pub(super) fn arrangement(&self) -> Vec<(TypeId, Built)> {
        self.derived::<super::changes::Followers>();
        self.derived.entries().into_iter().filter(|(_, built)| built.is_arrangement).collect()
    }

    /// Does `change`, which is known to leave the cached `T` right whatever it touches.
    pub(crate) fn keeping<T: Derived, R>(&mut self, change: impl FnOnce(&mut Self) -> R) -> R {
        let kept = self.derived.get(&TypeId::of::<T>());
        let result = change(self);
        kept.into_iter().for_each(|built| self.derived.insert(TypeId::of::<T>(), built));
        result
    }

    /// Drops the cached `T`.
    pub fn forget<T: Derived>(&mut self) {
        self.derived.retain(|kind, _| *kind != TypeId::of::<T>());
    }

    /// Call this after changing a [link](super::Link) such as `Parent`, tiles,
    /// or the place or `Collider` of something that does not move by itself. The world
    /// keeps indexes of those.
    pub fn touch(&mut self, entity: Entity) {
        self.log.forget();
        self.roll.note(entity);
        if let Ok(entity) = self.ecs.entity(entity) {
            let registry = self.project.registry();
            self.derived.retain_mut(|_, built| !(built.depends_on)(entity, registry));
        }
    }
}
