use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(Color::srgb_u8(14, 13, 22)));
    app.add_systems(Startup, spawn);
}

fn spawn(mut commands: Commands) {
    let projection = OrthographicProjection { scale: 0.5, ..OrthographicProjection::default_2d() };
    let middle = Transform::from_xyz(192.0, -112.0, 0.0);
    // Smoothed edges would show as lines between tiles.
    commands.spawn((Camera2d, Projection::Orthographic(projection), middle, Msaa::Off));
}
