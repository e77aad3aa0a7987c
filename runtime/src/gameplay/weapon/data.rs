//! A weapon is data: a trigger, costs, a delivery and hit effects.

use crate::schema::{Component, Field, SoundName, TextureName};
use crate::sim::{TICKS_PER_SECOND, ticks_in};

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

/// When a weapon fires.
#[derive(Field, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum FireMode {
    /// Again and again while the trigger is held.
    #[default]
    Hold,
    /// Once for each press.
    Press,
    /// On release, and stronger the longer it was held.
    Charge,
}

/// How a weapon's damage gets to its target.
#[derive(Field, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Delivery {
    /// Shots that fly.
    #[default]
    Projectiles,
    /// A swing that hits everything in an arc round the owner.
    Arc,
}

/// Fires when its owner shoots.
#[derive(Component, Clone, Debug, PartialEq)]
#[schema(defaults = Self::defaults)]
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
    /// The health that each projectile or swing takes.
    #[schema(min = 0, slider = 0..=100)]
    pub damage: f32,
    /// How far a projectile flies, or how far a swing reaches from the owner.
    #[schema(unit = "px", min = 0, slider = 0..=800)]
    pub range: f32,

    /// When it fires.
    #[schema(group = "Trigger")]
    pub trigger: FireMode,
    /// How long a Charge trigger takes to reach full strength.
    #[schema(group = "Trigger", unit = "s", min = 0, slider = 0..=3)]
    pub full_charge_time: f32,
    /// Multiplies the damage and the knockback at full charge.
    #[schema(group = "Trigger", unit = "×", min = 0, slider = 1..=5)]
    pub charged_damage: f32,
    /// Multiplies the projectile's speed at full charge.
    #[schema(group = "Trigger", unit = "×", min = 0.01, slider = 1..=3)]
    pub charged_speed: f32,

    /// Projectiles, or a swing.
    #[schema(group = "Delivery")]
    pub delivery: Delivery,
    /// How fast projectiles fly.
    #[schema(group = "Delivery", unit = "px/s", min = 1, slider = 50..=1200)]
    pub projectile_speed: f32,
    /// How many projectiles one shot fires. Several fan out over the spread.
    #[schema(group = "Delivery", min = 1, max = 1000, slider = 1..=16)]
    pub projectile_count: u32,
    /// How wide a projectile is when it meets things.
    #[schema(group = "Delivery", unit = "px", min = 0, slider = 0..=16)]
    pub projectile_size: f32,
    /// The whole angle over which projectiles scatter, the same way in every run.
    #[schema(group = "Delivery", unit = "°", min = 0, max = 360, slider = 0..=90)]
    pub spread: f32,
    /// How far ahead of the weapon's centre projectiles start.
    #[schema(group = "Delivery", unit = "px", min = 0, slider = 0..=32)]
    pub muzzle: f32,
    /// The whole angle that a swing covers.
    #[schema(group = "Delivery", unit = "°", min = 0, max = 360, slider = 0..=360)]
    pub arc: f32,

    /// How far a hit pushes a target that can move.
    #[schema(group = "On hit", unit = "px", min = 0, slider = 0..=64)]
    pub knockback: f32,
    /// How many targets a projectile passes through. Walls always stop it.
    #[schema(group = "On hit", max = 1000, slider = 0..=10)]
    pub pierce: u32,

    /// The shots between reloads. With none, it needs no ammunition.
    #[schema(group = "Ammunition", min = 1, slider = 1..=50)]
    pub magazine: Option<u32>,
    /// The rounds left to reload with. With none, they never run out.
    #[schema(group = "Ammunition", slider = 0..=200)]
    pub reserve: Option<u32>,
    /// How long a reload takes.
    #[schema(group = "Ammunition", unit = "s", min = 0, slider = 0..=3)]
    pub reload_time: f32,

    /// What its projectiles, or its swing, look like.
    #[schema(group = "Feel")]
    pub projectile_texture: TextureName,
    /// What a shot sounds like.
    #[schema(group = "Feel")]
    pub sound: SoundName,
    /// How far a player's shot shakes the screen.
    #[schema(group = "Feel", unit = "px", min = 0, slider = 0..=8)]
    pub shake: f32,
    /// The radius of the flash of a shot.
    #[schema(group = "Feel", unit = "px", min = 0, slider = 0..=16)]
    pub muzzle_flash: f32,
    /// Whether it falls to the floor when its owner dies. If not, it goes with the owner.
    #[schema(group = "Feel")]
    pub drops_on_death: bool,

    /// How far it is turned from its aim in a hand: the rotation that it, or its prefab, was given.
    #[schema(runtime, group = "Feel", unit = "rad")]
    pub turn: f32,
    /// The tick of the last shot.
    #[schema(runtime, unit = "tick")]
    pub last_fired_at: Option<u64>,
    /// How long the trigger has been held.
    #[schema(runtime, group = "Trigger", unit = "ticks")]
    pub held_ticks: u32,
    /// When the cooldown of the weapon that it was switched in for ends.
    #[schema(runtime, group = "Trigger", unit = "tick")]
    pub drawn_at: u64,
    /// The rounds that are gone from the magazine.
    #[schema(runtime, group = "Ammunition")]
    pub rounds_spent: u32,
    /// The tick on which the running reload began.
    #[schema(runtime, group = "Ammunition", unit = "tick")]
    pub reloading_since: Option<u64>,
}

