//! Playing a level inside the editor.

mod run;
mod sweep_report;
mod tweaks;

pub use run::{Run, is_authored};
pub use sweep_report::SweepReport;
pub use tweaks::{Tweak, tweaks_between};
