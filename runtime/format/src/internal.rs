//! What the derives expand to. It may change in any release.

pub mod schema {
    pub use crate::names::Name;
    pub use crate::schema::{Component, Field, FieldInfo, Handle, Kind, Record, StructInfo};
    pub use crate::value::{Fields, Value};

    /// The kind of `T`, or a recursion inside the call for `T` itself.
    pub fn kind_of<T: 'static>(describe: impl FnOnce() -> Kind) -> Kind {
        Kind::of_type(std::any::TypeId::of::<T>(), || Some(describe())).unwrap_or(Kind::Bool)
    }
}
