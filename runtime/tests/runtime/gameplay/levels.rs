//! Exits, restarts, and edits to a game that has left its first level.

use levelsmith_runtime::gameplay::events::Restarted;
use levelsmith_runtime::gameplay::{Metrics, Progress};
use levelsmith_runtime::scene::Level;
use levelsmith_runtime::schema::Registry;
use tempfile::TempDir;

use super::*;
use crate::support::live;

/// A game in the scene "one", whose exit lies 10 ticks to the right and leads to `two`.
fn two_levels(two: &[String]) -> (TempDir, Game) {
    let hero = player(
        (0, 0),
        r#""Health": (current: 60), "Mana": (), "EquippedWeapon": (primary_weapon: "gun")"#,
    );
    let one = [hero, held("gun", "damage: 7"), at("exit", (36, 0), r#""Exit": (scene: "two")"#)];
    let folder = TempDir::new().unwrap();
    for (name, entities) in [("one", &one[..]), ("two", two)] {
        let text = format!("Scene(version: 1, entities: {{{}}})", entities.concat());
        std::fs::write(folder.path().join(format!("{name}.scene.ron")), text).unwrap();
    }
    let game = Game::load(folder.path().join("one.scene.ron"), Registry::standard()).unwrap();
    (folder, game)
}

fn leave(game: &mut Game) {
    run(game, 10, &input(|it| (it.move_direction, it.is_shooting) = (Vec2::X, true)));
}

fn second_hero() -> String {
    placed("knight", "knight", (500, 0), r#""Mana": (regen: 0)"#)
}

#[test]
fn an_exit_carries_the_player_and_the_run_counts_on() {
    let own = placed("bow", "bow", (0, 0), r#""Owner": (owner: "knight")"#);
    let (_folder, mut game) = two_levels(&[second_hero(), own]);
    let mut snapshot = game.clone();
    leave(&mut game);
    assert!(game.level().path.ends_with("two.scene.ron"));
    assert_eq!((game.world().tick(), game.world().resource::<Metrics>().shots_fired), (10, 1));
    assert_eq!((health(&game, "knight"), number(&game, "knight.Mana.current")), (60.0, 90.0));
    assert_eq!((number(&game, "gun.Weapon.damage"), exists(&game, "bow")), (7.0, false));
    assert_near(position(&game, "gun"), (500.0, 0.0));
    leave(&mut snapshot);
    assert_eq!(snapshot.world().state_hash(), game.world().state_hash());
}

#[test]
fn a_scene_with_no_player_gets_the_one_that_arrives_and_a_taken_id_is_changed() {
    let (_folder, mut game) = two_levels(&[at("gun", (0, 0), ""), at("porch", (70, 80), "")]);
    tweak(&mut game, "exit.Exit.arrive_at", r#""porch""#);
    leave(&mut game);
    assert_near(position(&game, "hero"), (70.0, 80.0));
    run(&mut game, 10, &shooting());
    assert_eq!((shots(&game).len(), live(&game, "gun.Weapon")), (1, "absent".into()));
}

#[test]
fn arriving_on_the_way_back_does_not_take_it_until_the_player_steps_off() {
    let (_folder, mut game) =
        two_levels(&[second_hero(), at("back", (500, 0), r#""Exit": (scene: "one")"#)]);
    leave(&mut game);
    run(&mut game, 12, &walking(1.0, 0.0));
    assert!(game.level().path.ends_with("two.scene.ron"));
    run(&mut game, 8, &walking(-1.0, 0.0));
    assert!(game.level().path.ends_with("one.scene.ron"));
}

#[test]
fn an_update_of_another_level_waits_for_the_exit_and_leaves_this_one_alone() {
    let (folder, mut game) = two_levels(&[second_hero(), wall("rock", (0, 0), (4, 4))]);
    let (one, project) = (game.level().clone(), game.level().project.clone());
    let two = Level::open(folder.path().join("two.scene.ron"), project.registry().clone()).unwrap();
    game.update(two.edited(&[set("rock.Collider.size", "(9, 9)")]).unwrap());
    assert!(exists(&game, "exit") && !exists(&game, "rock"));
    leave(&mut game);
    assert_eq!(live(&game, "rock.Collider.size"), "(9.0, 9.0)");
    let before = game.world().state_hash();
    game.update(one.edited(&[set("exit.Exit.open", "false")]).unwrap());
    assert_eq!(game.world().state_hash(), before);
}

#[test]
fn a_broken_destination_is_reported_and_the_game_stays() {
    let (_folder, mut game) = two_levels(&[at("odd", (0, 0), r#""Health": (max: -1)"#)]);
    leave(&mut game);
    assert!(exists(&game, "exit"));
    assert!(game.world().resource::<Progress>().message.contains("two.scene.ron:1:"));
}

#[test]
fn death_restarts_the_level_with_what_the_player_brought() {
    let pit = at("pit", (530, 0), r#""Hazard": (damage: 999)"#);
    let (_folder, mut game) = two_levels(&[second_hero(), pit]);
    leave(&mut game);
    run(&mut game, 20, &walking(1.0, 0.0));
    assert!(!exists(&game, "knight"));
    // Its edge came within 1 of the pit on tick 21, and a restart takes two seconds.
    assert_eq!(ticks_of::<Restarted>(&mut game, 150, None), [141]);
    assert_eq!((health(&game, "knight"), number(&game, "gun.Weapon.damage")), (100.0, 7.0));
    let metrics: Metrics = game.world().resource();
    assert_eq!((metrics.deaths, metrics.damage_taken), (1, 60.0));
}
