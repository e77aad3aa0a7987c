//! One view of the fields of structs, tuples, arrays and variants.

use bevy_reflect::attributes::CustomAttributes;
use bevy_reflect::enums::VariantInfo;
use bevy_reflect::{NamedField, PartialReflect, ReflectMut, ReflectRef, TypeInfo, UnnamedField};
use levelsmith_runtime::schema::Name;

/// With the feature `develop`, Bevy keeps doc comments.
macro_rules! docs {
    ($info:expr) => {{
        #[cfg(feature = "develop")]
        let docs = $info.docs().unwrap_or_default();
        #[cfg(not(feature = "develop"))]
        let docs = "";
        docs.split_whitespace().collect::<Vec<_>>().join(" ")
    }};
}
pub(super) use docs;

pub(super) struct Slot {
    /// A field of a tuple is called by its place.
    pub name: Name,
    pub info: Option<&'static TypeInfo>,
    pub help: String,
    pub attributes: Option<&'static CustomAttributes>,
}

fn named(field: &'static NamedField) -> Slot {
    Slot {
        name: field.name().into(),
        info: field.type_info(),
        help: docs!(field),
        attributes: Some(field.custom_attributes()),
    }
}

fn unnamed((place, field): (usize, &'static UnnamedField)) -> Slot {
    Slot {
        name: place.to_string().into(),
        info: field.type_info(),
        help: docs!(field),
        attributes: Some(field.custom_attributes()),
    }
}

pub(super) fn slots(info: &'static TypeInfo) -> Option<Vec<Slot>> {
    Some(match info {
        TypeInfo::Struct(info) => info.iter().map(named).collect(),
        TypeInfo::TupleStruct(info) => info.iter().enumerate().map(unnamed).collect(),
        TypeInfo::Tuple(info) => info.iter().enumerate().map(unnamed).collect(),
        TypeInfo::Array(array) => {
            let item = |place: usize| Slot {
                name: place.to_string().into(),
                info: array.item_info(),
                help: String::new(),
                attributes: None,
            };
            (0..array.capacity()).map(item).collect()
        }
        _ => return None,
    })
}

pub(super) fn variant_slots(variant: &'static VariantInfo) -> Vec<Slot> {
    match variant {
        VariantInfo::Struct(info) => info.iter().map(named).collect(),
        VariantInfo::Tuple(info) => info.iter().enumerate().map(unnamed).collect(),
        VariantInfo::Unit(_) => Vec::new(),
    }
}

/// The `T` of an `Option<T>`, which reflects as an enum.
pub(super) fn inside_option(info: &'static TypeInfo) -> Option<&'static TypeInfo> {
    let is_option = info.type_path().starts_with("core::option::Option<");
    variant_slots(info.as_enum().ok().filter(|_| is_option)?.variant("Some")?).first()?.info
}

pub(super) fn part<'a>(
    whole: &'a dyn PartialReflect,
    name: &str,
) -> Option<&'a dyn PartialReflect> {
    let place = name.parse().ok();
    match whole.reflect_ref() {
        ReflectRef::Struct(it) => it.field(name),
        ReflectRef::TupleStruct(it) => it.field(place?),
        ReflectRef::Tuple(it) => it.field(place?),
        ReflectRef::Array(it) => it.get(place?),
        ReflectRef::Enum(it) => place.map_or_else(|| it.field(name), |place| it.field_at(place)),
        _ => None,
    }
}

pub(super) fn part_mut<'a>(
    whole: &'a mut dyn PartialReflect,
    name: &str,
) -> Option<&'a mut dyn PartialReflect> {
    match (whole.reflect_mut(), name.parse().ok()) {
        (ReflectMut::Struct(it), _) => it.field_mut(name),
        (ReflectMut::TupleStruct(it), Some(place)) => it.field_mut(place),
        (ReflectMut::Tuple(it), Some(place)) => it.field_mut(place),
        (ReflectMut::Array(it), Some(place)) => it.get_mut(place),
        (ReflectMut::Enum(it), Some(place)) => it.field_at_mut(place),
        (ReflectMut::Enum(it), None) => it.field_mut(name),
        _ => None,
    }
}
