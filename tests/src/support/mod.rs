//! What the tests share.

mod program;
mod running_game;

pub use program::{Sandbox, corpus, scene};
pub use running_game::RunningGame;
