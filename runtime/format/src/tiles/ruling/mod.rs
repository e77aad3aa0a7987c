//! Runs the rules of a layer's tilesets.
//!
//! What a cell shows is a function of the terrains near it, a seed and the rules. So the order of
//! painting cannot matter, and an edit needs only the cells near it drawn again.

mod drawing;
mod gradients;
mod luck;
mod matching;
mod program;
mod step;

pub use drawing::Drawing;
pub use matching::{Hit, Inputs};
pub use program::{Program, RuleId, RulePlace, Sheet};
