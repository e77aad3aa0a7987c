//! The built-in components, each beside its systems.

mod camera;
mod collider;
mod input;
mod sprite;
mod transform;
mod vitals;
mod weapon;

pub use camera::CameraView;
pub use collider::Collider;
pub(crate) use input::control_players;
pub use input::{Facing, Input, Player, Side};
pub use sprite::{Fill, Region, Sprite};
pub use transform::{Parent, Transform, Velocity};
pub use vitals::{Health, Mana};
pub use weapon::{EquippedWeapon, Metrics, Owner, Weapon, WeaponKind};

use crate::schema::Registry;

/// When the built-in systems run. Lower runs first.
pub mod priority {
    /// Players turn to face their aim.
    pub const INPUT: i32 = 10;
    /// Enemies write their `Input`.
    pub const AI: i32 = 15;
    /// `Input` becomes motion.
    pub const MOVEMENT: i32 = 20;
    /// Motion is swept against colliders.
    pub const COLLISION: i32 = 30;
    /// Weapons follow their owners, and fire.
    pub const WEAPON: i32 = 50;
    /// Projectiles fly and hit.
    pub const PROJECTILE: i32 = 60;
    /// The camera follows.
    pub const CAMERA: i32 = 90;
    /// Sprites take their look for drawing.
    pub const RENDER: i32 = 100;
}

/// The order here is the order of the inspector and of `sim`'s output.
pub(crate) fn register(registry: &mut Registry) {
    transform::register(registry);
    input::register(registry);
    weapon::register(registry);
    vitals::register(registry);
    collider::register(registry);
    sprite::register(registry);
}
