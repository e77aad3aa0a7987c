//! Writes to a reflected value. Bevy's own `apply` never shortens a list, and panics on a misfit.

use std::any::TypeId;

use bevy_ecs::entity::Entity;
use bevy_reflect::array::DynamicArray;
use bevy_reflect::enums::{DynamicEnum, DynamicVariant, VariantInfo};
use bevy_reflect::list::DynamicList;
use bevy_reflect::map::DynamicMap;
use bevy_reflect::set::DynamicSet;
use bevy_reflect::std_traits::ReflectDefault;
use bevy_reflect::structs::DynamicStruct;
use bevy_reflect::tuple::DynamicTuple;
use bevy_reflect::tuple_struct::DynamicTupleStruct;
use bevy_reflect::{PartialReflect, ReflectFromReflect, ReflectMut, TypeInfo, TypeRegistry};
use levelsmith_runtime::schema::{EntityId, Fields, Value};

use super::leaves::leaf_of;
use super::shape::{Slot, inside_option, part_mut, slots, variant_slots};

type Boxed = Box<dyn PartialReflect>;

pub(super) struct Writer<'a> {
    pub registry: &'a TypeRegistry,
    pub entity_of: &'a dyn Fn(&EntityId) -> Option<Entity>,
}

impl Writer<'_> {
    /// The type's default, or else some value of it.
    pub fn blank(&self, info: &'static TypeInfo) -> Option<Boxed> {
        if let Some(default) = self.registry.get_type_data::<ReflectDefault>(info.type_id()) {
            return Some(default.default().into_partial_reflect());
        }
        if let Some(leaf) = leaf_of(info.type_id()) {
            return Some((leaf.make)(&(leaf.kind)().blank()));
        }
        let dynamic: Boxed = match info {
            _ if info.type_id() == TypeId::of::<Entity>() => {
                return Some(Box::new(Entity::PLACEHOLDER));
            }
            TypeInfo::Struct(_) => Box::new(self.blank_struct(slots(info)?)?),
            TypeInfo::TupleStruct(_) => {
                Box::new(DynamicTupleStruct::from_iter(self.blanks(&slots(info)?)?))
            }
            TypeInfo::Tuple(_) => Box::new(DynamicTuple::from_iter(self.blanks(&slots(info)?)?)),
            TypeInfo::Array(_) => Box::new(DynamicArray::new(self.blanks(&slots(info)?)?.into())),
            TypeInfo::List(_) => Box::new(DynamicList::default()),
            TypeInfo::Set(_) => Box::new(DynamicSet::default()),
            TypeInfo::Map(_) => Box::new(DynamicMap::default()),
            TypeInfo::Enum(all) => Box::new(self.blank_variant(all.variant_at(0)?)?),
            _ => return None,
        };
        match self.registry.get_type_data::<ReflectFromReflect>(info.type_id()) {
            Some(convert) => Some(convert.from_reflect(&*dynamic)?.into_partial_reflect()),
            None => Some(dynamic),
        }
    }

    fn blanks(&self, slots: &[Slot]) -> Option<Vec<Boxed>> {
        slots.iter().map(|slot| self.blank(slot.info?)).collect()
    }

    fn blank_struct(&self, slots: Vec<Slot>) -> Option<DynamicStruct> {
        let blanks = self.blanks(&slots)?;
        Some(slots.iter().map(|slot| slot.name.to_string()).zip(blanks).collect())
    }

    fn blank_variant(&self, info: &'static VariantInfo) -> Option<DynamicEnum> {
        let variant = match info {
            VariantInfo::Struct(_) => {
                DynamicVariant::Struct(self.blank_struct(variant_slots(info))?)
            }
            VariantInfo::Tuple(_) => {
                DynamicVariant::Tuple(self.blanks(&variant_slots(info))?.into_iter().collect())
            }
            VariantInfo::Unit(_) => DynamicVariant::Unit,
        };
        Some(DynamicEnum::new(info.name(), variant))
    }

    fn made(&self, info: Option<&'static TypeInfo>, value: &Value) -> Option<Boxed> {
        let mut made = self.blank(info?)?;
        self.assign(&mut *made, info?, value)?;
        Some(made)
    }

    fn assign_fields(
        &self,
        target: &mut dyn PartialReflect,
        slots: Vec<Slot>,
        fields: &Fields,
    ) -> Option<()> {
        let mut given = slots.iter().filter_map(|slot| Some((slot, fields.get(&slot.name)?)));
        given.try_for_each(|(slot, value)| {
            self.assign(part_mut(target, &slot.name)?, slot.info?, value)
        })
    }

    fn assign_variant(
        &self,
        target: &mut dyn PartialReflect,
        info: &'static TypeInfo,
        name: &str,
        fields: &Fields,
    ) -> Option<()> {
        let variant = info.as_enum().ok()?.variant(name)?;
        if target.reflect_ref().as_enum().ok()?.variant_name() != name {
            target.try_apply(&self.blank_variant(variant)?).ok()?;
        }
        self.assign_fields(target, variant_slots(variant), fields)
    }

    /// The fields that a struct leaves out stay as they are.
    pub fn assign(
        &self,
        target: &mut dyn PartialReflect,
        info: &'static TypeInfo,
        value: &Value,
    ) -> Option<()> {
        if let Some(leaf) = leaf_of(info.type_id()) {
            let new = (leaf.make)(value).try_into_reflect().ok()?;
            return target.try_as_reflect_mut()?.set(new).ok();
        }
        match (value, info, target.reflect_mut()) {
            (Value::Entity(id), ..) => {
                *target.try_downcast_mut()? = (self.entity_of)(id).unwrap_or(Entity::PLACEHOLDER)
            }
            (_, TypeInfo::Enum(_), _) if inside_option(info).is_some() => match value.present() {
                Some(inside) => self.assign_variant(
                    target,
                    info,
                    "Some",
                    &Fields::from_iter([("0", inside.clone())]),
                )?,
                None => self.assign_variant(target, info, "None", &Fields::default())?,
            },
            (Value::Variant(name, fields), ..) => {
                self.assign_variant(target, info, name, fields)?
            }
            (Value::Struct(fields), ..) => self.assign_fields(target, slots(info)?, fields)?,
            (Value::List(items), TypeInfo::List(info), ReflectMut::List(list)) => {
                list.drain();
                for item in items {
                    list.push(self.made(info.item_info(), item)?);
                }
            }
            (Value::List(items), TypeInfo::Set(info), ReflectMut::Set(set)) => {
                set.drain();
                for item in items {
                    set.insert_boxed(
                        self.made(self.registry.get_type_info(info.value_ty().id()), item)?,
                    );
                }
            }
            (Value::Map(entries), TypeInfo::Map(info), ReflectMut::Map(map)) => {
                map.drain();
                for (key, value) in entries.iter().filter_map(Value::as_entry) {
                    map.insert_boxed(
                        self.made(info.key_info(), key)?,
                        self.made(info.value_info(), value)?,
                    );
                }
            }
            _ => return None,
        }
        Some(())
    }
}
