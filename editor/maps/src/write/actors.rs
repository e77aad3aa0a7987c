//! The stock player and enemy, sized to a map's cells.

use levelsmith_runtime::Vec2;
use levelsmith_runtime::gameplay::{
    AnimatedSprite, Camera, Collider, Enemy, Movement, Owner, Shadow, Sprite, Transform, Weapon,
};
use levelsmith_runtime::schema::{EntityId, Field, Record, Value};

use super::entity::Entity;
use crate::mapping::Role;
use crate::source::Object;

/// The plug-in that has the stock prefabs.
pub const GAME: &str = "top_down";
/// The cell that the stock prefabs are drawn for.
const STOCK_CELL: f32 = 16.0;
/// Small enough for a passage of one cell.
pub const BODY: Vec2 = Vec2::splat(12.0);
const ENEMY_SPEED: f32 = 62.0;

pub fn scale_for(cell_size: Vec2) -> f32 {
    cell_size.min_element() / STOCK_CELL
}

/// An actor is one cell large, unless its own picture is far larger.
pub fn scale(object: &Object, cell_size: Vec2) -> f32 {
    let own = object
        .look
        .map(|look| look.size)
        .filter(|size| size.min_element() > 2.0 * cell_size.min_element());
    scale_for(own.unwrap_or(cell_size))
}

pub fn base(role: Role) -> Entity {
    match role {
        Role::Player => Entity::of("knight"),
        Role::Enemy => Entity::of("slime"),
        Role::Plain | Role::Solid => Entity::default(),
    }
}

/// A transform's scale leaves speeds and ranges as they are.
pub fn fit(entity: &mut Entity, role: Role, scale: f32) {
    entity.set::<Collider>("size", BODY.to_value());
    let scaled = |length: f32| Value::Float(length * scale);
    if role == Role::Player {
        entity.set::<Movement>("speed", scaled(Movement::default().speed));
        entity.set::<Camera>(
            "height",
            Value::Float((Camera::default().height * scale).max(STOCK_CELL)),
        );
    } else {
        entity.set::<Movement>("speed", scaled(ENEMY_SPEED));
        entity.set::<Enemy>("sight", scaled(Enemy::default().sight));
        entity.set::<Enemy>("hearing", scaled(Enemy::default().hearing));
    }
}

/// Replaces the stock prefab's look.
pub fn wear(entity: &mut Entity, mut sprite: Sprite, animation: Option<&AnimatedSprite>) {
    sprite.z_position = 2.0;
    entity.add(&sprite);
    entity.set::<Sprite>("region", sprite.region.to_value());
    entity.without.push(Shadow::NAME.into());
    match animation {
        Some(animation) => {
            entity.set::<AnimatedSprite>("moving_texture", animation.moving_texture.to_value())
        }
        None => entity.without.push(AnimatedSprite::NAME.into()),
    }
}

pub fn player(position: Vec2, scale: f32) -> Entity {
    let mut player = base(Role::Player);
    player.add(&Transform { scale, ..Transform::at(position) });
    fit(&mut player, Role::Player, scale);
    player
}

pub fn gun(owner: &EntityId, scale: f32) -> Entity {
    const HAND: Vec2 = Vec2::new(12.0, -4.0);
    let mut gun = Entity::of("handgun");
    let weapon = Weapon::default();
    gun.add(&Owner { owner: owner.clone(), offset: HAND * scale });
    if scale != 1.0 {
        gun.set::<Transform>("scale", Value::Float(scale));
        gun.set::<Weapon>("projectile_speed", Value::Float(weapon.projectile_speed * scale));
        gun.set::<Weapon>("range", Value::Float(weapon.range * scale));
    }
    gun
}
