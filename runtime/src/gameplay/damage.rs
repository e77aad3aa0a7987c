//! Teams, hits, hazards, death and drops.

use glam::Vec2;

use super::bursts::{self, BurstKind};
use super::events::{Died, Hit};
use super::hierarchy::Family;
use super::movement::knock_back;
use super::weapon::let_go;
use super::{Health, Metrics, Player, Progress, Weapon, fighting, priority, range_guide};
use crate::basics::collision::{Convex, Obstacles, area_of, mounts, moves, zone};
use crate::replay::MarkKind;
use crate::schema::{Component, EntityId, Field, Name, PrefabName, Registry};
use crate::sim::{Entity, Identity, System, World, Wound, ticks_in};

pub(super) fn register(registry: &mut Registry) {
    registry.component::<Team>();
    registry.component::<Hazard>().outlined_by(|world, entity| {
        let area = world.get::<Hazard>(entity).and_then(|hazard| hazard.area(world, entity));
        range_guide(area.map(|area| area.figure()))
    });
    registry.derived_column("damage a second", |it: &Hazard| {
        it.damage / it.interval.max(crate::sim::TICK_SECONDS)
    });
    registry.component::<Drops>();
    registry.mark(MarkKind::Harm, "was hit", |hit: Hit| hit.target);
    registry.mark(MarkKind::Death, "died", |died: Died| died.entity);
    registry.system(System::new("hazards", priority::DAMAGE, hurt_on_touch));
    registry.system(System::new("death", priority::DAMAGE, bury));
}

/// Shots and swings pass through members of the attacker's own team. An entity without a team is
/// hurt by everyone but itself.
#[derive(Component, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Team {
    /// The team's name, such as heroes or monsters.
    pub name: Name,
}

/// Hurts what moves and touches it. A tile or a terrain can have one too.
#[derive(Component, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hazard {
    /// The health that a touch takes.
    #[schema(min = 0, slider = 0..=50)]
    pub damage: f32,
    /// The least time between two hits.
    #[schema(unit = "s", min = 0, slider = 0..=2)]
    pub interval: f32,
    /// How far a hit pushes.
    #[schema(unit = "px", min = 0, slider = 0..=64)]
    pub knockback: f32,
    /// The width and height of the area that hurts. With none, its Collider does.
    #[schema(unit = "px", min = 0, handle = Size)]
    pub size: Option<Vec2>,
    /// The tick of the last hit.
    #[schema(runtime, unit = "tick")]
    pub last_hit_at: Option<u64>,
}

impl Default for Hazard {
    fn default() -> Self {
        Self { damage: 10.0, interval: 0.8, knockback: 16.0, size: None, last_hit_at: None }
    }
}

/// What the entity leaves behind when it dies.
#[derive(Component, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Drops {
    /// Each is rolled for on its own.
    pub items: Vec<Loot>,
}

/// One thing that may drop.
#[derive(Field, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Loot {
    /// What appears.
    pub prefab: PrefabName,
    /// How likely that is, from 0 to 1.
    #[schema(min = 0, max = 1, slider = 0..=1)]
    pub chance: f32,
}

impl Default for Loot {
    fn default() -> Self {
        Self { prefab: "health_potion".into(), chance: 1.0 }
    }
}

/// An attack on its way to a target. It outlives its attacker.
#[derive(Field, Clone, Debug, Default, PartialEq)]
pub(super) struct Blow {
    /// Who made it.
    pub attacker: EntityId,
    /// The attacker's team.
    pub team: Name,
    /// The health that it takes.
    pub damage: f32,
    /// How far it pushes.
    #[schema(unit = "px")]
    pub knockback: f32,
    /// Whether the run's metrics count it.
    pub scores: bool,
    /// Whether it counts among the attempts in fights, and is yet to hit.
    pub is_attempt: bool,
    /// The weapon that made it; empty for a touch.
    pub weapon: EntityId,
}

/// What came of a [`Blow`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Landing {
    /// The target cannot be hurt now.
    Warded,
    Landed,
    /// It counts in the metrics as a hit on a foe.
    Scored,
}

