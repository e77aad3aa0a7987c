use avian2d::prelude::*;
use bevy::prelude::*;
use bevy_levelsmith::{LevelRoot, Unit};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (walk, show_health));
}

/// Walks with WASD.
#[derive(Component, Reflect)]
#[reflect(Component, Default)]
#[require(RigidBody::Dynamic, LockedAxes::ROTATION_LOCKED, Friction::ZERO)]
pub struct Player {
    /// How fast it walks.
    #[reflect(@0.0..=300.0_f32, @Unit("px/s"))]
    speed: f32,
}

impl Default for Player {
    fn default() -> Self {
        Self { speed: 80.0 }
    }
}

/// The level starts again when it runs out.
#[derive(Component, Reflect)]
#[reflect(Component, Default)]
pub struct Health(#[reflect(@0.0..=FULL)] pub f32);

pub const FULL: f32 = 100.0;

impl Default for Health {
    fn default() -> Self {
        Self(FULL)
    }
}

fn walk(
    keys: Res<ButtonInput<KeyCode>>,
    mut players: Query<(&Player, &mut LinearVelocity, &mut Sprite)>,
) {
    let axis = |less, more| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    let way = Vec2::new(axis(KeyCode::KeyA, KeyCode::KeyD), axis(KeyCode::KeyS, KeyCode::KeyW));
    for (player, mut velocity, mut sprite) in &mut players {
        velocity.0 = way.normalize_or_zero() * player.speed;
        if way.x != 0.0 {
            sprite.flip_x = way.x < 0.0;
        }
    }
}

fn show_health(
    mut commands: Commands,
    level: Single<(Entity, &LevelRoot)>,
    mut hurt: Query<(&Health, &mut Sprite), Changed<Health>>,
) {
    let (root, scene) = *level;
    for (Health(health), mut sprite) in &mut hurt {
        sprite.color = Color::srgb(1.0, health / FULL, health / FULL);
        if *health <= 0.0 {
            commands.entity(root).despawn();
            commands.spawn(scene.clone());
            return;
        }
    }
}
