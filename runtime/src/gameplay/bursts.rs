//! Specks that fly out once. They make no entities, and leave the game's random numbers alone.

use glam::Vec2;

use super::priority;
use crate::basics::noise;
use crate::render::specks::{seed_of, speck, way};
use crate::render::{Artist, Quad};
use crate::schema::{Color, Field, Registry};
use crate::sim::{System, World};

pub(super) fn register(registry: &mut Registry) {
    registry.system(System::new("fade bursts", priority::ANIMATION, fade));
    registry.overlay(draw);
}

#[derive(Field, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum BurstKind {
    #[default]
    Ricochet,
    Hit,
    Death,
    Sparkle,
    Summon,
}

/// Specks that fly out once.
#[derive(Field, Clone, Copy, Debug, Default, PartialEq)]
struct Burst {
    pub kind: BurstKind,
    pub position: Vec2,
    /// The way that most of them go.
    pub heading: Vec2,
    pub tick: u64,
}

impl Burst {
    pub const TICKS: u64 = 30;
}

/// The bursts that still show, oldest first: a resource.
#[derive(Field, Clone, Debug, Default)]
struct Bursts {
    pub live: Vec<Burst>,
}

pub(super) fn burst(world: &mut World, kind: BurstKind, position: Vec2, heading: Vec2) {
    // They are looks alone, and one more would be lost among so many.
    const MOST: usize = 512;
    let burst = Burst { kind, position, heading, tick: world.tick() };
    world.change_resource(|bursts: &mut Bursts| {
        if bursts.live.len() < MOST {
            bursts.live.push(burst);
        }
    });
}

fn fade(world: &mut World) {
    let tick = world.tick();
    world.change_resource(|bursts: &mut Bursts| {
        bursts.live.retain(|burst| tick - burst.tick < Burst::TICKS);
    });
}

fn draw(artist: &mut Artist<'_>) -> Vec<Quad> {
    let Bursts { live } = artist.world().resource();
    live.iter().flat_map(|burst| scatter(burst, artist.world().tick())).collect()
}

fn scatter(burst: &Burst, tick: u64) -> impl Iterator<Item = Quad> {
    let (count, reach, size, lasts, color) = match burst.kind {
        BurstKind::Ricochet => (4, 8.0, 1.5, 0.4, [0.85, 0.9, 1.0]),
        BurstKind::Hit => (7, 16.0, 2.0, 0.5, [1.0, 0.85, 0.4]),
        BurstKind::Death => (22, 26.0, 3.5, 1.0, [0.95, 0.92, 0.85]),
        BurstKind::Sparkle => (12, 16.0, 2.0, 1.0, [1.0, 0.95, 0.6]),
        BurstKind::Summon => (18, 20.0, 2.5, 1.0, [0.75, 0.45, 1.0]),
    };
    let age = tick.saturating_sub(burst.tick) as f32 / (Burst::TICKS as f32 * lasts);
    let (left, [red, green, blue]) = (1.0 - age, color);
    let first_seed = seed_of(burst.position).wrapping_add(burst.tick * 64);
    (0..if left > 0.0 { count } else { 0 }).map(move |index| {
        let seed = first_seed.wrapping_add(index);
        let flight = (way(seed) + burst.heading * 0.7) * reach * (0.3 + 0.7 * noise(!seed));
        let position = burst.position + flight * (1.1 - left * left);
        speck(position, size * (0.4 + 0.6 * left), Color([red, green, blue, left.sqrt()]))
    })
}