impl Blow {
    pub fn by(world: &World, attacker: Entity, damage: f32, knockback: f32) -> Self {
        let team = world.get::<Team>(attacker).map(|team| team.name.clone()).unwrap_or_default();
        Self { attacker: world.id(attacker), team, damage, knockback, ..Self::default() }
    }

    /// Whether it passes through `target`: the attacker, a part of it, what it is mounted on, an
    /// ally, or a corpse.
    pub fn spares(&self, world: &World, target: Entity) -> bool {
        let is_attacker = |it| world.get::<Identity>(it).is_some_and(|who| who.id == self.attacker);
        let stands_on_it = |attacker| mounts(world, attacker).any(|mount| mount == target);
        world.lineage(target).any(is_attacker)
            || world.entity(&self.attacker).is_some_and(stands_on_it)
            || self.is_ally(world, target)
            || world.get::<Health>(target).is_some_and(|health| health.current <= 0.0)
    }

    fn is_ally(&self, world: &World, target: Entity) -> bool {
        world.get::<Team>(target).is_some_and(|t| !t.name.is_empty() && t.name == self.team)
    }

    /// Counts it as a hit. One that was made with no foe in sight is an attempt after all.
    pub fn count_hit(&mut self, world: &mut World) {
        let was_attempt = std::mem::take(&mut self.is_attempt);
        world.change_resource(|metrics: &mut Metrics| {
            metrics.hits += 1;
            metrics.attempts_in_fights += u64::from(!was_attempt);
        });
    }

    /// Hits `target` at `position`, pushing it along `heading`.
    pub fn land(
        &self,
        world: &mut World,
        target: Entity,
        position: Vec2,
        heading: Vec2,
    ) -> Landing {
        const HURT_SHAKE: f32 = 4.0;
        let tick = world.tick();
        let Some(health) = world.get_mut::<Health>(target) else { return Landing::Warded };
        let Some(damage) = health.lose(self.damage, tick) else { return Landing::Warded };
        let is_fatal = health.current <= 0.0;
        let ticks_to_kill =
            health.first_hit_at.filter(|_| is_fatal).map(|at| tick.saturating_sub(at));
        let counts = damage > 0.0 && !health.scenery;
        let is_player = world.has::<Player>(target);
        let is_taken = counts && (is_player || world.is_unplayed());
        let is_dealt = counts && self.scores;
        let wound = |is_taken, other| Wound {
            is_taken,
            amount: damage,
            position,
            is_fatal,
            other,
            means: self.weapon.clone(),
        };
        if is_taken {
            world.change_resource(|metrics: &mut Metrics| metrics.damage_taken += damage);
            world.note_wound(wound(true, self.attacker.clone()));
        }
        if is_dealt {
            world.change_resource(|metrics: &mut Metrics| {
                metrics.damage_dealt += damage;
                ticks_to_kill.into_iter().for_each(|ticks| metrics.count_kill(ticks));
            });
            world.note_wound(wound(false, world.id(target)));
            fighting::note_hit(world, is_fatal);
        }
        let attacker = self.attacker.clone();
        world.emit(Hit { target: world.id(target), attacker, damage, position });
        knock_back(world, target, heading * self.knockback);
        bursts::burst(world, BurstKind::Hit, position, heading);
        if is_player {
            world.shake_camera(HURT_SHAKE);
        }
        if is_dealt { Landing::Scored } else { Landing::Landed }
    }
}

impl Hazard {
    pub(super) fn area(&self, world: &World, entity: Entity) -> Option<Convex> {
        self.size.map_or_else(|| area_of(world, entity), |size| zone(world, entity, size))
    }
}

