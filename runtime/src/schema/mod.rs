//! Describes components as data. One description drives the reader, validation, the inspector,
//! viewport handles and `sim`'s output.
//!
//! ```
//! use levelsmith_runtime::schema::{Component, Registry};
//!
//! /// Pushes whatever stands on it.
//! #[derive(Component, Clone, Default)]
//! struct Spring {
//!     /// How hard it pushes.
//!     #[schema(unit = "px/s", min = 0, slider = 0..=900, old_name = "power")]
//!     strength: f32,
//! }
//!
//! let mut registry = Registry::standard();
//! registry.component::<Spring>();
//! ```
//!
//! The first paragraph of a doc comment is the help text, and `Default` gives the defaults.
//!
//! | `#[schema(…)]` | On | Meaning |
//! |---|---|---|
//! | `unit = "s"` | field | Shown after the number. |
//! | `min = 0`, `max = 1` | field | Hard limits: a value outside them is an error. |
//! | `slider = 0..=10` | field | The usual range, which sets how fast a drag moves. |
//! | `handle = Radius` | field | Its handle in the viewport: `Offset`, `HeldOffset`, `Radius`, `Angle`, `Size`, `Path` or `Route`. |
//! | `group = "Ammunition"` | field | The heading that the inspector folds it under. |
//! | `old_name = "…"` | field, type, variant | Another name that files may use. |
//! | `runtime` | field, component | State of a running game: shown, never saved. |
//! | `defaults = Self::f` | component | `fn(&Self) -> Self`: defaults that depend on a field. |
//!
//! A field can be a `bool`, an `f32`, an integer, a `String`, a `Vec2`, a [`Color`], an [`EntityId`],
//! an asset's name, a struct or an enum that derives [`Field`], or an `Option` or a `Vec` of any of
//! these. Any other type is a compile error that lists them:
//!
//! ```compile_fail,E0277
//! #[derive(levelsmith_runtime::schema::Component, Clone, Default)]
//! struct Spring {
//!     strength: f64,
//! }
//! ```

mod field;
mod file;
mod gauge;
mod info;
mod names;
mod read;
mod registry;
mod storage;
mod value;
mod write;

pub use field::{Color, Component, EntityId, Field, Record};
pub use field::{PrefabName, SceneName, SoundName, TextureName, TilesetName};
#[cfg(feature = "attach")]
pub(crate) use file::unlimited;
pub(crate) use gauge::Gauge;
pub(crate) use info::{given_fields, struct_info};
pub use levelsmith_derive::{Component, Field};
pub(crate) use names::did_you_mean;
pub(crate) use names::{nearest, suggestion};
pub(crate) use read::AssetUse;
pub(crate) use read::Reader;
pub use registry::{ComponentInfo, Registry};
pub(crate) use storage::Described;
pub use value::Name;
pub(crate) use write::quoted;

pub use file::SchemaFile;
pub use info::{AssetKind, FieldInfo, Handle, Kind, StructInfo};
pub use names::Identifiers;
pub use registry::ComponentId;
pub use value::{Fields, Value};
