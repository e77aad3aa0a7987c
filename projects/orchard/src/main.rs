//! Pick the fruit, and keep away from the slime. Its one argument is the scene to start in.

mod camera;
mod fruit;
mod player;
mod slime;

use avian2d::prelude::*;
use bevy::prelude::*;
use bevy_levelsmith::{LevelRoot, LevelsmithPlugin};

fn main() -> AppExit {
    let window = Window { title: "Orchard".into(), resolution: (768, 448).into(), ..default() };
    App::new()
        .add_plugins(DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }))
        .add_plugins(LevelsmithPlugin::default())
        .add_plugins(PhysicsPlugins::default().with_length_unit(16.0))
        .insert_resource(Gravity::ZERO)
        .add_plugins((camera::plugin, fruit::plugin, player::plugin, slime::plugin))
        .add_systems(Startup, start)
        .run()
}

fn start(mut commands: Commands, assets: Res<AssetServer>) {
    let scene = std::env::args().nth(1).unwrap_or("scenes/orchard.scene.ron".into());
    commands.spawn(LevelRoot(assets.load(scene)));
}
