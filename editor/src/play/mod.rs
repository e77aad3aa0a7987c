//! Playing a level inside the editor.

mod comparison;
mod editing;
mod homes;
mod playtest;
mod recording;
mod run;
mod sweep_report;
mod tweaks;

pub use comparison::SetComparison;
pub use homes::is_authored;
pub use playtest::{Job, Session, Subject as PlaytestSubject};
pub use run::{Camera, Loop, Run, Take};
pub use sweep_report::{Assistance, SweepReport, ending_text};
pub use tweaks::{Home, Tweak, changes_of, is_in_use, keeping, tweaks_between};
