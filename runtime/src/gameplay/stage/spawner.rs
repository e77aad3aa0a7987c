//! Spawners, and their waves.

use std::sync::Once;

use glam::Vec2;

use super::range_guide;
use crate::Rect;
use crate::basics::collision::{Convex, Obstacles};
use crate::gameplay::Transform;
use crate::gameplay::bursts::{self, BurstKind};
use crate::gameplay::events::Spawned;
use crate::gameplay::limits::MAX_SPAWNING_ENTITIES;
use crate::schema::{Component, EntityId, Field, PrefabName, Registry};
use crate::sim::{Entity, Figure, Remark, World, ticks_in};

pub(super) fn register(registry: &mut Registry) {
    registry.component::<Spawner>().explained_by(explain).outlined_by(|world, entity| {
        let placed = world.get::<Spawner>(entity).zip(world.placement(entity));
        range_guide(
            placed.map(|(it, at)| Figure::Circle { center: at.position, radius: it.radius }),
        )
    });
}

/// Makes waves of prefabs. The next wave comes when the last one is gone.
#[derive(Component, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Spawner {
    /// The waves, in order.
    pub waves: Vec<Wave>,
    /// Whether it runs. A Trigger, an Encounter or a rule can start and stop it.
    pub active: bool,
    /// The time between two spawns of one wave.
    #[schema(unit = "s", min = 0, slider = 0..=5)]
    pub interval: f32,
    /// The time between the end of one wave and the next.
    #[schema(unit = "s", min = 0, slider = 0..=10)]
    pub pause: f32,
    /// How far from it they appear.
    #[schema(unit = "px", min = 0, slider = 0..=200, handle = Radius)]
    pub radius: f32,
    /// Whether it starts again after the last wave.
    pub repeats: bool,
    /// The running wave, from 0.
    #[schema(runtime, group = "State")]
    pub wave: usize,
    /// How many of that wave it has made.
    #[schema(runtime, group = "State")]
    pub spawned: u32,
    /// Those of them that are still there.
    #[schema(runtime, group = "State")]
    pub alive: Vec<EntityId>,
    /// The time to its next spawn.
    #[schema(runtime, group = "State", unit = "ticks")]
    pub wait: u64,
}

/// One wave of a [`Spawner`].
#[derive(Field, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Wave {
    /// What appears.
    pub prefab: PrefabName,
    /// How many.
    #[schema(max = 10_000, slider = 1..=20)]
    pub count: u32,
}

impl Default for Wave {
    fn default() -> Self {
        Self { prefab: "slime".into(), count: 3 }
    }
}

impl Default for Spawner {
    fn default() -> Self {
        Self {
            waves: vec![Wave::default()],
            active: true,
            interval: 0.6,
            pause: 1.5,
            radius: 16.0,
            repeats: false,
            wave: 0,
            spawned: 0,
            alive: Vec::new(),
            wait: 0,
        }
    }
}

impl Spawner {
    /// Whether its last wave is gone.
    pub(crate) fn is_beaten(&self) -> bool {
        self.wave >= self.waves.len()
    }

    /// Lets a tick pass, and gives what to make on it.
    fn advance(&mut self, world: &World) -> Option<PrefabName> {
        self.alive.retain(|id| world.entity(id).is_some());
        self.wait = self.wait.saturating_sub(1);
        let wave = self.waves.get(self.wave)?;
        if self.spawned < wave.count {
            return (self.wait == 0).then(|| wave.prefab.clone());
        }
        if self.alive.is_empty() {
            (self.wave, self.spawned, self.wait) = (self.wave + 1, 0, ticks_in(self.pause.into()));
            self.wave = if self.repeats && self.is_beaten() { 0 } else { self.wave };
        }
        None
    }
}

pub(super) fn run(world: &mut World) {
    for entity in world.in_order::<(&Spawner, &Transform)>() {
        let running = world.get_mut::<Spawner>(entity).filter(|it| it.active && !it.is_beaten());
        let Some(mut spawner) = running.map(std::mem::take) else { continue };
        if let Some(prefab) = spawner.advance(world).filter(|_| has_room(world)) {
            let position = free_place(world, entity, spawner.radius);
            if let Some(made) = world.spawn_prefab_at(&prefab, position) {
                world.join_layer(made, world.layer_entity(entity));
                spawner.alive.push(world.id(made));
                world.emit(Spawned { entity: world.id(made), spawner: world.id(entity) });
                bursts::burst(world, BurstKind::Summon, position, Vec2::Y);
            }
            (spawner.spawned, spawner.wait) =
                (spawner.spawned + 1, ticks_in(spawner.interval.into()));
        }
        world
            .get_mut::<Spawner>(entity)
            .into_iter()
            .for_each(|slot| std::mem::swap(slot, &mut spawner));
    }
}

fn has_room(world: &World) -> bool {
    static SAID: Once = Once::new();
    let has_room = world.len() < MAX_SPAWNING_ENTITIES;
    if !has_room {
        SAID.call_once(|| {
            log::warn!("spawners wait while there are {MAX_SPAWNING_ENTITIES} entities, the limit")
        });
    }
    has_room
}

/// A place within `radius` that is on this side of the walls and clear, or else the middle.
fn free_place(world: &mut World, spawner: Entity, radius: f32) -> Vec2 {
    const TRIES: usize = 8;
    const ROOM: Vec2 = Vec2::splat(20.0);
    let center = world.placement(spawner).unwrap_or_default().position;
    let walls = Obstacles::walls(world);
    let all = Obstacles::all(world);
    for _ in 0..TRIES {
        let way = Vec2::from_angle(world.random() * std::f32::consts::TAU);
        let offset = way * radius * world.random().sqrt();
        let room = Convex::Box(Rect::centered(center + offset, ROOM));
        let eye = Convex::point(center).bounds();
        if all.overlap(&room, |_| true).is_none()
            && walls.is_clear(eye, offset, |wall| wall.entity != Some(spawner))
        {
            return center + offset;
        }
    }
    center
}

fn explain(world: &World, entity: Entity) -> Vec<Remark> {
    let Some(spawner) = world.get::<Spawner>(entity) else { return Vec::new() };
    let Spawner { wave, waves, alive, .. } = &*spawner;
    vec![if waves.is_empty() {
        Remark::Obstacle("It has no waves.".into())
    } else if spawner.is_beaten() {
        Remark::Obstacle("Its last wave is beaten.".into())
    } else if !spawner.active {
        Remark::Obstacle("It is not active: it waits for a Trigger, an Encounter or a rule.".into())
    } else if world.len() >= MAX_SPAWNING_ENTITIES {
        Remark::Obstacle(format!("There are {MAX_SPAWNING_ENTITIES} entities, the limit."))
    } else {
        Remark::Fact(format!("Wave {} of {}, with {} alive.", wave + 1, waves.len(), alive.len()))
    }]
}
