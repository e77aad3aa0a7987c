//! What any 2D game needs: places, sprites, collision, a camera, input and sounds.
//!
//! [`Registry::basics`] has these and no game.

mod animation;
mod camera;
mod clips;
pub mod collision;
mod control;
mod effects;
pub(crate) mod furnishing;
mod hierarchy;
mod idle;
mod input;
mod motion;
mod sounds;
mod sprite;
mod transform;
mod words;
mod world_place;

pub use animation::AnimatedSprite;
pub use camera::{Camera, CameraView};
pub use clips::{Clip, Clips};
pub use collision::{Collider, Shape};
pub use control::Button;
pub use effects::{Light, Particles, Shadow, noise};
pub use input::{Facing, Input, Side};
pub use motion::Step;
pub use sounds::{Cue, Music, Sounded};
pub use sprite::{Fill, Region, Sprite};
pub use transform::{Parent, Transform, Velocity};
pub use words::{Label, Note};
pub use world_place::WorldPlace;

use crate::schema::Registry;

/// The stages of a tick. Lower runs first.
pub mod priority {
    /// `Input` has just been written.
    pub const INPUT: i32 = 10;
    /// `Input` becomes motion.
    pub const MOVEMENT: i32 = 20;
    /// Motion is swept against colliders.
    pub const COLLISION: i32 = 30;
    /// Animations advance.
    pub const ANIMATION: i32 = 75;
    /// The camera follows.
    pub const CAMERA: i32 = 90;
    /// The run's metrics are worked out.
    pub const METRICS: i32 = 95;
    /// Sprites take their look for drawing.
    pub const RENDER: i32 = 100;
}

/// The order here is the order of the inspector and of `sim`'s output.
pub(crate) fn register(registry: &mut Registry) {
    transform::register(registry);
    input::register(registry);
    motion::register(registry);
    collision::register(registry);
    sprite::register(registry);
    animation::register(registry);
    clips::register(registry);
    effects::register(registry);
    words::register(registry);
    world_place::register(registry);
    furnishing::register(registry);
    sounds::register(registry);
    camera::register(registry);
    hierarchy::register(registry);
    idle::register(registry);
}
