//! The project as a document: transactions over its files, their history, and saving.

pub mod arrange;
mod bringing;
mod change;
pub mod clipboard;
pub mod component_copy;
mod editing;
mod file;
pub mod files;
pub mod hierarchy;
mod history;
pub mod layers;
pub mod overrides;
pub mod placing;
pub mod prefabs;
#[cfg(test)]
mod project_law;
pub mod refactoring;
pub mod references;
mod transaction;
#[cfg(test)]
mod undo_law;
mod unsaved_steps;

pub use bringing::Luggage;
pub use change::{Change, Merged, merge_file};
pub use editing::{Document, News};
pub use file::{Moved, Origin, SaveError, Saved, SceneFile};
pub use history::History;
pub use transaction::Transaction;
pub use unsaved_steps::{Moment, UnsavedSteps};
