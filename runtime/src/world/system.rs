//! One step of a tick.

use std::fmt;

use super::entities::Among;
use super::{Registry, World};

/// A function that runs once a tick, by ascending priority.
#[derive(Clone, Copy, Debug)]
pub struct System {
    name: &'static str,
    priority: i32,
    run: Run,
    pose: Option<Pose>,
    ignores_pauses: bool,
}

#[derive(Clone, Copy)]
enum Run {
    Function(fn(&mut World)),
    Closure(&'static (dyn Fn(&mut World) + Send + Sync)),
}

impl fmt::Debug for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Function(function) => function.fmt(f),
            Self::Closure(_) => f.write_str("closure"),
        }
    }
}

#[derive(Clone, Copy, Debug)]
enum Pose {
    Whole(fn(&mut World)),
    Local(fn(&mut World, Among<'_>)),
}

impl System {
    /// A system that runs `run` each tick.
    pub const fn new(name: &'static str, priority: i32, run: fn(&mut World)) -> Self {
        Self { name, priority, run: Run::Function(run), pose: None, ignores_pauses: false }
    }

    /// A system that runs a closure each tick. What it captures is kept until the program ends, and
    /// is no part of a snapshot: it suits settings and tables, not the game's state.
    pub fn closure(
        name: &'static str,
        priority: i32,
        run: impl Fn(&mut World) + Send + Sync + 'static,
    ) -> Self {
        Self {
            name,
            priority,
            run: Run::Closure(Box::leak(Box::new(run))),
            pose: None,
            ignores_pauses: false,
        }
    }

    /// Also runs `pose` when no time passes: after a spawn or an edit. It puts things where they
    /// belong, such as a tool in a hand, and running it twice must change nothing more.
    #[must_use]
    pub const fn posing(self, pose: fn(&mut World)) -> Self {
        Self { pose: Some(Pose::Whole(pose)), ..self }
    }

    /// The same, for a `pose` that goes by nothing but an entity and what it hangs from or is held
    /// by. After an edit it is given the entities that are concerned, and changes no others.
    #[must_use]
    pub const fn posing_locally(self, pose: fn(&mut World, Among<'_>)) -> Self {
        Self { pose: Some(Pose::Local(pose)), ..self }
    }

    /// Also runs while the world [is paused](Registry::pause_while).
    #[must_use]
    pub const fn even_when_paused(self) -> Self {
        Self { ignores_pauses: true, ..self }
    }

    pub(super) fn ignores_pauses(&self) -> bool {
        self.ignores_pauses
    }

    pub(super) fn may_pose_anything(&self) -> bool {
        matches!(self.pose, Some(Pose::Whole(_)))
    }

    /// Its name.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Its place in the tick. The engine's own are in [`priority`](crate::basics::priority).
    pub fn priority(&self) -> i32 {
        self.priority
    }

    pub(super) fn run(&self, world: &mut World) {
        match self.run {
            Run::Function(run) => run(world),
            Run::Closure(run) => run(world),
        }
    }

    pub(super) fn pose(&self, world: &mut World, among: Among<'_>) {
        match self.pose {
            Some(Pose::Whole(pose)) => pose(world),
            Some(Pose::Local(pose)) => pose(world, among),
            None => {}
        }
    }
}

struct Pause(fn(&World) -> bool);

impl Registry {
    /// Stops the systems on each tick that begins while `is_paused` says so, as during a dialogue.
    /// Ticks count on.
    pub fn pause_while(&mut self, is_paused: fn(&World) -> bool) -> &mut Self {
        self.hook(Pause(is_paused))
    }
}

impl World {
    /// Whether a plug-in has [paused](Registry::pause_while) it.
    pub fn is_paused(&self) -> bool {
        self.registry().hooks().any(|Pause(is_paused)| is_paused(self))
    }
}
