//! Work on another thread, which wakes the window when it is done.

use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Weak};

pub struct Task<T> {
    result: Receiver<T>,
    _owner: Arc<()>,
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
        let ((sender, result), owner, ctx) = (channel(), Arc::new(()), ctx.clone());
        let interest = Interest(Arc::downgrade(&owner));
        std::thread::spawn(move || {
            _ = sender.send(work(interest));
            ctx.request_repaint();
        });
        Self { result, _owner: owner }
    }

    /// The result of `task` if it is done, which leaves no task.
    pub fn finish(task: &mut Option<Self>) -> Option<T> {
        let result = task.as_ref()?.result.try_recv().ok()?;
        *task = None;
        Some(result)
    }
}
