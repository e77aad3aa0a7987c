//! `playtest`, `tune`, and the bots in `sweep`, `sim` and `test`.

use serde_json::{Value, json};

use crate::support::Sandbox;

const HALL: &str = "scenes/hall.scene.ron";

fn run(sandbox: &Sandbox, line: &str) -> crate::support::Finished {
    sandbox.run(&line.split(' ').collect::<Vec<_>>())
}

/// What a command prints that fails with `message`.
fn refused(sandbox: &Sandbox, line: &str, message: &str) -> Value {
    serde_json::from_str(&run(sandbox, line).exits(1).says(message).stdout).unwrap()
}

fn median(section: &Value, metric: &str) -> f64 {
    section["metrics"][metric]["median"].as_f64().unwrap()
}

#[test]
fn a_project_is_played_from_its_start_and_reported_the_same_on_one_core() {
    let sandbox = Sandbox::with_a_small_quest();
    let printed = run(&sandbox, "playtest .").exits(0).stdout;
    let report: Value = serde_json::from_str(&printed).unwrap();
    assert_eq!((&report["runs"], &report["win_rate"]), (&json!(20), &json!(1.0)));
    assert_eq!([&report["scenes"][0]["scene"], &report["scenes"][1]["scene"]], ["yard", "hall"]);
    let duel = &report["encounters"][0];
    assert_eq!([&duel["scene"], &duel["id"]], ["hall", "duel"]);
    assert_eq!(median(duel, "damage_dealt"), 60.0);
    let seconds = ["low", "median", "high"].map(|it| report["metrics"]["seconds"][it].as_f64());
    assert!(seconds[0] < seconds[2] && seconds.is_sorted(), "{seconds:?}");
    assert_eq!(report["failures"], json!([]));
    #[cfg(target_os = "linux")]
    {
        let alone = sandbox.run_under(&["taskset", "--cpu-list", "0"], &["playtest", "."]);
        assert_eq!(alone.exits(0).stdout, printed);
    }
    assert_ne!(run(&sandbox, "playtest . --seed=2").exits(0).stdout, printed);
}

#[test]
fn a_game_that_cannot_be_finished_fails_with_the_place_and_the_cause() {
    let sandbox = Sandbox::with_a_small_quest();
    let line =
        "playtest . --runs=2 --set=hall.scene:duel.Encounter.activates=[] --record=no.inputs.ron";
    let report = refused(&sandbox, line, "no run was won");
    let failure = &report["failures"][0];
    assert_eq!((&failure["scene"], &failure["runs"]), (&json!("hall"), &json!(2)));
    assert!(failure["why"].as_str().unwrap().contains("stairs"), "{failure}");
    assert_eq!(report["metrics"]["seconds"], Value::Null);
    assert!(!sandbox.path("no.inputs.ron").exists());
}

#[test]
fn a_recorded_win_replays_with_what_was_set_and_where_it_started() {
    let changed = "--set=hall.scene:boss.Health.max=95 --set=hero.Movement.speed=150";
    for (scene, flags) in [(".", ""), (".", changed), (HALL, "--arrived --from=-40,9")] {
        let sandbox = Sandbox::with_a_small_quest();
        let line = format!("playtest {scene} --runs=1 --seed=5 --record=win.inputs.ron {flags}");
        let report = run(&sandbox, line.trim()).exits(0).json();
        let line = format!("sim {scene} --ticks=2000 --summary --inputs=win.inputs.ron");
        let replayed = run(&sandbox, &line).exits(0).json();
        assert_eq!(replayed["metrics"]["won"], true, "{flags}");
        for metric in ["seconds", "damage_dealt", "damage_taken", "shots_fired"] {
            let number = replayed["metrics"][metric].as_f64().unwrap();
            assert!((number - median(&report, metric)).abs() < 0.01, "{flags}: {metric}");
        }
        run(&sandbox, "test --rewind").exits(0);
    }
}

#[test]
fn a_bot_can_start_with_what_a_player_arrives_with() {
    let sandbox = Sandbox::with_a_small_quest();
    let weapons = |flags: &str| {
        let report = run(&sandbox, &format!("playtest {HALL} {flags}")).exits(0).json();
        Vec::from_iter(report["dealt"]["by_weapon"].as_object().unwrap().keys().cloned())
    };
    assert_eq!(weapons("--runs=2"), ["handgun"]);
    assert_eq!(weapons("--runs=2 --arrived"), ["sword"]);
}

#[test]
fn outputs_replace_their_own_and_no_other_file() {
    let sandbox = Sandbox::with_a_small_quest();
    let line = "playtest . --runs=2 --heatmap=heat.png --record=win.inputs.ron";
    run(&sandbox, line).exits(0);
    run(&sandbox, line).exits(0);
    assert!(image::open(sandbox.path("heat.png")).unwrap().width() > 240);
    let edited = sandbox.read("win.inputs.ron").replace("ticks:", "/* mine */ ticks:");
    sandbox.write("win.inputs.ron", &edited);
    run(&sandbox, line).exits(1).says("--force");
    assert_eq!(sandbox.read("win.inputs.ron"), edited);
    let scene = sandbox.read(HALL);
    run(&sandbox, &format!("playtest . --force --record={HALL}")).exits(1);
    assert_eq!(sandbox.read(HALL), scene);
}

