//! The stock player and enemy, sized to a map's cells.

use levelsmith_runtime::Vec2;
use levelsmith_runtime::basics::Clips;
use levelsmith_runtime::gameplay::side_view::{Platforming, SIDE_VIEW};
use levelsmith_runtime::gameplay::{
    AnimatedSprite, Camera, Collider, Enemy, Movement, Owner, Shadow, Sprite, TOP_DOWN, Transform,
    Weapon,
};
use levelsmith_runtime::schema::{EntityId, Field, Record, Registry, Value};

use super::entity::Entity;
use crate::mapping::{Mapping, Role};
use crate::source::Object;

/// Which of the stock prefabs players and enemies are made of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cast {
    TopDown,
    SideView,
}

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

impl Cast {
    pub fn of(registry: &Registry, mapping: &Mapping) -> Option<Self> {
        let is_side_view = mapping.side_view && registry.has_plugin(SIDE_VIEW);
        registry.has_plugin(TOP_DOWN).then_some(if is_side_view {
            Self::SideView
        } else {
            Self::TopDown
        })
    }

    /// A player or an enemy at `placement`, for an object of `size`.
    pub fn actor(self, role: Role, placement: Transform, size: Vec2) -> Entity {
        let is_player = role == Role::Player;
        let mut entity = Entity::of(match (self, is_player) {
            (Self::TopDown, true) => "knight",
            (Self::TopDown, false) => "slime",
            (Self::SideView, true) => "runner",
            (Self::SideView, false) => "crawler",
        });
        entity.add(&placement);
        entity.set::<Collider>("size", BODY.to_value());
        // A transform's scale leaves speeds and ranges as they are.
        let scale = placement.scale;
        let scaled = |length: f32| Value::Float(length * scale);
        if is_player {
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
        if self == Self::SideView {
            let feel = Platforming::default();
            for (field, length) in [
                ("jump_height", feel.jump_height),
                ("fall_speed", feel.fall_speed),
                ("climb_speed", feel.climb_speed),
            ] {
                if scale != 1.0 {
                    entity.set::<Platforming>(field, Value::Float((length * scale).max(1.0)));
                }
            }
            // It stands on the lower edge of its box, and so does the stock picture.
            let feet = -(size.y / scale).max(BODY.y) / 2.0;
            entity.set::<Collider>("offset", (Vec2::Y * (feet + BODY.y / 2.0)).to_value());
            entity.set::<Sprite>(
                "offset",
                (Vec2::Y * (feet + if is_player { 13.0 } else { 10.0 })).to_value(),
            );
        }
        entity
    }

    /// Replaces the stock prefab's look.
    pub fn wear(
        self,
        entity: &mut Entity,
        role: Role,
        mut sprite: Sprite,
        animation: Option<&AnimatedSprite>,
    ) {
        sprite.z_position = 2.0;
        entity.add(&sprite);
        entity.set::<Sprite>("region", sprite.region.to_value());
        let has_clips = self == Self::SideView && role == Role::Player;
        match self {
            Self::TopDown => entity.without.push(Shadow::NAME.into()),
            Self::SideView => entity.set::<Sprite>("offset", sprite.offset.to_value()),
        }
        entity.without.extend(has_clips.then(|| Clips::NAME.into()));
        match animation {
            Some(animation) => {
                entity.set::<AnimatedSprite>("moving_texture", animation.moving_texture.to_value())
            }
            None => entity.without.extend((!has_clips).then(|| AnimatedSprite::NAME.into())),
        }
    }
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
