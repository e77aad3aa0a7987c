//! Weapons.

use glam::Vec2;

use crate::schema::{Component, EntityId, Field, Registry};

pub(super) fn register(registry: &mut Registry) {
    registry.component::<Weapon>();
    registry.component::<Owner>();
    registry.component::<EquippedWeapon>();
}

/// The preset that a weapon's other fields take their defaults from.
#[derive(Field, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum WeaponKind {
    /// Fires while the trigger is held.
    #[default]
    Handgun,
    /// Swings in an arc.
    Sword,
    /// Charges, and fires on release.
    Bow,
}

/// Fires when its owner shoots.
#[derive(Component, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Weapon {
    /// The preset that the other fields take their defaults from.
    #[schema(old_name = "type")]
    pub kind: WeaponKind,
    /// The mana that a shot takes from an owner who has Mana.
    #[schema(min = 0, slider = 0..=50)]
    pub mana_cost: f32,
    /// Divides the cooldown: 2 fires twice as often.
    #[schema(unit = "×", min = 0.001, slider = 0.25..=4)]
    pub attack_speed: f32,
    /// The least time between shots.
    #[schema(unit = "s", min = 0, slider = 0..=1)]
    pub cool_down_interval: f32,
    /// The tick of the last shot.
    #[schema(runtime, unit = "tick")]
    pub last_fired_at: Option<u64>,
}

impl Default for Weapon {
    fn default() -> Self {
        Self {
            kind: WeaponKind::Handgun,
            mana_cost: 10.0,
            attack_speed: 1.0,
            cool_down_interval: 0.2,
            last_fired_at: None,
        }
    }
}

/// Puts the entity in another one's hand.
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

/// The weapons that the entity carries. Only the primary is shown and fires.
#[derive(Component, Clone, Debug, Default, PartialEq)]
pub struct EquippedWeapon {
    /// The weapon in hand.
    pub primary_weapon: Option<EntityId>,
    /// The weapon to switch to.
    pub secondary_weapon: Option<EntityId>,
}

/// Totals of a run: a resource.
#[derive(Field, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Metrics {
    /// How often a weapon fired.
    pub shots_fired: u64,
}
