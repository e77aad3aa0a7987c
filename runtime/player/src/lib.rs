//! Plays a Levelsmith scene in a window, with input devices, a HUD and sound.
//!
//! [`play`] is all that a game needs.

#![warn(missing_docs)]

mod actions;
mod backend;
mod controls;
mod desktop;
mod devices;
mod game_view;
mod gamepad;
mod hud;
mod keys;
mod menu;
mod screen;
mod shelf;
mod shell;
mod sound;
mod window;

pub use window::{WindowError, play};

// The parts of that window, for a program with an egui window of its own.
pub use {
    actions::{UnknownKey, check_actions},
    backend::EguiBackend,
    controls::Controls,
    game_view::{follow, follow_as_if, paint_banner, stale_file_text},
    hud::{paint_hud, paint_status},
    keys::follow_keys,
    screen::Screen,
    sound::{play_music, play_sound, play_sounds},
    window::{PlayerApp, open_window, play_published},
};
