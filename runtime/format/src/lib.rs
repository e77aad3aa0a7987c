//! Levelsmith's files: scenes, prefabs, tiles and projects. It reads, checks, edits and merges them
//! for any engine, and has no ECS, no built-in assets and no file watcher.
//!
//! ```no_run
//! use levelsmith_format::level::Level;
//! use levelsmith_format::schema::{Catalog, Component};
//!
//! /// Pushes whatever stands on it.
//! #[derive(Component, Clone, Default)]
//! struct Spring {
//!     strength: f32,
//! }
//!
//! let mut catalog = Catalog::default();
//! let spring = catalog.add::<Spring>();
//! let level = Level::open("level.scene.ron", catalog)?;
//! for entity in level.scene.ids().flat_map(|id| level.blueprints(id)) {
//!     if let Some(given) = entity.component(spring) {
//!         println!("{} pushes with {}", entity.id, Spring::from_given(given).strength);
//!     }
//! }
//! # Ok::<(), levelsmith_format::problem::Problems>(())
//! ```
//!
//! Each module uses only those before it: [`limits`], [`geometry`], [`parallel`], [`names`],
//! [`syntax`], [`grid`], [`value`], [`edit`], [`problem`], [`files`], [`schema`], [`tiles`],
//! [`scene`], [`project`], [`level`].

#![warn(missing_docs)]

// The derives name this crate by its public path, here as in a game.
extern crate self as levelsmith_format;

pub mod edit;
pub mod files;
pub mod geometry;
pub mod grid;
#[doc(hidden)]
pub mod internal;
pub mod level;
pub mod limits;
pub mod names;
pub mod parallel;
pub mod problem;
pub mod project;
pub mod scene;
pub mod schema;
pub mod syntax;
pub mod tiles;
pub mod value;

pub use glam;
