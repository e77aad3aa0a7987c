use crate::support::{SCENE_FILE, Sandbox, scene};

const GUN: &str = r#"        "hero": (components: {"Transform": (position: (1, 2))}),
        "v1.2": (components: {
            "WeaponComponent": (type: handgun, coolDownInterval: 0.2), // snappy
            "Glint": (strength: 3),
        }),"#;

fn after(assignment: &str) -> String {
    let sandbox = Sandbox::new();
    sandbox.write("a.scene.ron", scene(GUN));
    sandbox.run(&["set", "a.scene.ron", assignment]).exits(0);
    sandbox.read("a.scene.ron")
}

#[test]
fn set_changes_only_the_value() {
    assert_eq!(after(r#""v1.2".Weapon.cool_down_interval=0.1"#), scene(&GUN.replace("0.2", "0.1")));
    assert_eq!(
        after(r#""v1.2".Glint.strength=4"#),
        scene(&GUN.replace("strength: 3", "strength: 4"))
    );
    assert_eq!(after("hero.Transform.position.y=5"), scene(&GUN.replace("(1, 2)", "(1, 5.0)")));
}

#[test]
fn a_refused_value_leaves_the_file_alone() {
    let sandbox = Sandbox::new();
    sandbox.write("a.scene.ron", scene(GUN));
    for (assignment, cause) in [
        ("hero.Transform.scale=NaN", "finite"),
        ("hero.Transform.scale=-1", "at least 0"),
        ("hero.Transform.scael=2", "did you mean `scale`?"),
        ("herp.Transform.scale=2", "did you mean `hero`?"),
        ("hero.Parent.parent=\"nobody\"", "no such entity"),
    ] {
        sandbox
            .run(&["set", "a.scene.ron", "hero.Transform.rotation=1", assignment])
            .exits(1)
            .says(cause);
        assert_eq!(sandbox.read("a.scene.ron"), scene(GUN));
    }
}

#[test]
fn max_takes_a_full_current_along_unless_that_is_given_too() {
    let sandbox = Sandbox::new();
    sandbox.write(SCENE_FILE, scene(r#""a": (components: {"Health": (current: 30, max: 30)})"#));
    let current = |more: &[&str]| {
        let state = sandbox.run(&[&["sim", SCENE_FILE, "--ticks", "0"], more].concat()).json();
        state["entities"]["a"]["Health"]["current"].clone()
    };
    assert_eq!(current(&["--set", "a.Health.max=70"]), 70.0);
    sandbox.run(&["set", SCENE_FILE, "a.Health.max=50"]).exits(0);
    assert_eq!(current(&[]), 50.0);
    sandbox.run(&["set", SCENE_FILE, "a.Health.current=50", "a.Health.max=90"]).exits(0);
    assert_eq!(current(&[]), 50.0);
}
