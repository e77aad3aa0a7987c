//! Rules: what sets them off, and what their steps do.

use levelsmith_runtime::gameplay::events::DoorMoved;
use levelsmith_runtime::project::Project;
use levelsmith_runtime::replay::{Script, first_desync};
use levelsmith_runtime::rules::{Flow, RuleFailed, RuleFired};
use levelsmith_runtime::scene::Level;
use levelsmith_runtime::schema::{EntityId, Field, Registry};
use levelsmith_runtime::sim::System;

use super::*;
use crate::support::{live, with_file};

const FAR: (i32, i32) = (900, 900);

fn logic(list: &str) -> String {
    at("logic", FAR, &rules(list))
}

fn plate(id: &str, x: i32) -> String {
    let list = r#"
        (when: Enters(), do: [Set(change: "self.down = 1")]),
        (when: Leaves(), do: [Wait(seconds: 1), Set(change: "self.down = 0")])"#;
    at(id, (x, 0), &rules(list))
}

fn timed_gate() -> Game {
    let opens =
        r#"(when: Becomes(that: "a.down and b.down"), do: [Open(), Wait(seconds: 5), Close()])"#;
    let gate = placed("gate", "gate", (0, 200), &rules(opens));
    game(&[player((0, 0), ""), plate("a", 100), plate("b", 200), gate])
}

#[test]
fn two_plates_open_a_gate_for_five_seconds() {
    let mut game = timed_gate();
    go_to(&mut game, 100.0, 0.0);
    go_to(&mut game, 0.0, 0.0);
    idle(&mut game, 60);
    go_to(&mut game, 200.0, 0.0);
    assert_eq!(live(&game, "gate.Door.open"), "false", "the first plate has risen");

    go_to(&mut game, 100.0, 0.0);
    assert_eq!(live(&game, "gate.Door.open"), "true");
    let opened_at = game.world().tick();
    assert_eq!(ticks_of::<DoorMoved>(&mut game, 400, None), [opened_at + 300]);
}

#[test]
fn a_chest_gives_once_and_a_locked_one_takes_a_key() {
    let mut game = game(&[
        player((0, 0), ""),
        placed("loot_chest", "chest", (20, 0), ""),
        placed("locked_chest", "safe", (220, 0), ""),
        placed("key", "key", (400, 0), ""),
    ]);
    press_use(&mut game);
    press_use(&mut game);
    assert_eq!([shown(&game, "game.gems"), shown(&game, "chest.Clips.playing")], ["3", "open"]);

    go_to(&mut game, 200.0, 0.0);
    press_use(&mut game);
    assert_eq!(shown(&game, "game.gems"), "3");
    go_to(&mut game, 400.0, 0.0);
    go_to(&mut game, 200.0, 0.0);
    press_use(&mut game);
    assert_eq!([shown(&game, "game.gems"), live(&game, "hero.Keyring.keys")], ["8", "[]"]);
}

#[test]
fn a_lever_takes_turns_and_a_held_button_pulls_it_once() {
    let mut game = game(&[player((0, 0), ""), placed("lever", "lever", (16, 0), "")]);
    run(&mut game, 10, &input(|input| input.pick_up = true));
    assert_eq!(shown(&game, "lever.on"), "1");
    run(&mut game, 1, &Input::default());
    press_use(&mut game);
    assert_eq!(shown(&game, "lever.on"), "0");
}

#[test]
fn a_state_has_its_own_rules_and_timers() {
    let phases = r#""Health": (), "Rules": (state: "calm", rules: [
        (state: "calm", when: Timer(seconds: 0.5), do: [Set(change: "game.calm += 1")]),
        (when: Becomes(that: "self.Health.current <= self.Health.max / 2"), do: [Become(state: "angry")]),
        (state: "angry", when: Starts, do: [Set(change: "game.roars += 1")]),
        (state: "angry", when: Timer(seconds: 0.25), do: [Spawn(prefab: "bones")]),
    ])"#;
    let mut game = game(&[at("boss", (0, 0), phases)]);
    idle(&mut game, 70);
    game.world_mut().assign(&path("boss.Health.current"), Value::Float(50.0));
    idle(&mut game, 50);
    assert_eq!([shown(&game, "game.calm"), shown(&game, "game.roars")], ["2", "1"]);
    assert_eq!(game.world().len(), 1 + 3);
}

