//! `sim` on the corpus scenes, whose comments give the expected values.

use serde_json::{Value, json};

use crate::support::{Sandbox, corpus, scene};

fn ticks_of(report: &Value, event: &str) -> Vec<u64> {
    let events = report["events"].as_array().unwrap().iter().filter(|it| it["event"] == event);
    events.map(|it| it["tick"].as_u64().unwrap()).collect()
}

#[test]
fn the_range_fires_three_times_from_the_left_hand() {
    let Some(range) = corpus("scenes/range.scene.ron") else { return };
    let report = Sandbox::new().run(&["sim", range.to_str().unwrap(), "--ticks", "60"]).json();
    let transform = &report["entities"]["gun"]["Transform"];
    assert_eq!(transform["position"], json!([80.0, 45.0]));
    assert!((transform["rotation"].as_f64().unwrap() + std::f64::consts::FRAC_PI_4).abs() < 1e-6);
    assert_eq!(ticks_of(&report, "fired"), [1, 13, 25]);
    assert_eq!(report["metrics"]["shots_fired"], 3);
}

#[test]
fn the_charge_glows_from_tick_31_to_45() {
    let Some(folder) = corpus("scenes") else { return };
    let file = |name| folder.join(name).to_str().unwrap().to_owned();
    let (scene, inputs) = (file("charge.scene.ron"), file("hold.inputs.ron"));
    for (ticks, opacity) in [("30", 0.0), ("31", 1.0), ("45", 1.0), ("46", 0.0)] {
        let report =
            Sandbox::new().run(&["sim", &scene, "--ticks", ticks, "--inputs", &inputs]).json();
        assert_eq!(report["entities"]["glow"]["Sprite"]["opacity"], opacity, "after tick {ticks}");
    }
}

#[test]
fn a_shot_is_an_event_and_two_runs_agree_bit_for_bit() {
    let sandbox = Sandbox::new();
    let entities = r#""hero": (components: {"Transform": (), "Input": (is_shooting: true)}),
        "gun": (prefab: "shotgun", components: {"Owner": (owner: "hero")}),"#;
    sandbox.write("a.scene.ron", scene(entities));
    let run = || sandbox.run(&["sim", "a.scene.ron", "--ticks", "9"]).json();
    assert_eq!(
        run()["events"],
        json!([{"tick": 1, "event": "fired", "weapon": "gun", "direction": [1.0, 0.0]}])
    );
    assert_eq!(run(), run());
}
