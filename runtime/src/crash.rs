//! Keeps a panic from taking the program, and unsaved work, with it.

use std::panic::{AssertUnwindSafe, catch_unwind};

/// Work that ended in a panic. It prints as the panic's message.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Crash(String);

impl Crash {
    /// Says what was being done, as in "a level check panicked: no axis".
    #[must_use]
    pub fn of(self, culprit: impl std::fmt::Display) -> Self {
        Self(format!("{culprit} panicked: {}", self.0))
    }
}

/// Does `work`. What it has changed before a panic stays changed.
///
/// # Errors
/// It panicked.
pub fn contain<R>(work: impl FnOnce() -> R) -> Result<R, Crash> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
        let literal = payload.downcast_ref::<&str>().copied();
        let formatted = payload.downcast_ref::<String>().map(String::as_str);
        Crash(literal.or(formatted).unwrap_or("no message").to_owned())
    })
}
