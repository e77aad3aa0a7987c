//! Swept collision on a uniform grid.

mod collider;
mod convex;
mod folding;
mod grid;
mod obstacles;
mod slider;
mod vicinity;

pub use collider::{Collider, Shape};
pub(super) use collider::{area_of, moves, register, zone};
pub(super) use convex::Convex;
pub(super) use grid::{Grid, Solid};
pub(super) use obstacles::{Bodies, Obstacles, Probe, bodies};
