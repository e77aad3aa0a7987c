//! A game's reflected types as Levelsmith's schema and values.

mod components;
mod kinds;
mod leaves;
mod read;
mod shape;
mod types;
mod write;

pub(crate) use components::OwnComponent;
pub use kinds::{Names, Unit};
#[cfg(all(feature = "develop", not(target_arch = "wasm32")))]
pub(crate) use types::resources;
pub(crate) use types::{Choices, Types};
