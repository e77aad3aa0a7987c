//! What the tile tools do to a layer's cells. No egui.

mod area;
mod autotile;
mod canvas;
mod ink;
mod opening;
mod room;
#[cfg(test)]
mod tests;

pub use area::{Area, is_scattered, line};
pub use canvas::Canvas;
pub use ink::{Ink, Stamp, Turn};
pub use opening::Opening;
pub use room::builds_rooms;

/// For a scene that has no tileset yet, or none to build rooms of.
pub const BUILT_IN_TILESET: &str = "dungeon";
