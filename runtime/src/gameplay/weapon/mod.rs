//! Weapons: what they are, who holds them, and what they fire.

mod data;
mod factory;
mod flight;
mod grip;
mod hands;
mod insight;
mod projectile;
mod strike;
mod system;

pub use data::{Delivery, FireMode, Weapon, WeaponKind};
use glam::Vec2;
pub(super) use hands::{REACH as WEAPON_REACH, bind_buttons, equip, let_go};
pub use projectile::Projectile;

use super::events::Fired;
use super::priority;
use crate::replay::{MarkKind, TrailKind};
use crate::schema::{Component, EntityId, Registry};
use crate::sim::{Link, LinkKind, System};

pub(super) fn register(registry: &mut Registry) {
    insight::register_columns(registry);
    registry.component::<Weapon>().explained_by(insight::explain).outlined_by(insight::outline);
    registry.component::<Weapon>().prepared_by(grip::note_turn);
    registry.component::<Owner>();
    registry.component::<EquippedWeapon>();
    registry.component::<Projectile>();
    registry.component::<hands::HeldButtons>();
    registry.system(System::new("handle weapons", priority::HANDS, hands::handle));
    registry
        .system(System::new("weapon", priority::WEAPON, system::run).posing_locally(grip::pose));
    registry.system(System::new("projectile", priority::PROJECTILE, flight::fly));
    registry.check_structure(insight::check);
    registry.self_propelled::<Projectile>().fleeting::<Projectile>();
    registry.trail::<Projectile>(TrailKind::Fleeting);
    registry.mark(MarkKind::Action, "fired", |fired: Fired| fired.weapon);
    // From the weapon, so that shots go through the cursor.
    registry
        .aim_origin(|world, owner| Some(world.placement(world.weapons_of(owner)[0]?)?.position));
}

/// Puts the weapon in another entity's hand. A weapon without this lies on the floor.
#[derive(Component, Clone, Debug, PartialEq)]
pub struct Owner {
    /// Who holds it.
    pub owner: EntityId,
    /// Where it is held when the owner faces right. x is mirrored when the owner faces left.
    #[schema(unit = "px", handle = HeldOffset)]
    pub offset: Vec2,
}

impl Default for Owner {
    fn default() -> Self {
        Self { owner: EntityId::default(), offset: Vec2::new(20.0, -5.0) }
    }
}

impl Link for Owner {
    const KIND: LinkKind = LinkKind::HeldBy;
    const FIELD: &str = "owner";

    fn target(&self) -> &EntityId {
        &self.owner
    }
}

/// The weapons that the entity carries. Only the primary is shown and fires.
#[derive(Component, Clone, Debug, Default, PartialEq)]
pub struct EquippedWeapon {
    /// The weapon in hand.
    pub primary_weapon: Option<EntityId>,
    /// The weapon to switch to.
    pub secondary_weapon: Option<EntityId>,
}
