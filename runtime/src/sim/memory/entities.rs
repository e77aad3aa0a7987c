//! How one entity differs from what is authored.

use std::path::Path;
use std::sync::Arc;

use super::{Stored, read_state};
use crate::basics::Transform;
use crate::scene::{Blueprint, Order};
use crate::schema::{EntityId, Field, Fields, Kind, PrefabName, Record, Value};
use crate::sim::{Entity, Game, Home, Identity, Origin, World};

#[derive(Field, Clone, Debug, Default, PartialEq)]
pub(super) struct EntityMemory {
    pub id: String,
    /// With none, the scene lists it.
    arrival: Option<Arrival>,
    /// The components that it has lost.
    without: Vec<String>,
    changes: Vec<Change>,
}

/// Of an entity that was spawned or brought.
#[derive(Field, Clone, Debug, Default, PartialEq)]
struct Arrival {
    /// Its place in scene order.
    entry: i64,
    part: u32,
    /// The scene or the prefab that it was authored in. With neither, code has made it.
    scene: String,
    prefab: String,
    instance: String,
    /// Its id there.
    authored_as: String,
    /// Of what the player has brought: its components, in case its scene no longer has it.
    whole: Vec<Stored>,
}

/// The fields of one component that the game has changed, as RON.
#[derive(Field, Clone, Debug, Default, PartialEq)]
struct Change {
    component: String,
    now: String,
    /// What they were authored as. One that was edited since takes the edit.
    was: String,
}

impl EntityMemory {
    /// `listed` is how the running scene has it, if it does. `None` if it is still just that.
    pub fn of(world: &World, entity: Entity, listed: Option<&Blueprint>) -> Option<Self> {
        let origin = world.origin(entity);
        let authored = listed.or(origin.as_ref().map(|origin| &origin.authored));
        let live = world.components(entity);
        // An edit of where it starts must not move one that has come a long way since.
        let keeps_place = listed.is_none() || world.all_controlled().contains(&entity);
        let mut changes = Vec::new();
        for (info, fields) in &live {
            let before = authored.and_then(|it| Some(info.complete(it.component(info.id())?)));
            let is_pinned =
                |name: &str| keeps_place && info.name() == Transform::NAME && name == "position";
            let old = |name: &str| before.as_ref()?.get(name).filter(|_| !is_pinned(name));
            let changed: Vec<_> = fields.iter().filter(|it| old(it.0) != Some(it.1)).collect();
            if before.is_none() || !changed.is_empty() {
                let now = changed.iter().map(|(name, value)| (name.as_str(), Value::clone(value)));
                let was = changed.iter().filter_map(|it| Some((it.0.as_str(), old(it.0)?.clone())));
                changes.push(Change {
                    component: info.name().to_string(),
                    now: now.collect::<Fields>().to_string(),
                    was: was.collect::<Fields>().to_string(),
                });
            }
        }
        let lost = authored.into_iter().flat_map(|it| &it.components);
        let lost = lost.filter(|(id, _)| live.iter().all(|(info, _)| info.id() != *id));
        let without: Vec<_> =
            lost.map(|(id, _)| world.registry()[*id].name().to_string()).collect();
        let order = world.get::<Identity>(entity)?.order;
        let arrival =
            listed.is_none().then(|| Arrival::of(world, entity, order, origin.as_deref()));
        let is_changed = arrival.is_some() || !without.is_empty() || !changes.is_empty();
        is_changed.then(|| Self { id: world.id(entity).to_string(), arrival, without, changes })
    }

    pub fn is_listed(&self) -> bool {
        self.arrival.is_none()
    }

