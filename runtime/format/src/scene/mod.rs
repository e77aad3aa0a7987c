//! The text of a scene or a prefab, and the three-way merge.

mod blueprint;
mod cells;
mod cut;
mod entry;
mod file_struct;
mod keys;
mod merge;
mod order;
mod places;
mod prefab;
mod rewrite;
mod size;
mod steps;
mod text;

pub use blueprint::{Blueprint, Order};
pub(crate) use cut::used_twice;
pub(crate) use entry::Entry;
pub(crate) use file_struct::set_in_file_struct;
pub(crate) use keys::{COMPONENTS, PARTS, PREFAB, REMOVED, WITHOUT};
pub use merge::{Conflict, FileMerge, Marked, MarkerStyle, Markers, Merge, Side, merge_files};
pub use prefab::Prefab;
pub(crate) use prefab::part_name;
pub(crate) use rewrite::{erase_at, erase_branch, write_at};
pub(crate) use size::Size;
pub(crate) use steps::{Step, descend, steps_to_entity, steps_to_field};
pub(crate) use text::Place;
pub use text::Scene;
