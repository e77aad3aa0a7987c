//! Makes a weapon or a projectile in one call.

use glam::Vec2;

use super::{Owner, Projectile, Weapon, WeaponKind, equip};
use crate::gameplay::damage::Blow;
use crate::gameplay::player::{aim_of, side_of};
use crate::gameplay::{EquippedWeapon, Facing, Player, Side, Sprite, Transform, Velocity};
use crate::sim::{Entity, World};

const WEAPON_Z: f32 = 4.0;
const PROJECTILE_Z: f32 = 5.0;

impl World {
    /// Makes `weapon` and puts it in the hand of `owner`, at `offset`. If the owner has
    /// [`EquippedWeapon`], it becomes the primary.
    ///
    /// ```
    /// # use levelsmith_runtime::{Vec2, gameplay::*, project::Project, schema::Registry, sim::World};
    /// # let mut world = World::new(Project::new(None, Registry::standard()).into());
    /// let hero = world.spawn("hero", (Transform::default(), Input::default()));
    /// let bow = world.spawn_weapon(hero, Weapon::preset(WeaponKind::Bow), Vec2::new(20.0, -5.0));
    /// assert_eq!(world.placement(bow).map(|at| at.position), Some(Vec2::new(20.0, -5.0)));
    /// ```
    pub fn spawn_weapon(&mut self, owner: Entity, weapon: Weapon, offset: Vec2) -> Entity {
        let name = match weapon.kind {
            WeaponKind::Handgun => "handgun",
            WeaponKind::Sword => "sword",
            WeaponKind::Bow => "bow",
        };
        let facing = self.view(owner).map_or(Side::Right, side_of);
        let origin = self.placement(owner).unwrap_or_default().position;
        let transform = Transform::at(origin + offset * Vec2::new(facing.sign(), 1.0));
        let sprite = Sprite { z_position: WEAPON_Z, ..Sprite::texture(name) };
        let link = Owner { owner: self.id(owner), offset };
        let entity = self.spawn(name, (transform, Facing { facing }, sprite, link, weapon));
        if self.has::<EquippedWeapon>(owner) {
            equip(self, owner, entity);
        }
        self.pose_locally(&self.descendants(owner));
        entity
    }

    /// Makes one projectile of `weapon` at `position`, which flies along `direction` and spares
    /// `shooter`. With no direction it flies right.
    pub fn spawn_projectile(
        &mut self,
        shooter: Entity,
        weapon: &Weapon,
        position: Vec2,
        direction: Vec2,
    ) -> Entity {
        let scores = self.has::<Player>(shooter) || self.is_unplayed();
        let blow = Blow { scores, ..Blow::by(self, shooter, weapon.damage, weapon.knockback) };
        self.launch(weapon, blow, None, position, aim_of(direction).unwrap_or(Vec2::X))
    }

    pub(super) fn launch(
        &mut self,
        weapon: &Weapon,
        blow: Blow,
        launched_from: Option<Vec2>,
        position: Vec2,
        direction: Vec2,
    ) -> Entity {
        let rotation = libm::atan2f(direction.y, direction.x);
        let texture_name = weapon.projectile_texture.clone();
        let render_size =
            texture_name.is_empty().then(|| Vec2::splat(weapon.projectile_size.max(3.0)));
        let projectile = Projectile {
            range_left: weapon.range,
            size: weapon.projectile_size,
            pierce: weapon.pierce,
            blow,
            pierced: Vec::new(),
            has_scored: false,
            launched_from,
        };
        let components = |identity| {
            (
                identity,
                Transform { rotation, ..Transform::at(position) },
                Velocity { linear: direction * weapon.projectile_speed },
                Sprite { texture_name, render_size, z_position: PROJECTILE_Z, ..Sprite::default() },
                projectile,
            )
        };
        self.spawn_bundle("projectile", components)
    }
}