impl Default for Weapon {
    fn default() -> Self {
        Self {
            kind: WeaponKind::Handgun,
            mana_cost: 10.0,
            attack_speed: 1.0,
            cool_down_interval: 0.2,
            damage: 10.0,
            range: 400.0,
            trigger: FireMode::Hold,
            full_charge_time: 1.0,
            charged_damage: 3.0,
            charged_speed: 2.0,
            delivery: Delivery::Projectiles,
            projectile_speed: 300.0,
            projectile_count: 1,
            projectile_size: 0.0,
            spread: 0.0,
            muzzle: 8.0,
            arc: 120.0,
            knockback: 0.0,
            pierce: 0,
            magazine: None,
            reserve: None,
            reload_time: 1.0,
            projectile_texture: "bullet".into(),
            sound: "shot".into(),
            shake: 0.0,
            muzzle_flash: 0.0,
            drops_on_death: false,
            turn: 0.0,
            last_fired_at: None,
            held_ticks: 0,
            drawn_at: 0,
            rounds_spent: 0,
            reloading_since: None,
        }
    }
}

impl Weapon {
    /// The weapon that `kind` alone describes.
    pub fn preset(kind: WeaponKind) -> Self {
        let handgun = Self { kind, ..Self::default() };
        match kind {
            WeaponKind::Handgun => handgun,
            WeaponKind::Sword => Self {
                mana_cost: 0.0,
                cool_down_interval: 0.4,
                damage: 25.0,
                range: 40.0,
                delivery: Delivery::Arc,
                knockback: 24.0,
                projectile_texture: "slash".into(),
                sound: "swing".into(),
                ..handgun
            },
            WeaponKind::Bow => Self {
                cool_down_interval: 0.3,
                damage: 15.0,
                trigger: FireMode::Charge,
                knockback: 6.0,
                projectile_texture: "arrow".into(),
                sound: "bow".into(),
                ..handgun
            },
        }
    }

    fn defaults(&self) -> Self {
        Self::preset(self.kind)
    }

    /// The fewest ticks from one shot to the next.
    #[inline]
    pub(crate) fn gap_in_ticks(&self) -> u64 {
        ticks_in(f64::from(self.cool_down_interval) / f64::from(self.attack_speed)).max(1)
    }

    /// The rounds in its magazine, if it has one.
    pub fn rounds(&self) -> Option<u32> {
        self.magazine.map(|size| size.saturating_sub(self.rounds_spent))
    }

    /// How far it is charged, from 0 to 1.
    #[inline]
    pub fn charge(&self) -> f32 {
        if self.trigger != FireMode::Charge || self.held_ticks == 0 {
            return 0.0;
        }
        (self.held_ticks as f32 / TICKS_PER_SECOND as f32 / self.full_charge_time).min(1.0)
    }

    /// How far a reload has got on `tick`, from 0 to 1, if one is running.
    pub fn reload_progress(&self, tick: u64) -> Option<f32> {
        let passed = tick.saturating_sub(self.reloading_since?);
        Some((passed as f32 / ticks_in(self.reload_time.into()).max(1) as f32).min(1.0))
    }

    /// The first tick on which its cooldown lets it fire.
    #[inline]
    pub(in crate::gameplay) fn ready_at(&self) -> u64 {
        let cooled = self.last_fired_at.map_or(0, |tick| tick.saturating_add(self.gap_in_ticks()));
        cooled.max(self.drawn_at)
    }
}
