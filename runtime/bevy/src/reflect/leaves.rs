//! The Rust types that are one value to Levelsmith, whatever they are to reflection.

use std::any::TypeId;
use std::time::Duration;

use bevy_color::{ColorToComponents, LinearRgba, Srgba};
use bevy_reflect::{PartialReflect, Reflect};
use levelsmith_runtime::schema::{Color, Field, Kind, Value};

pub(super) struct Leaf {
    pub kind: fn() -> Kind,
    pub read: fn(&dyn PartialReflect) -> Option<Value>,
    pub make: fn(&Value) -> Box<dyn PartialReflect>,
}

/// A type with a twin that Levelsmith knows.
trait Twin: Reflect {
    type Field: Field;

    fn to_field(&self) -> Self::Field;

    fn from_field(field: Self::Field) -> Self;
}

fn leaf<T: Twin>() -> Leaf {
    Leaf {
        kind: T::Field::kind,
        read: |value| Some(value.try_downcast_ref::<T>()?.to_field().to_value()),
        make: |value| Box::new(T::from_field(T::Field::from_value(value))),
    }
}

macro_rules! twins {
    ($($same:ty),*; $($own:ty => $field:ty, $to:expr, $from:expr;)*) => {
        twins!(@all $($same => $same, |it: &$same| it.to_owned(), |it| it;)* $($own => $field, $to, $from;)*);
    };
    (@all $($own:ty => $field:ty, $to:expr, $from:expr;)*) => {
        $(impl Twin for $own {
            type Field = $field;

            fn to_field(&self) -> $field {
                $to(self)
            }

            fn from_field(field: $field) -> Self {
                $from(field)
            }
        })*

        pub(super) fn leaf_of(rust_type: TypeId) -> Option<Leaf> {
            $(if rust_type == TypeId::of::<$own>() {
                return Some(leaf::<$own>());
            })*
            None
        }
    };
}

fn of_color(color: &(impl Into<Srgba> + Copy)) -> Color {
    Color((*color).into().to_f32_array())
}

fn to_color<T: From<Srgba>>(color: Color) -> T {
    Srgba::from_f32_array(color.0).into()
}

twins! {
    bool, u8, u16, u32, u64, usize, i8, i16, i32, i64, f32, f64, String, Duration;
    bevy_math::Vec2 => levelsmith_runtime::Vec2, |it: &bevy_math::Vec2| it.to_array().into(), crate::place::to_bevy;
    bevy_color::Color => Color, of_color, to_color;
    Srgba => Color, of_color, to_color;
    LinearRgba => Color, of_color, to_color;
}
