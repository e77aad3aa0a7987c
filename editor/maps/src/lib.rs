//! Turns the maps of other editors into Levelsmith projects, and scenes into Tiled maps.
//!
//! A [`MapFormat`] reads into the one [`source`] model, and an [`Import`] adds that to a
//! project, as a [`Mapping`] says. `docs/import.md` says what becomes of each thing.

#![warn(missing_docs)]

mod export;
mod fields;
mod finding;
mod format;
mod images;
mod import;
mod joining;
mod ldtk;
mod limits;
mod link;
mod mapping;
mod names;
mod origins;
mod passes;
mod paths;
mod reading;
mod ruled;
pub mod source;
mod tiled;
mod write;

pub use export::export_tiled;
pub use format::{MapFormat, MapFormats};
pub use import::{Import, Imported, REPORT_FILE};
pub use ldtk::Ldtk;
pub use levelsmith_model::writing::Existing;
pub use mapping::guess::Choices;
pub use mapping::{Mapping, Role, TileRole, choose};
pub use reading::report::Report;
pub use tiled::Tiled;