#[test]
fn a_sweep_reacts_unless_it_is_exact_and_an_assisted_sim_equals_it() {
    let sandbox = Sandbox::with_a_small_quest();
    run(&sandbox, "playtest . --runs=1 --skill=expert --record=win.inputs.ron").exits(0);
    let common = ". --ticks=900 --inputs=win.inputs.ron";
    let sweep = |flags: &str| {
        let line = format!("sweep {common} --vary=hero.Movement.speed=60,120{flags}");
        run(&sandbox, &line).exits(0).json()["runs"].take()
    };
    let (reacting, exact) = (sweep(""), sweep(" --exact"));
    let won = |runs: &Value| [0, 1].map(|index| runs[index]["metrics"]["won"] == true);
    assert_eq!((won(&reacting), won(&exact)), ([true, true], [false, true]));
    assert!(reacting[0]["diverged_at"].as_u64().unwrap() < 60);
    assert!(reacting[1]["diverged_at"].is_null() && exact[0]["diverged_at"].is_null());
    for (flag, runs) in [(" --assist", reacting), ("", exact)] {
        let line = format!("sim {common} --summary --set=hero.Movement.speed=60{flag}");
        let state = run(&sandbox, &line).exits(0).json();
        assert_eq!(
            (&state["state_hash"], &state["metrics"]),
            (&runs[0]["state_hash"], &runs[0]["metrics"])
        );
    }
}

#[test]
fn a_sweep_by_bots_reports_as_a_playtest_does() {
    let sandbox = Sandbox::with_a_small_quest();
    let line = format!("sweep {HALL} --bot=expert --runs=6 --vary=boss.Health.max=30,200");
    let runs = run(&sandbox, &line).exits(0).json()["runs"].take();
    assert_eq!(runs[1]["values"], json!({"boss.Health.max": 200.0}));
    assert!(median(&runs[0], "seconds") < median(&runs[1], "seconds"));
    let line = format!("playtest {HALL} --skill=expert --runs=6 --set=boss.Health.max=200");
    assert_eq!(run(&sandbox, &line).exits(0).json()["metrics"], runs[1]["metrics"]);
}

#[test]
fn tuned_values_are_kept_as_a_test_that_outlasts_a_moved_crate_and_a_rename() {
    let sandbox = Sandbox::with_a_small_quest();
    let before = sandbox.files();
    let line = "tune . --runs=8 --vary=hall.scene:boss.Health.max=10..900 --goal=hall.scene:duel.damage_dealt=150..250";
    let found = run(&sandbox, line).exits(0).json();
    let health = found["values"]["hall.scene:boss.Health.max"].as_f64().unwrap();
    assert!(found["met"] == true && (150.0..200.0).contains(&health), "{health}");
    assert_eq!(sandbox.files(), before);

    run(&sandbox, &format!("{line} --apply --save-test=boss")).exits(0);
    assert!(sandbox.read(HALL).contains(&format!("max: {health}")), "{}", sandbox.read(HALL));
    run(&sandbox, "set scenes/yard.scene.ron crate.Transform.position=(80,0)").exits(0);
    run(&sandbox, "rename . scenes/hall.scene.ron keep").exits(0);
    assert!(
        sandbox.read("scenes/yard.tuning.ron").contains("keep.scene:duel.damage_dealt=150..250")
    );
    assert!(run(&sandbox, "test").exits(0).stdout.contains("boss: 1 target"));

    run(&sandbox, "set scenes/keep.scene.ron boss.Health.max=60").exits(0);
    run(&sandbox, "test").exits(1).says("`keep.scene:duel.damage_dealt` is 60, not 150 to 250");
}

#[test]
fn goals_that_are_not_met_change_nothing() {
    let sandbox = Sandbox::with_a_small_quest();
    let before = sandbox.files();
    let line =
        format!("tune {HALL} --runs=3 --vary=boss.Health.max=10..80 --goal=seconds=90..99 --apply");
    assert_eq!(refused(&sandbox, &line, "not 90 to 99")["met"], false);
    run(&sandbox, "playtest . --runs=2 --goal=kills=5..9 --save-test=many").exits(1);
    assert_eq!(sandbox.files(), before);
}

#[test]
fn mistakes_are_named() {
    let sandbox = Sandbox::with_a_small_quest();
    let mistakes = [
        ("playtest . --skill=expart", 2, "expert"),
        ("playtest . --runs=0", 2, "--runs"),
        ("playtest . --goal=seconds=9..1", 2, "higher end first"),
        ("playtest . --goal=secnds=1..9", 1, "seconds"),
        ("playtest . --runs=1 --goal=dual.seconds=1..9", 1, "The encounters were duel"),
        ("tune . --goal=seconds=1..9 --vary=way.Exit.open=0..1", 1, "not a number"),
        ("tune . --goal=seconds=1..9 --vary=nobody.Health.max=1..9", 1, "nobody"),
    ];
    for (line, status, message) in mistakes {
        run(&sandbox, line).exits(status).says(message);
    }
}

#[test]
fn a_key_from_another_scene_opens_the_way_for_check() {
    let sandbox = Sandbox::with_a_small_quest();
    let wall = |id: &str, x: i32, y: i32, size: &str| {
        format!(
            r#""{id}": (components: {{"Transform": (position: ({x}, {y})), "Collider": (size: {size})}}),"#
        )
    };
    let vault = [
        r#""hero": (prefab: "knight", components: {"Unarmed": ()}),
        "lock": (prefab: "locked_door", components: {"Transform": (position: (60, 0)), "Collider": (size: (16, 100))}),
        "out": (prefab: "exit", components: {"Transform": (position: (120, 0))}),"#.to_owned(),
        wall("north", 100, 50, "(100, 16)"),
        wall("south", 100, -50, "(100, 16)"),
        wall("east", 158, 0, "(16, 100)"),
    ];
    sandbox.write("scenes/vault.scene.ron", crate::support::scene(&vault.concat()));
    sandbox.run(&["check", "."]).says("`out` cannot be reached");
    sandbox.run(&["set", "scenes/yard.scene.ron", "blade.Key=()"]).exits(0);
    sandbox.run(&["check", "--strict", "."]).exits(0);
}
