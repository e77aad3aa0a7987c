//! Gravity, jumps, slopes, ledges and ladders. The floor's top is at 0, and a body is 16 by 16.

use levelsmith_runtime::bot::Skill;
use levelsmith_runtime::gameplay::side_view::{Jumped, leaps};
use levelsmith_runtime::replay::{Script, first_desync};
use proptest::prelude::*;

use super::*;
use crate::playtests::{assert_won, playtest};
use crate::support::live;

/// A floor from `left` to `right` whose top is at `top`.
fn floor(id: &str, left: i32, right: i32, top: i32) -> String {
    wall(id, ((left + right) / 2, top - 8), (right - left, 16))
}

fn runner(position: (i32, i32), feel: &str) -> String {
    player(position, &format!(r#""Health": (), "Platforming": ({feel})"#))
}

fn on_floor(feel: &str, others: &[String]) -> Game {
    let mut game = game(&[runner((0, 8), feel), floor("floor", -200, 200, 0), others.concat()]);
    idle(&mut game, 2);
    game
}

fn jumping(x: f32, y: f32) -> Input {
    let mut input = walking(x, y);
    input.actions = vec!["jump".into()];
    input
}

fn feet(game: &Game) -> f32 {
    position(game, "hero").y - 8.0
}

/// The height of its feet after each of `ticks`.
fn heights(game: &mut Game, ticks: u64, input: &Input) -> Vec<f32> {
    let step = |_| {
        game.step(Some(input));
        feet(game)
    };
    (0..ticks).map(step).collect()
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_jump_peaks_at_its_height_and_its_time(height in 8..200_u32, ticks in 12..60_usize) {
        let feel = format!("jump_height: {height}, jump_time: {}", ticks as f32 / 60.0);
        let heights = heights(&mut on_floor(&feel, &[]), 150, &jumping(0.0, 0.0));
        let peak = heights.iter().copied().fold(0.0, f32::max);
        prop_assert!((peak - height as f32).abs() < 0.05, "{peak}");
        prop_assert!((heights[ticks - 1] - peak).abs() < 0.05);
        prop_assert!(heights[149].abs() < 0.05);
    }
}

#[test]
fn a_tap_is_a_hop() {
    let mut game = on_floor("", &[]);
    run(&mut game, 2, &jumping(0.0, 0.0));
    let peak = heights(&mut game, 40, &Input::default()).into_iter().fold(0.0, f32::max);
    assert!((15.0..30.0).contains(&peak), "{peak}");
}

#[test]
fn a_jump_counts_a_little_after_the_edge() {
    for (late, jumps) in [(4, 1), (9, 0)] {
        let mut game = on_floor("coyote_time: 0.1", &[]);
        while live(&game, "hero.Platforming.motion.footing") == "Ground" {
            run(&mut game, 1, &walking(1.0, 0.0));
        }
        run(&mut game, late, &walking(1.0, 0.0));
        assert_eq!(ticks_of::<Jumped>(&mut game, 3, Some(&jumping(1.0, 0.0))).len(), jumps);
    }
}

#[test]
fn a_press_counts_a_little_before_the_landing() {
    let falling = || game(&[runner((0, 100), "jump_buffer: 0.1"), floor("floor", -200, 200, 0)]);
    let fall = heights(&mut falling(), 60, &Input::default()).iter().position(|it| *it < 0.05);
    for (early, jumps) in [(3, 1), (10, 0)] {
        let mut game = falling();
        idle(&mut game, fall.unwrap() as u64 - early);
        assert_eq!(ticks_of::<Jumped>(&mut game, 20, Some(&jumping(0.0, 0.0))).len(), jumps);
    }
}

#[test]
fn it_walks_up_and_down_a_slope_with_no_hop_and_not_up_a_cliff() {
    let hill = |height: i32| {
        let points = format!("[(0, 0), (40, {height}), (80, {height}), (120, 0)]");
        [at("hill", (20, 0), &format!(r#""Collider": (shape: Polygon, points: {points})"#))]
    };
    let mut game = on_floor("", &hill(40));
    let mut top = 0.0_f32;
    for _ in 0..90 {
        run(&mut game, 1, &walking(1.0, 0.0));
        assert_eq!(live(&game, "hero.Platforming.motion.footing"), "Ground");
        top = top.max(feet(&game));
    }
    assert!((top - 40.0).abs() < 0.1 && feet(&game) < 0.1, "{top} {}", feet(&game));

    let mut game = on_floor("", &hill(120));
    run(&mut game, 90, &walking(1.0, 0.0));
    assert!(feet(&game) < 3.0, "{}", feet(&game));
}

#[test]
fn a_ledge_carries_from_above_only() {
    let mut game = on_floor("", &[placed("ledge", "ledge", (0, 36), "")]);
    run(&mut game, 60, &jumping(0.0, 0.0));
    assert_near(position(&game, "hero"), (0.0, 48.0));
    run(&mut game, 1, &Input::default());
    run(&mut game, 40, &jumping(0.0, -1.0));
    assert_near(position(&game, "hero"), (0.0, 8.0));
}

#[test]
fn a_moving_platform_carries_in_every_direction() {
    for (x, y) in [(60, 0), (0, 60), (-40, -60)] {
        let route =
            format!(r#""Shuttle": (route: [({x}, {y})], speed: 60, pause: 9, active: false)"#);
        let mut game =
            game(&[runner((0, 8), ""), placed("moving_platform", "lift", (0, -4), &route)]);
        idle(&mut game, 2);
        tweak(&mut game, "lift.Shuttle.active", "true");
        idle(&mut game, 120);
        assert_near(position(&game, "hero"), (x as f32, y as f32 + 8.0));
    }
}

#[test]
fn a_ladder_is_climbed_and_its_top_carries() {
    let mut game = on_floor("climb_speed: 60", &[placed("ladder", "ladder", (3, 32), "")]);
    run(&mut game, 30, &walking(0.0, 1.0));
    run(&mut game, 30, &Input::default());
    assert_near(position(&game, "hero"), (3.0, 38.0));
    run(&mut game, 90, &walking(0.0, 1.0));
    assert_near(position(&game, "hero"), (3.0, 72.0));
    run(&mut game, 90, &walking(0.0, -1.0));
    assert_near(position(&game, "hero"), (3.0, 8.0));
}

#[test]
fn an_enemy_patrols_its_ledge_from_end_to_end() {
    let mut game = game(&[floor("floor", -48, 48, 0), placed("crawler", "foe", (0, 7), "")]);
    let mut reach = [0.0_f32; 2];
    for _ in 0..600 {
        idle(&mut game, 1);
        let Vec2 { x, y } = position(&game, "foe");
        assert!((y - 7.0).abs() < 0.1, "{x} {y}");
        reach = [reach[0].min(x), reach[1].max(x)];
    }
    assert!(reach[0] < -30.0 && reach[1] > 30.0, "{reach:?}");
}

#[test]
fn a_weapon_works_and_a_fall_kills() {
    let mut game = on_floor(
        "",
        &[held("gun", "damage: 10, mana_cost: 0"), placed("crawler", "foe", (120, 7), "")],
    );
    let mut fire = shooting();
    fire.aim_direction = Vec2::X;
    run(&mut game, 90, &fire);
    assert!(!exists(&game, "foe"));
    let died = ticks_of::<levelsmith_runtime::gameplay::events::Died>(
        &mut game,
        240,
        Some(&walking(1.0, 0.0)),
    );
    assert_eq!(died.len(), 1);
}

#[test]
fn the_drawn_arc_is_the_jump_that_the_game_makes() {
    let mut game = on_floor("run_up_time: 0", &[floor("step", 40, 200, 32)]);
    let world = game.world();
    let arcs = leaps(world, world.entity("hero").unwrap(), Vec2::new(0.0, 8.0));
    let landings = arcs.iter().filter(|it| it.is_full).filter_map(|it| it.landing);
    let landing = landings.map(|it| it.center()).find(|it| it.x > 0.0).unwrap();
    run(&mut game, 1, &jumping(1.0, 0.0));
    while live(&game, "hero.Platforming.motion.footing") == "Air" {
        run(&mut game, 1, &jumping(1.0, 0.0));
    }
    assert_near(position(&game, "hero"), (landing.x, 40.0));
}

fn course(gap: i32, help: &[String]) -> Game {
    let far = floor("far", 200 + gap, 400 + gap, 0);
    on_floor("", &[far, placed("exit", "out", (300 + gap, 8), ""), help.concat()])
}

#[test]
fn check_says_which_exit_no_jump_reaches() {
    let problems = |game: Game| Game::checked(game.level().clone()).1;
    let is_far = |game| problems(game).iter().any(|it| it.to_string().contains("out of reach"));
    let ferry =
        [placed("moving_platform", "ferry", (230, -4), r#""Shuttle": (route: [(140, 0)])"#)];
    assert_eq!(
        [course(70, &[]), course(200, &[]), course(200, &ferry)].map(is_far),
        [false, true, false]
    );
}

#[test]
fn the_bot_jumps_rides_and_climbs_and_its_run_rewinds() {
    let ferry = placed("moving_platform", "ferry", (230, -4), r#""Shuttle": (route: [(140, 0)])"#);
    let cliff = [
        wall("cliff", (100, 64), (32, 128)),
        placed("ladder", "ladder", (76, 64), r#""Climbable": (size: (16, 128))"#),
    ];
    for game in [course(70, &[]), course(200, &[ferry]), course(40, &cliff)] {
        assert_won(game.level());
    }
    let level = course(70, &[]).level().clone();
    let script: Script = playtest(&level, Skill::AVERAGE, 1).script(1);
    assert_eq!(first_desync(&script, Game::new(level), 150), None);
}
