//! Files of every released format version keep their meaning.

use serde_json::{Value, json};

use crate::support::Sandbox;

const V1: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/frozen/v1");

fn simulated(scene: &str, inputs: &str, sandbox: &Sandbox) -> Value {
    sandbox.run(&["sim", scene, "--ticks", "50", "--inputs", inputs]).json()
}

#[test]
fn version_1_keeps_its_meaning() {
    let sandbox = Sandbox::new();
    sandbox.run(&["check", V1]).exits(0).says("0 errors");
    assert_eq!(sandbox.run(&["info", V1]).json()["scenes"][0]["tiles"], 5);

    let (scene, inputs) = (format!("{V1}/scenes/yard.scene.ron"), format!("{V1}/shoot.inputs.ron"));
    let entities = &simulated(&scene, &inputs, &sandbox)["entities"];
    assert_eq!(entities["hero"]["Input"]["aim_direction"], json!([0.0, 1.0]));
    assert_eq!(entities["hero"]["EquippedWeapon"]["primary_weapon"], "gun");
    let weapon = &entities["gun"]["Weapon"];
    assert_eq!(
        [&weapon["kind"], &weapon["mana_cost"], &weapon["cool_down_interval"]],
        [&json!("Handgun"), &json!(7.0), &json!(0.5)]
    );
    let guard = &entities["guard-k3f9x2"];
    assert_eq!([&guard["Health"]["current"], &guard["Health"]["max"]], [10.0, 30.0]);
    assert_eq!(guard["Mana"], Value::Null);
    let lamp = &entities["guard-k3f9x2/lamp"];
    assert_eq!(lamp["Parent"]["parent"], "guard-k3f9x2");
    assert_eq!(lamp["Transform"], json!({"position": [0.0, 8.0], "rotation": 0.0, "scale": 2.0}));
    assert_eq!(entities["guard-k3f9x2/flag"], Value::Null);
}

#[test]
fn files_as_people_save_them_read_as_the_clean_ones() {
    let run = |resave: fn(String) -> String| {
        let sandbox = Sandbox::new();
        for file in [
            "levelsmith.project.ron",
            "prefabs/guard.prefab.ron",
            "scenes/yard.scene.ron",
            "shoot.inputs.ron",
            "tilesets/stone.tileset.ron",
        ] {
            sandbox.write(file, resave(std::fs::read_to_string(format!("{V1}/{file}")).unwrap()));
        }
        simulated("scenes/yard.scene.ron", "shoot.inputs.ron", &sandbox)
    };
    let clean = run(|text| text);
    assert_eq!(run(|text| format!("\u{feff}{}", text.replace('\n', "\r\n"))), clean);
    assert_eq!(run(|text| text.replace("    ", "\t").trim_end().to_owned()), clean);
    assert_eq!(run(|text| text.replace("Left", "LEFT").replace("true", "True")), clean);
    assert_eq!(run(|text| text.replace("None", "none").replace("Some", "some")), clean);
}
