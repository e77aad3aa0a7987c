//! How a request gets at the game.

use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;

use crate::Attachable;
use crate::host::Host;

/// How long a request waits for the game's next step.
const PATIENCE: Duration = Duration::from_secs(5);

pub(crate) type Job = Box<dyn FnOnce(&mut dyn Attachable, &mut Host) + Send>;

pub(crate) enum Reach<'a> {
    /// From a client's own thread.
    Queue(&'a mpsc::Sender<Job>),
    /// On the game's thread.
    Direct(&'a mut dyn Attachable, &'a mut Host),
}

impl Reach<'_> {
    /// Runs `job` on the game's thread, before its next tick.
    pub fn in_game<T: Send + 'static>(
        &mut self,
        job: impl FnOnce(&mut dyn Attachable, &mut Host) -> T + Send + 'static,
    ) -> Result<T, String> {
        let queue = match self {
            Self::Direct(game, host) => return Ok(job(*game, host)),
            Self::Queue(queue) => queue,
        };
        // A job that has timed out is dropped, so that it does not happen after all.
        let job = Arc::new(Mutex::new(Some(job)));
        let wanted = Arc::downgrade(&job);
        let (sender, result) = mpsc::channel();
        // If the game has ended, `sender` goes with the job, and the wait below fails at once.
        _ = queue.send(Box::new(move |game, host| {
            if let Some(job) = wanted.upgrade().and_then(|job| job.lock().ok()?.take()) {
                _ = sender.send(job(game, host));
            }
        }));
        result.recv_timeout(PATIENCE).map_err(|_| "the game is not running its loop".into())
    }
}