    /// Makes it so in `game`, whose level is freshly spawned.
    pub fn restore(&self, game: &mut Game) {
        let entity = match &self.arrival {
            Some(arrival) => arrival.spawn(game, &self.id),
            None => game.world().entity(&self.id),
        };
        // What was deleted from its file since is gone here too.
        let Some(entity) = entity else { return };
        let world = game.world_mut();
        let project = world.project().clone();
        let authored = match world.origin(entity) {
            Some(origin) => Some(origin.authored.clone()),
            None => game.level().blueprint(&self.id).filter(|_| self.is_listed()),
        };
        let world = game.world_mut();
        for info in self.without.iter().filter_map(|name| project.registry().find(name)) {
            world.remove_component(entity, info.id());
        }
        for Change { component, now, was } in &self.changes {
            let Some(info) = project.registry().find(component) else { continue };
            let kind = Kind::Struct(info.schema().clone());
            let read = |ron| read_state(component, &kind, ron).map(Value::into_fields);
            let Some((now, was)) = read(now).zip(read(was)) else { continue };
            let given = authored.as_ref().and_then(|it| it.component(info.id()));
            let current = given.map(|given| info.complete(given));
            let holds = |name: &str| {
                was.get(name)
                    .is_none_or(|was| current.as_ref().and_then(|it| it.get(name)) == Some(was))
            };
            let kept = now.iter().filter(|(name, _)| holds(name));
            let kept: Fields = kept.map(|(name, value)| (name.clone(), value.clone())).collect();
            if current.is_some() || was.is_empty() {
                world.put_fields(entity, info.id(), &kept);
            }
        }
    }
}

impl Arrival {
    fn of(world: &World, entity: Entity, order: Order, origin: Option<&Origin>) -> Self {
        let mut arrival = Self { entry: order.entry as i64, part: order.part, ..Self::default() };
        match origin.map(|origin| &origin.home) {
            Some(Home::Scene(path)) => {
                arrival.scene = super::scene::key_of(world.project(), path);
                let components = world.components(entity).into_iter();
                let stored = components.map(|(info, it)| Stored {
                    name: info.name().to_string(),
                    ron: it.to_string(),
                });
                arrival.whole = stored.collect();
            }
            Some(Home::Prefab { name, instance }) => {
                arrival.prefab = name.to_string();
                arrival.instance = instance.to_string();
            }
            None => {}
        }
        arrival.authored_as = origin.map(|it| it.authored.id.to_string()).unwrap_or_default();
        arrival
    }

    fn home(&self, game: &Game) -> Option<Home> {
        if !self.prefab.is_empty() {
            let name = PrefabName::new(&self.prefab);
            return Some(Home::Prefab { name, instance: EntityId::new(&self.instance) });
        }
        let file = || game.level().project.file(crate::schema::AssetKind::Scene, &self.scene);
        let path = || file().unwrap_or_else(|| Path::new(&self.scene).to_owned());
        (!self.authored_as.is_empty()).then(|| Home::Scene(path()))
    }

    fn spawn(&self, game: &mut Game, id: &str) -> Option<Entity> {
        let home = self.home(game);
        let is_from_prefab = matches!(home, Some(Home::Prefab { .. }));
        let origin = home.and_then(|home| {
            let authored = game.authored_in(&home, &EntityId::new(&self.authored_as))?;
            Some(Arc::new(Origin { home, authored }))
        });
        if origin.is_none() && is_from_prefab {
            return None;
        }
        let mut blueprint = origin.as_ref().map(|it| it.authored.clone()).unwrap_or_default();
        blueprint.id = id.into();
        blueprint.order = Order { entry: self.entry as u64, part: self.part };
        let world = game.world_mut();
        let entity = world.spawn_blueprint(&blueprint);
        let project = world.project().clone();
        for Stored { name, ron } in self.whole.iter().filter(|_| origin.is_none()) {
            let Some(info) = project.registry().find(name) else { continue };
            if let Some(value) = read_state(name, &Kind::Struct(info.schema().clone()), ron) {
                world.put_fields(entity, info.id(), &value.into_fields());
            }
        }
        origin.into_iter().for_each(|origin| world.set_origin(entity, origin));
        Some(entity)
    }
}
