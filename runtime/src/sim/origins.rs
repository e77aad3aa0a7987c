//! Carries edits to prefabs and to other scenes into the entities that came from them.

use std::sync::Arc;

use super::{Entity, Game, Home, Identity, Origin, World};
use crate::basics::{Parent, Transform};
use crate::scene::{Blueprint, Level, Order};
use crate::schema::{EntityId, Fields, Record, Value};

impl Origin {
    /// The origin that `entity` has once it has left `level`, which `world` runs.
    pub fn on_leaving(level: &Level, world: &World, entity: Entity) -> Option<Arc<Self>> {
        world.origin(entity).or_else(|| {
            let authored = level.blueprint(&world.id(entity))?;
            Some(Arc::new(Self { home: Home::Scene(level.path.clone()), authored }))
        })
    }
}

impl Game {
    /// Gives each entity what has changed in its [`Origin`] since it was made or last did.
    /// [`update`](Self::update) does this itself. Call it after adding entities that were put aside.
    pub fn follow_origins(&mut self) {
        let with_origin =
            |(entity, it): (Entity, &Identity)| Some((it.order, entity, it.origin.clone()?));
        let mut found: Vec<_> =
            self.world().query::<(Entity, &Identity)>().iter().filter_map(with_origin).collect();
        found.sort_by_key(|(order, ..)| *order);
        let mut has_changed = false;
        for (order, entity, origin) in found {
            let now = self.authored_in(&origin.home, &origin.authored.id);
            let Some(authored) = now.filter(|now| now.components != origin.authored.components)
            else {
                continue;
            };
            let [before, after] =
                [&origin.authored, &authored].map(|it| self.lasting(it, entity, order));
            let world = self.world_mut();
            world.take_edit(entity, &before, &after);
            world.set_origin(entity, Arc::new(Origin { home: origin.home.clone(), authored }));
            has_changed = true;
        }
        if has_changed {
            self.world_mut().settle();
        }
    }

    /// `None` if it is no longer there. The entity then stays as it is.
    pub(super) fn authored_in(&self, home: &Home, id: &EntityId) -> Option<Blueprint> {
        match home {
            Home::Scene(path) => self.level_at(path)?.blueprint(id),
            Home::Prefab { name, instance } => {
                let parts =
                    self.level().project.prefab(name)?.instantiate(instance, Order::default());
                parts.into_iter().find(|part| part.id == *id)
            }
        }
    }

    /// What of `authored` holds wherever the entity has got to: not its place in the world, and
    /// not references, which were given other ids on the way.
    fn lasting(&self, authored: &Blueprint, entity: Entity, order: Order) -> Blueprint {
        let world = self.world();
        let is_free = !world.has::<Parent>(entity);
        let mut lasting = authored.clone();
        lasting.id = world.id(entity);
        lasting.order = order;
        for (component, fields) in &mut lasting.components {
            let is_transform = self.level().registry()[*component].name() == Transform::NAME;
            let stays = |name: &str, value: &Value| {
                let mut refers = false;
                value.clone().visit_references(&mut |_| refers = true);
                let is_place = is_free && is_transform && name == "position";
                !refers && !is_place
            };
            let kept = fields.iter().filter(|(name, value)| stays(name, value));
            *fields = kept.map(|(name, value)| (name.clone(), value.clone())).collect::<Fields>();
        }
        lasting
    }
}
