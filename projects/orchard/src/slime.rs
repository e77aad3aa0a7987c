use avian2d::prelude::*;
use bevy::prelude::*;
use bevy_levelsmith::Unit;

use crate::player::Health;

const REACH: f32 = 20.0;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, creep);
}

/// Creeps after its prey, and hurts it by touch.
#[derive(Component, Reflect)]
#[reflect(Component, Default)]
#[require(RigidBody::Dynamic, LockedAxes::ROTATION_LOCKED, Friction::ZERO)]
struct Slime {
    /// Whom it is after.
    prey: Option<Entity>,
    /// How far it sees.
    #[reflect(@0.0..=400.0_f32, @Unit("px"))]
    sight: f32,
    /// How fast it creeps.
    #[reflect(@0.0..=100.0_f32, @Unit("px/s"))]
    speed: f32,
    /// How much health it takes.
    #[reflect(@0.0.., @Unit("/s"))]
    damage: f32,
}

impl Default for Slime {
    fn default() -> Self {
        Self { prey: None, sight: 70.0, speed: 30.0, damage: 40.0 }
    }
}

fn creep(
    time: Res<Time>,
    mut slimes: Query<(&Slime, &Transform, &mut LinearVelocity)>,
    mut living: Query<(&Transform, &mut Health)>,
) {
    for (slime, here, mut velocity) in &mut slimes {
        velocity.0 = Vec2::ZERO;
        let Some((there, mut health)) = slime.prey.and_then(|prey| living.get_mut(prey).ok())
        else {
            continue;
        };
        let way = (there.translation - here.translation).xy();
        if way.length() < REACH {
            health.0 = (health.0 - slime.damage * time.delta_secs()).max(0.0);
        } else if way.length() < slime.sight {
            velocity.0 = way.normalize() * slime.speed;
        }
    }
}
