//! What the tests share.

mod program;
mod running_game;
mod session;

pub use program::{Finished, Sandbox, corpus, scene};
pub use running_game::RunningGame;
pub use session::{CTRL, SCENE_FILE, Session};
