//! Shows how far some runs have got. The bar shows only on a terminal.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use levelsmith_runtime::Problems;
use levelsmith_runtime::crash::contain;
use levelsmith_runtime::playtest::RunProgress;

use super::output::{Failure, Outcome};

/// Does `work`, whose runs take `total_ticks` if that is known.
pub fn with_bar<T>(
    total_ticks: Option<u64>,
    work: impl FnOnce(&RunProgress) -> Result<T, Problems>,
) -> Outcome<T> {
    let (bar, template) = match total_ticks {
        Some(ticks) => (ProgressBar::new(ticks), "{msg} {wide_bar} {percent}%, {eta} left"),
        None => (ProgressBar::no_length(), "{spinner} {msg} in {elapsed}"),
    };
    bar.set_style(
        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar()),
    );
    let progress = RunProgress::default();
    let outcome = std::thread::scope(|scope| {
        let show = scope.spawn(|| {
            while !bar.is_finished() {
                bar.set_message(format!("{} runs", progress.runs()));
                bar.set_position(progress.ticks());
                std::thread::park_timeout(Duration::from_millis(100));
            }
        });
        // The bar has to end after a panic too, or its thread would be waited for forever.
        let outcome = contain(|| work(&progress));
        bar.finish_and_clear();
        show.thread().unpark();
        outcome
    });
    Ok(outcome.map_err(|crash| Failure::message(crash.of("a run")))??)
}

/// Like [`with_bar`], for work that gives `None` if it is cancelled, which nobody here does.
pub fn to_the_end<T>(work: impl FnOnce(&RunProgress) -> Result<Option<T>, Problems>) -> Outcome<T> {
    with_bar(None, work)?.ok_or_else(|| Failure::message("the runs were cancelled"))
}
