//! What rules cost while they have nothing to do. See docs/rules.md.

#![allow(clippy::unwrap_used)]

use std::sync::Arc;
use std::time::Instant;

use levelsmith_runtime::project::Project;
use levelsmith_runtime::rules::RuleFired;
use levelsmith_runtime::scene::{Level, Scene};
use levelsmith_runtime::schema::{Registry, Value};
use levelsmith_runtime::sim::Game;

const OCCASIONS: [&str; 6] = [
    "Used()",
    "Enters()",
    "Hit()",
    r#"Signalled(name: "go")"#,
    "Timer(seconds: 9999)",
    r#"Becomes(that: "game.gold > 5 and self.wakes")"#,
];

const WATCHING: [&str; 1] = [r#"Becomes(that: "self.Transform.scale > 5")"#];

fn main() {
    for (title, count, occasions) in [
        ("No rules", 0, &OCCASIONS[..]),
        ("10 idle rules", 10, &OCCASIONS),
        ("10,000 idle rules", 10_000, &OCCASIONS),
        ("10,000 that each watch a field", 10_000, &WATCHING),
    ] {
        let mut game = game(count, occasions);
        println!("| {title} | {:.1} µs |", tick_seconds(&mut game) * 1e6);

        // The rules are there, and only one with a cause goes off.
        game.world_mut().assign(&"e0.Transform.scale".parse().unwrap(), Value::Float(9.0));
        game.step(None);
        let fired = game.world().events().iter().filter_map(|it| it.read::<RuleFired>()).count();
        assert_eq!(
            (game.world().rules().len(), fired),
            (count, usize::from(occasions == WATCHING))
        );
    }
}

/// A player walks beside 10,000 entities, of which `count` have a rule.
fn game(count: usize, occasions: &[&str]) -> Game {
    let entity = |index: usize| {
        let when = occasions[index % occasions.len()];
        let rules = format!(r#""Rules": (rules: [(when: {when}, do: [Shake()])])"#);
        let rules = if index < count { rules.as_str() } else { "" };
        let place = format!("({}, {})", index % 100 * 32, 64 + index / 100 * 32);
        format!(r#""e{index}": (components: {{"Transform": (position: {place}), {rules}}}),"#)
    };
    let entities: String = (0..10_000).map(entity).collect();
    let hero = r#""hero": (prefab: "knight", components: {"Input": (move_direction: (1, 0))})"#;
    let text = format!("Scene(version: 1, entities: {{{entities} {hero}}})");
    let scene = Scene::parse(text, "idle.scene.ron".as_ref()).unwrap();
    let project = Arc::new(Project::new(None, Registry::standard()));
    Game::new(Level::new("idle.scene.ron", scene, project))
}

/// The median of five stretches.
fn tick_seconds(game: &mut Game) -> f64 {
    const TICKS: u32 = 300;
    let mut times = [0.0; 5].map(|_| {
        let start = Instant::now();
        (0..TICKS).for_each(|_| game.step(None));
        (start.elapsed() / TICKS).as_secs_f64()
    });
    times.sort_by(f64::total_cmp);
    times[2]
}
