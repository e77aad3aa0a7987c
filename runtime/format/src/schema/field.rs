//! The Rust types that a field can have.

use std::sync::Arc;

use glam::Vec2;

use super::{Kind, StructInfo};
use crate::grid::TileGrid;
use crate::names::Name;
use crate::value::formula::{Assignment, Condition, Sort, Who, Words};
use crate::value::{
    AssetKind, Color, EntityId, Fields, PrefabName, SceneName, SoundName, TextureName, TilesetName,
    Value,
};

/// A type that can be a field of a component. Derive it for your own structs and enums: it
/// cannot be implemented by hand.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a field of a component",
    note = "use a number, text, Vec2, Color, EntityId, an asset name, a standard collection of \
            those or a type with `#[derive(Field, Clone, Default)]`; or mark it `#[schema(skip)]`"
)]
pub trait Field: Clone + Default + Send + Sync + 'static {
    /// The description of the type.
    fn kind() -> Kind;

    /// The value, without the type.
    fn to_value(&self) -> Value;

    /// Takes `value` over. A value of another kind changes nothing.
    fn assign(&mut self, value: &Value);

    /// The default, with `value` assigned.
    fn from_value(value: &Value) -> Self {
        let mut field = Self::default();
        field.assign(value);
        field
    }
}

/// A struct that derives `Field`, or a type that derives `Component`.
pub trait Record: Field {
    /// The struct's name.
    const NAME: &'static str;

    /// Takes over the given fields, and keeps the others.
    fn assign_fields(&mut self, fields: &Fields);

    /// All its fields.
    fn to_fields(&self) -> Fields {
        self.to_value().into_fields()
    }

    /// Their description.
    fn info() -> StructInfo {
        let empty = || StructInfo::new(Self::NAME, "", Vec::new(), Fields::default());
        Self::kind().as_struct().cloned().unwrap_or_else(empty)
    }
}

/// A struct or an enum that entities can carry. Derive it, then add it to a [`Catalog`](super::Catalog), or to
/// the runtime's `Registry`.
pub trait Component: Record {
    /// Whether only a running game adds it.
    const RUNTIME: bool;

    /// The defaults, where they depend on a field that is given.
    const DEFAULTS: Option<fn(&Self) -> Self>;

    /// The component with the fields that are `given`, and defaults for the others.
    fn from_given(given: &Fields) -> Self {
        let mut component = Self::default();
        component.assign_fields(given);
        if let Some(defaults) = Self::DEFAULTS {
            component = defaults(&component);
            component.assign_fields(given);
        }
        component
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
    bool: Bool, f32: Float, f64: Double, String: Text, Name: Text, Vec2: Vec2, Color: Color, EntityId: Entity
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

macro_rules! asset_field {
    ($($ty:ty: $asset:ident),*) => {$(
        impl Field for $ty {
            fn kind() -> Kind {
                Kind::Asset(AssetKind::$asset)
            }

            fn to_value(&self) -> Value {
                Value::Text(self.to_name())
            }

            fn assign(&mut self, value: &Value) {
                if let Value::Text(name) = value {
                    *self = Self::new(name.clone());
                }
            }
        }
    )*};
}

asset_field!(
    TextureName: Texture, SoundName: Sound, PrefabName: Prefab, SceneName: Scene, TilesetName: Tileset
);

macro_rules! formula_field {
    ($($ty:ident),*) => {$(
        impl Field for $ty {
            fn kind() -> Kind {
                Kind::Formula(Sort::$ty)
            }

            fn to_value(&self) -> Value {
                Value::Formula(self.0.clone())
            }

            fn assign(&mut self, value: &Value) {
                if let Value::Formula(formula) = value
                    && formula.sort() == Sort::$ty
                {
                    self.0.clone_from(formula);
                }
            }
        }
    )*};
}

formula_field!(Condition, Assignment, Who, Words);

/// Snapshots share what is in an `Arc`.
impl<T: Field> Field for Arc<T> {
    fn kind() -> Kind {
        T::kind()
    }

    fn to_value(&self) -> Value {
        T::to_value(self)
    }

    fn assign(&mut self, value: &Value) {
        Arc::make_mut(self).assign(value);
    }
}

impl Field for TileGrid {
    fn kind() -> Kind {
        Kind::Tiles
    }

    fn to_value(&self) -> Value {
        Value::Tiles(self.clone())
    }

    fn assign(&mut self, value: &Value) {
        if let Value::Tiles(grid) = value {
            self.clone_from(grid);
        }
    }
}
