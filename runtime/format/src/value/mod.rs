//! The values of fields, without their Rust types.

mod asset;
mod color;
mod fields;
pub mod formula;
mod references;
mod write;

pub use asset::{AssetId, AssetKind};
pub use color::Color;
pub use fields::{Fields, Value};
pub(crate) use fields::{KEY, VALUE, lane};
pub use formula::{Assignment, Condition, Formula, Who, Words};
pub use references::{EntityId, PrefabName, SceneName, SoundName, TextureName, TilesetName};
pub use write::quoted;
