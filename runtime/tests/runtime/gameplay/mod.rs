//! The rules of play. Expected values are worked out from the rules, not read off the code.

mod charge;
mod checks;
mod clips;
mod collision;
mod dialogue;
mod drawing;
mod enemies;
mod ground;
mod hands;
mod levels;
mod memory;
mod rule_checks;
mod rules;
mod side_view;
mod staging;
mod vitals;
mod ways;
mod weapon_table;
mod weapons;

use levelsmith_runtime::Vec2;
use levelsmith_runtime::gameplay::{Health, Input, Projectile};
use levelsmith_runtime::schema::{Record, Value};
use levelsmith_runtime::sim::{Game, Remark};

use crate::support::{path, set};

/// The text of an entity at (`x`, `y`) that also has `components`.
fn at(id: &str, (x, y): (i32, i32), components: &str) -> String {
    format!(r#""{id}": (components: {{"Transform": (position: ({x}, {y})), {components}}}),"#)
}

/// The text of an instance of `prefab` at (`x`, `y`), with `overrides`.
fn placed(prefab: &str, id: &str, position: (i32, i32), overrides: &str) -> String {
    at(id, position, overrides).replacen(
        "(components",
        &format!(r#"(prefab: "{prefab}", components"#),
        1,
    )
}

fn wall(id: &str, position: (i32, i32), (width, height): (i32, i32)) -> String {
    at(id, position, &format!(r#""Collider": (size: ({width}, {height}))"#))
}

fn target(id: &str, position: (i32, i32)) -> String {
    at(id, position, r#""Collider": (), "Health": ()"#)
}

/// A weapon with `fields` that "hero" holds at its centre.
fn held(id: &str, fields: &str) -> String {
    let link = r#""Facing": (), "Sprite": (), "Owner": (owner: "hero", offset: (0, 0))"#;
    at(id, (0, 0), &format!(r#"{link}, "Weapon": ({fields})"#))
}

/// A "hero" at the origin that shoots to the right with a "gun" of `fields`.
fn shooter(components: &str, fields: &str) -> String {
    let input = r#""Input": (aim_direction: (1, 0), is_shooting: true)"#;
    at("hero", (0, 0), &format!("{input}, {components}")) + &held("gun", fields)
}

/// A "hero" that is a player, with a collider of 16 by 16.
fn player(position: (i32, i32), components: &str) -> String {
    at("hero", position, &format!(r#""Player": (), "Input": (), "Collider": (), {components}"#))
}

/// The text of a `Rules` component.
fn rules(list: &str) -> String {
    format!(r#""Rules": (rules: [{list}]),"#)
}

/// What `formula` gives, as it shows in words.
fn shown(game: &Game, formula: &str) -> String {
    let context = levelsmith_runtime::rules::Context::new(game.world());
    context.shown(&formula.parse().unwrap()).unwrap_or("nothing".into())
}

/// Presses and lets go of the button that uses things.
fn press_use(game: &mut Game) {
    game.step(Some(&input(|input| input.pick_up = true)));
    game.step(Some(&Input::default()));
}

/// Puts "hero" at (`x`, `y`), and lets a tick pass.
fn go_to(game: &mut Game, x: f32, y: f32) {
    game.world_mut().assign(&path("hero.Transform.position"), Value::Vec2(Vec2::new(x, y)));
    idle(game, 1);
}

fn game(entities: &[String]) -> Game {
    crate::support::game(&entities.concat())
}

fn input(change: impl FnOnce(&mut Input)) -> Input {
    let mut input = Input::default();
    change(&mut input);
    input
}

fn walking(x: f32, y: f32) -> Input {
    input(|input| input.move_direction = Vec2::new(x, y))
}

fn shooting() -> Input {
    input(|input| input.is_shooting = true)
}

fn run(game: &mut Game, ticks: u64, input: &Input) {
    (0..ticks).for_each(|_| game.step(Some(input)));
}

fn idle(game: &mut Game, ticks: u64) {
    (0..ticks).for_each(|_| game.step(None));
}

/// Runs `ticks` more, and gives the tick of each event `T`.
fn ticks_of<T: Record>(game: &mut Game, ticks: u64, input: Option<&Input>) -> Vec<u64> {
    let mut found = Vec::new();
    for _ in 0..ticks {
        game.step(input);
        let events = game.world().events().iter();
        found.extend(events.filter(|event| event.read::<T>().is_some()).map(|event| event.tick()));
    }
    found
}

fn tweak(game: &mut Game, field: &str, ron: &str) {
    game.update(game.level().edited(&[set(field, ron)]).unwrap());
}

fn number(game: &Game, field: &str) -> f32 {
    game.world().value(&path(field)).as_ref().and_then(Value::as_number).unwrap() as f32
}

fn position(game: &Game, id: &str) -> Vec2 {
    game.world().placement(game.world().entity(id).unwrap()).unwrap().position
}

/// What is left of the health of `id`; 0 if it is gone.
fn health(game: &Game, id: &str) -> f32 {
    let world = game.world();
    world.entity(id).map_or(0.0, |entity| world.get::<Health>(entity).unwrap().current)
}

fn exists(game: &Game, id: &str) -> bool {
    game.world().entity(id).is_some()
}

/// The ids of the shots in flight, oldest first.
fn shots(game: &Game) -> Vec<String> {
    let world = game.world();
    world.in_order::<&Projectile>().into_iter().map(|shot| world.id(shot).to_string()).collect()
}

/// What the inspector says under `component` of `id`.
fn remarks(game: &Game, id: &str, component: &str) -> String {
    let (world, info) = (game.world(), game.level().registry().find(component).unwrap());
    let lines =
        info.remarks(world, world.entity(id).unwrap()).into_iter().map(|remark| match remark {
            Remark::Fact(text) | Remark::Obstacle(text) => text,
            _ => String::new(),
        });
    lines.collect::<Vec<_>>().join("\n")
}

#[track_caller]
fn assert_near(found: Vec2, (x, y): (f32, f32)) {
    assert!(found.distance(Vec2::new(x, y)) < 0.02, "found {found}, expected ({x}, {y})");
}

fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(3);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}
