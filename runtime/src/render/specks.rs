//! Helpers for [effects](crate::schema::Registry::effect) that follow from the tick alone, and so
//! are right at any tick of a timeline.

use std::f32::consts::TAU;

use glam::Vec2;

use super::Quad;
use crate::Rect;
use crate::basics::noise;
use crate::schema::Color;
use crate::sim::TICKS_PER_SECOND;

/// For each of `count` specks that are born in turn: its age from 0 to 1, and a seed for this life.
pub fn lives(count: u32, seconds: f32, tick: u64, seed: u64) -> impl Iterator<Item = (f32, u64)> {
    let cycles =
        tick as f64 / f64::from(seconds * TICKS_PER_SECOND as f32) + f64::from(noise(seed));
    (0..count).map(move |index| {
        let time = cycles + f64::from(index) / f64::from(count);
        (time.fract() as f32, seed.wrapping_add((time as u64) << 8 | u64::from(index)))
    })
}

/// A seed that differs from place to place.
pub fn seed_of(position: Vec2) -> u64 {
    u64::from(position.x.to_bits()) << 32 | u64::from(position.y.to_bits())
}

/// A direction that depends on `seed` alone.
pub fn way(seed: u64) -> Vec2 {
    Vec2::from_angle(noise(seed) * TAU)
}

/// A square of one colour.
pub fn speck(center: Vec2, size: f32, color: Color) -> Quad {
    Quad::new(Rect::centered(center, Vec2::splat(size)).corners(), None, color)
}

/// The colour with a `share` of its alpha.
pub fn faded(Color([red, green, blue, alpha]): Color, share: f32) -> Color {
    Color([red, green, blue, alpha * share])
}
