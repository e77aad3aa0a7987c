//! Describes a reflected type.

use std::any::TypeId;
use std::ops::{RangeFrom, RangeInclusive};

use bevy_ecs::entity::Entity;
use bevy_reflect::attributes::CustomAttributes;
use bevy_reflect::enums::VariantInfo;
use bevy_reflect::std_traits::ReflectDefault;
use bevy_reflect::{Reflect, TypeInfo, TypeRegistry};
use levelsmith_runtime::schema::{AssetKind, FieldInfo, Fields, Kind, StructInfo};

use super::leaves::leaf_of;
use super::read::read_fields;
use super::shape::{Slot, docs, inside_option, slots, variant_slots};

/// The unit that the editor shows beside a number: `#[reflect(@Unit("px/s"))]`.
#[derive(Clone, Debug, Reflect)]
pub struct Unit(pub &'static str);

/// Says that a `String` names an asset of the project: `#[reflect(@Names::Scene)]`. The editor
/// then offers a list, checks the name, and changes it when the asset is renamed.
#[derive(Clone, Copy, Debug, Reflect)]
#[allow(missing_docs)]
pub enum Names {
    Texture,
    Sound,
    Prefab,
    Scene,
}

impl Names {
    fn in_place_of_text(self, kind: Kind) -> Kind {
        match kind {
            Kind::Option(inner) => Kind::Option(Box::new(self.in_place_of_text(*inner))),
            Kind::List(item) => Kind::List(Box::new(self.in_place_of_text(*item))),
            Kind::Text => Kind::Asset(match self {
                Self::Texture => AssetKind::Texture,
                Self::Sound => AssetKind::Sound,
                Self::Prefab => AssetKind::Prefab,
                Self::Scene => AssetKind::Scene,
            }),
            other => other,
        }
    }
}

/// `None` for a type that no file can hold, such as a handle.
pub(super) fn kind_of(info: &'static TypeInfo, registry: &TypeRegistry) -> Option<Kind> {
    let inner = |info: Option<&'static TypeInfo>| kind_of(info?, registry);
    if let Some(leaf) = leaf_of(info.type_id()) {
        return Some((leaf.kind)());
    }
    if let Some(inside) = inside_option(info) {
        return Some(Kind::Option(Box::new(kind_of(inside, registry)?)));
    }
    match info {
        _ if info.type_id() == TypeId::of::<Entity>() => Some(Kind::Entity),
        TypeInfo::List(list) => Some(Kind::List(Box::new(inner(list.item_info())?))),
        TypeInfo::Set(set) => {
            Some(Kind::List(Box::new(inner(registry.get_type_info(set.value_ty().id()))?)))
        }
        TypeInfo::Map(map) => Some(Kind::map(inner(map.key_info())?, inner(map.value_info())?)),
        TypeInfo::Tuple(_) | TypeInfo::Array(_) => {
            let parts: Option<Vec<_>> = slots(info)?.iter().map(|slot| inner(slot.info)).collect();
            parts.map(Kind::tuple)
        }
        TypeInfo::Enum(all) => Kind::of_type(info.type_id(), || {
            let variants: Option<Vec<_>> = all.iter().map(|it| variant(it, registry)).collect();
            variants.filter(|all| !all.is_empty()).map(|all| Kind::Enum(all.into()))
        }),
        _ => Kind::of_type(info.type_id(), || Some(Kind::Struct(record(info, registry)?.into()))),
    }
}

/// A field that no file can hold is left to the struct's `Default`, so there has to be one.
fn record(info: &'static TypeInfo, registry: &TypeRegistry) -> Option<StructInfo> {
    let default =
        registry.get_type_data::<ReflectDefault>(info.type_id()).map(ReflectDefault::default);
    let fields = slots(info)?.into_iter().map(|slot| field(&slot, registry));
    let fields: Vec<_> = match default {
        Some(_) => fields.flatten().collect(),
        None => fields.collect::<Option<_>>()?,
    };
    let mut record = described(info.type_path_table().ident()?, &docs!(info), fields);
    if let Some(default) = default {
        record.defaults = read_fields(default.as_partial_reflect(), &record, &|_| None);
    }
    Some(record)
}

fn variant(info: &'static VariantInfo, registry: &TypeRegistry) -> Option<StructInfo> {
    let fields: Option<_> = variant_slots(info).iter().map(|slot| field(slot, registry)).collect();
    Some(described(info.name(), &docs!(info), fields?))
}

fn described(name: &str, help: &str, fields: Vec<FieldInfo>) -> StructInfo {
    let blanks: Fields =
        fields.iter().map(|field| (field.name.clone(), field.kind.blank())).collect();
    StructInfo::new(name, help, fields, blanks)
}

fn field(slot: &Slot, registry: &TypeRegistry) -> Option<FieldInfo> {
    let mut field = FieldInfo::new(&slot.name, &slot.help, kind_of(slot.info?, registry)?);
    let Some(attributes) = slot.attributes else { return Some(field) };
    if let Some(names) = attributes.get::<Names>() {
        field.kind = names.in_place_of_text(field.kind);
    }
    field.unit = attributes.get::<Unit>().map(|unit| unit.0.into()).unwrap_or_default();
    (field.min, field.max) = limits(attributes).unwrap_or_default();
    field.slider = field.min.zip(field.max).map(|(min, max)| min..=max);
    Some(field)
}

/// Those of `#[reflect(@0..=9)]` or `#[reflect(@0.5..)]`, with numbers of any type.
fn limits(attributes: &CustomAttributes) -> Option<(Option<f32>, Option<f32>)> {
    macro_rules! try_each {
        ($($number:ty),*) => {$(
            if let Some(range) = attributes.get::<RangeInclusive<$number>>() {
                return Some((Some(*range.start() as f32), Some(*range.end() as f32)));
            }
            if let Some(range) = attributes.get::<RangeFrom<$number>>() {
                return Some((Some(range.start as f32), None));
            }
        )*};
    }
    try_each!(f32, f64, u8, u16, u32, u64, usize, i8, i16, i32, i64);
    None
}
