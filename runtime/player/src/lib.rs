//! Plays a Levelsmith scene in a window: the egui backend, the input devices, the HUD and sound.

#![warn(missing_docs)]

mod actions;
mod backend;
mod controls;
mod devices;
mod game_view;
mod gamepad;
mod hud;
mod screen;
mod sound;
mod window;

pub use actions::{UnknownKey, check_actions};
pub use backend::EguiBackend;
pub use controls::Controls;
pub use game_view::{follow, problem_banner};
pub use hud::paint_hud;
pub use screen::Screen;
pub use sound::play_sounds;
pub use window::{PlayerApp, WindowError, open_window, play};
