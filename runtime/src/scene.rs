//! Scene files. A [`Level`] is one that has been read: to be spawned, checked or used as plain data.

pub use levelsmith_format::edit::{Address, Edit, EditError, EntityText, FieldPath, PathError};
pub use levelsmith_format::level::{Arrival, Difference, PlainEntity, PlainScene};
pub use levelsmith_format::scene::*;
pub use levelsmith_format::schema::FORMAT_VERSION;
pub use levelsmith_format::schema::read_file_struct;

pub use crate::world::Level;
