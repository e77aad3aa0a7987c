//! The game's own window.

mod backends;
mod menus;
mod window;
