//! A game's link to the tools that are attached to it.

use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use levelsmith_attach::{Attachable, Event, LiveEntity, Server};
use levelsmith_format::level::Level;

use super::{Game, Identity};
use crate::scene::{Edit, FieldPath};
use crate::schema::{ComponentInfo, EntityId, Name, Value};

/// A game's server, if it has one. Its clones share it, and the first of them to take a step once
/// the game is gone takes it over. So `game = snapshot` keeps the clients.
#[derive(Default)]
pub(crate) struct Attachment {
    server: Option<Arc<Mutex<Shared>>>,
    /// Lives as long as this very game does.
    life: Arc<()>,
}

struct Shared {
    server: Server,
    owner: Weak<()>,
}

impl Attachment {
    pub fn to(server: Server) -> Self {
        let life = Arc::new(());
        Self {
            server: Some(Arc::new(Mutex::new(Shared { server, owner: Arc::downgrade(&life) }))),
            life,
        }
    }

    fn may_serve(&self, shared: &Shared) -> bool {
        shared.owner.strong_count() == 0 || shared.owner.as_ptr() == Arc::as_ptr(&self.life)
    }

    pub fn is_open(&self) -> bool {
        self.server.as_ref().and_then(|it| it.try_lock().ok()).is_some_and(|it| self.may_serve(&it))
    }

    /// Answers the clients of `game`, then runs `tick` unless they have paused it.
    pub fn around(game: &mut Game, tick: impl FnOnce(&mut Game)) {
        let link = game.link.server.clone();
        // If it is locked, its owner is in a tick, and this is a clone.
        let shared = link.as_ref().and_then(|it| it.try_lock().ok());
        let Some(mut shared) = shared.filter(|it| game.link.may_serve(it)) else {
            return tick(game);
        };
        shared.owner = Arc::downgrade(&game.link.life);
        let server = &mut shared.server;
        server.serve(game);
        if server.begin_tick(game) {
            game.world_mut().time_systems();
            tick(game);
            let events = game.world().events().iter().map(|event| Event {
                tick: event.tick(),
                name: event.name(),
                fields: event.fields().clone(),
            });
            server.end_tick(game, events);
        } else {
            // Otherwise the last tick's sounds would play again on every step.
            game.world_mut().events.clear();
        }
    }
}

impl Clone for Attachment {
    fn clone(&self) -> Self {
        Self { server: self.server.clone(), life: Arc::default() }
    }
}

impl Attachable for Game {
    fn level(&self) -> Level {
        Game::level(self).data()
    }

    fn tick(&self) -> u64 {
        self.world().tick()
    }

    fn ids(&self) -> Box<dyn ExactSizeIterator<Item = EntityId> + '_> {
        Box::new(self.world().ids().cloned())
    }

    fn entity(&self, id: &str) -> Option<LiveEntity> {
        let world = self.world();
        let entity = world.entity(id)?;
        let components = world.components(entity).into_iter();
        Some(LiveEntity {
            order: world.get::<Identity>(entity)?.order,
            components: components.map(|(info, fields)| (info.name().clone(), fields)).collect(),
        })
    }

    fn assign(&mut self, path: &FieldPath, value: Value) {
        Game::assign(self, path, value);
    }

    fn edit(&mut self, edit: &Edit) -> Result<(), String> {
        let level = Game::level(self).edited([edit]).map_err(|error| error.to_string())?;
        self.update_project(level.project);
        Ok(())
    }

    fn value(&self, path: &FieldPath) -> Option<Value> {
        self.world().value(path)
    }

    fn own_components(&self) -> Vec<Name> {
        let registry = Game::level(self).registry();
        let components = registry.components();
        let is_own = |info: &&ComponentInfo| !registry.is_built_in(info.id());
        components.filter(is_own).map(|info| info.name().clone()).collect()
    }

    fn resources(&self) -> Vec<(Name, Value)> {
        self.world().resources().map(|(name, value)| (name.into(), value)).collect()
    }

    fn system_times(&self) -> Vec<(String, Duration)> {
        let names = Game::level(self).registry().systems().iter().map(|it| it.name().to_owned());
        names.zip(self.world().system_times().iter().copied()).collect()
    }
}
