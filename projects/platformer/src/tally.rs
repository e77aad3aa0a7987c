//! How a run went: the numbers that sweeps, plots and the tuning panel show.

use levelsmith::runtime::basics::priority;
use levelsmith::runtime::schema::{Field, Registry};
use levelsmith::runtime::sim::{System, TICK_SECONDS, World};

use crate::jumper::{Jumped, Jumper};
use crate::meadow::Gathered;

pub fn register(registry: &mut Registry) {
    registry.metrics::<Tally>();
    registry.system(System::new("tally", priority::METRICS, tally));
}

#[derive(Field, Clone, Default)]
struct Tally {
    /// The most that one jump rose.
    #[schema(unit = "px")]
    highest_jump: f32,
    /// How long the jumper was off the ground.
    #[schema(unit = "s")]
    air_time: f32,
    /// How often it jumped.
    jumps: u32,
    /// The berries that it gathered.
    berries: u32,
}

/// What it takes to measure a jump.
#[derive(Field, Clone, Default)]
struct Climb {
    /// How high the jumper was on the last tick.
    last_height: f32,
    /// How high it was when the jump that is still rising began.
    take_off: Option<f32>,
}

fn tally(world: &mut World) {
    let Some(entity) = world.controlled() else { return };
    let Some(jumper) = world.get::<Jumper>(entity).map(|it| Jumper::clone(&it)) else { return };
    let height = world.placement(entity).unwrap_or_default().position.y;
    let mut jumps = world.events().iter().filter_map(|event| event.read::<Jumped>());
    let has_jumped = jumps.any(|jump| jump.entity == world.id(entity));
    let berries = world.events().iter().filter_map(|event| event.read::<Gathered>()).count();
    let rise = world.change_resource(|climb: &mut Climb| {
        let take_off = if has_jumped { Some(climb.last_height) } else { climb.take_off };
        climb.take_off = take_off.filter(|_| jumper.is_jumping());
        climb.last_height = height;
        take_off.map_or(0.0, |start| height - start)
    });
    world.change_resource(|tally: &mut Tally| {
        tally.highest_jump = tally.highest_jump.max(rise);
        tally.air_time += if jumper.is_on_ground() { 0.0 } else { TICK_SECONDS };
        tally.jumps += u32::from(has_jumped);
        tally.berries += berries as u32;
    });
}
