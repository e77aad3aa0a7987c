//! Light, shadows and particles. They are drawn from the tick alone, so they make no entities and
//! leave the game's random numbers alone.

use glam::Vec2;

use crate::schema::{Color, Component, Registry};

pub(super) fn register(registry: &mut Registry) {
    registry.component::<Light>();
    registry.component::<Shadow>();
    registry.component::<Particles>();
}

/// Casts a pool of light on the floor and the walls round the entity.
#[derive(Component, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Light {
    /// How far it reaches.
    #[schema(unit = "px", min = 0, slider = 0..=200, handle = Radius)]
    pub radius: f32,
    /// Its colour. The alpha is its strength.
    pub color: Color,
    /// How much it wavers, from 0 to 1.
    #[schema(min = 0, max = 1, slider = 0..=1)]
    pub flicker: f32,
    /// The middle of the pool, relative to the entity.
    #[schema(unit = "px")]
    pub offset: Vec2,
}

impl Default for Light {
    fn default() -> Self {
        Self {
            radius: 64.0,
            color: Color([1.0, 0.62, 0.25, 0.35]),
            flicker: 0.0,
            offset: Vec2::ZERO,
        }
    }
}

/// Lays a soft shadow on the floor under the entity.
#[derive(Component, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shadow {
    /// Its width and height.
    #[schema(unit = "px", min = 0, handle = Size)]
    pub size: Vec2,
    /// Its centre, relative to the entity.
    #[schema(unit = "px", handle = Offset)]
    pub offset: Vec2,
}

impl Default for Shadow {
    fn default() -> Self {
        Self { size: Vec2::new(20.0, 8.0), offset: Vec2::new(0.0, -12.0) }
    }
}

/// Gives off specks, such as the embers of a torch.
#[derive(Component, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Particles {
    /// How many there are at a time.
    #[schema(max = 256, slider = 0..=32)]
    pub count: u32,
    /// Their colour.
    pub color: Color,
    /// How long each one lasts.
    #[schema(unit = "s", min = 0.05, slider = 0.1..=3)]
    pub lifetime: f32,
    /// How far they scatter.
    #[schema(unit = "px", min = 0, slider = 0..=64, handle = Radius)]
    pub radius: f32,
    /// How far they drift, all the same way.
    #[schema(unit = "px")]
    pub drift: Vec2,
}

impl Default for Particles {
    fn default() -> Self {
        let color = Color([1.0, 0.75, 0.3, 1.0]);
        Self { count: 4, color, lifetime: 1.0, radius: 6.0, drift: Vec2::new(0.0, 16.0) }
    }
}

/// A number from 0 up to 1 that looks random and depends on `seed` alone.
pub fn noise(seed: u64) -> f32 {
    let bits = (seed ^ (seed >> 29)).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((bits ^ (bits >> 32)).wrapping_mul(0xd6e8_feb8_6659_fd93) >> 40) as f32 / (1 << 24) as f32
}
