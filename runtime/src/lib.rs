//! Loads, simulates, draws and hot-reloads Levelsmith scenes. It depends on no GUI crate.
//!
//! ```no_run
//! use levelsmith_runtime::schema::Registry;
//! use levelsmith_runtime::sim::{Game, HotReload};
//!
//! let mut game = Game::load("level.scene.ron", Registry::standard())?;
//! let mut hot_reload = HotReload::new(|| {});
//! loop {
//!     hot_reload.update(&mut game);
//!     game.step(None);
//! }
//! # Ok::<(), levelsmith_runtime::Problems>(())
//! ```
//!
//! All that these pages show keeps working in later releases.

#![warn(missing_docs)]

#[cfg(feature = "attach")]
pub mod attach;
pub mod basics;
pub mod bot;
mod cells;
pub mod crash;
#[cfg(feature = "gameplay")]
pub mod gameplay;
pub mod imported;
pub mod limits;
mod media;
pub mod playtest;
pub mod project;
mod registries;
pub mod render;
pub mod replay;
pub mod rules;
pub mod scene;
pub mod schema;
pub mod sim;
mod spatial;
pub mod tiles;
mod world;

pub use glam::Vec2;
pub use levelsmith_format as format;
pub use levelsmith_format::edit::Fix;
pub use levelsmith_format::geometry::Rect;
#[doc(hidden)]
pub use levelsmith_format::internal;
use levelsmith_format::problem;
pub use levelsmith_format::{files, parallel, syntax};
pub use problem::{Finding, Problem, Problems, Severity};
pub use {glam, hecs};
