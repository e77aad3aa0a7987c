//! Changes to a level, as data.

mod address;
mod change;
mod entity_text;
mod fix;
mod path;

pub use address::Address;
pub use change::{Edit, EditError};
pub use entity_text::EntityText;
pub use fix::Fix;
pub(crate) use path::written_id;
pub use path::{FieldPath, PathError};
