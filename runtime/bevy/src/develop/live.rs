//! Bevy's world as the editor sees it.

use bevy_ecs::entity::EntityIndex;
use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;
use levelsmith_attach::{Attachable, LiveEntity};
use levelsmith_format::level::Level;
use levelsmith_runtime::basics::{Parent, Transform as Place};
use levelsmith_runtime::scene::{FieldPath, Order};
use levelsmith_runtime::schema::{EntityId, Field, Fields, Name, Record, Value};
use levelsmith_runtime::sim::{Game, Identity};

use crate::place::{carry_over, relative_to, to_place};
use crate::reflect::{Types, resources};
use crate::spawning::Spawned;
use crate::{LevelId, solid};

/// How the id starts of what the game has spawned by itself.
const SPAWNED: &str = "entity#";

pub(super) struct Live<'a> {
    pub world: &'a mut World,
    pub level: &'a mut Spawned,
    pub posed: &'a Game,
    pub types: &'a Types,
    pub frame: u64,
    /// What it was given, in order.
    pub assigned: Vec<(FieldPath, Value)>,
}

impl Live<'_> {
    fn find(&self, id: &str) -> Option<Entity> {
        let spawned = || {
            let index = EntityIndex::from_raw_u32(id.strip_prefix(SPAWNED)?.parse().ok()?)?;
            Some(self.world.entities().resolve_from_index(index))
        };
        self.level.entities.get(id).or_else(spawned).filter(|it| self.world.get_entity(*it).is_ok())
    }

    fn id_of(&self, entity: Entity) -> Option<EntityId> {
        let own = self.world.get_entity(entity).ok()?.get::<LevelId>();
        let own = own.filter(|id| self.level.entities.get(id.as_str()) == Some(entity));
        Some(own.map_or_else(
            || EntityId::new(format!("{SPAWNED}{}", entity.index_u32())),
            |id| id.0.clone(),
        ))
    }

    fn own(&self, entity: Entity) -> impl Iterator<Item = (Name, Fields)> {
        let view = self.world.entity(entity);
        let read = move |it: &crate::reflect::OwnComponent| {
            Some((it.schema.name.clone(), it.read(view, &|entity| self.id_of(entity))?))
        };
        self.types.all().iter().filter_map(read)
    }

    /// Its parent, if that is an entity of the level, and its place as seen from there.
    fn hanging(&self, entity: Entity) -> (Option<EntityId>, Place) {
        let parent = self.world.get::<ChildOf>(entity).map(ChildOf::parent);
        let parent = parent.and_then(|it| {
            Some((it, self.id_of(it).filter(|id| self.level.entities.get(id).is_some())?))
        });
        let top = parent.as_ref().map_or(self.level.root, |(parent, _)| *parent);
        (parent.map(|(_, id)| id), to_place(&relative_to(self.world, entity, top)))
    }
}

impl Attachable for Live<'_> {
    fn level(&self) -> Level {
        self.posed.level().data()
    }

    fn tick(&self) -> u64 {
        self.frame
    }

    fn ids(&self) -> Box<dyn ExactSizeIterator<Item = EntityId> + '_> {
        let mut ids = Vec::new();
        // All of an archetype have the same components.
        for entities in self.world.archetypes().iter().map(|it| it.entities()) {
            let Some(first) = entities.first().map(|it| it.id()) else { continue };
            if self.world.get::<LevelId>(first).is_some() || self.own(first).next().is_some() {
                ids.extend(entities.iter().filter_map(|it| self.id_of(it.id())));
            }
        }
        Box::new(ids.into_iter())
    }

    fn entity(&self, id: &str) -> Option<LiveEntity> {
        let entity = self.find(id)?;
        let model = &self.level.model;
        let twin = model.entity(id);
        let mut components = Vec::new();
        let (parent, place) = self.hanging(entity);
        let is_placed = twin.map_or(self.world.get::<Transform>(entity).is_some(), |it| {
            model.has::<Place>(it) || place != Place::default()
        });
        components.extend(is_placed.then(|| (Place::NAME.into(), place.to_fields())));
        components
            .extend(parent.map(|parent| (Parent::NAME.into(), Parent { parent }.to_fields())));
        let is_modelled = |name: &str| {
            ![Place::NAME, Parent::NAME].contains(&name) && self.types.named(name).is_none()
        };
        let modelled = twin.into_iter().flat_map(|it| model.components(it));
        components.extend(
            modelled
                .map(|(info, fields)| (info.name().clone(), fields))
                .filter(|(name, _)| is_modelled(name)),
        );
        components.extend(self.own(entity));
        let order = twin.and_then(|it| Some(model.get::<Identity>(it)?.order));
        Some(LiveEntity {
            order: order.unwrap_or(Order::spawned(entity.index_u32().into())),
            components,
        })
    }

    fn assign(&mut self, path: &FieldPath, value: Value) {
        self.assigned.push((path.clone(), value.clone()));
        let before = self.value(&FieldPath::new(&path.entity, &path.component));
        let Some((entity, before)) = self.find(&path.entity).zip(before) else { return };
        let Some(after) = before.clone().with_part(&path.fields, value.clone()) else { return };
        if let Some(component) = self.types.named(&path.component) {
            let mut references = Vec::new();
            after.clone().visit_references(&mut |id| references.push((id.clone(), self.find(id))));
            let entity_of = |id: &EntityId| references.iter().find(|(known, _)| known == id)?.1;
            component.assign(
                self.world,
                entity,
                &after.into_fields().changed_since(&before.into_fields()),
                &entity_of,
            );
        } else if path.component == Place::NAME {
            let old = Place::from_value(&before);
            let mut new = old;
            Field::assign(&mut new, &after);
            self.world
                .get_mut::<Transform>(entity)
                .into_iter()
                .for_each(|mut it| carry_over(&mut it, old, new));
        } else if path.component == Parent::NAME {
            let lineage = |entity| {
                std::iter::successors(Some(entity), |it| {
                    self.world.get::<ChildOf>(*it).map(ChildOf::parent)
                })
            };
            if let Some(parent) = self
                .find(&Parent::from_value(&after).parent)
                .filter(|it| lineage(*it).all(|above| above != entity))
            {
                self.world.entity_mut(entity).insert(ChildOf(parent));
            }
        } else {
            self.level.tweaks.insert(path.clone(), (value.clone(), self.posed.world().value(path)));
            self.level.model.assign(path, value);
            #[cfg(feature = "draw")]
            crate::draw::refresh(self.world, self.level);
            solid::update(self.world, &self.level.model, &self.level.entities);
        }
    }

    fn own_components(&self) -> Vec<Name> {
        self.types.all().iter().map(|it| it.schema.name.clone()).collect()
    }

    fn resources(&self) -> Vec<(Name, Value)> {
        resources(self.world, &|entity| self.id_of(entity))
    }
}
