//! Holds a Bevy game still while it goes on drawing.

use bevy_app::Update;
use bevy_ecs::prelude::*;
use bevy_time::{Time, Virtual};

/// Still time stops `FixedUpdate`. It does not stop `Update`, so that is taken away.
pub(super) struct Pause {
    update: Option<Schedule>,
    /// Whether the game had stopped its time by itself.
    was_still: bool,
}

impl Pause {
    pub fn begin(world: &mut World) -> Self {
        let time = world.get_resource_mut::<Time<Virtual>>();
        let was_still = time.as_ref().is_none_or(|time| time.is_paused());
        time.into_iter().for_each(|mut time| time.pause());
        Self { update: world.resource_mut::<Schedules>().remove(Update), was_still }
    }

    pub fn end(self, world: &mut World) {
        self.update.into_iter().for_each(|update| world.add_schedule(update));
        if !self.was_still {
            world.resource_mut::<Time<Virtual>>().unpause();
        }
    }
}
