//! What starts full stays full when only `max` changes.

use levelsmith_runtime::Fix;
use levelsmith_runtime::scene::Edit;

use super::*;

fn gauge(game: &Game, component: &str) -> [f32; 2] {
    ["current", "max"].map(|field| number(game, &format!("it.{component}.{field}")))
}

fn with(component: &str, fields: &str) -> Game {
    game(&[at("it", (0, 0), &format!(r#""{component}": ({fields})"#))])
}

#[test]
fn a_file_that_gives_only_max_starts_full() {
    for component in ["Health", "Mana"] {
        assert_eq!(gauge(&with(component, "max: 30"), component), [30.0, 30.0]);
        assert_eq!(gauge(&with(component, "max: 300"), component), [300.0, 300.0]);
        assert_eq!(gauge(&with(component, "current: 100, max: 300"), component), [100.0, 300.0]);
    }
}

#[test]
fn an_override_of_max_keeps_a_full_prefab_full_and_a_wounded_one_as_it_is() {
    for (inherited, current) in [
        ("max: 30", 80.0),
        ("current: 30, max: 30", 80.0),
        ("current: 100", 80.0),
        ("current: 9, max: 30", 9.0),
        ("current: 90, max: 100", 80.0),
    ] {
        let prefab = format!(
            r#"Prefab(entities: {{{}}})"#,
            at("root", (0, 0), &format!(r#""Health": ({inherited})"#))
        );
        let plain = game(&[placed("slime", "it", (0, 0), r#""Health": (max: 80)"#)]);
        let level = crate::support::with_file(plain.level(), "prefabs/slime.prefab.ron", &prefab);
        assert_eq!(gauge(&Game::new(level), "Health"), [current, 80.0], "{inherited}");
    }
}

#[test]
fn an_edit_of_max_alone_keeps_it_full_before_and_during_play() {
    for (fields, ticks) in
        [("", 0), ("", 1), ("current: 30, max: 30", 0), ("current: 30, max: 30", 1)]
    {
        let mut game = with("Mana", fields);
        idle(&mut game, ticks);
        for max in [250.0, 10.0] {
            tweak(&mut game, "it.Mana.max", &max.to_string());
            assert_eq!(gauge(&game, "Mana"), [max, max], "{fields} {ticks}");
        }
        game.update(game.level().edited(&[Edit::Reset(path("it.Mana.max"))]).unwrap());
        assert_eq!(gauge(&game, "Mana"), [100.0, 100.0]);
    }
}

#[test]
fn a_current_that_is_set_beside_max_stays() {
    let mut edits = [set("it.Health.current", "100"), set("it.Health.max", "200")];
    for ticks in [0, 1] {
        let mut game = with("Health", "");
        idle(&mut game, ticks);
        game.update(game.level().edited(&edits).unwrap());
        assert_eq!(gauge(&game, "Health"), [100.0, 200.0]);
        edits.reverse();
    }
}

#[test]
fn a_new_max_fills_the_whole_and_does_not_heal_the_wounded() {
    let mut game = with("Health", "max: 30");
    idle(&mut game, 1);
    game.world_mut().assign(&path("it.Health.max"), Value::Float(60.0));
    assert_eq!(gauge(&game, "Health"), [60.0, 60.0]);
    game.world_mut().assign(&path("it.Health.current"), Value::Float(25.0));
    tweak(&mut game, "it.Health.max", "90");
    assert_eq!(gauge(&game, "Health"), [25.0, 90.0]);
    tweak(&mut game, "it.Health.max", "20");
    assert_eq!(gauge(&game, "Health"), [20.0, 20.0]);
}

#[test]
fn a_max_that_is_lowered_takes_a_written_current_along_and_heals_nobody() {
    for (max, current) in [(30.0, 30.0), (90.0, 80.0)] {
        let mut game = with("Health", "current: 80, max: 100");
        tweak(&mut game, "it.Health.max", &max.to_string());
        assert_eq!(gauge(&game, "Health"), [current, max]);
        assert_eq!(gauge(&Game::new(game.level().clone()), "Health"), [current, max]);
    }
    let mut game = with("Health", "current: 80, max: 100");
    idle(&mut game, 1);
    game.world_mut().assign(&path("it.Health.current"), Value::Float(10.0));
    tweak(&mut game, "it.Health.max", "30");
    assert_eq!(gauge(&game, "Health"), [10.0, 30.0]);
}

#[test]
fn a_file_with_more_than_its_max_plays_so_and_gets_a_warning_with_fixes() {
    for component in ["Health", "Mana"] {
        let game = with(component, "current: 80, max: 30");
        assert_eq!(gauge(&game, component), [80.0, 30.0]);
        let problems = game.level().check();
        let warning =
            problems.iter().find(|it| it.message.contains("more than its `max`")).unwrap();
        assert!(!warning.is_error());
        let fixed = |fix: &Fix| {
            let Fix::Edit { edits, .. } = fix else { panic!("{fix:?}") };
            gauge(&Game::new(game.level().edited(edits).unwrap()), component)
        };
        assert_eq!(warning.fixes.iter().map(fixed).collect::<Vec<_>>(), [[30.0; 2], [80.0; 2]]);
    }
}
