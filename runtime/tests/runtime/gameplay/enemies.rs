//! Enemies and spawners.

use levelsmith_runtime::gameplay::Enemy;
use levelsmith_runtime::gameplay::events::{Fired, Hit, Spawned};
use levelsmith_runtime::schema::Value;

use super::*;

const TOUGH: &str = r#""Health": (current: 9999)"#;

#[test]
fn a_chaser_finds_its_way_out_of_a_dead_end_and_bites() {
    let cup = wall("back", (60, 0), (4, 120))
        + &wall("upper", (100, 60), (84, 4))
        + &wall("lower", (100, -60), (84, 4));
    let mut game = game(&[player((0, 0), TOUGH), cup, placed("slime", "slime", (90, 0), "")]);
    // The way round is about 270 long, and a slime walks 62 a second.
    let bites = ticks_of::<Hit>(&mut game, 420, None);
    assert!(bites.first().is_some_and(|tick| (200..330).contains(tick)), "{bites:?}");
}

#[test]
fn a_shooter_keeps_its_distance_and_hits() {
    for start in [30, 200] {
        let mut game = game(&[player((0, 0), TOUGH), placed("skeleton", "foe", (start, 0), "")]);
        assert!(ticks_of::<Hit>(&mut game, 400, None).len() >= 2);
        let distance = position(&game, "foe").distance(position(&game, "hero"));
        assert!((distance - 110.0).abs() <= 18.0, "{distance}");
    }
}

#[test]
fn a_turret_stays_faces_the_player_and_shoots_only_what_it_sees() {
    let turret = placed("turret", "turret", (120, 0), "");
    let mut open = game(&[player((0, 0), TOUGH), turret.clone()]);
    assert_eq!(ticks_of::<Fired>(&mut open, 31, None), [31]);
    assert!(!ticks_of::<Hit>(&mut open, 200, None).is_empty());
    assert_near(position(&open, "turret"), (120.0, 0.0));
    assert_eq!(crate::support::live(&open, "turret.Facing.facing"), "Left");
    let mut hidden = game(&[player((0, 0), TOUGH), turret, wall("wall", (60, 0), (4, 99))]);
    assert_eq!(ticks_of::<Fired>(&mut hidden, 200, None), [0; 0]);
}

#[test]
fn a_turret_right_above_or_below_the_player_keeps_its_side_and_hits() {
    for y in [110, -110] {
        let mut game = game(&[player((0, 0), TOUGH), placed("turret", "turret", (0, y), "")]);
        for _ in 0..10 {
            game.step(None);
            assert_eq!(crate::support::live(&game, "turret.Facing.facing"), "Right");
        }
        assert!(ticks_of::<Hit>(&mut game, 600, None).len() >= 4);
    }
}

#[test]
fn an_enemy_patrols_until_it_notices_a_player() {
    let mut game = game(&[placed("slime", "guard", (100, 0), r#""Enemy": (patrol: [(0, 30)])"#)]);
    let heights: Vec<_> =
        (0..100).map(|_| (game.step(None), position(&game, "guard").y).1).collect();
    let top = heights.iter().copied().fold(0.0, f32::max);
    assert!((27.0..=30.0).contains(&top) && heights[99] < 10.0, "{heights:?}");
}

#[test]
fn the_next_wave_comes_a_pause_after_the_last_is_dead() {
    let waves = r#""Spawner": (interval: 0.5, pause: 1, waves: [(prefab: "slime", count: 2), (prefab: "skeleton", count: 1)])"#;
    let mut game = game(&[at("nest", (0, 0), waves)]);
    assert_eq!(ticks_of::<Spawned>(&mut game, 200, None), [1, 31]);
    let world = game.world_mut();
    for slime in world.in_order::<&Enemy>() {
        world.assign(&path(&format!("{}.Health.current", world.id(slime))), Value::Float(0.0));
    }
    assert_eq!(ticks_of::<Spawned>(&mut game, 200, None), [261]);
}

/// A turret at (120, 0) that hangs from "base", which is there too.
fn mounted_turret(base: &str) -> String {
    at("base", (120, 0), base) + &placed("turret", "foe", (0, 0), r#""Parent": (parent: "base")"#)
}

#[test]
fn a_turret_sees_and_shoots_over_what_it_is_mounted_on() {
    let tower = r#""Collider": (size: (60, 60)), "Health": ()"#;
    for base in [tower.to_owned(), format!(r#"{tower}, "Velocity": ()"#)] {
        let mut game = game(&[player((0, 0), TOUGH), mounted_turret(&base)]);
        idle(&mut game, 200);
        assert!(health(&game, "hero") < 9999.0, "{base}");
        assert_eq!(health(&game, "base"), 100.0, "{base}");
    }
}

#[test]
fn a_swing_passes_over_what_its_owner_is_mounted_on() {
    let tower = wall("tower", (0, 0), (30, 30));
    let guard = shooter(r#""Parent": (parent: "tower")"#, "kind: Sword");
    let mut game = game(&[tower, guard, target("foe", (30, 0))]);
    assert_eq!(ticks_of::<Hit>(&mut game, 1, None), [1]);
}

#[test]
fn the_walls_of_a_room_that_a_turret_hangs_from_still_hide_the_player() {
    // Open to the east, with the turret in its hollow.
    let points =
        "[(40, 40), (-40, 40), (-40, -40), (40, -40), (40, -30), (-30, -30), (-30, 30), (40, 30)]";
    let room = mounted_turret(&format!(r#""Collider": (shape: Polygon, points: {points})"#));
    let mut behind = game(&[player((0, 0), TOUGH), room.clone()]);
    assert_eq!(ticks_of::<Fired>(&mut behind, 200, None), [0; 0]);
    let mut before = game(&[player((240, 0), TOUGH), room]);
    assert_eq!(ticks_of::<Fired>(&mut before, 31, None), [31]);
}

#[test]
fn a_bot_beats_a_turret_that_sticks_out_of_its_tower() {
    let turret = placed("turret", "foe", (-28, 0), r#""Parent": (parent: "tower")"#);
    let gun = placed("handgun", "gun", (0, 0), r#""Owner": (owner: "hero")"#);
    let hero = placed("knight", "hero", (0, 0), "");
    let game = game(&[hero, gun, wall("tower", (200, 0), (64, 64)), turret]);
    crate::playtests::assert_won(game.level());
}
