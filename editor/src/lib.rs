//! The Levelsmith editor and command line, as a library: [`run`] is the whole program.

#![warn(missing_docs)]

mod app;
mod attach;
mod cli;
mod commands;
mod dialogs;
mod document;
mod export;
mod import;
mod library;
mod logging;
mod painting;
mod panels;
mod paths;
mod play;
mod recovery;
mod stored;
mod task;
mod tools;
mod ui;
mod viewport;
mod workspace;
mod writing;

#[doc(hidden)]
pub use app::{Editor, Environment};
pub use cli::run;
pub use levelsmith_runtime as runtime;
