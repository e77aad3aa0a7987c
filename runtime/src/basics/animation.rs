//! Sprites that run through the frames of a sheet.

use glam::Vec2;

use super::{Input, Region, Velocity, priority};
use crate::schema::{Component, Registry, TextureName};
use crate::world::{System, TICKS_PER_SECOND, World};

pub(super) fn register(registry: &mut Registry) {
    registry.component::<AnimatedSprite>();
    registry.system(System::new("animate", priority::ANIMATION, animate));
}

/// Runs the Sprite through frames. Its region is the first, and the others follow to the right and
/// then on the next row. With no region, the texture is one row of frames.
#[derive(Component, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct AnimatedSprite {
    /// How many frames there are.
    #[schema(min = 1, slider = 1..=16)]
    pub frame_count: u32,
    /// How fast they follow each other.
    #[schema(unit = "/s", min = 0, slider = 0..=30)]
    pub frames_per_second: f32,
    /// Whether it starts again after the last frame, or stays there.
    pub looping: bool,
    /// A sheet of the same layout that shows while the entity moves.
    pub moving_texture: TextureName,
    /// The frame that shows, from 0.
    #[schema(runtime)]
    pub current_frame: u32,
    /// How long it has run.
    #[schema(runtime, unit = "ticks")]
    pub elapsed: u32,
    /// Whether the moving texture shows.
    #[schema(runtime)]
    pub is_moving: bool,
}

impl Default for AnimatedSprite {
    fn default() -> Self {
        Self {
            frame_count: 4,
            frames_per_second: 8.0,
            looping: true,
            moving_texture: TextureName::default(),
            current_frame: 0,
            elapsed: 0,
            is_moving: false,
        }
    }
}

impl AnimatedSprite {
    /// Goes back to frame 0.
    pub fn restart(&mut self) {
        (self.current_frame, self.elapsed) = (0, 0);
    }

    /// The current frame on a sheet that is `width` by `height`, given the `first`.
    pub fn region(&self, first: Option<Region>, [width, height]: [u32; 2]) -> Region {
        let strip = Region { x: 0, y: 0, width: (width / self.frame_count.max(1)).max(1), height };
        let first = first.unwrap_or(strip);
        let step = first.width.max(1);
        let margin = first.x % step;
        let place = (first.x / step).saturating_add(self.current_frame);
        let columns = (width.saturating_sub(margin) / step).max(1);
        let y = first.y.saturating_add((place / columns).saturating_mul(first.height));
        Region { x: margin + place % columns * step, y, ..first }
    }
}

fn animate(world: &mut World) {
    for (animation, input, velocity) in
        world.query_mut::<(&mut AnimatedSprite, Option<&Input>, Option<&Velocity>)>()
    {
        animation.elapsed = animation.elapsed.wrapping_add(1);
        let seconds = f64::from(animation.elapsed) / f64::from(TICKS_PER_SECOND);
        let frame = (seconds * f64::from(animation.frames_per_second) + 1e-6) as u32;
        let count = animation.frame_count.max(1);
        animation.current_frame =
            if animation.looping { frame % count } else { frame.min(count - 1) };
        animation.is_moving = input.is_some_and(|input| input.move_direction != Vec2::ZERO)
            || velocity.is_some_and(|velocity| velocity.linear != Vec2::ZERO);
    }
}
