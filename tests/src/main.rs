//! The binary and the window, end to end.

#![allow(clippy::unwrap_used)]

mod cli;
mod dungeon;
mod faulty_game;
mod frozen;
mod frozen_0_2;
mod gui;
mod import;
mod layers;
mod player;
mod plugins;
mod released;
mod samples;
mod snippets;
mod support;
#[cfg(target_os = "linux")]
mod window;
