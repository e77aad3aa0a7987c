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

// The derives name this crate by its public path, here as in a game.
extern crate self as levelsmith_runtime;

#[cfg(feature = "attach")]
pub mod attach;
mod cells;
pub mod crash;
pub mod files;
mod fix;
pub mod gameplay;
mod geometry;
pub mod imported;
#[doc(hidden)]
pub mod internal;
pub mod limits;
mod parallel;
mod problem;
pub mod project;
pub mod render;
#[allow(missing_docs)]
pub mod replay;
pub mod scene;
pub mod schema;
pub mod sim;
#[allow(missing_docs)]
pub mod syntax;
pub mod tiles;

pub use fix::Fix;
pub use geometry::Rect;
pub use glam::Vec2;
pub use problem::{Finding, Problem, Problems, Severity};
pub use {glam, hecs};
