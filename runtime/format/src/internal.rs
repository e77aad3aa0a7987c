//! What the derives expand to. It may change in any release.

pub mod schema {
    pub use crate::names::Name;
    pub use crate::schema::{Component, Field, FieldInfo, Handle, Kind, Record, StructInfo};
    pub use crate::value::{Fields, Value};
}
