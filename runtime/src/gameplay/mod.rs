//! The built-in top-down game: a [plug-in](Registry::plugin) like any other, with each component
//! beside its systems. Needs the cargo feature `gameplay`, which is on by default.
//!
//! The components of [`basics`](crate::basics) can be named from here too.

mod ai;
mod area_list;
mod bot;
mod bursts;
mod charge;
mod damage;
pub mod events;
mod fighting;
mod ground;
mod hierarchy;
mod hud;
mod idle;
pub mod limits;
mod looks;
mod metrics;
mod movement;
mod player;
pub mod side_view;
mod sounds;
mod stage;
mod vitals;
mod weapon;

pub use ai::{Behavior, Enemy};
pub use charge::{Charge, ChargeEffect};
pub use damage::{Drops, Hazard, Loot, Team};
pub use ground::Surface;
pub use metrics::Metrics;
pub use movement::Movement;
pub use player::{Player, Unarmed};
pub use stage::{
    Collectible, Door, Encounter, Exit, Key, Keyring, Opening, Pickup, Progress, Shuttle, Spawner,
    Trigger, Wave, steps,
};
pub use vitals::{Health, Mana};
pub use weapon::{Delivery, EquippedWeapon, FireMode, Owner, Projectile, Weapon, WeaponKind};

pub use crate::basics::{
    AnimatedSprite, Camera, CameraView, Collider, Cue, Facing, Fill, Input, Light, Parent,
    Particles, Region, Shadow, Shape, Side, Sprite, Transform, Velocity,
};
use crate::schema::Registry;
use crate::sim::{Figure, Guide, GuideKind};

/// The plug-in's name, for [`Registry::has_plugin`] and a project's `gameplay` list.
pub const TOP_DOWN: &str = "top_down";

/// When the built-in systems run. Lower runs first.
pub mod priority {
    pub use crate::basics::priority::*;

    /// Enemies write their `Input`.
    pub const AI: i32 = 15;
    /// Shuttles move.
    pub const SHUTTLES: i32 = 22;
    /// Bodies in a side view run, jump and fall.
    pub const PLATFORMING: i32 = 25;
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
    /// Pickups are taken and encounters are won. Rules and triggers come next.
    pub const SENSING: i32 = 68;
    /// Doors, spawners and exits act.
    pub const STAGE: i32 = 70;
    /// Charge effects appear, at their first frame.
    pub const CHARGE_EFFECT: i32 = 80;
}

/// The order of the components here is the order of the inspector and of `sim`'s output.
pub(crate) fn register(registry: &mut Registry) {
    registry.builds_on(crate::rules::RULES);
    registry.component::<Transform>();
    registry.component::<Parent>();
    registry.component::<Velocity>();
    player::register(registry);
    registry.component::<Input>();
    registry.component::<Facing>();
    weapon::register(registry);
    ai::register(registry);
    stage::register(registry);
    vitals::register(registry);
    movement::register(registry);
    damage::register(registry);
    ground::register(registry);
    charge::register(registry);
    bursts::register(registry);
    idle::register(registry);
    fighting::register(registry);
    metrics::register(registry);
    bot::register(registry);
    register_data(registry);
}

pub(crate) fn register_side_view(registry: &mut Registry) {
    registry.builds_on(TOP_DOWN);
    registry.prefabs(levelsmith_assets::SIDE_VIEW_PREFABS.files());
    side_view::register(registry);
    bot::register_climber(registry);
}

/// What gives the components their meaning without any system: their roles, looks and prefabs.
pub(crate) fn register_data(registry: &mut Registry) {
    registry.controlled::<Player>();
    registry.link::<Owner>();
    registry.prefabs(levelsmith_assets::PREFABS.files());
    weapon::bind_buttons(registry);
    looks::register(registry);
    sounds::register(registry);
    hud::register(registry);
}

fn range_guide(figure: Option<Figure>) -> Vec<Guide> {
    figure.map(|figure| Guide::new(GuideKind::Range, figure)).into_iter().collect()
}
