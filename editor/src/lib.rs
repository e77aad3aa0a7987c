//! The Levelsmith editor and command line, as a library: [`run`] is the whole program.

#![warn(missing_docs)]

mod cli;
mod export;

pub use cli::run;
pub use levelsmith_runtime as runtime;
