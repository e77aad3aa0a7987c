//! The plug-in in a Bevy app with no window.

mod attaching;
#[cfg(feature = "draw")]
mod drawing;
mod game;
mod loading;
mod reloading;
mod schema;
#[cfg(feature = "avian")]
mod solids;
