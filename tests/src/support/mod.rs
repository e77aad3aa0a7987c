//! What the tests share.

mod camera;
mod file_work;
mod git;
mod program;
mod running_game;
mod session;
mod small_quest;
mod two_scenes;

pub use file_work::FileWork;
pub use git::Repository;
pub use program::{Finished, PLAYER, Sandbox, corpus, say_skipped, scene};
pub use running_game::RunningGame;
pub use session::{CTRL, SCENE_FILE, Session};
pub use two_scenes::replaced;
