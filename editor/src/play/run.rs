//! One play of a level.

use levelsmith_player::{Controls, Screen};
use levelsmith_runtime::scene::{Edit, EditError, FieldPath, Level};
use levelsmith_runtime::schema::Value;
use levelsmith_runtime::sim::{Clock, Game, TICK_SECONDS};

use crate::document::{Document, Transaction};
use crate::viewport::Camera;

/// A running game. Edits go to its own fork of the document, so the authored one stays as it is,
/// and what the game itself moves reaches neither.
pub struct Run {
    game: Game,
    fork: Document,
    clock: Clock,
    last_advance: Option<f64>,
    pub controls: Controls,
    pub is_paused: bool,
    /// Whether the keyboard and the viewport's mouse go to the game, not to the tools.
    pub has_keyboard: bool,
    /// Where the user has looked away to, from the game's own camera.
    pub free_camera: Option<Camera>,
}

impl Run {
    /// Plays on from `stage`, the posed level.
    pub fn start(stage: &Game) -> Self {
        Self {
            game: stage.clone(),
            fork: Document::new(stage.level().clone()),
            clock: Clock::default(),
            last_advance: None,
            controls: Controls::default(),
            is_paused: false,
            has_keyboard: true,
            free_camera: None,
        }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The level with this run's tweaks.
    pub fn fork(&self) -> &Document {
        &self.fork
    }

    pub fn is_playing(&self) -> bool {
        self.has_keyboard && !self.is_paused
    }

    pub fn resume(&mut self) {
        (self.is_paused, self.has_keyboard, self.free_camera) = (false, true, None);
        self.last_advance = None;
    }

    pub fn read_devices(&mut self, viewport: &egui::Response, screen: &Screen) {
        self.controls.read(viewport, screen, self.game.world());
    }

    /// Runs the ticks that are due at `now`, in seconds. The first frame runs one at once.
    pub fn advance(&mut self, now: f64) {
        let passed = self.last_advance.replace(now).map_or(TICK_SECONDS.into(), |last| now - last);
        (0..self.clock.advance(passed)).for_each(|_| self.step());
    }

    pub fn step(&mut self) {
        self.game.step(Some(&self.controls.take_input()));
        levelsmith_player::play_sounds(self.game.world());
    }

    /// Changes the fork, and carries the difference into the game.
    pub fn change_fork<R>(&mut self, change: impl FnOnce(&mut Document) -> R) -> R {
        let before = self.fork.level().clone();
        let result = change(&mut self.fork);
        if !crate::workspace::is_same_level(&before, self.fork.level()) {
            self.game.update(self.fork.level().clone());
        }
        result
    }

    /// Makes the edits act on the next tick. Those to what only the game has, such as a projectile
    /// or a run-time field, change the world alone.
    pub fn apply(&mut self, transaction: &Transaction) -> Result<(), EditError> {
        // The live value may differ from the authored one, so a write of the authored value, or of
        // one half of a vector, has to reach the world by itself.
        let live: Vec<_> =
            transaction.edits.iter().filter_map(|edit| self.live_write(edit)).collect();
        let authored = transaction.edits.iter().filter(|edit| is_authored(self.fork.level(), edit));
        let authored = Transaction { edits: authored.cloned().collect(), ..transaction.clone() };
        self.change_fork(|fork| fork.apply(&authored))?;
        let resets = transaction.edits.iter().filter_map(|edit| match edit {
            Edit::Reset(path) => Some((path.clone(), self.fork.level().value(path)?)),
            _ => None,
        });
        for (path, value) in live.into_iter().chain(resets) {
            if self.game.world().value(&path).as_ref() != Some(&value) {
                self.game.world_mut().assign(&path, value);
            }
        }
        Ok(())
    }

    /// The whole field that `edit` writes to, with the value that it is to have in the world.
    fn live_write(&self, edit: &Edit) -> Option<(FieldPath, Value)> {
        let Edit::Set(path, ron) = edit else { return None };
        let (mut path, info) = self.fork.level().describe(path).ok()?;
        let parts = path.fields.split_off(path.fields.first().map(|_| 1)?);
        let value = self.game.world().value(&path)?.with_part(&parts, info.parse(ron).ok()?)?;
        Some((path, value))
    }
}

/// Whether a scene can hold what `edit` changes.
pub fn is_authored(level: &Level, edit: &Edit) -> bool {
    match edit {
        Edit::Set(path, _) | Edit::Reset(path) | Edit::RemoveComponent(path) => {
            let is_spawned = path.entity.contains('#') && level.blueprint(&path.entity).is_none();
            !is_spawned && !level.describe(path).is_ok_and(|(_, info)| info.runtime)
        }
        _ => true,
    }
}
