//! Reads a reflected value.

use bevy_ecs::entity::Entity;
use bevy_reflect::{PartialReflect, ReflectRef};
use levelsmith_runtime::schema::{EntityId, Fields, Kind, StructInfo, Value};

use super::leaves::leaf_of;
use super::shape::part;

/// What Levelsmith calls an entity.
pub(crate) type IdOf<'a> = dyn Fn(Entity) -> Option<EntityId> + 'a;

pub(super) fn read_fields(
    value: &dyn PartialReflect,
    info: &StructInfo,
    id_of: &IdOf<'_>,
) -> Fields {
    let fields = info.fields.iter().filter_map(|field| {
        Some((field.name.clone(), read(part(value, &field.name)?, &field.kind, id_of)?))
    });
    fields.collect()
}

pub(super) fn read(value: &dyn PartialReflect, kind: &Kind, id_of: &IdOf<'_>) -> Option<Value> {
    if let Some(leaf) = leaf_of(value.get_represented_type_info()?.type_id()) {
        return (leaf.read)(value);
    }
    Some(match (kind.resolved(), value.reflect_ref()) {
        (Kind::Entity, _) => Value::Entity(id_of(*value.try_downcast_ref()?).unwrap_or_default()),
        (Kind::Option(inner), _) => match part(value, "0") {
            Some(inside) => Value::Option(Some(Box::new(read(inside, inner, id_of)?))),
            None => Value::Option(None),
        },
        (Kind::List(item), ReflectRef::List(list)) => {
            Value::List(list.iter().map(|it| read(it, item, id_of)).collect::<Option<_>>()?)
        }
        (Kind::List(item), ReflectRef::Set(set)) => {
            let mut items: Vec<_> =
                set.iter().map(|it| read(it, item, id_of)).collect::<Option<_>>()?;
            items.sort_by_cached_key(Value::sort_key);
            Value::List(items)
        }
        (kind, ReflectRef::Map(map)) => {
            let (keys, values) = kind.as_map()?;
            let entries =
                map.iter().map(|(key, it)| read(key, keys, id_of).zip(read(it, values, id_of)));
            Value::map(entries.collect::<Option<Vec<_>>>()?)
        }
        (Kind::Enum(variants), ReflectRef::Enum(it)) => {
            let info = variants.iter().find(|info| info.name == it.variant_name())?;
            Value::Variant(info.name.clone(), read_fields(value, info, id_of))
        }
        (Kind::Struct(info), _) => Value::Struct(read_fields(value, info, id_of)),
        _ => return None,
    })
}
