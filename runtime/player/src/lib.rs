//! Plays a Levelsmith scene in a window, with input devices, a HUD and sound.
//!
//! [`play`] is all that a game needs. One with an egui window of its own draws its world with
//! [`EguiBackend`], through the [`Screen`] that [`follow`] gives.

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

pub use backend::EguiBackend;
pub use game_view::follow;
pub use screen::Screen;
pub use window::{WindowError, play};

// For the editor and the tests. These may change in any release.
#[doc(hidden)]
pub use {
    actions::{UnknownKey, check_actions},
    controls::Controls,
    game_view::{follow_as_if, problem_banner},
    hud::paint_hud,
    sound::{play_sound, play_sounds},
    window::{PlayerApp, open_window},
};
