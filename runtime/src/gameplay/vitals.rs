//! Health and mana.

use super::priority;
use crate::schema::{Component, Gauge, Registry};
use crate::sim::{System, TICKS_PER_SECOND, World, ticks_in};

pub(super) fn register(registry: &mut Registry) {
    let gauge = Gauge { amount: "current", capacity: "max" };
    registry.gauge::<Health>(gauge);
    registry.gauge::<Mana>(gauge);
    registry.system(System::new("regenerate", priority::REGENERATION, regenerate));
}

/// How much damage the entity can take. It needs a Collider to be hit, and is removed at 0.
#[derive(Component, Clone, Debug, PartialEq)]
#[schema(defaults = Self::full)]
#[non_exhaustive]
pub struct Health {
    /// What is left. Left out, it starts at max.
    #[schema(min = 0, slider = 0..=200)]
    pub current: f32,
    /// The most that healing gives.
    #[schema(min = 0, slider = 0..=200)]
    pub max: f32,
    /// Whether it is a thing to break, such as a crate, and no foe. The metrics leave it out.
    pub scenery: bool,
    /// How fast it comes back.
    #[schema(unit = "/s", min = 0, slider = 0..=50, group = "Recovery")]
    pub regen: f32,
    /// How long after a hit it cannot be hurt again.
    #[schema(unit = "s", min = 0, slider = 0..=2, group = "Recovery")]
    pub grace_time: f32,
    /// The tick of the first hit since it was last whole.
    #[schema(runtime, unit = "tick", group = "Recovery")]
    pub first_hit_at: Option<u64>,
    /// The tick of the last hit.
    #[schema(runtime, unit = "tick", group = "Recovery")]
    pub last_hit_at: Option<u64>,
}

impl Default for Health {
    fn default() -> Self {
        Self {
            current: 100.0,
            max: 100.0,
            scenery: false,
            regen: 0.0,
            grace_time: 0.0,
            first_hit_at: None,
            last_hit_at: None,
        }
    }
}

impl Health {
    fn full(&self) -> Self {
        Self { current: self.max, ..self.clone() }
    }

    /// Whether the last hit is less than `ticks` old on the tick `now`.
    pub fn was_hit_within(&self, ticks: u64, now: u64) -> bool {
        self.last_hit_at.is_some_and(|tick| now.saturating_sub(tick) < ticks)
    }

    /// Takes a hit on `tick`, and gives the health lost. `None` in the grace time.
    pub(super) fn lose(&mut self, damage: f32, tick: u64) -> Option<f32> {
        if self.was_hit_within(ticks_in(self.grace_time.into()), tick) {
            return None;
        }
        let is_whole = self.current >= self.max && self.regen > 0.0;
        self.first_hit_at = self.first_hit_at.filter(|_| !is_whole).or(Some(tick));
        self.last_hit_at = Some(tick);
        let lost = damage.min(self.current);
        self.current -= lost;
        Some(lost)
    }
}

/// What the entity's weapons spend. Without this, they fire for free.
#[derive(Component, Clone, Debug, PartialEq)]
#[schema(defaults = Self::full)]
#[non_exhaustive]
pub struct Mana {
    /// What is left. Left out, it starts at max.
    #[schema(min = 0, slider = 0..=200)]
    pub current: f32,
    /// The most that it regains.
    #[schema(min = 0, slider = 0..=200)]
    pub max: f32,
    /// How fast it comes back.
    #[schema(unit = "/s", min = 0, slider = 0..=200)]
    pub regen: f32,
}

impl Default for Mana {
    fn default() -> Self {
        Self { current: 100.0, max: 100.0, regen: 0.0 }
    }
}

impl Mana {
    fn full(&self) -> Self {
        Self { current: self.max, ..self.clone() }
    }
}

/// Adds `amount` up to `max`, and says whether that gave anything.
pub(super) fn refill(current: &mut f32, max: f32, amount: f32) -> bool {
    let has_room = amount > 0.0 && *current < max;
    if has_room {
        *current = (*current + amount).min(max);
    }
    has_room
}

fn regenerate(world: &mut World) {
    const RATE: f32 = TICKS_PER_SECOND as f32;
    for mana in world.query_mut::<&mut Mana>() {
        refill(&mut mana.current, mana.max, mana.regen / RATE);
    }
    for health in world.query_mut::<&mut Health>() {
        refill(&mut health.current, health.max, health.regen / RATE);
    }
}
