//! Playing a level inside the editor.

mod comparison;
mod editing;
mod homes;
mod recording;
mod run;
mod sweep_report;
mod tweaks;

pub use comparison::SetComparison;
pub use homes::is_authored;
pub use run::{Camera, Loop, Run, Take};
pub use sweep_report::SweepReport;
pub use tweaks::{Home, Tweak, changes_of, is_in_use, keeping, tweaks_between};
