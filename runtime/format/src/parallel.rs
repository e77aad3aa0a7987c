//! Shares work among the processor's cores.

use std::num::NonZero;
use std::sync::{LazyLock, Mutex, PoisonError};
use std::thread;

/// The result of `work` for each of `jobs`, in their order. A lone job starts no thread, and where
/// none can be started this one does them all.
pub fn map<J: Send, R: Send>(jobs: Vec<J>, work: impl Fn(J) -> R + Sync) -> Vec<R> {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| thread::available_parallelism().map_or(1, NonZero::get));
    if jobs.len() <= 1 {
        return jobs.into_iter().map(work).collect();
    }
    let mut results: Vec<Option<R>> = jobs.iter().map(|_| None).collect();
    let helpers = jobs.len().min(*CORES) - 1;
    let queue = Mutex::new(jobs.into_iter().zip(&mut results));
    let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    let drain = || std::iter::from_fn(next).for_each(|(job, result)| *result = Some(work(job)));
    thread::scope(|scope| {
        let start = |_| thread::Builder::new().spawn_scoped(scope, drain).ok();
        let helpers: Vec<_> = (0..helpers).filter_map(start).collect();
        drain();
        // The scope would replace a panic's message with one of its own.
        for helper in helpers {
            helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        }
    });
    drop(queue);
    results.into_iter().flatten().collect()
}

/// Like [`map`], for many `items` that each take a few microseconds. A few start no thread.
pub fn each<T: Sync, R: Send>(
    items: &[T],
    work: impl Fn(&T) -> R + Sync,
) -> impl Iterator<Item = R> {
    const SHARE: usize = 256;
    /// No more results than this wait in memory.
    const STRETCH: usize = 16 * SHARE;
    let results = move |stretch: &[T]| {
        map(stretch.chunks(SHARE).collect(), |share| Vec::from_iter(share.iter().map(&work)))
    };
    items.chunks(STRETCH).flat_map(results).flatten()
}

/// Hands `consume` the items of `source`, which another thread works out a little ahead if
/// `is_long`.
pub fn ahead<T: Send, R>(
    source: impl Iterator<Item = T> + Send,
    is_long: bool,
    consume: impl FnOnce(&mut dyn Iterator<Item = T>) -> R,
) -> R {
    let source = Mutex::new(source);
    let next = || source.lock().unwrap_or_else(PoisonError::into_inner).next();
    thread::scope(|scope| {
        let (sender, items) = std::sync::mpsc::sync_channel(2);
        let feed = move || _ = std::iter::from_fn(next).try_for_each(|item| sender.send(item));
        let Some(helper) =
            is_long.then(|| thread::Builder::new().spawn_scoped(scope, feed).ok()).flatten()
        else {
            return consume(&mut std::iter::from_fn(next));
        };
        let outcome = consume(&mut items.into_iter());
        helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        outcome
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn results_come_in_the_order_of_their_items() {
        for count in [0, 1, 257, 9000] {
            let items = Vec::from_iter(0..count);
            assert!(super::each(&items, |item| item * 2).eq((0..2 * count).step_by(2)));
        }
    }
}
