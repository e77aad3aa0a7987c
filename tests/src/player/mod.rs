//! The game's own window.

mod backends;
mod window;
