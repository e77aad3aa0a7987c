use bevy_asset::Assets;
use bevy_camera::Camera2d;
use bevy_ecs::prelude::*;
use bevy_math::{Rect, Vec2};
use bevy_mesh::{Mesh, Mesh2d};
use bevy_sprite::{Anchor, Sprite};
use bevy_transform::components::Transform;

use crate::game::*;

fn z(game: &Game, id: &str) -> f32 {
    let world = game.app.world();
    let lineage = std::iter::successors(Some(game.entity(id)), |it| {
        world.get::<ChildOf>(*it).map(ChildOf::parent)
    });
    lineage.filter_map(|it| world.get::<Transform>(it)).map(|it| it.translation.z).sum()
}

fn meshes(game: &Game, id: &str) -> Vec<(Transform, Vec<[f32; 3]>)> {
    let world = game.app.world();
    let read = |child: Entity| {
        let mesh = world.resource::<Assets<Mesh>>().get(world.get::<Mesh2d>(child)?)?;
        Some((
            *world.get::<Transform>(child)?,
            mesh.attribute(Mesh::ATTRIBUTE_POSITION)?.as_float3()?.to_vec(),
        ))
    };
    game.part::<Children>(id).iter().filter_map(read).collect()
}

#[test]
fn a_sprite_is_bevys_own_and_keeps_what_the_game_did_to_it() {
    let level = |width: u32| {
        format!(
            r#""a": (components: {{"Transform": (position: (100, 50), rotation: 1, scale: 2), "Sprite": (
            texture_name: "knight_idle", region: (x: 24, y: 0, width: 24, height: 28), render_size: ({width}, 10), offset: (5, 0), flip_y: true)}})"#
        )
    };
    let mut game = Game::with(&level(20));
    let sprite = game.part::<Sprite>("a").clone();
    assert_eq!(
        (sprite.custom_size, sprite.flip_x, sprite.flip_y),
        (Some(Vec2::new(20.0, 10.0)), false, true)
    );
    assert_eq!(sprite.rect, Some(Rect::new(24.0, 0.0, 48.0, 28.0)));
    assert_eq!(game.part::<Anchor>("a").0, Vec2::new(-0.25, 0.0));
    game.edit("a").insert(Sprite { flip_x: true, ..sprite.clone() });
    game.save(&level(40));
    let after = game.part::<Sprite>("a");
    assert_eq!(
        (after.custom_size, after.flip_x, &after.image),
        (Some(Vec2::new(40.0, 10.0)), true, &sprite.image)
    );
    game.save(r#""a": ()"#);
    assert!(game.get::<Sprite>("a").is_none());
}

#[test]
fn layers_then_z_position_then_the_scene_decide_what_is_on_top() {
    let sprite = |id: &str, z: f32, more: &str| {
        format!(
            r#""{id}": (components: {{"Transform": (), "Sprite": (texture_name: "crate", z_position: {z}), {more}}}),"#
        )
    };
    let entities = [
        sprite("sky", 0.0, r#""Layer": (order: 1)"#),
        sprite("first", 2.0, ""),
        sprite("second", 2.0, ""),
        sprite("child", 1.5, r#""Parent": (parent: "first")"#),
        sprite("pit", 9.0, r#""Layer": (order: -1)"#),
    ];
    let game = Game::with(&entities.concat());
    let depths = ["pit", "child", "first", "second", "sky"].map(|id| z(&game, id));
    assert!(depths.is_sorted_by(|a, b| a < b), "{depths:?}");
    assert_eq!(z(&game, "second").floor(), 2.0);
}

#[test]
fn on_a_layer_that_sorts_by_y_a_walker_goes_behind_a_tree() {
    let sprite = |id: &str, y: i32| {
        format!(
            r#""{id}": (components: {{"Transform": (position: (0, {y})), "Sprite": (texture_name: "crate"), "OnLayer": (layer: "l")}}),"#
        )
    };
    let mut game = Game::with(&format!(
        r#""l": (components: {{"Layer": (y_sort: true)}}), {}{}{}"#,
        sprite("hero", -50),
        sprite("near", 0),
        sprite("far", 40)
    ));
    for (y, passed) in [(-60.0, 0), (10.0, 1), (900.0, 2), (-1.0, 0)] {
        game.walk("hero", [0.0, y]);
        game.app.update();
        assert_eq!(
            ["near", "far"].iter().filter(|id| z(&game, id) > z(&game, "hero")).count(),
            passed,
            "at {y}"
        );
    }
}

#[test]
fn tiles_are_meshes_that_follow_a_save_and_scroll_by_parallax() {
    let level = |row: &str| {
        format!(
            r#""t": (components: {{"Transform": (position: (500, 0)), "Layer": (parallax: (0.5, 1)), "TileLayer": (tilesets: ["meadow"], cells: {{"0,0": ["", "{row}"]}})}})"#
        )
    };
    let mut game = Game::with(&level("16 16"));
    assert_eq!(meshes(&game, "t")[0].1.len(), 8);
    game.app.world_mut().spawn((Camera2d, Transform::from_xyz(100.0, 30.0, 0.0)));
    game.save(&level(". 16"));
    let [(transform, corners)] = &meshes(&game, "t")[..] else { panic!("one chunk") };
    assert_eq!(
        *corners,
        [[16.0, -16.0, 0.0], [32.0, -16.0, 0.0], [32.0, -32.0, 0.0], [16.0, -32.0, 0.0]]
    );
    assert_eq!(transform.translation.truncate(), Vec2::new(50.0, 0.0));
}

#[test]
fn an_animation_runs() {
    let mut game = Game::with(
        r#""a": (components: {"Transform": (), "Sprite": (texture_name: "gem"), "AnimatedSprite": (frames_per_second: 2)})"#,
    );
    let frame = |game: &Game| game.part::<Sprite>("a").rect.map(|it| it.min.x);
    assert_eq!(frame(&game), Some(0.0));
    (0..30).for_each(|_| game.app.update());
    assert_eq!(frame(&game), Some(12.0));
}
