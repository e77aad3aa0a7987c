//! The Levelsmith editor and command line, as a library: [`run`] is the whole program.

#![warn(missing_docs)]

mod app;
mod attach;
mod cli;
mod commands;
mod dialogs;
mod export;
mod logging;
mod panels;
mod play;
mod task;
mod tools;
mod ui;
mod viewport;
mod workspace;

#[doc(hidden)]
pub use app::{Editor, Environment};
pub use cli::run;
use levelsmith_maps as import;
use levelsmith_model::{document, library, painting, paths, recovery, stored, writing};
pub use levelsmith_runtime as runtime;