#[test]
fn hits_and_deaths_name_who_did_it_and_steps_outlive_the_dead() {
    let list = r#"
        (when: Hit(), do: [Set(change: "other.hits += 1")]),
        (when: Dies(), do: [Wait(seconds: 0.5), Spawn(prefab: "key")])"#;
    let foe =
        at("foe", (60, 0), &format!(r#""Collider": (), "Health": (max: 20), {}"#, rules(list)));
    let mut game = game(&[shooter("", "damage: 10, mana_cost: 0"), foe]);
    idle(&mut game, 120);
    assert_eq!(shown(&game, "hero.hits"), "2");
    let world = game.world();
    let [key] = world.in_order::<&levelsmith_runtime::gameplay::Key>()[..] else { panic!() };
    assert_near(world.placement(key).unwrap().position, (60.0, 0.0));
}

#[test]
fn a_tween_ends_exactly_and_the_next_step_waits_for_it() {
    let list = r#"(when: Starts, do: [
        Tween(change: "self.Transform.position += (60, 0)", seconds: 1, eases: false),
        Set(change: "scene.done = true"),
    ])"#;
    let mut game = game(&[at("lift", (0, 0), &rules(list))]);
    idle(&mut game, 31);
    assert_near(position(&game, "lift"), (30.0, 0.0));
    assert_eq!(shown(&game, "scene.done"), "0");
    idle(&mut game, 30);
    assert_eq!(
        [live(&game, "lift.Transform.position"), shown(&game, "scene.done")],
        ["(60.0, 0.0)", "1"]
    );
}

#[test]
fn a_wall_that_a_rule_moves_blocks_where_it_is() {
    let slides = r#"(when: Timer(seconds: 0.1), once: true, do: [Set(change: "wall.Transform.position.y = 0")])"#;
    let mut game = game(&[player((0, 0), ""), wall("wall", (100, 200), (16, 64)), logic(slides)]);
    run(&mut game, 120, &walking(1.0, 0.0));
    assert_near(position(&game, "hero"), (84.0, 0.0));
}

#[test]
fn a_chain_of_signals_runs_within_a_tick_and_obeys_conditions() {
    let mut game = game(&[logic(
        r#"(when: Starts, do: [Set(change: "game.n = 2"), Signal(name: "a")]),
        (when: Signalled(name: "a"), if: "game.n * 3 == 6 and not game.no", do: [Signal(name: "b")]),
        (when: Signalled(name: "a"), if: "game.n > 2 or game.no", do: [Set(change: "game.wrong = 1")]),
        (when: Signalled(name: "b"), do: [Set(change: "game.n += 5")])"#,
    )]);
    idle(&mut game, 1);
    assert_eq!([shown(&game, "game.n"), shown(&game, "game.wrong")], ["7", "0"]);
}

#[test]
fn a_loop_is_stopped_within_its_tick_and_named() {
    for echo in [r#"Signal(name: "ping")"#, r#"Signal(name: "ping"), Signal(name: "ping")"#] {
        let mut game = game(&[logic(&format!(
            r#"(when: Starts, do: [Signal(name: "ping")]),
            (when: Signalled(name: "ping"), do: [Signal(name: "pong")]),
            (when: Signalled(name: "pong"), do: [{echo}])"#
        ))]);
        idle(&mut game, 1);
        let failed = game.world().events().iter().find_map(|it| it.read::<RuleFailed>()).unwrap();
        assert!(failed.cause.contains("rule 2 of `logic`, rule 3 of `logic`"), "{}", failed.cause);
        assert_eq!(ticks_of::<RuleFired>(&mut game, 3, None), [0; 0]);
    }
}

#[test]
fn a_step_with_no_result_is_named_and_changes_nothing() {
    let list =
        r#"(when: Starts, do: [Set(change: "game.a = 1 / game.b"), Set(change: "game.c = 1")])"#;
    let mut game = game(&[logic(list)]);
    assert_eq!(ticks_of::<RuleFailed>(&mut game, 2, None), [1]);
    assert_eq!([shown(&game, "game.a"), shown(&game, "game.c")], ["0", "1"]);
}

