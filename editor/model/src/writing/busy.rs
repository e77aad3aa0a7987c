//! Windows refuses to replace a file that another program has open, as a virus scanner or a game may
//! for a moment, and to open one whose removal is pending.

use std::path::Path;
use std::time::Duration;
use std::{fs, io};

const PAUSE: Duration = Duration::from_millis(5);
const RETRIES: usize = if cfg!(windows) { 200 } else { 0 };

/// Does `work`, and on Windows tries again for a second while that is refused.
pub(super) fn wait_out<T>(work: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    retry(RETRIES, work)
}

pub(super) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    wait_out(|| fs::rename(from, to))
}

fn retry<T>(retries: usize, mut work: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    const SHARING_VIOLATION: i32 = 32;
    let is_busy = |error: &io::Error| {
        error.kind() == io::ErrorKind::PermissionDenied
            || error.raw_os_error() == Some(SHARING_VIOLATION)
    };
    for _ in 0..retries {
        match work() {
            Err(error) if is_busy(&error) => std::thread::sleep(PAUSE),
            outcome => return outcome,
        }
    }
    work()
}

#[cfg(test)]
mod tests {
    use std::io::ErrorKind::{NotFound, PermissionDenied};

    use super::*;

    #[test]
    fn only_a_refusal_is_waited_out_and_not_for_ever() {
        let outcome = |failures: &[io::ErrorKind]| {
            let mut failures = failures.iter();
            let work = || failures.next().map_or(Ok(()), |kind| Err((*kind).into()));
            retry(2, work).map_err(|error| error.kind())
        };
        assert_eq!(outcome(&[PermissionDenied; 2]), Ok(()));
        assert_eq!(outcome(&[PermissionDenied; 3]), Err(PermissionDenied));
        assert_eq!(outcome(&[NotFound]), Err(NotFound));
    }
}
