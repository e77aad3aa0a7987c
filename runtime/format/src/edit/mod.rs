//! Changes to a level, as data.

mod asset_rename;
mod change;
mod entity_text;
mod fix;
mod path;

pub use asset_rename::AssetRename;
pub use change::{Edit, EditError};
pub use entity_text::EntityText;
pub use fix::Fix;
pub(crate) use path::written_id;
pub use path::{FieldPath, PathError};
