//! Plays a Levelsmith scene in a window: the egui backend, the input devices and the game's view.

#![warn(missing_docs)]

mod backend;
mod controls;
mod game_view;
mod screen;
mod window;

pub use backend::EguiBackend;
pub use controls::Controls;
pub use game_view::{follow, problem_banner};
pub use screen::Screen;
pub use window::{PlayerApp, WindowError, open_window, play};
