//! A whole game at one moment, which a restart goes back to and a file can hold.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use super::{SceneMemory, Span, Stored};
use crate::problem::Problems;
use crate::scene::{FORMAT_VERSION, read_file_struct};
use crate::schema::{Field, Value, struct_info};
use crate::sim::{Game, World};

/// A game at one moment. It holds only what differs from the project's files, so it still loads
/// after those were edited. `Display` writes its file.
#[derive(Field, Clone, Debug, Default, PartialEq)]
pub struct SavedGame {
    version: u32,
    tick: u64,
    spawned: u64,
    random: i64,
    /// How many scenes the game was in before this one.
    pub(crate) visit: u32,
    resources: Vec<Stored>,
    pub(crate) here: SceneMemory,
    pub(crate) elsewhere: Vec<Arc<SceneMemory>>,
}

impl SavedGame {
    /// How the name of its file ends.
    pub const EXTENSION: &str = ".save.ron";

    pub(crate) fn of(game: &Game, elsewhere: Vec<Arc<SceneMemory>>) -> Self {
        let world = game.world();
        Self {
            version: FORMAT_VERSION,
            tick: world.tick(),
            spawned: world.counters.spawned,
            random: world.counters.random as i64,
            visit: game.stage().scenes,
            resources: world.store_resources(|span| span != Span::Scene),
            here: SceneMemory::of(game, false),
            elsewhere,
        }
    }

    /// Reads the `text` of `file`.
    ///
    /// # Errors
    /// It is no save game, is damaged, or is of a later release.
    pub fn parse(text: &str, file: &Path) -> Result<Self, Problems> {
        let (fields, _) = read_file_struct(text, file, &struct_info::<Self>(), |_, _| {})?;
        Ok(Self::from_value(&Value::Struct(fields)))
    }

    /// The name of the scene that it was made in.
    pub fn scene(&self) -> &str {
        &self.here.scene
    }

    /// The tick at whose end it was made.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// Takes `game`, whose level is freshly spawned, back to this moment. Its run counts on.
    pub(crate) fn rewind(&self, game: &mut Game) {
        game.world_mut().restore_resources(&self.resources, |span| span == Span::Game);
        self.here.restore(game);
    }

    /// Gives a new world the run's own counts.
    pub(crate) fn start_run(&self, world: &mut World) {
        world.counters.tick = self.tick;
        world.counters.spawned = self.spawned;
        world.counters.random = self.random as u64;
        world.restore_resources(&self.resources, |span| span == Span::Run);
    }
}

impl fmt::Display for SavedGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "SavedGame(")?;
        for (name, value) in self.to_value().into_fields().iter() {
            writeln!(f, "    {name}: {value},")?;
        }
        writeln!(f, ")")
    }
}
