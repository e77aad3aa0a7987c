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
//! | `entity_in = "scene"` | text field | It is the id of an entity in the scene that this other field names. It is checked, and follows a rename. |
//! | `old_name = "…"` | field, type, variant | Another name that files may use. |
//! | `runtime` | field, component | State of a running game: shown, never saved. |
//! | `skip` | field | Levelsmith neither shows nor saves it. It starts as `Default` has it. |
//! | `defaults = Self::f` | component | `fn(&Self) -> Self`: defaults that depend on a field. |
//!
//! A component is a struct, a tuple struct or an enum. A field can be a `bool`, a number, a `String`, a
//! `Duration`, one of glam's vectors, a [`Color`], an [`EntityId`], an asset's name, or a type that
//! derives [`Field`], its own too; or an `Option`, a `Box`, a list, a set, a map, an array or a tuple
//! of any of these. Any other type is a compile error, unless it is skipped:
//!
//! ```compile_fail,E0277
//! #[derive(levelsmith_runtime::schema::Component, Clone, Default)]
//! struct Spring {
//!     file: std::path::PathBuf,
//! }
//! ```

pub use levelsmith_format::names::Name;
pub(crate) use levelsmith_format::names::did_you_mean;
pub use levelsmith_format::schema::*;
pub use levelsmith_format::value::*;

pub use crate::world::{ComponentInfo, DerivedColumn, Registry};
