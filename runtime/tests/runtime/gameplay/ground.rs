//! Tiles and terrains that do something, and rules that change them. Cells are 16 by 16.

use levelsmith_runtime::Rect;
use levelsmith_runtime::scene::Edit;
use levelsmith_runtime::tiles::{Cell, Tile, TileLayer};

use super::*;
use crate::playtests::assert_won;
use crate::support::with_file;

const TILESET: &str = r#"Tileset(texture: "dungeon_tiles", columns: 8,
    tiles: [(id: 20, components: {"Hazard": (damage: 7, interval: 10, knockback: 0)})],
    terrains: [
        (name: "Rock", value: 1, solid: true, rules: [(without: [W], tiles: [1]), (tiles: [2])]),
        (name: "Mud", value: 2, components: {"Surface": (speed: 0.5)}),
        (name: "Ladder", value: 3, components: {"Climbable": ()}),
        (name: "Plank", value: 4, components: {"Ledge": ()}),
        (name: "Lava", value: 6, components: {"Hazard": (damage: 5)}),
        (name: "Nest", value: 5, rules: [(prefab: "crate")]),
    ],
)"#;

fn ground(fields: &str, rows: &[&str]) -> String {
    format!(
        r#""ground": (components: {{"TileLayer": (tilesets: ["dungeon"], {fields} cells: {{"0,0": {rows:?}}})}}),"#
    )
}

fn on(entities: &[String]) -> Game {
    let scene = format!("Scene(version: 1, entities: {{{}}})", entities.concat());
    let level =
        with_file(&crate::support::level_of(&scene), "tilesets/dungeon.tileset.ron", TILESET);
    let (game, problems) = Game::checked(level);
    assert!(!problems.iter().any(|problem| problem.is_error()), "{problems:#?}");
    game
}

fn drawn(game: &Game, column: i32) -> Vec<u32> {
    let drawing = game.world().drawing(game.world().entity("ground").unwrap()).unwrap();
    drawing.get(Cell::new(column, 0)).map(|tile| tile.id).collect()
}

fn is_solid(game: &Game, column: i32) -> bool {
    game.world().has_wall_in(Rect::centered(Vec2::new(column as f32 * 16.0 + 8.0, -8.0), Vec2::ONE))
}

