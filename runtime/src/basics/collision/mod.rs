//! Swept collision on a uniform grid. [`Obstacles`] answers what is in the way.

mod collider;
mod convex;
mod folding;
mod grid;
mod obstacles;
mod queries;
mod slider;
mod vicinity;

#[cfg(feature = "gameplay")]
pub(crate) use collider::mounts;
pub(super) use collider::register;
pub use collider::{Collider, Shape};
pub use collider::{area_of, is_mobile, moves, zone};
pub use convex::{Contact, Convex, Gap};
pub(super) use grid::Grid;
pub use grid::Solid;
pub(super) use obstacles::{Bodies, bodies};
pub use obstacles::{Obstacles, Probe};
pub use queries::Hit;