fn hurt_on_touch(world: &mut World) {
    // Solid bodies meet, but never overlap.
    const TOUCH: f32 = 1.0;
    const THRONG: usize = 16;
    let tick = world.tick();
    if world.query_mut::<&Hazard>().into_iter().len() == 0 {
        return;
    }
    let obstacles = Obstacles::all(world);
    let mut approached = Vec::new();
    for (entity, who, hazard) in &mut world.query::<(Entity, &Identity, &Hazard)>() {
        let is_ready = hazard
            .last_hit_at
            .is_none_or(|at| tick.saturating_sub(at) >= ticks_in(hazard.interval.into()));
        if is_ready
            && let Some(area) = hazard.area(world, entity)
            && obstacles.has_body_near(area.bounds().expanded(Vec2::splat(TOUCH)), entity)
        {
            approached.push((who.order, entity, hazard.clone(), area));
        }
    }
    approached.sort_by_key(|(order, ..)| *order);
    // In a pile, each would look at every ally.
    let is_throng = approached.len() > THRONG;
    let mut foes_of = foldhash::HashMap::default();
    for (_, entity, hazard, area) in approached {
        let blow = Blow::by(world, entity, hazard.damage, hazard.knockback);
        let foes = || obstacles.without_bodies(|it| blow.is_ally(world, it));
        let near = if is_throng {
            &*foes_of.entry(blow.team.clone()).or_insert_with(foes)
        } else {
            &obstacles
        };
        let targets = near.touching(&area, TOUCH, |target| target != entity);
        for target in targets {
            if touch(world, &blow, &area, target)
                && let Some(hazard) = world.get_mut::<Hazard>(entity)
            {
                hazard.last_hit_at = Some(tick);
            }
        }
    }
}

/// Only what moves runs into a hazard: a slime does not eat the crate beside it.
pub(super) fn touch(world: &mut World, blow: &Blow, hazard: &Convex, target: Entity) -> bool {
    let is_exposed = world.view(target).is_some_and(|it| moves(it, world.registry()));
    let Some(at) = world.placement(target).filter(|_| is_exposed && !blow.spares(world, target))
    else {
        return false;
    };
    let away = (at.position - hazard.bounds().center()).normalize_or_zero();
    blow.land(world, target, at.position, away) != Landing::Warded
}

/// Ends `entity`, whether or not it can be hurt, for a `cause` such as "a fall".
pub(super) fn kill(world: &mut World, entity: Entity, cause: &str) {
    let position = world.placement(entity).unwrap_or_default().position;
    if world.has::<Player>(entity) {
        let amount = world.get::<Health>(entity).map_or(0.0, |health| health.current);
        world.change_resource(|metrics: &mut Metrics| metrics.damage_taken += amount);
        let wound = Wound { is_taken: true, amount, position, is_fatal: true, ..Wound::default() };
        world.note_wound(Wound { other: cause.into(), ..wound });
    }
    die(world, &world.derived(), entity);
}

fn bury(world: &mut World) {
    let living = world.query_mut::<(Entity, &Identity, &Health)>().into_iter();
    let mut dead: Vec<_> = living
        .filter(|(.., health)| health.current <= 0.0)
        .map(|(entity, who, _)| (who.order, entity))
        .collect();
    if dead.is_empty() {
        return;
    }
    dead.sort_by_key(|(order, _)| *order);
    let family = world.derived::<Family>();
    for (_, entity) in dead {
        if world.has::<Health>(entity) {
            die(world, &family, entity);
        }
    }
}

fn die(world: &mut World, family: &Family, entity: Entity) {
    let id = world.id(entity);
    let position = world.placement(entity).unwrap_or_default().position;
    let was_player = world.has::<Player>(entity);
    let layer = world.layer_entity(entity);
    let loot = world.get::<Drops>(entity).map(|drops| drops.items.clone()).unwrap_or_default();
    world.emit(Died { entity: id.clone(), position });
    bursts::burst(world, BurstKind::Death, position, Vec2::ZERO);
    world.take_leave_of(entity);
    let mut kept = Vec::new();
    for weapon in family.held(&id) {
        if world.get::<Weapon>(*weapon).is_some_and(|weapon| weapon.drops_on_death) {
            let_go(world, entity, *weapon);
            kept.extend(family.tree(world, *weapon));
        }
    }
    for part in family.tree(world, entity) {
        if part == entity || !kept.contains(&part) {
            world.despawn_alone(part);
        }
    }
    for (index, Loot { prefab, chance }) in loot.iter().enumerate() {
        // Side by side, but within the place where the body stood.
        let aside =
            if index == 0 { Vec2::ZERO } else { Vec2::from_angle(index as f32 * 2.4) * 6.0 };
        if world.random() < *chance
            && let Some(item) = world.spawn_prefab_at(prefab, position + aside)
        {
            world.join_layer(item, layer);
        }
    }
    if was_player {
        Progress::mourn(world);
    }
}
