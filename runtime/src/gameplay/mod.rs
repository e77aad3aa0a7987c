//! The built-in components, each beside its systems.

mod ai;
mod animation;
mod camera;
mod charge;
mod collision;
mod damage;
pub(crate) mod effects;
pub mod events;
mod hierarchy;
mod idle;
mod input;
mod metrics;
mod movement;
mod sounds;
mod sprite;
mod stage;
mod transform;
mod vitals;
mod weapon;

pub use ai::{Behavior, Enemy};
pub use animation::AnimatedSprite;
pub use camera::{Camera, CameraView};
pub use charge::{Charge, ChargeEffect};
pub use collision::{Collider, Shape};
pub use damage::{Drops, Hazard, Loot, Team};
pub use effects::{Light, Particles, Shadow};
pub(crate) use input::control_players;
pub use input::{Facing, Input, Player, Side, Unarmed};
pub use metrics::Metrics;
pub use movement::Movement;
pub use sounds::Cue;
pub use sprite::{Fill, Region, Sprite};
pub(crate) use stage::{Carried, Departure};
pub use stage::{
    Door, Encounter, Exit, Key, Keyring, Opening, Pickup, Progress, Spawner, Trigger, Wave,
};
pub use transform::{Parent, Transform, Velocity};
pub use vitals::{Health, Mana};
pub use weapon::{Delivery, EquippedWeapon, FireMode, Owner, Projectile, Weapon, WeaponKind};

use crate::schema::Registry;
use crate::sim::{Figure, Guide, GuideKind};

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
    /// Health and mana come back.
    pub const REGENERATION: i32 = 35;
    /// Weapons are switched, dropped and picked up.
    pub const HANDS: i32 = 40;
    /// Held triggers charge.
    pub const CHARGE: i32 = 45;
    /// Weapons follow their owners, and fire.
    pub const WEAPON: i32 = 50;
    /// Projectiles fly and hit.
    pub const PROJECTILE: i32 = 60;
    /// Hazards hurt, and the dead are removed.
    pub const DAMAGE: i32 = 65;
    /// Pickups, triggers, doors, spawners and exits act.
    pub const STAGE: i32 = 70;
    /// Animations advance.
    pub const ANIMATION: i32 = 75;
    /// Charge effects appear, at their first frame.
    pub const CHARGE_EFFECT: i32 = 80;
    /// The camera follows.
    pub const CAMERA: i32 = 90;
    /// The run's rates are worked out.
    pub const METRICS: i32 = 95;
    /// Sprites take their look for drawing.
    pub const RENDER: i32 = 100;
}

/// The order here is the order of the inspector and of `sim`'s output.
pub(crate) fn register(registry: &mut Registry) {
    transform::register(registry);
    input::register(registry);
    weapon::register(registry);
    ai::register(registry);
    stage::register(registry);
    vitals::register(registry);
    movement::register(registry);
    damage::register(registry);
    charge::register(registry);
    collision::register(registry);
    sprite::register(registry);
    animation::register(registry);
    effects::register(registry);
    camera::register(registry);
    hierarchy::register(registry);
    idle::register(registry);
    metrics::register(registry);
}

fn range_guide(figure: Option<Figure>) -> Vec<Guide> {
    figure.map(|figure| Guide::new(GuideKind::Range, figure)).into_iter().collect()
}
