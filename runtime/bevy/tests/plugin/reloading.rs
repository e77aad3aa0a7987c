use bevy_ecs::prelude::*;
use bevy_math::Vec2;

use crate::game::*;

#[test]
fn a_save_writes_only_the_edited_fields() {
    let level = |speed: u32, x: i32| {
        format!(
            r#""hero": (components: {{"Transform": (), "Player": (speed: {speed}), "Health": (9)}}),
            "wall": (components: {{"Transform": (position: ({x}, 0))}})"#
        )
    };
    let mut game = Game::with(&level(50, 10));
    let hero = game.entity("hero");
    game.walk("hero", [33.0, 44.0]);
    game.edit("hero").insert((Health(2.0), Player { speed: 50.0, lives: 1, ..Player::default() }));
    game.save(&level(120, 70));
    assert_eq!(game.entity("hero"), hero);
    assert_eq!(
        *game.part::<Player>("hero"),
        Player { speed: 120.0, lives: 1, ..Player::default() }
    );
    assert_eq!(*game.part::<Health>("hero"), Health(2.0));
    assert_eq!(game.position("hero"), [33.0, 44.0]);
    assert_eq!(game.position("wall"), [70.0, 0.0]);
}

#[test]
fn lists_shorten_immutable_components_change_and_others_come_and_go() {
    let mut game = Game::with(
        r#""a": (components: {"Bag": (stops: [(1, 1), (2, 2)], owner: "a"), "Team": Red, "Health": (1)})"#,
    );
    game.save(
        r#""a": (components: {"Bag": (stops: [(5, 5)]), "Team": Guest(rank: 4), "Player": ()})"#,
    );
    assert_eq!(*game.part::<Bag>("a"), Bag { stops: vec![Vec2::splat(5.0)], ..Bag::default() });
    assert_eq!(*game.part::<Team>("a"), Team::Guest { rank: 4, title: String::new() });
    assert_eq!(game.get::<Health>("a"), None);
    assert_eq!(*game.part::<Player>("a"), Player::default());
}

#[test]
fn what_the_game_despawned_stays_away_and_a_child_outlives_its_deleted_parent() {
    let mut game =
        Game::with(r#""coin": (), "cart": (), "box": (components: {"Parent": (parent: "cart")})"#);
    let [cart, kept] = ["cart", "box"].map(|id| game.entity(id));
    game.edit("coin").despawn();
    game.save(r#""coin": (components: {"Health": (1)}), "box": (), "bat": (components: {"Follows": ("box")})"#);
    assert_eq!(game.find("coin"), None);
    assert!(game.app.world().get_entity(cart).is_err());
    assert_eq!(game.part::<ChildOf>("box").parent(), game.root);
    assert_eq!(*game.part::<Follows>("bat"), Follows(kept));
}

#[test]
fn a_parent_and_its_child_swap_roles() {
    let mut game = Game::with(r#""a": (), "b": (components: {"Parent": (parent: "a")})"#);
    game.save(r#""a": (components: {"Parent": (parent: "b")}), "b": ()"#);
    assert_eq!(game.part::<ChildOf>("a").parent(), game.entity("b"));
    assert_eq!(game.part::<ChildOf>("b").parent(), game.root);
}

#[test]
fn a_bad_file_keeps_the_old_level_until_it_is_mended() {
    let mut game = Game::with(r#""hero": (components: {"Health": (9)})"#);
    let hero = game.entity("hero");
    for broken in
        [r#""hero": (components: {"Health": (4"#, r#""hero": (components: {"Health": ("x")})"#]
    {
        game.save(broken);
        assert_eq!(*game.part::<Health>("hero"), Health(9.0));
        assert_eq!(game.problems().len(), 1);
    }
    game.save(r#""hero": (components: {"Health": (4)})"#);
    assert_eq!((game.entity("hero"), game.part::<Health>("hero")), (hero, &Health(4.0)));
}

#[test]
fn an_edited_prefab_reaches_its_instances() {
    let prefab = |speed: u32| {
        format!(
            r#"Prefab(version: 1, entities: {{"p": (components: {{"Player": (speed: {speed})}})}})"#
        )
    };
    let entities = r#""a": (prefab: "p"), "b": (prefab: "p", components: {"Player": (speed: 1)})"#;
    let mut game =
        Game::of(&[(SCENE, &scene(entities)), ("prefabs/p.prefab.ron", &prefab(10))], |_| {});
    game.write("prefabs/p.prefab.ron", &prefab(20));
    game.reload();
    assert_eq!(["a", "b"].map(|id| game.part::<Player>(id).speed), [20.0, 1.0]);
}
