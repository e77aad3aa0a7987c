//! The Rust types that a field can have.

use std::borrow::Borrow;
use std::fmt;
use std::ops::Deref;

use glam::Vec2;

use super::{AssetKind, Fields, Kind, Name, Value};

/// A type that can be a field of a component. Derive it for your own structs and enums: it
/// cannot be implemented by hand.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a field of a component",
    note = "use bool, f32, an integer, String, Vec2, Color, EntityId, an asset name, an Option or \
            a Vec of one, or a type with `#[derive(Field, Clone, Default)]`"
)]
pub trait Field: Clone + Default + Send + Sync + 'static {
    /// The description of the type.
    #[doc(hidden)]
    fn kind() -> Kind;

    /// The value, without the type.
    #[doc(hidden)]
    fn to_value(&self) -> Value;

    /// Takes `value` over. A value of another kind changes nothing.
    #[doc(hidden)]
    fn assign(&mut self, value: &Value);

    /// The default, with `value` assigned.
    #[doc(hidden)]
    fn from_value(value: &Value) -> Self {
        let mut field = Self::default();
        field.assign(value);
        field
    }
}

/// A struct that derives `Component` or `Field`.
pub trait Record: Field {
    /// The struct's name.
    const NAME: &'static str;

    /// Takes over the given fields, and keeps the others.
    #[doc(hidden)]
    fn assign_fields(&mut self, fields: &Fields);
}

/// A struct that entities can carry. Derive it, then add it to a [`Registry`](super::Registry).
pub trait Component: Record {
    /// Whether only a running game adds it.
    #[doc(hidden)]
    const RUNTIME: bool;

    /// The defaults, where they depend on a field that is given.
    #[doc(hidden)]
    const DEFAULTS: Option<fn(&Self) -> Self>;
}

/// Red, green, blue and alpha from 0 to 1, in sRGB, not premultiplied.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Color(pub [f32; 4]);

impl Color {
    /// As a tint, it changes nothing.
    pub const WHITE: Self = Self([1.0; 4]);
}

impl Default for Color {
    fn default() -> Self {
        Self::WHITE
    }
}

macro_rules! plain_field {
    ($($ty:ty: $variant:ident),*) => {$(
        impl Field for $ty {
            fn kind() -> Kind {
                Kind::$variant
            }

            fn to_value(&self) -> Value {
                Value::$variant(self.to_owned().into())
            }

            fn assign(&mut self, value: &Value) {
                if let Value::$variant(value) = value {
                    *self = value.to_owned().into();
                }
            }
        }
    )*};
}

plain_field!(
    bool: Bool, f32: Float, String: Text, Name: Text, Vec2: Vec2, Color: Color, EntityId: Entity
);

macro_rules! integer_field {
    ($($ty:ty),*) => {$(
        impl Field for $ty {
            fn kind() -> Kind {
                Kind::Int(<$ty>::MIN as i64..=i64::try_from(<$ty>::MAX).unwrap_or(i64::MAX))
            }

            fn to_value(&self) -> Value {
                Value::Int(*self as i64)
            }

            fn assign(&mut self, value: &Value) {
                if let Value::Int(number) = *value {
                    *self = number as $ty;
                }
            }
        }
    )*};
}

integer_field!(u8, u16, u32, u64, usize, i8, i16, i32, i64);

impl<T: Field> Field for Option<T> {
    fn kind() -> Kind {
        Kind::Option(Box::new(T::kind()))
    }

    fn to_value(&self) -> Value {
        Value::Option(self.as_ref().map(|inner| Box::new(inner.to_value())))
    }

    fn assign(&mut self, value: &Value) {
        *self = value.present().map(T::from_value);
    }
}

impl<T: Field> Field for Vec<T> {
    fn kind() -> Kind {
        Kind::List(Box::new(T::kind()))
    }

    fn to_value(&self) -> Value {
        Value::List(self.iter().map(T::to_value).collect())
    }

    fn assign(&mut self, value: &Value) {
        if let Value::List(items) = value {
            *self = items.iter().map(T::from_value).collect();
        }
    }
}

macro_rules! name_type {
    ($(#[$doc:meta])* $name:ident $(: $asset:ident)?) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(Name);

        impl $name {
            /// Wraps `text`.
            pub fn new(text: impl Into<Name>) -> Self {
                Self(text.into())
            }

            /// The text.
            pub fn as_str(&self) -> &str {
                &self.0
            }
        }

        impl From<&str> for $name {
            fn from(text: &str) -> Self {
                Self::new(text)
            }
        }

        impl Deref for $name {
            type Target = str;

            fn deref(&self) -> &str {
                &self.0
            }
        }

        impl Borrow<str> for $name {
            fn borrow(&self) -> &str {
                &self.0
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }

        $(impl Field for $name {
            fn kind() -> Kind {
                Kind::Asset(AssetKind::$asset)
            }

            fn to_value(&self) -> Value {
                Value::Text(self.0.clone())
            }

            fn assign(&mut self, value: &Value) {
                self.0.assign(value);
            }
        })?
    };
}

name_type! {
    /// An entity's stable id. As a field, it is a reference to that entity.
    EntityId
}
name_type! {
    /// The name of a texture. Empty means none.
    TextureName: Texture
}
name_type! {
    /// The name of a sound. Empty means none.
    SoundName: Sound
}
name_type! {
    /// The name of a prefab. Empty means none.
    PrefabName: Prefab
}
name_type! {
    /// The name of a scene in the same project. Empty means none.
    SceneName: Scene
}
name_type! {
    /// The name of a tileset.
    TilesetName: Tileset
}
