//! The Levelsmith editor and command line, as a library. [`run`] is the whole program, and
//! [`run_with`] is the same with a game's own [plug-ins](plugin).

#![warn(missing_docs)]

// The dungeon's plug-in names the editor as any outside crate does.
extern crate self as levelsmith;

mod app;
mod attach;
mod cli;
mod dungeon;
mod environment;
mod export;
mod features;
mod logging;
mod play;
pub mod plugin;
mod task;
mod ui;
mod window;
mod workspace;

pub use app::Editor;
pub use cli::{run, run_with};
pub use environment::Environment;
pub use levelsmith_runtime as runtime;
