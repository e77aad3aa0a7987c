//! What the derives expand to. It may change in any release.

pub mod schema {
    pub use crate::schema::{
        Component, Field, FieldInfo, Fields, Handle, Kind, Name, Record, StructInfo, Value,
    };
}