#[test]
fn a_wall_that_is_blown_up_opens_and_mends_its_edges_and_rewinds() {
    let bomb = rules(r#"(when: Timer(seconds: 0.1), do: [Paint(from: "Rock", radius: 4)])"#);
    let mut game = on(&[ground("", &["#1 #1 #1"]), at("bomb", (24, -8), &bomb)]);
    let before = game.clone();
    assert!(is_solid(&game, 1) && drawn(&game, 2) == [2]);
    idle(&mut game, 10);
    assert_eq!([0, 1, 2].map(|column| is_solid(&game, column)), [true, false, true]);
    assert_eq!([0, 1, 2].map(|column| drawn(&game, column)), [vec![1], vec![], vec![1]]);
    game.go_back_to(before);
    assert!(is_solid(&game, 1) && drawn(&game, 2) == [2]);
}

#[test]
fn a_tile_hurts_and_rules_read_it() {
    let mut game = on(&[ground("", &["#2 . . 20"]), player((8, -8), r#""Health": (max: 50)"#)]);
    idle(&mut game, 2);
    assert_eq!(
        [shown(&game, "player.tile.terrain"), shown(&game, "player.tile.Surface.speed")],
        ["Mud", "0.5"]
    );
    assert_eq!(health(&game, "hero"), 50.0);
    go_to(&mut game, 56.0, -8.0);
    idle(&mut game, 5);
    assert_eq!(health(&game, "hero"), 43.0);
    assert_eq!(shown(&game, "player.tile.Hazard.damage"), "7");
}

#[test]
fn mud_halves_the_pace() {
    let [plain, muddy] = [". . . . . . . .", "#2 #2 #2 #2 #2 #2 #2 #2"].map(|row| {
        let mut game = on(&[ground("", &[row]), player((8, -8), "")]);
        run(&mut game, 20, &walking(1.0, 0.0));
        position(&game, "hero").x - 8.0
    });
    assert!((muddy - plain / 2.0).abs() < 0.01, "{muddy} beside {plain}");
}

#[test]
fn a_runner_climbs_a_ladder_of_tiles_and_stands_on_planks() {
    let rows = [". . . .", "#3 #4 #4 #4", "#3", "#3", "#3", "#1 #1 #1 #1"];
    let mut game = on(&[ground("", &rows), player((8, -72), r#""Health": (), "Platforming": ()"#)]);
    run(&mut game, 120, &walking(0.0, 1.0));
    run(&mut game, 15, &walking(1.0, 0.0));
    run(&mut game, 40, &walking(0.0, 0.0));
    let end = position(&game, "hero");
    assert!(end.x > 20.0 && (end.y + 8.0).abs() < 0.5, "{end}");
}

#[test]
fn a_prefab_comes_and_goes_with_its_cell() {
    let mut game = on(&[ground("", &[". #5"])]);
    assert_near(position(&game, "crate#ground:1,0"), (24.0, -8.0));
    let mut layer = TileLayer::default();
    layer.cells.set(Cell::new(3, 0), &[Tile::of_terrain(0, 5)]);
    game.update(
        game.level().edited(&[Edit::Paint { layer: "ground".into(), cells: layer.cells }]).unwrap(),
    );
    assert!(!exists(&game, "crate#ground:1,0"));
    assert_near(position(&game, "crate#ground:3,0"), (56.0, -8.0));
}

#[test]
fn a_diamond_stops_a_walker_at_its_slanted_side() {
    // Its corners are at (16, 0), (32, -8), (16, -16) and (0, -8).
    let game = on(&[ground("grid: Isometric, cell_size: (32, 16),", &["#1"])]);
    let is_wall =
        |x, y| game.world().has_wall_in(Rect::centered(Vec2::new(x, y), Vec2::splat(0.5)));
    assert_eq!(
        [is_wall(16.0, -8.0), is_wall(4.0, -8.0), is_wall(3.0, -2.0), is_wall(29.0, -14.0)],
        [true, true, false, false]
    );
    let small = at("hero", (-20, -8), r#""Player": (), "Input": (), "Collider": (size: (2, 2))"#);
    let mut game = on(&[
        ground("grid: Isometric, cell_size: (32, 16),", &["#1 #1 #1", "#1 . #1", "#1 #1 #1"]),
        small,
    ]);
    go_to(&mut game, 16.0, -24.0);
    run(&mut game, 90, &walking(1.0, 0.3));
    let end = position(&game, "hero") - Vec2::new(16.0, -24.0);
    assert!(end.x > 8.0 && end.x.abs() / 16.0 + end.y.abs() / 8.0 < 1.0, "{end}");
}

/// The damage that bots take on their way to an exit at `exit`.
fn damage_on_the_way(ground: String, hero: String, exit: (i32, i32)) -> Option<f64> {
    let game = on(&[ground, hero, placed("exit", "exit", exit, "")]);
    assert_won(game.level()).typical("damage_taken")
}

#[test]
fn a_bot_walks_round_lava_and_along_a_bridge_of_one_cell() {
    let rows = [
        "#1 #1 #1 #1 #1 #1 #1 #1 #1",
        "#1 .  .  #6 #6 #6 .  .  #1",
        "#1 .  .  #6 #6 #6 .  .  #1",
        "#1 .  .  .  .  .  .  .  #1",
        "#1 .  .  #6 #6 #6 .  .  #1",
        "#1 #1 #1 #1 #1 #1 #1 #1 #1",
    ];
    let hero = placed("knight", "hero", (24, -24), r#""Collider": (size: (12, 12))"#);
    assert_eq!(damage_on_the_way(ground("", &rows), hero, (120, -24)), Some(0.0));
}

#[test]
fn a_bot_keeps_beside_a_slanted_stream_of_lava() {
    // The stream runs from (16, -8) to (128, -64). Its box holds the start and the exit.
    let stream = ground("grid: Isometric, cell_size: (32, 16),", &["#6 #6 #6 #6 #6 #6 #6 #6"]);
    let hero = placed("knight", "hero", (20, -50), r#""Collider": (size: (12, 12))"#);
    assert_eq!(damage_on_the_way(stream, hero, (120, -16)), Some(0.0));
}

#[test]
fn a_bot_jumps_over_lava() {
    let rows = [".  .  .  .  #6 .  .  .  .", "#1 #1 #1 #1 #1 #1 #1 #1 #1"];
    let hero = player((8, -8), r#""Health": (), "Platforming": ()"#);
    assert_eq!(damage_on_the_way(ground("", &rows), hero, (136, -8)), Some(0.0));
}

#[test]
fn a_bot_crosses_lava_on_stones_of_one_cell() {
    let rows = [
        ".  .  .  .  .  .  .  .  .  .  .  .  .",
        "#1 #1 #1 #6 #6 #6 #1 #6 #6 #6 #1 #1 #1",
        "#1 #1 #1 #1 #1 #1 #1 #1 #1 #1 #1 #1 #1",
    ];
    let hero = placed("runner", "hero", (8, -4), "");
    assert_eq!(damage_on_the_way(ground("", &rows), hero, (200, -8)), Some(0.0));
}

#[test]
fn a_bot_leaves_a_key_that_it_would_die_for_if_the_exit_needs_none() {
    let rows = ["#6 #6 #6 #6 #6"; 5];
    let hero = placed("knight", "hero", (120, -40), r#""Health": (max: 5)"#);
    let pool = ground("", &rows) + &placed("key", "key", (40, -40), "");
    assert_eq!(damage_on_the_way(pool, hero, (240, -40)), Some(0.0));
}
