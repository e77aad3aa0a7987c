//! Many runs of a level: playtests by [bots](crate::bot), their reports, sweeps, and the search
//! for values that meet a goal.
//!
//! ```no_run
//! use levelsmith_runtime::playtest::{Playtest, Report, RunProgress};
//! use levelsmith_runtime::replay::Script;
//! use levelsmith_runtime::scene::Level;
//! use levelsmith_runtime::schema::Registry;
//!
//! let level = Level::open("level.scene.ron", Registry::standard())?;
//! let logs = Playtest::new(Script::new(level, None)).run(&RunProgress::default(), |_, _| {})?;
//! assert!(Report::of(&logs).win_rate > 0.5);
//! # Ok::<(), levelsmith_runtime::Problems>(())
//! ```

mod arrival;
mod goal;
mod heat;
mod log;
mod progress;
mod report;
mod runs;
mod search;
mod seeking;
mod slopes;
mod statistics;
mod sweep;

pub use arrival::{kit_on_arrival, start_at};
pub use goal::{Goal, Measure, Place, Standing};
pub use heat::{Heat, HeatLayer};
pub use log::{RunLog, scene_name};
pub use progress::RunProgress;
pub use report::{Breakdown, Failure, HotSpot, Report, Section};
pub use runs::Playtest;
pub use seeking::{Found, Knob, Seek};
pub use statistics::Sample;
pub use sweep::{Axis, Outcome, Sweep};
