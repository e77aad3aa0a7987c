//! A game's link to the tools that are attached to it.

use std::time::Duration;

use levelsmith_attach::{Attachable, Event, LiveEntity, Server};
use levelsmith_format::level::Level;

use super::{Game, Identity};
use crate::scene::{Edit, FieldPath};
use crate::schema::{ComponentInfo, EntityId, Name, Value};

/// A game's server, if it has one. A clone has none, since snapshots are not what clients watch.
#[derive(Default)]
pub(crate) struct Attachment(Option<Box<Server>>);

impl Attachment {
    pub fn to(server: Server) -> Self {
        Self(Some(Box::new(server)))
    }

    pub fn is_open(&self) -> bool {
        self.0.is_some()
    }

    /// Answers the clients of `game`, then runs `tick` unless they have paused it.
    pub fn around(game: &mut Game, tick: impl FnOnce(&mut Game)) {
        let Some(mut server) = game.link.0.take() else { return tick(game) };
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
        game.link.0 = Some(server);
    }
}

impl Clone for Attachment {
    fn clone(&self) -> Self {
        Self(None)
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

    fn system_times(&self) -> Vec<(String, Duration)> {
        let names = Game::level(self).registry().systems().iter().map(|it| it.name().to_owned());
        names.zip(self.world().system_times().iter().copied()).collect()
    }
}
