//! Whether to use the machine's speakers and gamepads.

use std::sync::atomic::{AtomicBool, Ordering};

/// Only a real window turns them on, so that tests and commands neither beep nor feel a gamepad.
static IN_USE: AtomicBool = AtomicBool::new(false);

pub(crate) fn turn_on() {
    IN_USE.store(true, Ordering::Relaxed);
}

pub(crate) fn are_on() -> bool {
    IN_USE.load(Ordering::Relaxed)
}
