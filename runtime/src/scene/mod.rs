//! Scene files. A [`Level`] is one that has been read: to be spawned, checked or used as plain data.

mod ahead;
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
mod refill;
mod resolve;
mod retuning;
mod rewrite;
mod size;
mod text;

pub(crate) use header::{read_file_struct, read_header, set_in_file_struct};
pub use level::Level;
pub use plain::{PlainEntity, PlainScene};
pub(crate) use prefab::Prefab;
use resolve::Resolver;

pub use blueprint::{Blueprint, Order};
pub use edit::{Edit, EditError, EntityText};
pub use header::FORMAT_VERSION;
pub use merge::{Conflict, FileMerge, Marked, MarkerStyle, Markers, Merge, Side, merge_files};
pub use path::{FieldPath, PathError};
pub use text::Scene;
