//! Chasers that have walls between them and the player.

use levelsmith_runtime::gameplay::events::Hit;

use super::*;
use crate::support::live;

fn hero(position: (i32, i32)) -> String {
    player(position, r#""Health": (max: 9999)"#)
}

fn bites_within(game: &mut Game, ticks: u64) -> bool {
    (0..ticks).any(|_| !ticks_of::<Hit>(game, 1, None).is_empty())
}

#[test]
fn a_chaser_walks_round_a_wall_of_any_length() {
    for (length, speed) in [(960, 62), (3000, 300), (40_000, 2400)] {
        let slime = placed("slime", "slime", (-60, 0), &format!(r#""Movement": (speed: {speed})"#));
        let mut game = game(&[hero((60, 0)), wall("wall", (0, 0), (16, length)), slime]);
        // The way is a little longer than the wall.
        let ticks = (length + 150) * 66 / speed + 60;
        assert!(bites_within(&mut game, ticks as u64), "{length}: {}", position(&game, "slime"));
    }
}

/// Corridors of one tile that wind to and fro through 31 by 31 tiles, with the hero at one end.
fn maze((x, y): (i32, i32), speed: u32) -> Game {
    let is_wall = |column: i32, row: i32| {
        let gap = if row % 4 == 2 { 29 } else { 1 };
        column % 30 == 0 || row % 30 == 0 || row % 2 == 0 && column != gap
    };
    let row = |row| (0..31).map(|column| if is_wall(column, row) { "0 " } else { "16 " }).collect();
    let rows: Vec<String> = (0..31).map(row).collect();
    let tiles = format!(r#""TileLayer": (tilesets: ["dungeon"], cells: {{"0,0": {rows:?}}})"#);
    let slime = format!(r#""Movement": (speed: {speed}), "Enemy": (hearing: 700)"#);
    game(&[
        at("maze", (x, y), &tiles),
        hero((x + 24, y - 24)),
        placed("slime", "slime", (x + 472, y - 472), &slime),
    ])
}

#[test]
fn a_chaser_gets_through_a_maze_of_tiles_wherever_that_lies() {
    for corner in [(0, 0), (-203, 77)] {
        // Fifteen corridors of 448 px and the 32 px between each two take 1,792 ticks.
        let mut game = maze(corner, 240);
        assert!(bites_within(&mut game, 2100), "{corner:?}: {}", position(&game, "slime"));
    }
}

#[test]
fn a_fast_chaser_does_not_overshoot_its_corners() {
    // The way takes 478 ticks.
    assert!(bites_within(&mut maze((0, 0), 900), 700));
}

#[test]
fn a_snapshot_that_is_taken_in_mid_search_goes_on_alike() {
    let mut game = maze((0, 0), 62);
    idle(&mut game, 1);
    assert_eq!(live(&game, "slime.Enemy.path"), "[]", "one tick does only a share of the search");
    let mut snapshot = game.clone();
    for game in [&mut game, &mut snapshot] {
        run(game, 90, &walking(1.0, 0.0));
    }
    assert_ne!(live(&game, "slime.Enemy.path"), "[]");
    assert_eq!(game.world().state_hash(), snapshot.world().state_hash());
}

#[test]
fn a_chaser_waits_for_a_player_who_is_shut_in_and_comes_when_a_wall_goes() {
    let cell = wall("n", (0, 30), (70, 8))
        + &wall("s", (0, -30), (70, 8))
        + &wall("e", (30, 0), (8, 70))
        + &wall("w", (-30, 0), (8, 70));
    let mut game = game(&[hero((0, 0)), cell, placed("slime", "slime", (90, 0), "")]);
    assert!(!bites_within(&mut game, 100));
    assert_near(position(&game, "slime"), (90.0, 0.0));
    tweak(&mut game, "w.Transform.position", "(-300, 0)");
    assert!(bites_within(&mut game, 400));
}

#[test]
fn a_chaser_on_a_way_round_gives_up_when_the_player_gets_far_away() {
    let mut game = game(&[
        hero((60, 0)),
        wall("wall", (0, 0), (16, 3000)),
        placed("slime", "slime", (-60, 0), ""),
    ]);
    idle(&mut game, 600);
    assert_eq!(live(&game, "slime.Enemy.is_alert"), "true");
    run(&mut game, 300, &walking(1.0, 0.0));
    assert_eq!(live(&game, "slime.Enemy.is_alert"), "false");
}
