//! What a level is staged with: triggers, doors, pickups, spawners and exits.

mod checks;
mod clearing;
mod dead_ends;
mod door;
mod exit;
mod kit;
mod pickup;
mod progress;
mod spawner;
mod trigger;
mod wiring;

pub(super) use clearing::{awaited_spawners, makes};
pub use door::{Door, Opening};
pub use exit::Exit;
use glam::Vec2;
pub(super) use pickup::REACH as PICKUP_REACH;
pub use pickup::{Key, Keyring, Pickup};
use progress::Departure;
pub use progress::Progress;
pub use spawner::{Spawner, Wave};
pub use trigger::{Encounter, Trigger};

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
    progress::register(registry);
    kit::register(registry);
    checks::register(registry);
    wiring::register(registry);
    dead_ends::register(registry);
    let systems: [(_, fn(&mut World)); 6] = [
        ("pickups", pickup::collect),
        ("triggers", trigger::sense),
        ("encounters", trigger::judge),
        ("doors", door::open_for_players),
        ("spawners", spawner::run),
        ("exits", exit::leave),
    ];
    for (name, run) in systems {
        registry.system(System::new(name, priority::STAGE, run));
    }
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
