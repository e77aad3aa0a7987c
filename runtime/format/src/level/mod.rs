//! A scene with its project: resolved into blueprints, checked, edited, or read as plain data.

mod apply;
mod arrivals;
mod differences;
mod expand;
mod others;
mod paint;
mod plain;
mod read;
mod refill;
mod report;
mod resolution;
mod resolve;
mod retuning;
mod stretches;

pub use arrivals::Arrival;
pub use differences::Difference;
pub use plain::{PlainEntity, PlainScene};
pub use read::Level;
pub use resolution::Resolution;
