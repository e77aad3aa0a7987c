//! The standard library's and glam's types that are made of other fields.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::hash::{BuildHasher, Hash};
use std::sync::Arc;
use std::time::Duration;

use glam::{IVec2, IVec3, UVec2, UVec3, Vec3};

use super::{Field, Kind};
use crate::value::{Fields, Value};

impl Field for Duration {
    fn kind() -> Kind {
        Kind::Duration
    }

    fn to_value(&self) -> Value {
        Value::Double(self.as_secs_f64())
    }

    fn assign(&mut self, value: &Value) {
        if let Value::Double(seconds) = value {
            *self = Self::try_from_secs_f64(*seconds).unwrap_or(*self);
        }
    }
}

impl<T: Field> Field for Box<T> {
    fn kind() -> Kind {
        T::kind()
    }

    fn to_value(&self) -> Value {
        T::to_value(self)
    }

    fn assign(&mut self, value: &Value) {
        T::assign(self, value);
    }
}

macro_rules! list_field {
    ($([$($bounds:tt)*] $ty:ty, $is_sorted:literal;)*) => {$(
        impl<$($bounds)*> Field for $ty {
            fn kind() -> Kind {
                Kind::List(Box::new(T::kind()))
            }

            fn to_value(&self) -> Value {
                let mut items: Vec<_> = self.iter().map(T::to_value).collect();
                if $is_sorted {
                    items.sort_by_cached_key(Value::sort_key);
                }
                Value::List(items)
            }

            fn assign(&mut self, value: &Value) {
                if let Value::List(items) = value {
                    *self = items.iter().map(T::from_value).collect();
                }
            }
        }
    )*};
}

list_field! {
    [T: Field] Vec<T>, false;
    [T: Field] VecDeque<T>, false;
    [T: Field + Ord] BTreeSet<T>, false;
    [T: Field + Eq + Hash, S: BuildHasher + Clone + Default + Send + Sync + 'static] HashSet<T, S>, true;
}

macro_rules! map_field {
    ($([$($bounds:tt)*] $ty:ty;)*) => {$(
        impl<V: Field, $($bounds)*> Field for $ty {
            fn kind() -> Kind {
                Kind::map(K::kind(), V::kind())
            }

            fn to_value(&self) -> Value {
                Value::map(self.iter().map(|(key, value)| (key.to_value(), value.to_value())))
            }

            fn assign(&mut self, value: &Value) {
                if let Value::Map(entries) = value {
                    let entries = entries.iter().filter_map(Value::as_entry);
                    *self = entries.map(|(key, value)| (K::from_value(key), V::from_value(value))).collect();
                }
            }
        }
    )*};
}

map_field! {
    [K: Field + Ord] BTreeMap<K, V>;
    [K: Field + Eq + Hash, S: BuildHasher + Clone + Default + Send + Sync + 'static] HashMap<K, V, S>;
}

fn tuple_of(parts: impl IntoIterator<Item = Value>) -> Value {
    let named = parts.into_iter().enumerate().map(|(place, part)| (place.to_string().into(), part));
    Value::Struct(Fields::from_distinct(named.collect()))
}

fn assign_part(part: &mut impl Field, whole: &Value, place: usize) {
    if let Value::Struct(fields) = whole {
        fields.get(&place.to_string()).inspect(|value| part.assign(value));
    }
}

impl<T: Field, const N: usize> Field for [T; N]
where
    Self: Default,
{
    fn kind() -> Kind {
        Kind::tuple(std::iter::repeat_n(T::kind(), N))
    }

    fn to_value(&self) -> Value {
        tuple_of(self.iter().map(T::to_value))
    }

    fn assign(&mut self, value: &Value) {
        self.iter_mut().enumerate().for_each(|(place, part)| assign_part(part, value, place));
    }
}

macro_rules! tuple_field {
    ($(($($ty:ident $place:tt),*))*) => {$(
        impl<$($ty: Field),*> Field for ($($ty,)*) {
            fn kind() -> Kind {
                Kind::tuple([$($ty::kind()),*])
            }

            fn to_value(&self) -> Value {
                tuple_of([$(self.$place.to_value()),*])
            }

            fn assign(&mut self, value: &Value) {
                $(assign_part(&mut self.$place, value, $place);)*
            }
        }
    )*};
}

tuple_field!((A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3));

/// The tuple `kind`, whose parts are known as x, y and z too.
fn with_axes(mut kind: Kind) -> Kind {
    if let Kind::Struct(info) = &mut kind {
        let fields = Arc::make_mut(info).fields.iter_mut();
        fields.zip(["x", "y", "z"]).for_each(|(field, axis)| field.old_names.push(axis.into()));
    }
    kind
}

macro_rules! vector_field {
    ($($ty:ty: $array:ty),*) => {$(
        impl Field for $ty {
            fn kind() -> Kind {
                with_axes(<$array>::kind())
            }

            fn to_value(&self) -> Value {
                self.to_array().to_value()
            }

            fn assign(&mut self, value: &Value) {
                let mut parts = self.to_array();
                parts.assign(value);
                *self = parts.into();
            }
        }
    )*};
}

vector_field!(IVec2: [i32; 2], UVec2: [u32; 2], IVec3: [i32; 3], UVec3: [u32; 3], Vec3: [f32; 3]);
