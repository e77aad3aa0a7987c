//! How a component lives in a world: as its Rust type, or as data if only a file describes it.

use std::sync::Arc;

use hecs::{Entity, EntityBuilder, EntityRef};

use super::{Component, Fields, Kind, Name, StructInfo, Value};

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
    complete: fn(&Fields) -> Fields,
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

fn build<T: Component>(given: &Fields) -> T {
    let mut component = T::default();
    component.assign_fields(given);
    if let Some(defaults) = T::DEFAULTS {
        component = defaults(&component);
        component.assign_fields(given);
    }
    component
}

impl Storage {
    pub(super) fn of<T: Component>() -> Self {
        Self::Typed(Typed {
            build: |given, builder| _ = builder.add(build::<T>(given)),
            read: |entity| Some(entity.get::<&T>()?.to_value().into_fields()),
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
            complete: |given| build::<T>(given).to_value().into_fields(),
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
                    described.put(&info.name, Some(self.complete(given)));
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

    pub fn complete(&self, given: &Fields) -> Fields {
        match self {
            Self::Typed(typed) => (typed.complete)(given),
            Self::Described(info) => info.assigned(&info.defaults, given),
        }
    }
}

impl StructInfo {
    /// What a Rust type of this description that holds `old` would hold after taking `given`.
    pub(super) fn assigned(&self, old: &Fields, given: &Fields) -> Fields {
        let fields = self.fields.iter().map(|field| {
            let old = old.get(&field.name).cloned().unwrap_or_else(|| field.kind.blank());
            let new = given.get(&field.name).and_then(|given| field.kind.assigned(&old, given));
            (field.name.clone(), new.unwrap_or(old))
        });
        Fields::from_distinct(fields.collect())
    }
}

impl Kind {
    /// `given` with what it leaves out filled in. `None` if it is of another kind.
    pub(super) fn assigned(&self, old: &Value, given: &Value) -> Option<Value> {
        let fresh = |kind: &Self, given| kind.assigned(&kind.blank(), given);
        Some(match (self, old, given) {
            (Self::Struct(info), Value::Struct(old), Value::Struct(given)) => {
                Value::Struct(info.assigned(old, given))
            }
            (Self::Enum(variants), _, Value::Variant(name, given)) => {
                let info = variants.iter().find(|variant| variant.name == *name)?;
                Value::Variant(name.clone(), info.assigned(&info.defaults, given))
            }
            (Self::Option(inner), ..) => match given.present() {
                Some(given) => Value::Option(Some(Box::new(fresh(inner, given)?))),
                None => Value::Option(None),
            },
            (Self::List(item), _, Value::List(items)) => {
                Value::List(items.iter().map(|given| fresh(item, given)).collect::<Option<_>>()?)
            }
            _ if std::mem::discriminant(old) == std::mem::discriminant(given) => given.clone(),
            _ => return None,
        })
    }
}
