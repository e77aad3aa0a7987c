//! Decides when the editor's work on files is done, so that no test depends on the disk's speed.

use std::cell::RefCell;
use std::rc::Rc;

type Job = Box<dyn FnOnce() + Send>;

/// Work is done at once, as on a small file, except while it is held.
#[derive(Clone, Default)]
pub struct FileWork(Rc<RefCell<Option<Vec<Job>>>>);

impl FileWork {
    pub fn hold(&self) {
        self.0.borrow_mut().get_or_insert_default();
    }

    /// Does the work that was held, on another thread, and holds no more.
    pub fn release(&self) {
        let jobs = self.0.take().unwrap_or_default();
        std::thread::spawn(|| jobs.into_iter().for_each(|job| job())).join().unwrap();
    }

    pub(super) fn take(&self, job: Job) {
        match &mut *self.0.borrow_mut() {
            Some(held) => held.push(job),
            None => job(),
        }
    }
}
