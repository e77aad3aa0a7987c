//! `sweep`, `test`, and recordings in `sim`.

use serde_json::{Value, json};

use crate::support::{Finished, Sandbox, scene};

const COOL_DOWN: &str = "gun.Weapon.cool_down_interval";

/// A player whose shots, of 10 damage, reach a target of 30 health within half a second.
fn range(recording: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let entities = r#"
        "hero": (components: {"Transform": (), "Player": (), "Input": (), "Health": (), "Sprite": ()}),
        "gun": (components: {"Transform": (), "Facing": (), "Owner": (owner: "hero"), "Weapon": ()}),
        "boss": (components: {"Transform": (position: (120, 0)), "Collider": (size: (16, 64)), "Health": (current: 30)}),"#;
    sandbox.write("range.scene.ron", scene(entities));
    let frames = "frames: [(tick: 1, aim_direction: (1, 0), is_shooting: true)]";
    sandbox.write("r.inputs.ron", format!("Inputs(\n{recording}\n{frames})"));
    sandbox
}

fn run(sandbox: &Sandbox, command: &str, more: &[&str]) -> Finished {
    let usual = [command, "range.scene.ron", "--ticks", "120", "--inputs", "r.inputs.ron"];
    sandbox.run(&[&usual, more].concat())
}

fn each(sweep: &Value, pointer: &str) -> Value {
    sweep["runs"]
        .as_array()
        .unwrap()
        .iter()
        .map(|run| run.pointer(pointer).unwrap().clone())
        .collect()
}

#[test]
fn a_sweep_runs_a_grid_in_order_and_each_run_equals_sim() {
    let sandbox = range(r#"tweaks: [(tick: 30, change: Write("hero.Health.current=7"))],"#);
    let vary = [
        "--exact",
        "--vary",
        &format!("{COOL_DOWN}=0.5,0.1"),
        "--vary",
        "gun.Owner.offset=(1, 2),(3,4)",
    ];
    let sweep = run(&sandbox, "sweep", &vary).json();
    assert_eq!(each(&sweep, "/metrics/shots_fired"), json!([4, 4, 20, 20]));
    assert_eq!(sweep["runs"][2]["values"], json!({COOL_DOWN: 0.1, "gun.Owner.offset": [1.0, 2.0]}));
    let set = ["--set", &format!("{COOL_DOWN}=0.1"), "--set", "gun.Owner.offset=(1,2)"];
    let single = run(&sandbox, "sim", &set).json();
    assert_eq!(single["entities"]["hero"]["Health"]["current"], 7.0);
    for key in ["metrics", "state_hash"] {
        assert_eq!(sweep["runs"][2][key], single[key]);
    }
}

#[test]
fn text_stays_text_in_a_spreadsheet() {
    let vary = ["--csv", "--vary", r#"hero.Sprite.texture_name="=1+1","a,\"b\"","-2""#];
    let csv = run(&range(""), "sweep", &vary).exits(0).stdout;
    let starts =
        ["hero.Sprite.texture_name,shots_fired,", "'=1+1,10,", r#""a,""b""",10,"#, "'-2,10,"];
    assert_eq!(csv.lines().count(), starts.len());
    assert!(csv.lines().zip(starts).all(|(line, start)| line.starts_with(start)), "{csv}");
}

#[test]
fn a_sweep_refuses_what_it_cannot_vary() {
    let sandbox = range("");
    for (vary, status, message) in [
        ("gun.Weapon.mana_cots=1", 1, "mana_cost"),
        ("gum.Weapon.mana_cost=1", 1, "no entity `gum`"),
        ("gun.Weapon.mana_cost=1,fast", 1, "must be a number"),
        ("gun.Weapon.mana_cost=", 1, "no values"),
        (r#"gun.Owner.owner="hero","nobody""#, 1, "nobody"),
        ("gun.Weapon.mana_cost", 2, "`=VALUE` is missing"),
    ] {
        assert_eq!(
            run(&sandbox, "sweep", &["--vary", vary]).exits(status).says(message).stdout,
            ""
        );
    }
}

#[test]
fn sim_makes_a_recordings_tweaks_on_their_ticks_unless_set_says_otherwise() {
    let sandbox = range(&format!(r#"tweaks: [(tick: 61, change: Set("{COOL_DOWN}=100"))],"#));
    assert_eq!(run(&sandbox, "sim", &[]).json()["metrics"]["shots_fired"], 5);
    let set = run(&sandbox, "sim", &["--set", &format!("{COOL_DOWN}=0.1")]).json();
    assert_eq!(set["metrics"]["shots_fired"], 20);

    let stale = range(r#"tweaks: [(tick: 9, change: Remove("ghost"))],"#);
    run(&stale, "sim", &[]).exits(1).says("r.inputs.ron:2:10: error").says("no entity `ghost`");
}

#[test]
fn met_expectations_pass() {
    let sandbox = range(
        r#"scene: "range", ticks: 120, expect: [
            (by: 90, that: "boss is dead"), (that: "player.Health.current > 0"),
            (at: 13, that: "metrics.shots_fired == 2"), (by: 60, that: "hit happens"),
            (that: "gun.Weapon.kind == Handgun"), (that: "gun.Weapon.cool_down_interval <= 0.2"),
            (at: 1, that: "scene == \"range\""),
        ],"#,
    );
    assert!(sandbox.run(&["test"]).exits(0).stdout.contains("7 expectations"));
}

#[test]
fn a_failure_names_the_place_the_tick_and_the_value() {
    for (expectation, message) in [
        (r#"(by: 5, that: "boss is dead")"#, "on tick 5 boss is alive with 30.0 health"),
        (r#"(that: "metrics.shots_fired < 3")"#, "on tick 25 metrics.shots_fired is 3"),
        (r#"(at: 200, that: "boss.Health.current > 0")"#, "on tick 200 boss is dead"),
        (r#"(by: 90, that: "bos is dead")"#, "there is no entity `bos`"),
        (r#"(that: "boss wins")"#, "is not like `boss is dead`"),
        (r#"(that: "metrics.kils > 1")"#, "kills"),
    ] {
        let sandbox = range(&format!("ticks: 120, expect: [\n{expectation}],"));
        sandbox.run(&["test", "."]).exits(1).says("r.inputs.ron:3:1: error").says(message);
    }
    range("").run(&["test"]).exits(1).says("nothing was tested");
}
