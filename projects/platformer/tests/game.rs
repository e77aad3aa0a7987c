//! The platformer, through its own command line.

#![allow(clippy::unwrap_used)]

use std::process::Command;

use serde_json::Value;

fn run(arguments: &str) -> Vec<u8> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_platformer"));
    let output =
        command.args(arguments.split(' ')).current_dir(env!("CARGO_MANIFEST_DIR")).output();
    let output = output.unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

fn sim(arguments: &str) -> Value {
    serde_json::from_slice(&run(&format!("sim . {arguments}"))).unwrap()
}

#[test]
fn the_project_has_no_problems_and_its_schema_file_is_current() {
    run("check --strict .");
    run("schema -o . --check");
}

#[test]
fn a_jump_is_as_high_as_it_is_tuned_to_be() {
    let height = |state: Value| state["entities"]["rabbit"]["Transform"]["position"][1].as_f64();
    let ground = height(sim("--ticks 9")).unwrap();
    for tuned in [20.0, 54.0, 130.0] {
        // The jump starts on tick 10, and half a second is 30 ticks.
        let peak = sim(&format!(
            "--ticks 39 --inputs recordings/jump.inputs.ron --set rabbit.Jumper.jump=(height:{tuned},time_to_peak:0.5)"
        ));
        assert!((height(peak).unwrap() - ground - tuned).abs() < 0.01);
    }
}

#[test]
fn the_recording_gathers_every_berry_and_reaches_the_flag() {
    let state = sim("--ticks 900 --inputs recordings/win.inputs.ron");
    let events = state["events"].as_array().unwrap();
    let count = |name: &str| events.iter().filter(|event| event["event"] == name).count();
    assert_eq!([count("gathered"), count("exited"), count("died")], [5, 1, 0]);
}

#[test]
fn the_recordings_meet_their_expectations_and_rewind_on_every_tick() {
    assert!(String::from_utf8(run("test --rewind")).unwrap().contains("1 passed"));
}

#[test]
fn a_sweep_of_the_jump_height_reports_the_games_own_numbers() {
    let sweep = "sweep . --ticks 120 --inputs recordings/jump.inputs.ron";
    let report = run(&format!("{sweep} --vary rabbit.Jumper.jump.height=20,54,130"));
    let report: Value = serde_json::from_slice(&report).unwrap();
    for (index, tuned) in [20.0, 54.0, 130.0].into_iter().enumerate() {
        let metrics = &report["runs"][index]["metrics"];
        assert!((metrics["highest_jump"].as_f64().unwrap() - tuned).abs() < 0.1, "{metrics}");
        assert_eq!(metrics["jumps"], 1);
    }
}
