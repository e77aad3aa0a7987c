//! Enemies: they write their `Input` as a player's devices do.

mod body;
mod field;
mod lattice;
mod mind;
mod ways;

use glam::Vec2;
pub(super) use lattice::{Lattice, STRAIGHT};

use super::{Input, priority};
use crate::replay::TrailKind;
use crate::schema::{Component, Field, Registry};
use crate::sim::{Entity, Figure, Guide, GuideKind, Remark, System, World};

pub(super) fn register(registry: &mut Registry) {
    registry.component::<Enemy>().explained_by(explain).outlined_by(outline);
    registry.system(System::new("ai", priority::AI, mind::think));
    registry.trail::<Enemy>(TrailKind::Other);
}

/// How an enemy fights.
#[derive(Field, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Behavior {
    /// Runs at the player, round walls.
    #[default]
    Chaser,
    /// Keeps its distance, and circles while it shoots.
    Shooter,
    /// Stays where it is, and shoots what it sees.
    Turret,
}

/// Writes the entity's Input so that it hunts the nearest player.
#[derive(Component, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Enemy {
    /// How it fights.
    pub behavior: Behavior,
    /// How far it sees. Walls block its sight.
    #[schema(unit = "px", min = 0, slider = 0..=600, handle = Radius)]
    pub sight: f32,
    /// How far it notices a player through walls.
    #[schema(unit = "px", min = 0, slider = 0..=600, handle = Radius)]
    pub hearing: f32,
    /// How far from the player a Shooter stays.
    #[schema(unit = "px", min = 0, slider = 0..=300, handle = Radius)]
    pub keep_distance: f32,
    /// How long it has the player in sight before it shoots.
    #[schema(unit = "s", min = 0, slider = 0..=2)]
    pub reaction_time: f32,
    /// The points that it walks through until it notices a player, relative to where it starts.
    #[schema(unit = "px", handle = Route, group = "Patrol")]
    pub patrol: Vec<Vec2>,
    /// Whether it has noticed a player.
    #[schema(runtime, group = "State")]
    pub is_alert: bool,
    /// How long it has had the player in sight.
    #[schema(runtime, group = "State", unit = "ticks")]
    pub sighted_ticks: u32,
    /// The corners of the way that it is taking.
    #[schema(runtime, group = "State", unit = "px")]
    pub path: Vec<Vec2>,
    /// When it next looks for a way.
    #[schema(runtime, group = "State", unit = "tick")]
    pub next_search_at: u64,
    /// While it goes round walls, where the player was when it last was near. It gives up once
    /// the player is far from there too.
    #[schema(runtime, group = "State", unit = "px")]
    pub last_near: Option<Vec2>,
    /// Where it started.
    #[schema(runtime, group = "State", unit = "px")]
    pub home: Option<Vec2>,
    /// The patrol point that it is walking to. After the last comes its home.
    #[schema(runtime, group = "State")]
    pub patrol_index: usize,
}

impl Default for Enemy {
    fn default() -> Self {
        Self {
            behavior: Behavior::Chaser,
            sight: 240.0,
            hearing: 240.0,
            keep_distance: 110.0,
            reaction_time: 0.5,
            patrol: Vec::new(),
            is_alert: false,
            sighted_ticks: 0,
            path: Vec::new(),
            next_search_at: 0,
            last_near: None,
            home: None,
            patrol_index: 0,
        }
    }
}

fn explain(world: &World, entity: Entity) -> Vec<Remark> {
    let Some(enemy) = world.get::<Enemy>(entity) else { return Vec::new() };
    let obstacle = if !world.has::<Input>(entity) {
        "It has no Input to write."
    } else if !world.has_player() {
        "There is no player to hunt."
    } else if enemy.behavior != Behavior::Chaser && world.weapons_of(entity)[0].is_none() {
        "It has no weapon."
    } else if world.tick() > 0 && !enemy.is_alert {
        "It has not noticed a player."
    } else if world.tick() > 0
        && enemy.sighted_ticks == 0
        && enemy.path.is_empty()
        && enemy.last_near.is_none()
    {
        "It cannot see the player, and has no way there."
    } else {
        return Vec::new();
    };
    vec![Remark::Obstacle(obstacle.into())]
}

fn outline(world: &World, entity: Entity) -> Vec<Guide> {
    let Some((enemy, at)) = world.get::<Enemy>(entity).zip(world.placement(entity)) else {
        return Vec::new();
    };
    let center = at.position;
    let home = enemy.home.unwrap_or(at.position);
    let circle = |radius| Guide::new(GuideKind::Range, Figure::Circle { center, radius });
    let mut guides = vec![circle(enemy.sight)];
    if enemy.behavior == Behavior::Shooter {
        guides.push(circle(enemy.keep_distance));
    }
    if !enemy.path.is_empty() {
        guides.push(Guide::new(GuideKind::Path, Figure::Line([&[center], &*enemy.path].concat())));
    }
    if !enemy.patrol.is_empty() {
        let round = enemy.patrol.iter().map(|point| home + point).chain([home]).collect();
        guides.push(Guide::new(GuideKind::Path, Figure::Polygon(round)));
    }
    guides
}
