use serde_json::json;

use crate::support::{RunningGame, Sandbox, scene};

const ROCK: &str = r#""rock": (components: {"Transform": (scale: 2), "Health": ()}), "air": (),"#;

fn attach(sandbox: &Sandbox, arguments: &[&str]) -> serde_json::Value {
    sandbox.run(&[&["attach"], arguments].concat()).json()
}

#[test]
fn a_script_lists_gets_sets_steps_and_keeps() {
    let sandbox = Sandbox::new();
    sandbox.run(&["attach", "list"]).exits(1).says("found no game");
    let file = sandbox.write("a.scene.ron", scene(ROCK));
    let _game = RunningGame::start(&file, &sandbox.path(".levelsmith/attach"));
    assert_eq!(attach(&sandbox, &["games"])["games"][0]["pid"], std::process::id());
    let listed = attach(&sandbox, &["list", "--component", "Health"]);
    assert_eq!(listed, json!({"rock": ["Transform", "Health"]}));

    let set = attach(&sandbox, &["set", "rock.Transform.scale=0.2"]);
    assert_eq!(set, json!({"rock.Transform.scale": 0.2}));
    sandbox.run(&["attach", "set", "rock.Transform.scale=-1"]).exits(1).says("at least 0");
    assert_eq!(attach(&sandbox, &["get", "rock.Transform.scale"]), json!(0.2));

    let tick = attach(&sandbox, &["pause"])["tick"].as_u64().unwrap();
    assert_eq!(attach(&sandbox, &["step", "3"])["tick"], tick + 3);
    assert_eq!(sandbox.read("a.scene.ron"), scene(ROCK));
    attach(&sandbox, &["keep"]);
    assert_eq!(sandbox.read("a.scene.ron"), scene(&ROCK.replace("scale: 2", "scale: 0.2")));
    sandbox
        .run(&["attach", "watch", "rock.Health.max", "--timeout", "0"])
        .exits(1)
        .says("no watched");
}

#[test]
fn several_games_need_a_choice() {
    let sandbox = Sandbox::new();
    let file = sandbox.write("a.scene.ron", scene(ROCK));
    let _games = [0, 1].map(|_| RunningGame::start(&file, &sandbox.path(".levelsmith/attach")));
    sandbox.run(&["attach", "status"]).exits(1).says("--pid");
}

#[test]
fn a_refused_set_changes_nothing() {
    let sandbox = Sandbox::new();
    let file = sandbox.write("a.scene.ron", scene(ROCK));
    let _game = RunningGame::start(&file, &sandbox.path(".levelsmith/attach"));
    for bad in ["rock.Health.max=-5", "air.Health.max=5", "nobody.Health.max=5"] {
        sandbox.run(&["attach", "set", "rock.Transform.scale=3", bad]).exits(1);
        assert_eq!(attach(&sandbox, &["get", "rock.Transform.scale"]), json!(2.0), "{bad}");
    }
    assert_eq!(attach(&sandbox, &["status"])["tweaks"], json!([]));
}

#[test]
fn a_tweak_is_kept_in_the_scene_that_it_was_made_in() {
    let level = |speed: u32, exit: u32, next: &str| {
        scene(&format!(
            r#""hero": (prefab: "knight", components: {{"Movement": (speed: {speed})}}),
            "exit": (components: {{"Transform": (position: ({exit}, 0)), "Exit": (scene: "{next}")}}),"#
        ))
    };
    let sandbox = Sandbox::new();
    let file = sandbox.write("a.scene.ron", level(100, 300, "b"));
    sandbox.write("b.scene.ron", level(50, 900, "a"));
    let _game = RunningGame::start(&file, &sandbox.path(".levelsmith/attach"));
    attach(&sandbox, &["pause"]);
    attach(&sandbox, &["set", "hero.Movement.speed=200", "exit.Transform.position.x=0"]);
    assert!(attach(&sandbox, &["step", "5"])["scene"].as_str().unwrap().ends_with("b.scene.ron"));
    let kept = attach(&sandbox, &["keep"]);
    assert_eq!(kept["kept"][1], "a.scene:hero.Movement.speed");
    assert_eq!(sandbox.read("a.scene.ron").replace(".0", ""), level(200, 0, "b"));
    assert_eq!(sandbox.read("b.scene.ron"), level(50, 900, "a"));
}

#[test]
fn keep_replaces_only_the_value_that_the_tweak_replaced() {
    let sandbox = Sandbox::new();
    let file = sandbox.write("a.scene.ron", scene(ROCK));
    let _game = RunningGame::start(&file, &sandbox.path(".levelsmith/attach"));
    for scale in ["3.5", "4.5"] {
        attach(&sandbox, &["set", &format!("rock.Transform.scale={scale}")]);
        attach(&sandbox, &["keep"]);
        assert!(sandbox.read("a.scene.ron").contains(&format!("scale: {scale}")));
    }
    attach(&sandbox, &["set", "rock.Transform.scale=5.5"]);
    sandbox.run(&["set", "a.scene.ron", "rock.Transform.scale=9.5"]).exits(0);
    sandbox.run(&["attach", "keep"]).exits(1).says("has become 9.5");
    assert!(sandbox.read("a.scene.ron").contains("scale: 9.5"));
    attach(&sandbox, &["keep", "--force"]);
    assert!(sandbox.read("a.scene.ron").contains("scale: 5.5"));
}
