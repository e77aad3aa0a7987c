//! What the tile tools do to a layer's cells. No egui.

mod area;
mod canvas;
mod ink;
mod opening;
mod room;
mod templates;
#[cfg(test)]
mod tests;
mod transitions;

pub use area::{is_scattered, line, room_between};
pub use canvas::Canvas;
pub use ink::{Ink, Stamp, Turn};
pub use levelsmith_runtime::tiles::Area;
pub use opening::Opening;
pub use room::builds_rooms;
pub use templates::Template;

/// For a scene that has no tileset yet, or none to build rooms of.
pub const BUILT_IN_TILESET: &str = "dungeon";
