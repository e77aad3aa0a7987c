//! Runs that can be played again: recorded, rewound, changed and tested.
//!
//! A run is a [`Script`]: a level, a driver, and a journal of changes. All else follows from that.

mod blocks;
mod change;
mod driver;
mod expectation;
mod history;
mod marks;
mod probe;
mod recording;
mod script;
mod snapshots;
mod sync;
mod timeline;
mod trace;

pub use change::Change;
pub use driver::{Assignment, Driver, Ending, Takeover};
pub use expectation::{Expectation, Verdict, When, verify};
pub use history::History;
pub use marks::{Mark, MarkKind, TrailKind};
pub use probe::Probe;
pub use recording::{Recording, TimedChange};
pub use script::{Effect, Entry, Script};
pub use sync::first_desync;
pub use timeline::Timeline;
pub use trace::{Trace, Trail};
