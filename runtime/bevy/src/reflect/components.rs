//! One of the game's components, on Bevy's entities.

use bevy_ecs::prelude::*;
use bevy_ecs::reflect::ReflectComponent;
use bevy_reflect::{PartialReflect, TypeInfo, TypeRegistration, TypeRegistry};
use levelsmith_runtime::schema::{EntityId, Fields, Kind, StructInfo, Value};

use super::kinds::kind_of;
use super::read::{IdOf, read, read_fields};
use super::shape::docs;
use super::write::Writer;

pub(crate) struct OwnComponent {
    pub schema: StructInfo,
    info: &'static TypeInfo,
    access: ReflectComponent,
}

impl OwnComponent {
    /// `None` if no file can hold one.
    pub(super) fn new(registration: &TypeRegistration, registry: &TypeRegistry) -> Option<Self> {
        let info = registration.type_info();
        let blank =
            Writer { registry, entity_of: &|_| None }.blank(info).filter(|it| !it.is_dynamic())?;
        let schema = match kind_of(info, registry)? {
            Kind::Struct(schema) => StructInfo::clone(&schema),
            kind => {
                let default = read(&*blank, &kind, &|_| None)?;
                StructInfo::of_enum(info.type_path_table().ident()?, &docs!(info), kind, default)
            }
        };
        Some(Self { schema, info, access: registration.data::<ReflectComponent>()?.clone() })
    }

    pub fn read(&self, entity: EntityRef<'_>, id_of: &IdOf<'_>) -> Option<Fields> {
        let value = self.access.reflect(entity)?.as_partial_reflect();
        Some(match self.schema.fields.first().filter(|_| self.schema.is_enum) {
            Some(only) => Fields::from_iter([("0", read(value, &only.kind, id_of)?)]),
            None => read_fields(value, &self.schema, id_of),
        })
    }

    pub fn remove(&self, world: &mut World, entity: Entity) {
        if let Ok(mut entity) = world.get_entity_mut(entity) {
            self.access.remove(&mut entity);
        }
    }

    /// Gives `entity` a new one, which has its default where `fields` have theirs.
    pub fn insert(
        &self,
        world: &mut World,
        entity: Entity,
        fields: &Fields,
        entity_of: &dyn Fn(&EntityId) -> Option<Entity>,
    ) {
        let registry = world.resource::<AppTypeRegistry>().clone();
        let registry = &*registry.read();
        let writer = Writer { registry, entity_of };
        if let Some((mut component, mut entity)) =
            writer.blank(self.info).zip(world.get_entity_mut(entity).ok())
        {
            self.write(&writer, &mut *component, &fields.changed_since(&self.schema.defaults));
            self.access.insert(&mut entity, &*component, registry);
        }
    }

    /// Writes `fields` to the one that `entity` has, and leaves its others alone.
    pub fn assign(
        &self,
        world: &mut World,
        entity: Entity,
        fields: &Fields,
        entity_of: &dyn Fn(&EntityId) -> Option<Entity>,
    ) {
        let registry = world.resource::<AppTypeRegistry>().clone();
        let registry = &*registry.read();
        let writer = Writer { registry, entity_of };
        let id = self.access.register_component(world);
        let is_mutable = world.components().get_info(id).is_some_and(|info| info.mutable());
        let Ok(mut entity) = world.get_entity_mut(entity) else { return };
        if is_mutable {
            if let Some(mut component) = self.access.reflect_mut(&mut entity) {
                self.write(&writer, component.as_partial_reflect_mut(), fields);
            }
        } else if let Some(mut component) = self.access.take(&mut entity) {
            self.write(&writer, component.as_partial_reflect_mut(), fields);
            self.access.insert(&mut entity, component.as_partial_reflect(), registry);
        }
    }

    fn write(&self, writer: &Writer<'_>, component: &mut dyn PartialReflect, fields: &Fields) {
        let value = if self.schema.is_enum {
            fields.get("0").cloned()
        } else {
            Some(Value::Struct(fields.clone()))
        };
        if value.is_some_and(|value| writer.assign(component, self.info, &value).is_none()) {
            log::error!("`{}` does not take {fields}", self.info.type_path());
        }
    }

    pub(super) fn path(&self) -> &'static str {
        self.info.type_path()
    }
}
