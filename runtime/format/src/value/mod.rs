//! The values of fields, without their Rust types.

mod asset;
mod color;
mod fields;
mod references;
mod write;

pub use asset::{AssetId, AssetKind};
pub use color::Color;
pub(crate) use fields::lane;
pub use fields::{Fields, Value};
pub use references::{EntityId, PrefabName, SceneName, SoundName, TextureName, TilesetName};
pub use write::quoted;
