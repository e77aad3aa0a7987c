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
