//! How a component lives in a world: as its Rust type, or as data if only a file describes it.

use std::sync::Arc;

use hecs::{Entity, EntityBuilder, EntityRef};
use levelsmith_format::names::Name;
use levelsmith_format::schema::{Component, StructInfo};
use levelsmith_format::value::Fields;

/// The operations on a component, behind untyped signatures.
#[derive(Clone)]
pub(crate) enum Storage {
    Typed(Typed),
    Described(Arc<StructInfo>),
}

#[derive(Clone)]
pub(crate) struct Typed {
    build: fn(&Fields, &mut EntityBuilder),
    read: fn(EntityRef<'_>) -> Option<Fields>,
    assign: fn(EntityRef<'_>, &Fields),
    copy: fn(EntityRef<'_>, &mut EntityBuilder),
    remove: fn(&mut hecs::World, Entity),
    size: usize,
}

/// All of an entity's described components, by name. Snapshots share them.
#[derive(Clone, Default)]
pub(crate) struct Described(Arc<Vec<(Name, Fields)>>);

impl Described {
    pub fn names(&self) -> impl Iterator<Item = &Name> {
        self.0.iter().map(|(name, _)| name)
    }

    /// Gives `builder` the described components of `entity`.
    pub fn copy(entity: EntityRef<'_>, builder: &mut EntityBuilder) {
        if let Some(described) = entity.get::<&Self>() {
            builder.add(Self::clone(&described));
        }
    }

    fn get(&self, name: &Name) -> Option<&Fields> {
        self.0.iter().find_map(|(found, fields)| (found == name).then_some(fields))
    }

    fn put(&mut self, name: &Name, fields: Option<Fields>) {
        let components = Arc::make_mut(&mut self.0);
        components.retain(|(found, _)| found != name);
        components.extend(fields.map(|fields| (name.clone(), fields)));
    }
}

impl Storage {
    pub(super) fn of<T: Component>() -> Self {
        Self::Typed(Typed {
            build: |given, builder| _ = builder.add(T::from_given(given)),
            read: |entity| Some(entity.get::<&T>()?.to_fields()),
            assign: |entity, fields| {
                if let Some(mut component) = entity.get::<&mut T>() {
                    component.assign_fields(fields);
                }
            },
            copy: |entity, builder| {
                if let Some(component) = entity.get::<&T>() {
                    builder.add(T::clone(&component));
                }
            },
            remove: |ecs, entity| _ = ecs.remove_one::<T>(entity),
            size: size_of::<T>(),
        })
    }

    /// The bytes that one takes in its column.
    pub fn size(&self) -> usize {
        if let Self::Typed(typed) = self { typed.size } else { size_of::<Described>() }
    }

    pub fn build(&self, given: &Fields, builder: &mut EntityBuilder) {
        match self {
            Self::Typed(typed) => (typed.build)(given, builder),
            Self::Described(info) => {
                if !builder.has::<Described>() {
                    builder.add(Described::default());
                }
                if let Some(described) = builder.get_mut::<&mut Described>() {
                    described.put(&info.name, Some(info.assigned(&info.defaults, given)));
                }
            }
        }
    }

    pub fn read(&self, entity: EntityRef<'_>) -> Option<Fields> {
        match self {
            Self::Typed(typed) => (typed.read)(entity),
            Self::Described(info) => entity.get::<&Described>()?.get(&info.name).cloned(),
        }
    }

    pub fn assign(&self, entity: EntityRef<'_>, fields: &Fields) {
        match self {
            Self::Typed(typed) => (typed.assign)(entity, fields),
            Self::Described(info) => {
                if let Some((old, mut all)) = self.read(entity).zip(entity.get::<&mut Described>())
                {
                    all.put(&info.name, Some(info.assigned(&old, fields)));
                }
            }
        }
    }

    /// Described components are copied all at once, by [`Described::copy`].
    pub fn copy(&self, entity: EntityRef<'_>, builder: &mut EntityBuilder) {
        if let Self::Typed(typed) = self {
            (typed.copy)(entity, builder);
        }
    }

    pub fn remove(&self, ecs: &mut hecs::World, entity: Entity) {
        match self {
            Self::Typed(typed) => (typed.remove)(ecs, entity),
            Self::Described(info) => {
                if let Ok(described) = ecs.query_one_mut::<&mut Described>(entity) {
                    described.put(&info.name, None);
                }
            }
        }
    }
}
