use bevy::prelude::*;

use crate::player::{FULL, Health, Player};

const REACH: f32 = 14.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<Basket>();
    app.add_systems(Update, pick);
}

/// The player picks it up.
#[derive(Component, Reflect, Default)]
#[reflect(Component, Default)]
enum Fruit {
    /// Goes into the basket.
    #[default]
    Crystal,
    /// Is drunk on the spot.
    Juice {
        /// How much health it gives back.
        #[reflect(@0.0..=FULL)]
        heals: f32,
    },
}

#[derive(Resource, Reflect, Default)]
#[reflect(Resource)]
struct Basket {
    crystals: u32,
}

fn pick(
    mut commands: Commands,
    mut basket: ResMut<Basket>,
    player: Single<(&Transform, &mut Health), With<Player>>,
    fruits: Query<(Entity, &Fruit, &GlobalTransform)>,
) {
    let (here, mut health) = player.into_inner();
    for (entity, fruit, there) in &fruits {
        if there.translation().xy().distance(here.translation.xy()) > REACH {
            continue;
        }
        match fruit {
            Fruit::Crystal => basket.crystals += 1,
            Fruit::Juice { heals } => health.0 = (health.0 + heals).min(FULL),
        }
        info!("picked: {} crystals, and {:.0} health", basket.crystals, health.0);
        commands.entity(entity).despawn();
    }
}
