//! One thing that a bot has set out to do.

use glam::Vec2;

use super::sight::Me;
use crate::Rect;
use crate::basics::collision::{area_of, zone};
use crate::gameplay::stage::{PICKUP_REACH, Takeable};
use crate::gameplay::weapon::WEAPON_REACH;
use crate::gameplay::{Door, Exit, Owner, Spawner, Trigger};
use crate::rules::{Rules, Zone};
use crate::schema::EntityId;
use crate::sim::{Entity, World};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Task {
    /// Walks into a key, a trigger, a door or an exit.
    Touch,
    /// Likewise for a pickup, and even in a fight.
    Fetch,
    /// Steps off a trigger or an exit, which works only when it is entered.
    StepOff,
    /// Presses the button beside something that a rule lets it use.
    Use,
    /// Picks up a weapon.
    Take,
    /// Kills or breaks something.
    Hunt,
    /// Likewise, from a place that is in range but no nearer.
    Snipe,
    /// Stays near a spawner until it makes something.
    Await,
    /// Goes to a place of the route.
    Pass,
    /// Goes to what holds it up, to give up there.
    Despair,
}

#[derive(Clone, Debug)]
pub(super) struct Errand {
    pub task: Task,
    /// What it is about. Empty for a place.
    pub id: EntityId,
    /// Where the player's middle has to get to.
    pub area: Rect,
    /// Where it walks on to from there.
    pub aim: Vec2,
    /// The way there, the last point first.
    pub path: Vec<Vec2>,
}

impl Errand {
    pub fn passing(place: Vec2) -> Self {
        const NEAR: f32 = 20.0;
        let area = Rect::centered(place, Vec2::splat(2.0 * NEAR));
        Self { task: Task::Pass, id: EntityId::default(), area, aim: place, path: Vec::new() }
    }

    /// `None` if `entity` is nowhere.
    pub fn new(me: &Me<'_>, task: Task, entity: Entity) -> Option<Self> {
        const BESIDE: f32 = 10.0;
        const IN_SIGHT: f32 = 90.0;
        let world = me.world;
        let covered = covered_by(world, entity)?;
        let touching = covered.expanded(me.body.size() / 2.0);
        let task =
            if task == Task::Touch && is_occupied(world, entity) { Task::StepOff } else { task };
        let is_zone = is_zone(world, entity);
        let area = match task {
            Task::Touch | Task::Fetch if is_zone => touching,
            Task::Touch | Task::Fetch | Task::Use => {
                touching.expanded(Vec2::splat(PICKUP_REACH * 0.7))
            }
            Task::Take => {
                let middle = world.placement(entity)?.position + me.here - me.origin;
                Rect::centered(middle, Vec2::splat(WEAPON_REACH * 1.4))
            }
            Task::Await => touching.expanded(Vec2::splat(IN_SIGHT)),
            _ => touching.expanded(Vec2::splat(BESIDE)),
        };
        Some(Self { task, id: world.id(entity), area, aim: covered.center(), path: Vec::new() })
    }

    /// Whether the way there may end at `place`.
    pub fn ends_at(&self, me: &Me<'_>, place: Vec2) -> bool {
        let is_inside = self.area.contains(place);
        let is_seen = || match me.world.entity(&self.id) {
            Some(entity) => me.sees_entity(place, entity, self.aim),
            None => me.sees(place, self.aim),
        };
        match self.task {
            Task::StepOff => !is_inside,
            Task::Hunt | Task::Await | Task::Pass => is_inside && is_seen(),
            Task::Snipe => {
                let reach = self.area.size().x / 2.0;
                is_inside && place.distance(self.aim) <= reach && is_seen()
            }
            _ => is_inside,
        }
    }

    /// Whether it is to use something, and would use just that by a press now.
    pub fn can_use(&self, me: &Me<'_>) -> bool {
        self.task == Task::Use
            && me.world.usable(me.entity).is_some_and(|(it, _)| me.world.id(it) == self.id)
    }

    pub fn is_done(&self, me: &Me<'_>) -> bool {
        let world = me.world;
        let Some(entity) = world.entity(&self.id) else {
            return self.task != Task::Pass || self.area.contains(me.here);
        };
        match self.task {
            Task::Touch => {
                is_occupied(world, entity)
                    || world.get::<Door>(entity).is_some_and(|door| door.open)
                    || world.get::<Trigger>(entity).is_some_and(|it| it.once && it.has_fired)
            }
            Task::StepOff => !is_occupied(world, entity),
            Task::Take => world.has::<Owner>(entity),
            Task::Await => world
                .get::<Spawner>(entity)
                .is_none_or(|it| !it.alive.is_empty() || !it.active || it.is_beaten()),
            _ => false,
        }
    }
}

/// The area in which `entity` acts, or else its body.
pub(super) fn covered_by(world: &World, entity: Entity) -> Option<Rect> {
    let size = world.get::<Exit>(entity).map(|exit| exit.size);
    let own = || if is_zone(world, entity) { world.area(entity) } else { area_of(world, entity) };
    let area = size.map_or_else(own, |size| zone(world, entity, size));
    area.map(|area| area.bounds())
}

/// Whether it acts on being entered.
fn is_zone(world: &World, entity: Entity) -> bool {
    let is_taken = world.view(entity).is_some_and(|it| it.satisfies::<Takeable>());
    let is_wired = world.has::<Rules>(entity) || world.has::<Zone>(entity);
    world.has::<Trigger>(entity) || world.has::<Exit>(entity) || is_wired && !is_taken
}

fn is_occupied(world: &World, entity: Entity) -> bool {
    let is_stood_in = || {
        let body = world.controlled().and_then(|it| area_of(world, it));
        body.zip(world.area(entity)).is_some_and(|(body, area)| body.gap(&area).distance <= 0.0)
    };
    let exit = world.get::<Exit>(entity).map(|exit| exit.is_occupied);
    let trigger = world.get::<Trigger>(entity).map(|trigger| trigger.is_occupied);
    match exit.into_iter().chain(trigger).max() {
        Some(is_occupied) => is_occupied,
        None => is_zone(world, entity) && is_stood_in(),
    }
}
