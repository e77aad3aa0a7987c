//! A level, and the world that was spawned from it.

use std::path::Path;
use std::sync::Arc;

use super::{Link, World};
use crate::gameplay::{Input, control_players};
use crate::problem::{Problem, Problems};
use crate::scene::Level;
use crate::schema::Registry;

/// A level being played. A clone is a snapshot: it goes on exactly as the original would.
#[derive(Clone)]
pub struct Game {
    level: Level,
    world: World,
    pub(crate) link: Link,
}

impl Game {
    /// Reads and spawns the scene at `path`.
    ///
    /// # Errors
    /// The scene has errors.
    pub fn load(
        path: impl AsRef<Path>,
        registry: impl Into<Arc<Registry>>,
    ) -> Result<Self, Problems> {
        let (game, problems) = Self::checked(Level::open(path, registry)?);
        Problems::refuse_errors(problems).map(|_| game)
    }

    /// Spawns `level`. Bad values give way to defaults.
    pub fn new(level: Level) -> Self {
        Self { world: level.spawn(), level, link: Link::default() }
    }

    /// Spawns `level`, and gives all that [`Level::check`] would.
    pub fn checked(level: Level) -> (Self, Vec<Problem>) {
        let (world, problems) = level.spawn_checked();
        (Self { level, world, link: Link::default() }, problems)
    }

    /// The level as authored.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The live entities.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The live entities, to change.
    pub fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    /// Runs one tick, with `input` driving the players. With none they keep the input they have.
    pub fn step(&mut self, input: Option<&Input>) {
        Link::around(self, |game| game.run_tick(input));
    }

    fn run_tick(&mut self, input: Option<&Input>) {
        control_players(&mut self.world, input);
        self.world.step();
    }

    /// Takes over a new version of the level. Only what differs reaches the world, so a running
    /// game keeps its positions, health and cooldowns.
    pub fn update(&mut self, level: Level) {
        self.world.patch(&self.level, &level);
        self.level = level;
    }
}
