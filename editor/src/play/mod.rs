//! Playing a level inside the editor.

mod editing;
mod recording;
mod rivals;
mod run;
mod sweep_report;
mod tuning;
mod tweaks;

pub use editing::is_authored;
pub use rivals::Rivals;
pub use run::{Camera, Loop, Run, Take};
pub use sweep_report::SweepReport;
pub use tuning::{Tuning, TweakSet, changes_of};
pub use tweaks::{Home, Tweak, keeping, tweaks_between};
