//! What a bot knows of itself, and what it has noticed round it.

use std::collections::VecDeque;

use glam::Vec2;
use hecs::Or;

use super::Mind;
use crate::Rect;
use crate::basics::collision::{Obstacles, Solid, area_of, mounts, moves};
use crate::gameplay::fighting::{VIEW, are_allies};
use crate::gameplay::ground::harmful_ground;
use crate::gameplay::{
    Behavior, Enemy, Hazard, Health, Input, Mana, Movement, Projectile, Team, Transform, Velocity,
    Weapon,
};
use crate::scene::Order;
use crate::schema::{EntityId, Name};
use crate::sim::{Entity, Identity, TICK_SECONDS, World};

/// The player, on one tick.
pub(super) struct Me<'w> {
    pub world: &'w World,
    pub mind: Mind,
    pub entity: Entity,
    /// Where its `Transform` is, which its weapons go by.
    pub origin: Vec2,
    pub body: Rect,
    /// The middle of its body, which its ways go by.
    pub here: Vec2,
    pub speed: f32,
    /// The weapon in hand, then the other.
    pub weapons: [Option<(Entity, hecs::Ref<'w, Weapon>)>; 2],
    pub mana: Option<hecs::Ref<'w, Mana>>,
    /// Walls, and all that moves.
    pub obstacles: Obstacles,
}

impl<'w> Me<'w> {
    pub fn of(world: &'w World, mind: Mind) -> Option<Self> {
        let entity = world.controlled().filter(|it| world.has::<Input>(*it))?;
        let body = area_of(world, entity)?.bounds();
        let weapon = |it: Option<Entity>| Some((it?, world.get::<Weapon>(it?)?));
        Some(Self {
            world,
            mind,
            entity,
            origin: world.placement(entity)?.position,
            body,
            here: body.center(),
            speed: world.get::<Movement>(entity).map_or(Movement::default(), |it| *it).speed,
            weapons: world.weapons_of(entity).map(weapon),
            mana: world.get::<Mana>(entity),
            obstacles: Obstacles::all(world),
        })
    }

    /// How far it walks between two thoughts.
    pub fn stride(&self) -> f32 {
        self.speed * self.mind.ticks_a_thought() as f32 * TICK_SECONDS
    }

    /// The share of its health that it has left.
    pub fn fitness(&self) -> f32 {
        self.world.get::<Health>(self.entity).map_or(1.0, |it| it.current / it.max.max(1e-6))
    }

    pub fn can_hurt(&self, entity: Entity) -> bool {
        self.world.has::<Health>(entity)
            && !are_allies(self.world, self.entity, entity)
            && self.world.lineage(entity).all(|it| it != self.entity)
    }

    /// Whether `solid` is in the way of a walk. What walks itself will have gone by then.
    pub fn is_fixed(&self, solid: &Solid) -> bool {
        solid.root != Some(self.entity)
            && solid.root.is_none_or(|it| speed_of(self.world, it) == 0.0)
    }

    /// Whether `solid` hides what lies behind it. One looks past what can be broken or killed.
    pub fn is_opaque(&self, solid: &Solid) -> bool {
        let is_passed =
            |it: Entity| self.world.has::<Health>(it) || are_allies(self.world, self.entity, it);
        solid.root != Some(self.entity) && !solid.entity.is_some_and(is_passed)
    }

    pub fn sees(&self, from: Vec2, to: Vec2) -> bool {
        self.obstacles.sees(from, to, |it| self.is_opaque(it))
    }

    /// Whether `entity`, whose middle is `at`, shows. Of one that is mounted, what sticks out does.
    pub fn sees_entity(&self, from: Vec2, entity: Entity, at: Vec2) -> bool {
        let edge = || {
            mounts(self.world, entity).next()?;
            let bounds = area_of(self.world, entity)?.bounds();
            Some(from.max(bounds.min).min(bounds.max))
        };
        self.sees(from, at) || edge().is_some_and(|edge| self.sees(from, edge))
    }

    pub fn can_walk_straight_to(&self, to: Vec2) -> bool {
        self.obstacles.is_clear(self.body, to - self.here, |solid| self.is_fixed(solid))
    }

    /// The areas that stay where they are and hurt it, each with its damage.
    pub fn traps(&self) -> Vec<(Rect, f32)> {
        let world = self.world;
        let trap = |entity: Entity| {
            let hazard = world.get::<Hazard>(entity).filter(|it| it.damage > 0.0)?;
            let is_still = !moves(world.view(entity)?, world.registry());
            let area = hazard.area(world, entity).filter(|_| is_still)?;
            (!are_allies(world, self.entity, entity)).then(|| (area.bounds(), hazard.damage))
        };
        let entities = world.in_order::<&Hazard>().into_iter().filter_map(trap);
        entities.chain(harmful_ground(world)).collect()
    }
}

/// How fast `entity` may go by itself.
fn speed_of(world: &World, entity: Entity) -> f32 {
    match world.get::<Enemy>(entity) {
        Some(enemy) if enemy.behavior == Behavior::Turret => 0.0,
        Some(_) => world.get::<Movement>(entity).map_or(Movement::default(), |it| *it).speed,
        None => world.get::<Velocity>(entity).map_or(0.0, |it| it.linear.length()),
    }
}

/// Something to fight, to break or to keep away from.
#[derive(Clone)]
pub(super) struct Foe {
    pub entity: Entity,
    pub order: Order,
    pub bounds: Rect,
    pub velocity: Vec2,
    /// With none, the bot cannot hurt it.
    pub health: Option<f32>,
    /// Whether it is after the player.
    pub is_alert: bool,
    pub hurts_on_touch: bool,
    pub is_armed: bool,
}

impl Foe {
    pub fn of(me: &Me<'_>, entity: Entity) -> Option<Self> {
        let world = me.world;
        let walk = world.get::<Input>(entity).filter(|_| world.has::<Enemy>(entity));
        let walk = walk.map(|it| it.move_direction.clamp_length_max(1.0) * speed_of(world, entity));
        let drift = || world.get::<Velocity>(entity).map(|it| it.linear);
        Some(Self {
            entity,
            order: world.get::<Identity>(entity)?.order,
            bounds: area_of(world, entity)?.bounds(),
            velocity: walk.or_else(drift).unwrap_or_default(),
            health: world
                .get::<Health>(entity)
                .filter(|_| me.can_hurt(entity))
                .map(|it| it.current),
            is_alert: world.get::<Enemy>(entity).is_some_and(|enemy| enemy.is_alert),
            hurts_on_touch: world.get::<Hazard>(entity).is_some_and(|it| it.damage > 0.0),
            is_armed: world.weapons_of(entity)[0].is_some(),
        })
    }

    pub fn center(&self) -> Vec2 {
        self.bounds.center()
    }
}

/// A shot that would hurt.
pub(super) struct Shot {
    pub position: Vec2,
    pub velocity: Vec2,
    pub size: f32,
    /// The seconds that it has left to fly.
    pub life: f32,
}

/// What it has noticed, in scene order.
pub(super) struct View {
    pub foes: Vec<Foe>,
    pub shots: Vec<Shot>,
}

/// Things take the reaction time to be noticed.
#[derive(Clone, Default)]
pub(super) struct Senses {
    /// The foes in sight, each with the tick from which it is noticed and the last on which it showed.
    sighted: Vec<(Order, u64, u64)>,
    /// For recent ticks, the newest shot that there was.
    newest_shots: VecDeque<(u64, Order)>,
    /// Whether it takes over from a player who has noticed all that there is.
    is_aware: bool,
}

impl Senses {
    pub fn aware() -> Self {
        Self { is_aware: true, ..Self::default() }
    }

    pub fn look(&mut self, me: &Me<'_>) -> View {
        let view = View { foes: self.foes(me), shots: self.shots(me) };
        self.is_aware = false;
        view
    }

    fn foes(&mut self, me: &Me<'_>) -> Vec<Foe> {
        /// How long it keeps a foe in mind that has gone behind something.
        const MEMORY_TICKS: u64 = 90;
        /// What comes round a corner from this near is heard.
        const EARSHOT: f32 = 40.0;
        let world = me.world;
        let tick = world.tick();
        self.sighted.retain(|(_, _, last)| tick - last <= MEMORY_TICKS);
        let mut foes = Vec::new();
        for entity in world.in_order::<Or<&Enemy, (&Hazard, Or<&Velocity, &Input>)>>() {
            let Some(at) = world.placement(entity).map(|at| at.position) else { continue };
            let distance = at.distance(me.here);
            let is_friend = || entity == me.entity || are_allies(world, me.entity, entity);
            let is_hidden = || distance > EARSHOT && !me.sees_entity(me.here, entity, at);
            if distance > VIEW || is_friend() || is_hidden() {
                continue;
            }
            let Some(foe) = Foe::of(me, entity) else { continue };
            let delay = if self.is_aware { 0 } else { me.mind.reaction_ticks() };
            let known = self.sighted.iter().position(|(order, ..)| *order == foe.order);
            let index = known.unwrap_or_else(|| {
                self.sighted.push((foe.order, tick + delay, tick));
                self.sighted.len() - 1
            });
            self.sighted[index].2 = tick;
            foes.extend((self.sighted[index].1 <= tick).then_some(foe));
        }
        foes
    }

    fn shots(&mut self, me: &Me<'_>) -> Vec<Shot> {
        let world = me.world;
        let tick = world.tick();
        let id = world.id(me.entity);
        let team = world.get::<Team>(me.entity).map(|it| it.name.clone()).unwrap_or_default();
        let mut hostile = Vec::new();
        for (who, shot, at, flight) in
            &mut world.query::<(&Identity, &Projectile, &Transform, &Velocity)>()
        {
            if at.position.distance(me.here) <= VIEW && is_hostile_shot(shot, &id, &team) {
                let life = shot.range_left / flight.linear.length().max(1.0);
                let position = at.position;
                hostile.push((
                    who.order,
                    Shot { position, velocity: flight.linear, size: shot.size, life },
                ));
            }
        }
        hostile.sort_by_key(|(order, _)| *order);
        let delay = if self.is_aware { 0 } else { me.mind.reaction_ticks() };
        self.newest_shots.extend(hostile.last().map(|(order, _)| (tick + delay, *order)));
        while self.newest_shots.get(1).is_some_and(|(due, _)| *due <= tick) {
            self.newest_shots.pop_front();
        }
        let newest = self.newest_shots.front().filter(|(due, _)| *due <= tick).map(|it| it.1);
        let attention = 0.35 + 0.65 * me.mind.skill.caution;
        hostile
            .retain(|(order, _)| Some(*order) <= newest && me.mind.luck(order.entry) < attention);
        hostile.into_iter().map(|(_, shot)| shot).collect()
    }
}

pub(super) fn is_hostile_shot(shot: &Projectile, player: &EntityId, team: &Name) -> bool {
    shot.blow.attacker != *player && (team.is_empty() || shot.blow.team != *team)
}

/// The room between two rectangles.
pub(super) fn gap_between(one: Rect, other: Rect) -> f32 {
    (one.min - other.max).max(other.min - one.max).max(Vec2::ZERO).length()
}
