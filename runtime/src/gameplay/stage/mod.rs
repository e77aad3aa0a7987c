//! What a level is staged with: triggers, doors, pickups, spawners and exits.

mod checks;
mod clearing;
mod dead_ends;
mod door;
mod edges;
mod exit;
mod kit;
mod pickup;
mod progress;
mod shuttle;
mod spawner;
pub mod steps;
mod trigger;
mod walled_in;
mod wires;
mod wiring;

pub(super) use checks::{goals, may_be_moved};
pub(super) use clearing::{awaited_spawners, makes};
pub use door::{Door, Opening};
pub use exit::Exit;
use glam::Vec2;
pub(super) use pickup::REACH as PICKUP_REACH;
pub(super) use pickup::{Belongings, Takeable};
pub use pickup::{Collectible, Key, Keyring, Pickup};
use progress::Departure;
pub use progress::Progress;
pub use shuttle::Shuttle;
pub use spawner::{Spawner, Wave};
pub use trigger::{Encounter, Trigger};
pub(super) use wires::{Cause, Wire, has_way_out, wires};

use super::{Player, priority, range_guide};
use crate::basics::collision::{Convex, area_of, zone};
use crate::schema::Registry;
use crate::sim::{Entity, System, World};

pub(super) fn register(registry: &mut Registry) {
    trigger::register(registry);
    door::register(registry);
    pickup::register(registry);
    spawner::register(registry);
    exit::register(registry);
    edges::register(registry);
    shuttle::register(registry);
    steps::register(registry);
    progress::register(registry);
    kit::register(registry);
    checks::register(registry);
    wiring::register(registry);
    dead_ends::register(registry);
    registry.system(System::new("pickups", priority::SENSING, pickup::collect));
    registry.system(System::new("encounters", priority::SENSING, trigger::judge));
    registry.system(System::new("doors", priority::STAGE, door::open_for_players));
    registry.system(System::new("spawners", priority::STAGE, spawner::run));
    registry.system(System::new("exits", priority::STAGE, exit::leave));
    clearing::register(registry);
}

/// Each player with what it covers, in scene order.
fn players(world: &World) -> Vec<(Entity, Convex)> {
    let players = world.in_order::<&Player>().into_iter();
    players.filter_map(|player| Some((player, area_of(world, player)?))).collect()
}

/// The first of `players` that is within `margin` of `area`.
fn visitor(players: &[(Entity, Convex)], area: &Convex, margin: f32) -> Option<Entity> {
    let near = area.bounds().expanded(Vec2::splat(margin));
    let touches =
        |body: &Convex| body.bounds().intersects(near) && body.gap(area).distance <= margin;
    players.iter().find_map(|(player, body)| touches(body).then_some(*player))
}
