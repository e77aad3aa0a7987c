//! What the Levelsmith editor edits, and how that reaches the disk. Nothing here knows egui.

pub mod document;
pub mod git;
pub mod library;
pub mod output;
pub mod painting;
pub mod paths;
pub mod playtesting;
pub mod recovery;
pub mod stored;
pub mod table;
pub mod tuning;
pub mod uses;
pub mod world;
pub mod writing;
