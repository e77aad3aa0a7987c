//! Work on another thread, which wakes the window when it is done.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak, mpsc};
use std::time::Duration;

use levelsmith_runtime::crash::{Crash, contain};

/// A task's work, for a thread to do.
pub type Job = Box<dyn FnOnce() + Send>;

/// Dropping it gives the result up.
pub struct Task<T> {
    result: Arc<Mutex<Option<Result<T, Crash>>>>,
    /// Its [`Interest`] lasts as long as this does.
    owner: Arc<()>,
}

/// Tells long work whether anyone still waits for it.
pub struct Interest(Weak<()>);

impl Interest {
    pub fn lasts(&self) -> bool {
        self.0.strong_count() > 0
    }
}

impl<T: Send + 'static> Task<T> {
    pub fn start(ctx: &egui::Context, work: impl FnOnce(Interest) -> T + Send + 'static) -> Self {
        let (task, job) = Self::prepare(ctx, work);
        std::thread::spawn(job);
        task
    }

    /// A task that is done once the job has been run.
    pub fn prepare(
        ctx: &egui::Context,
        work: impl FnOnce(Interest) -> T + Send + 'static,
    ) -> (Self, Job) {
        let task = Self { result: Arc::default(), owner: Arc::default() };
        let result = task.result.clone();
        let ctx = ctx.clone();
        let interest = Interest(Arc::downgrade(&task.owner));
        let job = move || {
            let outcome = contain(|| work(interest));
            *lock(&result) = Some(outcome.map_err(|crash| crash.of("the work")));
            ctx.request_repaint();
        };
        (task, Box::new(job))
    }

    pub fn is_done(&self) -> bool {
        lock(&self.result).is_some()
    }

    /// The outcome, once.
    pub fn take(&mut self) -> Option<Result<T, Crash>> {
        lock(&self.result).take()
    }

    /// The outcome of `task` if it is done, which leaves no task.
    pub fn finish(task: &mut Option<Self>) -> Option<Result<T, Crash>> {
        task.take_if(|task| task.is_done())?.take()
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `job` on a thread of its own, and returns once it is done or `patience` is over.
pub fn run_patiently(job: Job, patience: Duration) {
    let (done, has_ended) = mpsc::channel::<()>();
    std::thread::spawn(move || {
        job();
        drop(done);
    });
    _ = has_ended.recv_timeout(patience);
}
