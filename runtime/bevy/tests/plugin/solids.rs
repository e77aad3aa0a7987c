use avian2d::prelude::{Collider, RigidBody};
use bevy_levelsmith::{Solid, SolidShape};
use bevy_math::Vec2;

use crate::game::*;

fn covers(game: &Game, id: &str, x: f32, y: f32) -> bool {
    game.part::<Collider>(id).contains_point(Vec2::ZERO, 0.0, Vec2::new(x, y))
}

#[test]
fn a_row_of_tiles_has_one_outline_with_no_seams() {
    let game = Game::with(
        r#""t": (components: {"TileLayer": (tilesets: ["meadow"], cells: {"0,0": ["0 0 0 16"]})})"#,
    );
    let corners = [(0.0, -16.0), (48.0, -16.0), (48.0, 0.0), (0.0, 0.0)].map(Vec2::from);
    assert_eq!(*game.part::<Solid>("t"), Solid(vec![SolidShape::Outline(corners.into())]));
    let hit = game.part::<Collider>("t").cast_ray(
        Vec2::ZERO,
        0.0,
        Vec2::new(20.0, 10.0),
        Vec2::NEG_Y,
        99.0,
        true,
    );
    assert_eq!(hit.map(|(distance, _)| distance), Some(10.0));
    assert_eq!(*game.part::<RigidBody>("t"), RigidBody::Static);
}

#[test]
fn a_concave_collider_keeps_its_hollow() {
    let game = Game::with(
        r#""l": (components: {"Transform": (), "Collider": (shape: Polygon, points: [(0, 0), (20, 0), (20, 5), (5, 5), (5, 20), (0, 20)])})"#,
    );
    assert_eq!(
        [(18.0, 2.0), (2.0, 18.0), (9.0, 9.0)].map(|(x, y)| covers(&game, "l", x, y)),
        [true, true, false]
    );
}

#[test]
fn a_save_reshapes_a_body_that_moves_and_leaves_it_moving() {
    let level = |side: u32| {
        format!(
            r#""a": (components: {{"Transform": (), "Collider": (size: ({side}, {side}), shape: Circle, offset: (10, 0))}})"#
        )
    };
    let mut game = Game::with(&level(4));
    game.edit("a").insert(RigidBody::Dynamic);
    assert!(covers(&game, "a", 11.0, 0.0) && !covers(&game, "a", 14.0, 0.0));
    game.save(&level(10));
    assert!(covers(&game, "a", 14.0, 0.0));
    assert_eq!(*game.part::<RigidBody>("a"), RigidBody::Dynamic);
    game.save(r#""a": (components: {"Transform": ()})"#);
    assert!(game.get::<Collider>("a").is_none());
}
