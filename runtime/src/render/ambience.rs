//! How shadows, lights and particles are drawn.

use super::specks::{faded, lives, seed_of, speck, way};
use super::{Artist, Quad};
use crate::Rect;
use crate::basics::{Light, Particles, Shadow, Transform, noise};
use crate::schema::{Color, Registry};
use crate::sim::Entity;

pub(super) fn register(registry: &mut Registry) {
    registry.effect(0.9, shadow);
    registry.effect(1.5, light);
    registry.effect(4.5, particles);
}

fn shadow(artist: &mut Artist<'_>, _: Entity, shadow: &Shadow, at: Transform) -> Vec<Quad> {
    let area = Rect::centered(at.position + shadow.offset * at.scale, shadow.size * at.scale);
    vec![Quad::new(area.corners(), artist.texture("shadow"), Color::WHITE)]
}

fn light(artist: &mut Artist<'_>, _: Entity, light: &Light, at: Transform) -> Vec<Quad> {
    let waver = noise(seed_of(at.position).wrapping_add(artist.world().tick() / 6));
    let dip = light.flicker * waver;
    vec![artist.glow(
        at.position + light.offset,
        light.radius * (1.0 - 0.1 * dip),
        faded(light.color, 1.0 - 0.4 * dip),
    )]
}

fn particles(
    artist: &mut Artist<'_>,
    _: Entity,
    particles: &Particles,
    at: Transform,
) -> Vec<Quad> {
    let Particles { count, color, lifetime, radius, drift } = *particles;
    let specks = lives(count, lifetime, artist.world().tick(), seed_of(at.position));
    let speck = |(age, seed): (f32, u64)| {
        let scatter = way(seed) * radius * noise(!seed);
        speck(at.position + (scatter + drift) * age, 1.0, faded(color, 1.0 - age * age))
    };
    specks.map(speck).collect()
}
