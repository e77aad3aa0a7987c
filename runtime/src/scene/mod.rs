//! Scene files: reading, editing and saving them, and resolving their entities.
//!
//! A [`Scene`] is the text of a file, cut into one entry for each entity. A [`Level`] adds the
//! project that gives the text its meaning. Both are immutable and cheap to clone: an edit returns
//! a new one that shares all that it did not change.

mod blueprint;
mod cells;
mod cut;
mod edit;
mod entry;
mod header;
mod level;
mod locate;
mod merge;
mod migrate;
mod order;
mod paint;
mod path;
mod plain;
mod prefab;
mod resolve;
mod retuning;
mod rewrite;
mod size;
mod text;

pub use blueprint::{Blueprint, Order};
pub use edit::{Edit, EditError, EntityText};
pub use header::FORMAT_VERSION;
pub(crate) use header::{read_file_struct, read_header, set_in_file_struct};
pub use level::Level;
pub use merge::{Conflict, Merge, Side, merge_files};
pub use path::{FieldPath, PathError};
pub use plain::{PlainEntity, PlainScene};
pub(crate) use prefab::Prefab;
use resolve::Resolver;
pub use text::Scene;