#[test]
fn each_instance_of_a_prefab_is_wired_to_its_own_parts() {
    let trap = format!(
        "Prefab(version: 1, entities: {{{}{}}})",
        at(
            "pad",
            (0, 0),
            &rules(r#"(when: Enters(), if: "not door.Door.open", do: [Open(entity: "door")])"#)
        ),
        placed("gate", "door", (0, 90), r#""Parent": (parent: "pad")"#),
    );
    let spawns = logic(r#"(when: Starts, do: [Spawn(prefab: "trap")])"#);
    let entities = [
        player((0, 0), ""),
        placed("trap", "a", (100, 0), ""),
        placed("trap", "b", (200, 0), ""),
        spawns,
    ];
    let level = crate::support::level_of(&format!(
        "Scene(version: 1, entities: {{{}}})",
        entities.concat()
    ));
    let mut game = Game::new(with_file(&level, "prefabs/trap.prefab.ron", &trap));
    let doors = |game: &Game| {
        let world = game.world();
        let all = world.in_order::<&levelsmith_runtime::gameplay::Door>();
        Vec::from_iter(all.into_iter().map(|it| live(game, &format!("{}.Door.open", world.id(it)))))
    };
    go_to(&mut game, 200.0, 0.0);
    assert_eq!(doors(&game), ["false", "true", "false"]);
    go_to(&mut game, 900.0, 900.0);
    assert_eq!(doors(&game), ["false", "true", "true"]);
}

#[test]
fn a_reload_keeps_waits_and_what_is_spent() {
    let gift = r#"(when: Starts, once: true, do: [Set(change: "game.n += 1"), Wait(seconds: 1), Set(change: "game.n += 10")])"#;
    let mut game = game(&[logic(gift)]);
    idle(&mut game, 30);
    let timer = r#"(when: Timer(seconds: 0.25), do: [Set(change: "game.beats += 1")])"#;
    tweak(&mut game, "logic.Rules.rules", &format!("[{timer}, {gift}]"));
    idle(&mut game, 35);
    assert_eq!([shown(&game, "game.n"), shown(&game, "game.beats")], ["11", "2"]);
}

#[test]
fn a_run_with_rules_rewinds_on_every_tick() {
    let mut game = timed_gate();
    tweak(&mut game, "hero.Input.move_direction", "(1, 0)");
    let level = game.level().clone();
    idle(&mut game, 150);
    assert_eq!(live(&game, "gate.Door.open"), "true");
    assert_eq!(first_desync(&Script::new(level.clone(), None), Game::new(level), 420), None);
}

#[derive(Field, Clone, Default)]
struct Rang {
    bell: EntityId,
}

#[derive(Field, Clone, Default)]
struct Grow {
    by: f32,
}

#[test]
fn a_games_own_events_and_steps_take_part() {
    let mut registry = Registry::standard();
    registry.system(System::new("bells", 0, |world| world.emit(Rang { bell: "logic".into() })));
    registry.occasion("Rings", "{entity} rings", |it: Rang| [it.bell, EntityId::default()]);
    registry.step("grow by {by}", |world, acting, Grow { by }| {
        world.make_change(acting, &format!("self.Transform.scale += {by}").parse()?)?;
        Ok(Flow::Next)
    });
    let list =
        r#"(when: Rings(), do: [Grow(by: 2)]), (when: Happens(event: "rang"), do: [Grow(by: 10)])"#;
    let text = format!("Scene(version: 1, entities: {{{}}})", logic(list));
    let scene = crate::support::level_of(&text).scene;
    let schema = registry.own_schema().to_string();
    let mut game = Game::new(Level::new("a.scene.ron", scene, Project::new(None, registry).into()));
    idle(&mut game, 2);
    assert_eq!(live(&game, "logic.Transform.scale"), "25.0");

    // The stock editor knows them from the schema file.
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("game.schema.ron"), schema).unwrap();
    std::fs::write(folder.path().join("a.scene.ron"), text).unwrap();
    let mut stock = Game::load(folder.path().join("a.scene.ron"), Registry::standard()).unwrap();
    idle(&mut stock, 2);
    assert!(live(&stock, "logic.Rules.rules").contains("Grow(by: 2.0)"));
}

#[test]
fn a_shuttle_goes_round_its_route_and_a_rule_stops_it() {
    let saw =
        placed("saw", "saw", (0, 0), r#""Shuttle": (route: [(60, 0)], speed: 60, pause: 0.5)"#);
    let stops = r#"(when: Timer(seconds: 2), do: [Close(entity: "saw")])"#;
    let mut game = game(&[saw, logic(stops)]);
    idle(&mut game, 75);
    assert_near(position(&game, "saw"), (60.0, 0.0));
    idle(&mut game, 200);
    assert!((position(&game, "saw").x - 30.0).abs() <= 2.0, "{}", position(&game, "saw"));
}
