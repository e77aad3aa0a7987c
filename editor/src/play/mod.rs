//! Playing a level inside the editor.

mod run;
mod tweaks;

pub use run::{Run, is_authored};
pub use tweaks::{Tweak, tweaks_between};
