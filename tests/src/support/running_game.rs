//! A game that allows attaching, on a thread of the test.

use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use levelsmith_runtime::schema::Registry;
use levelsmith_runtime::sim::Game;

/// Runs until it is dropped.
pub struct RunningGame(Option<(mpsc::Sender<()>, JoinHandle<()>)>);

impl RunningGame {
    pub fn start(scene: &Path, announcements: &Path) -> Self {
        Self::start_own(scene, announcements, Registry::standard())
    }

    pub fn start_own(scene: &Path, announcements: &Path, registry: Registry) -> Self {
        let mut game = Game::load(scene, registry).unwrap();
        game.allow_attach_in(announcements).unwrap();
        let (alive, stop) = mpsc::channel();
        let thread = thread::spawn(move || {
            while stop.recv_timeout(Duration::from_millis(2)) == Err(RecvTimeoutError::Timeout) {
                game.step(None);
            }
        });
        Self(Some((alive, thread)))
    }
}

impl Drop for RunningGame {
    fn drop(&mut self) {
        if let Some((alive, thread)) = self.0.take() {
            drop(alive);
            thread.join().unwrap();
        }
    }
}
