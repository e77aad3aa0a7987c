//! Describes components as data, and reads values by that description.
//!
//! `levelsmith_runtime::schema` lists the options of the derives.

mod assign;
mod catalog;
mod containers;
mod field;
mod file;
mod gauge;
mod header;
mod identifiers;
mod info;
mod layout;
mod literals;
mod lookup;
pub(crate) mod migrate;
mod open;
mod plugins;
mod read;
mod read_grid;
mod recursion;

pub use catalog::{Catalog, ComponentId, ComponentSchema};
pub use field::{Component, Field, Record};
pub use file::{SchemaFile, unlimited};
pub use gauge::Gauge;
pub use header::{FORMAT_VERSION, read_file_struct};
pub(crate) use header::{read_header, read_version};
pub use identifiers::Identifiers;
pub use info::{FieldInfo, Handle, Kind, StructInfo, given_fields, struct_info};
pub use levelsmith_derive::{Component, Field};
pub use open::Clause;
pub use plugins::PluginId;
pub use read::Reader;
pub(crate) use read_grid::{CELLS_APART, read_grid};
pub use recursion::Recursion;
