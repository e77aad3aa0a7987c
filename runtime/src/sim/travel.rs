//! Takes a game to another scene, back to its last checkpoint, or into a save game.

use std::sync::Arc;

use super::memory::{Crossing, KeptResource, SceneMemory, Span};
use super::{Game, SavedGame, Stage, World};
use crate::problem::Problems;
use crate::schema::{ComponentId, Fields, Kind};
use crate::world::Resources;

/// What a game keeps of where it has been. Snapshots share it.
#[derive(Clone, Default)]
pub(super) struct Past {
    /// How each scene was left.
    scenes: Arc<Vec<Arc<SceneMemory>>>,
    checkpoint: Option<Arc<SavedGame>>,
    /// The game's own resources that no plug-in has marked, as they came through the last exit.
    brought: Resources,
}

impl Game {
    /// Goes on in the scene called `scene`, and gives the world that it has left. A scene that it
    /// has been in is as it was left, unless it [starts afresh](super::StartsAfresh).
    ///
    /// # Errors
    /// There is no such scene, or it has errors. The game stays where it is.
    pub fn enter(&mut self, scene: &str) -> Result<World, Problems> {
        let (level, world, warnings) = self.destination(scene)?;
        self.found = warnings.into();
        let memory = SceneMemory::of(self, true);
        Arc::make_mut(&mut self.past.scenes).push(Arc::new(memory));
        self.past.checkpoint = None;
        let is_marked =
            |name: &str| level.registry().hooks::<KeptResource>().any(|it| it.name == name);
        self.past.brought = self.world.own_resources(is_marked);
        let own_state = self.own_state_of_controlled();
        self.level = level;
        self.stage = Stage { scenes: self.stage.scenes.saturating_add(1), restarts: 0 };
        let left = self.begin(world, |span| span != Span::Scene);
        let key = SceneMemory::key(self);
        if let Some(place) = self.past.scenes.iter().position(|it| it.scene == key) {
            Arc::make_mut(&mut self.past.scenes).remove(place).revisit(self);
        }
        for (component, fields) in own_state {
            let has_it =
                |it: &_| self.world.components(*it).iter().any(|(info, _)| info.id() == component);
            self.world
                .controlled()
                .filter(has_it)
                .into_iter()
                .for_each(|it| self.world.put_fields(it, component, &fields));
        }
        for Crossing(carry) in self.level.registry().hooks() {
            carry(&left, &mut self.world);
        }
        self.world.mark_checkpoint();
        Ok(left)
    }

    /// What the run has changed in the game's own components of the controlled entity.
    fn own_state_of_controlled(&self) -> Vec<(ComponentId, Fields)> {
        let Some(entity) = self.world.controlled() else { return Vec::new() };
        let authored = self.level.blueprint(&self.world.id(entity));
        let own = self
            .world
            .components(entity)
            .into_iter()
            .filter(|(info, _)| !self.level.registry().is_built_in(info.id()));
        let changed = own.map(|(info, now)| {
            let given = authored
                .as_ref()
                .and_then(|it| it.component(info.id()))
                .cloned()
                .unwrap_or_default();
            let refers = |name: &str| {
                info.schema().field(name).is_some_and(|it| it.kind.contains(&Kind::refers))
            };
            // An id means another entity in the next scene, or none.
            let changed = now.changed_since(&info.complete(&given));
            (
                info.id(),
                changed
                    .iter()
                    .filter(|(name, _)| !refers(name))
                    .map(|(name, it)| (name.clone(), it.clone()))
                    .collect(),
            )
        });
        changed.collect()
    }

    /// Goes back to the last [checkpoint](Self::checkpoint), or with none to the start of the
    /// running level. Gives the world that it has left.
    pub fn restart(&mut self) -> World {
        self.stage.restarts = self.stage.restarts.saturating_add(1);
        let checkpoint = self.past.checkpoint.clone();
        let is_at_start = self.stage.scenes == 0 || checkpoint.is_some();
        let left = self.begin(self.level.spawn(), |span| {
            span == Span::Run || span == Span::Game && !is_at_start
        });
        checkpoint.inspect(|checkpoint| checkpoint.rewind(self));
        left
    }

    /// The game as it was when it last entered a scene or passed a
    /// [checkpoint](World::mark_checkpoint). That is what a game's window saves.
    pub fn checkpoint(&self) -> Option<&Arc<SavedGame>> {
        self.past.checkpoint.as_ref()
    }

    /// The game as it is now.
    pub fn saved(&self) -> SavedGame {
        SavedGame::of(self, self.past.scenes.to_vec())
    }

    /// Becomes `saved`, in the project as that is now. A field that was edited since takes the
    /// edit, and what was deleted is gone.
    ///
    /// # Errors
    /// Its scene is no longer there, or has errors. The game stays as it is.
    pub fn resume(&mut self, saved: &SavedGame) -> Result<(), Problems> {
        let (level, world, warnings) = match saved.scene() == SceneMemory::key(self) {
            true => (self.level.clone(), self.level.spawn(), self.found.to_vec()),
            false => self.destination(saved.scene())?,
        };
        self.level = level;
        self.world = world;
        self.found = warnings.into();
        self.stage = Stage { scenes: saved.visit, restarts: 0 };
        self.world.visit = saved.visit;
        let scenes = Arc::new(saved.elsewhere.clone());
        self.past = Past {
            scenes,
            checkpoint: Some(Arc::new(saved.clone())),
            brought: Resources::default(),
        };
        saved.start_run(&mut self.world);
        saved.rewind(self);
        Ok(())
    }

    pub(super) fn take_checkpoint(&mut self) {
        if std::mem::take(&mut self.world.is_checkpoint) {
            self.past.checkpoint = Some(Arc::new(self.saved()));
        }
    }

    /// Goes on in `world`, which is the running level freshly spawned, with the resources that last.
    fn begin(&mut self, world: World, lasts: impl Fn(Span) -> bool) -> World {
        self.world.note_win();
        let mut left = std::mem::replace(&mut self.world, world);
        self.world.visit = self.stage.scenes;
        self.world.take_wounds_of(&left);
        self.world.take_resources(&self.past.brought);
        for hook in self.level.registry().hooks::<KeptResource>().filter(|it| lasts(it.span)) {
            (hook.copy)(&left, &mut self.world);
        }
        self.world.continue_from(&mut left);
        left
    }
}
