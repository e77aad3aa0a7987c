//! One step of a tick.

use super::World;

/// A function that runs once a tick, by ascending priority.
#[derive(Clone, Copy, Debug)]
pub struct System {
    name: &'static str,
    priority: i32,
    run: fn(&mut World),
    pose: Option<fn(&mut World)>,
}

impl System {
    /// A system that runs `run` each tick.
    pub const fn new(name: &'static str, priority: i32, run: fn(&mut World)) -> Self {
        Self { name, priority, run, pose: None }
    }

    /// Also runs `pose` when no time passes: after a spawn or an edit. It puts things where they
    /// belong, such as a weapon in a hand, and running it twice must change nothing more.
    #[must_use]
    pub const fn posing(self, pose: fn(&mut World)) -> Self {
        Self { pose: Some(pose), ..self }
    }

    /// Its name.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Its place in the tick. The built-in ones are in [`priority`](crate::gameplay::priority).
    pub fn priority(&self) -> i32 {
        self.priority
    }

    pub(super) fn run(&self, world: &mut World) {
        (self.run)(world);
    }

    pub(super) fn pose(&self, world: &mut World) {
        if let Some(pose) = self.pose {
            pose(world);
        }
    }
}
