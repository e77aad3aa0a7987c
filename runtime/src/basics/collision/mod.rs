//! Swept collision on a uniform grid.

mod collider;
mod convex;
mod folding;
mod grid;
mod obstacles;
mod slider;
mod vicinity;

pub(super) use collider::register;
pub use collider::{Collider, Shape};
pub(crate) use collider::{area_of, moves, zone};
pub(crate) use convex::Convex;
pub(crate) use grid::{Grid, Solid};
pub(super) use obstacles::{Bodies, bodies};
pub(crate) use obstacles::{Obstacles, Probe};
