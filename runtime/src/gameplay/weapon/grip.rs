//! How a weapon is held: where it goes, where it aims, and what its owner asks of it.

use glam::Vec2;
use hecs::{EntityRef, Or, Without};

use super::{EquippedWeapon, Owner, Weapon};
use crate::gameplay::player::aim_of;
use crate::gameplay::{Facing, Input, Mana, Parent, Side, Sprite, Transform};
use crate::project::Project;
use crate::scene::Blueprint;
use crate::schema::{EntityId, Field, Record, Registry, Value};
use crate::sim::{Among, Derived, Entity, World};

type Wielded<'a> = (&'a Weapon, &'a Owner, &'a Facing, &'a Transform);

/// The components of a weapon that follow its owner.
pub(super) type Placed<'a> = (&'a mut Transform, &'a mut Facing, Option<&'a mut Sprite>);

/// The components of an owner that its weapons go by.
type Holder<'a> =
    (Entity, &'a Input, Option<&'a Facing>, Option<&'a EquippedWeapon>, Option<&'a Mana>);

/// An owner that hangs from nothing, so that its own `Transform` says where it is.
pub(super) type FreeHolder<'a> = Without<(Holder<'a>, &'a Transform), Or<&'a Owner, &'a Parent>>;

/// Each weapon that has an owner, in scene order. It spares the look-up of their ids.
pub(super) struct Holdings(pub Vec<Holding>);

pub(super) struct Holding {
    pub weapon: Entity,
    /// Who that was when the list was made.
    pub owner: Entity,
}

impl Derived for Holdings {
    fn build(world: &World) -> Self {
        let holding = |weapon| {
            let owner = world.get::<Owner>(weapon).and_then(|link| world.entity(&link.owner));
            Holding { weapon, owner: owner.unwrap_or(Entity::DANGLING) }
        };
        Self(world.in_order::<Wielded>().into_iter().map(holding).collect())
    }

    fn depends_on(entity: EntityRef<'_>, _: &Registry) -> bool {
        entity.has::<Owner>()
    }
}

/// How a weapon is held on this tick.
pub(super) struct Grip {
    pub owner: Entity,
    /// Where the owner is.
    pub origin: Vec2,
    pub position: Vec2,
    pub direction: Vec2,
    rotation: f32,
    side: Side,
    /// Whether it is the primary, or its owner has no `EquippedWeapon`.
    pub is_in_hand: bool,
    pub is_shooting: bool,
    pub wants_reload: bool,
    pub mana: Option<f32>,
}

impl Grip {
    #[inline(always)]
    pub fn new(weapon: &EntityId, link: &Owner, holder: Holder<'_>, origin: Vec2) -> Self {
        let (owner, input, facing, equipped, mana) = holder;
        let side = facing.map_or(Side::Right, |facing| facing.facing);
        let (aim, Vec2 { x, y }) = (aim_of(input.aim_direction), input.aim_direction);
        Self {
            owner,
            origin,
            position: origin + link.offset * Vec2::new(side.sign(), 1.0),
            direction: aim.unwrap_or(Vec2::new(side.sign(), 0.0)),
            rotation: aim.map_or(0.0, |_| side.sign() * libm::atan2f(y, side.sign() * x) + 0.0),
            side,
            is_in_hand: equipped.is_none_or(|it| it.primary_weapon.as_ref() == Some(weapon)),
            is_shooting: input.is_shooting,
            wants_reload: input.reload,
            mana: mana.map(|mana| mana.current),
        }
    }

    /// `None` if the owner is missing, lacks `Transform` or `Input`, or hangs from the weapon.
    pub fn of(world: &World, weapon: Entity) -> Option<Self> {
        let link = world.get::<Owner>(weapon)?;
        let owner = world.view(world.entity(&link.owner)?)?;
        if world.lineage(owner.entity()).any(|above| above == weapon) {
            return None;
        }
        let origin = world.placement_of(owner)?.position;
        Some(Self::new(&world.id(weapon), &link, owner.query::<Holder>().get().ok()?, origin))
    }

    #[inline]
    pub fn place(&self, weapon: &Weapon, (transform, facing, sprite): Placed<'_>) {
        transform.position = self.position;
        transform.rotation = self.rotation + self.side.sign() * weapon.turn;
        facing.facing = self.side;
        if let Some(sprite) = sprite {
            sprite.hidden = !self.is_in_hand;
        }
    }
}

/// Notes the rotation that makes a weapon's art point right, before a hand overwrites it. On the
/// floor only its prefab's counts: its own is just how it lies there.
pub(super) fn note_turn(project: &Project, blueprint: &Blueprint, entity: EntityRef<'_>) {
    let given = |blueprint: &Blueprint, component: &str, field: &str| -> Option<Value> {
        blueprint.component(project.registry().find(component)?.id())?.get(field).cloned()
    };
    // One that was carried through an exit brings its state along.
    if given(blueprint, Weapon::NAME, "turn").is_some() {
        return;
    }
    let of_prefab = || {
        let prefab = project.prefab(blueprint.prefab.as_ref()?)?;
        given(
            prefab.instantiate(&blueprint.id, blueprint.order).first()?,
            Transform::NAME,
            "rotation",
        )
    };
    let is_held = given(blueprint, Owner::NAME, "owner").is_some();
    let rotation =
        if is_held { given(blueprint, Transform::NAME, "rotation") } else { of_prefab() };
    if let Some(mut weapon) = entity.get::<&mut Weapon>() {
        weapon.turn = rotation.as_ref().map_or(0.0, f32::from_value);
    }
}

pub(super) fn pose(world: &mut World, among: Among<'_>) {
    world.each::<(&mut Sprite, &Weapon)>(among, |(sprite, _)| sprite.hidden = false);
    for weapon in world.in_order_among::<Wielded>(among) {
        put_in_hand(world, weapon);
    }
}

pub(super) fn put_in_hand(world: &mut World, entity: Entity) -> Option<(Grip, &mut Weapon)> {
    let grip = Grip::of(world, entity)?;
    let (weapon, placed) = world.parts_mut::<(&mut Weapon, Placed)>(entity)?;
    grip.place(weapon, placed);
    Some((grip, weapon))
}
