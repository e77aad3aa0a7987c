//! Playing a level inside the editor.

mod run;
mod tweaks;

pub use run::Run;
pub use tweaks::{Tweak, tweaks_between};
