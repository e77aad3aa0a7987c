//! Moves entities by their `Velocity`, as far as colliders let them.

use foldhash::HashMap;
use glam::Vec2;
use hecs::{EntityRef, With};

use super::collision::{Bodies, Grid, Obstacles, bodies};
use super::{Collider, Parent, Transform, Velocity, priority};
use crate::schema::{Component, Registry};
use crate::world::{Entity, Identity, System, TICKS_PER_SECOND, World};

pub(super) fn register(registry: &mut Registry) {
    registry.system(System::new("move and collide", priority::COLLISION, move_and_collide));
}

/// Where an entity wants to go on this tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Step {
    /// The entity.
    pub entity: Entity,
    /// How far, in world space.
    pub distance: Vec2,
    /// Whether it slips past the corner of a wall that less than half of it meets, as a walk
    /// should and a fall should not.
    pub slips: bool,
}

impl Step {
    /// A step that does not slip.
    pub fn new(entity: Entity, distance: Vec2) -> Self {
        Self { entity, distance, slips: false }
    }

    /// How far `velocity` goes in one tick.
    #[inline]
    pub fn distance_at(velocity: Vec2) -> Vec2 {
        Self::bounded(velocity / TICKS_PER_SECOND as f32)
    }

    /// `distance`, cut to the longest that keeps positions finite.
    #[inline]
    pub fn bounded(distance: Vec2) -> Vec2 {
        const LONGEST: f32 = 1e6;
        distance.max(Vec2::splat(-LONGEST)).min(Vec2::splat(LONGEST))
    }
}

struct Steps(fn(&mut World) -> Vec<Step>);

struct SelfPropelled(fn(EntityRef<'_>) -> bool);

impl Registry {
    /// Lets `steps` say where entities want to go on each tick, in place of their [`Velocity`] alone.
    /// They move in its order. Of several, the last one counts.
    pub fn steps(&mut self, steps: fn(&mut World) -> Vec<Step>) -> &mut Self {
        self.hook(Steps(steps))
    }

    /// A system of the plug-in moves and turns the entities with a `T`, so their [`Velocity`]
    /// neither moves them nor mirrors their sprites.
    pub fn self_propelled<T: Component>(&mut self) -> &mut Self {
        self.hook(SelfPropelled(|entity| entity.has::<T>()))
    }

    /// A test of whether an entity is self-propelled, with the hooks looked up once.
    pub(crate) fn self_propelled_test(&self) -> impl Fn(EntityRef<'_>) -> bool {
        let hooks = self.hooks::<SelfPropelled>();
        move |entity| hooks.clone().any(|SelfPropelled(is_on)| is_on(entity))
    }
}

impl World {
    /// Whether `entity` is [self-propelled](Registry::self_propelled).
    pub fn is_self_propelled(&self, entity: Entity) -> bool {
        self.view(entity).is_some_and(self.registry().self_propelled_test())
    }

    /// Visits the entities that match `Q` and that a [`Step`] may move: those that have a
    /// [`Transform`], and are neither held nor [self-propelled](Registry::self_propelled). Gives
    /// their steps in scene order.
    pub fn steps_of<Q: hecs::Query>(
        &self,
        mut step: impl FnMut(Entity, Q::Item<'_>) -> Option<Step>,
    ) -> Vec<Step> {
        let registry = self.registry();
        let is_self_propelled = registry.self_propelled_test();
        let is_free = |it: EntityRef<'_>| registry.hold_on(it).is_none() && !is_self_propelled(it);
        let mut steps = Vec::new();
        self.each_by_plan::<With<(&Identity, Q), &Transform>, _>(
            None,
            |entity| is_free(entity).then_some(()),
            |(), entity, (who, item)| {
                if let Some(step) = step(entity, item).filter(|it| it.distance != Vec2::ZERO) {
                    steps.push((who.order, step));
                }
            },
        );
        steps.sort_by_key(|(order, _)| *order);
        steps.into_iter().map(|(_, step)| step).collect()
    }
}

fn drifts(world: &mut World) -> Vec<Step> {
    world.steps_of::<&Velocity>(|entity, it| Some(Step::new(entity, Step::distance_at(it.linear))))
}

fn move_and_collide(world: &mut World) {
    let hook = world.registry().hooks().next_back().map(|Steps(steps)| *steps);
    let mut steps = hook.unwrap_or(drifts)(world);
    if steps.iter().any(|step| world.has::<Collider>(step.entity)) {
        collide(world, &mut steps);
    }
    localize(world, &mut steps);
    take(world, &steps);
    world.forget::<Bodies>();
}

fn take(world: &mut World, steps: &[Step]) {
    let mut placed = world.query_mut::<&mut Transform>();
    let mut transforms = placed.view();
    for &Step { entity, distance, .. } in steps {
        if let Some(transform) = transforms.get_mut(entity) {
            transform.position += distance;
        }
    }
}

/// Makes the distance of each step relative to what its entity hangs from.
fn localize(world: &World, steps: &mut [Step]) {
    let mut linked = world.query::<&Parent>();
    let children = linked.view();
    for step in steps.iter_mut().filter(|step| children.contains(step.entity)) {
        if let Some(parent) = world.parent_placement(step.entity) {
            step.distance = Transform { position: Vec2::ZERO, ..parent }.localize(step.distance);
        }
    }
}

/// Shortens and bends each step to what the walls and the other bodies allow.
fn collide(world: &World, steps: &mut [Step]) {
    let walls = Obstacles::walls(world);
    let mut solids = bodies(world);
    let places: HashMap<_, usize> =
        solids.iter().zip(0..).map(|(body, place)| (body.entity, place)).collect();
    let place_of = |step: &Step| places.get(&Some(step.entity)).copied();
    for step in &*steps {
        if let Some(body) = place_of(step).map(|place| &mut solids[place]) {
            body.bounds = body.bounds.expanded(Vec2::splat(step.distance.length()));
        }
    }
    let mut grid = Grid::of_bodies(solids);
    for step in steps {
        if let Some(place) = place_of(step) {
            step.distance = walls.slide(&grid.solids[place], step.distance, step.slips, &grid);
            grid.solids[place].shape.shift(step.distance);
        }
    }
}
