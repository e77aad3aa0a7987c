use std::collections::{BTreeMap, HashSet};
use std::time::Duration;

use bevy_asset::AssetServer;
use bevy_ecs::prelude::*;
use bevy_levelsmith::{LevelId, LevelRoot};
use bevy_math::{IVec2, Vec2};

use crate::game::*;

#[test]
fn components_have_their_defaults_where_the_file_is_silent() {
    let game = Game::with(
        r#""hero": (components: {"Transform": (position: (8, -4)), "Player": (lives: 5), "Health": (30), "Team": Red})"#,
    );
    assert_eq!(game.problems(), [""; 0]);
    assert_eq!(*game.part::<Player>("hero"), Player { lives: 5, ..Player::default() });
    assert_eq!(*game.part::<Health>("hero"), Health(30.0));
    assert_eq!(*game.part::<Team>("hero"), Team::Red);
    assert_eq!(game.position("hero"), [8.0, -4.0]);
    assert_eq!(game.part::<LevelId>("hero").as_str(), "hero");
}

#[test]
fn ordinary_rust_types_arrive() {
    let bag = r#""bag": (components: {"Bag": (
        stops: [(1, 2), (3, 4)], prices: {Red: (1, true), Guest(rank: 2, title: "Sir"): (9, false)},
        tags: ["a", "b"], cell: (x: -3, y: 4), pair: (5, 6), wait: 1.5, color: (1, 0, 0, 1), owner: "bag",
        tree: (weight: 0.1, twigs: [(weight: 2)]), next: "cave")})"#;
    let game = Game::with(bag);
    let guest = Team::Guest { rank: 2, title: "Sir".into() };
    let expected = Bag {
        stops: vec![Vec2::new(1.0, 2.0), Vec2::new(3.0, 4.0)],
        prices: BTreeMap::from([(Team::Red, (1, true)), (guest, (9, false))]),
        tags: HashSet::from(["a".into(), "b".into()]),
        cell: IVec2::new(-3, 4),
        pair: [5, 6],
        wait: Duration::from_millis(1500),
        color: bevy_color::Color::srgb(1.0, 0.0, 0.0),
        owner: Some(game.entity("bag")),
        tree: Some(Branch { weight: 0.1, twigs: vec![Branch { weight: 2.0, twigs: Vec::new() }] }),
        next: Some("cave".into()),
    };
    assert_eq!(*game.part::<Bag>("bag"), expected);
}

#[test]
fn prefabs_bring_their_parts_and_references_lead_to_entities() {
    let prefab = r#"Prefab(version: 1, entities: {
        "dog": (components: {"Transform": (), "Health": (5)}),
        "flea": (components: {"Transform": (position: (1, 2)), "Parent": (parent: "dog"), "Follows": ("dog")})})"#;
    let entities = r#""cat": (components: {"Follows": ("rex")}), "rex": (prefab: "dog", components: {"Health": (9)})"#;
    let game = Game::of(&[(SCENE, &scene(entities)), ("prefabs/dog.prefab.ron", prefab)], |_| {});
    let rex = game.entity("rex");
    assert_eq!(*game.part::<Health>("rex"), Health(9.0));
    assert_eq!(*game.part::<Follows>("cat"), Follows(rex));
    assert_eq!(*game.part::<Follows>("rex/flea"), Follows(rex));
    assert_eq!(game.part::<ChildOf>("rex/flea").parent(), rex);
    assert_eq!(game.part::<ChildOf>("rex").parent(), game.root);
    assert_eq!(game.position("rex/flea"), [1.0, 2.0]);
}

#[test]
fn a_scene_with_an_error_spawns_nothing_and_says_where() {
    let game = Game::with("\n\"hero\": (components: {\"Player\": (speed: 900)})");
    assert_eq!(game.find("hero"), None);
    let problems = game.problems();
    assert!(
        problems[0].contains("cave.scene.ron:2:") && problems[0].contains("300"),
        "{problems:?}"
    );
}

#[test]
fn another_handle_replaces_the_level() {
    let mut game = Game::with(r#""hero": (components: {"Health": (1)}), "bat": ()"#);
    let old = ["hero", "bat"].map(|id| game.entity(id));
    game.write("scenes/hall.scene.ron", &scene(r#""hero": (components: {"Health": (1)})"#));
    game.edit("hero").insert(Health(0.5));
    let hall = game.app.world().resource::<AssetServer>().load("scenes/hall.scene.ron");
    game.app.world_mut().entity_mut(game.root).insert(LevelRoot(hall));
    game.until(|world| old.iter().all(|it| world.get_entity(*it).is_err()));
    assert_eq!(*game.part::<Health>("hero"), Health(1.0));
    assert_eq!(game.find("bat"), None);
}
