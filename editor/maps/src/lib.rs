//! Turns the maps of other editors into Levelsmith projects, and scenes into Tiled maps.
//!
//! A [`MapFormat`] reads into the one [`source`] model, and an [`Import`] makes a project of that
//! and a [`Mapping`]. `docs/import.md` says what becomes of each thing.

#![warn(missing_docs)]

mod export;
mod fields;
mod format;
mod images;
mod import;
mod ldtk;
mod limits;
mod link;
mod mapping;
mod names;
mod origins;
mod passes;
mod paths;
mod reading;
pub mod source;
mod staging;
mod tiled;
mod write;

pub use export::export_tiled;
pub use format::{MapFormat, MapFormats};
pub use import::Import;
pub use ldtk::Ldtk;
pub use levelsmith_model::writing::Existing;
pub use mapping::guess::Choices;
pub use mapping::{Mapping, Role, choose};
pub use reading::report::Report;
pub use tiled::Tiled;
pub use write::REPORT_FILE;
