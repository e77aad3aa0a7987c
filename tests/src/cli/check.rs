use crate::support::{Sandbox, scene};

fn check(entities: &str, flags: &[&str]) -> (Option<i32>, String) {
    let sandbox = Sandbox::new();
    sandbox.write("a.scene.ron", scene(entities));
    let finished = sandbox.run(&[&["check", "a.scene.ron"], flags].concat());
    (finished.status, finished.stderr)
}

#[test]
fn an_error_starts_with_its_place() {
    let (status, message) = check(r#""gun": (components: {"Weapon": (mana_cost: "ten")})"#, &[]);
    assert_eq!(status, Some(1));
    assert!(
        message.starts_with("a.scene.ron:4:44: error: `Weapon.mana_cost` must be a number"),
        "{message}"
    );
}

#[test]
fn a_dangling_reference_is_an_error_with_a_suggestion() {
    let (status, message) =
        check("\"hero\": (),\n\"gun\": (components: {\"Owner\": (owner: \"hreo\")})", &[]);
    assert_eq!(status, Some(1));
    assert!(message.starts_with("a.scene.ron:5:39: error: "), "{message}");
    assert!(message.contains("did you mean `hero`?"), "{message}");
}

#[test]
fn warnings_fail_only_when_strict() {
    for (components, warning) in [
        (r#""Wepon": ()"#, "did you mean `Weapon`?"),
        (r#""Mana": (regenn: 1)"#, "did you mean `regen`?"),
        (r#""Sprite": (texture_name: "nothing")"#, "there is no texture `nothing`"),
    ] {
        let entities = format!("\"a\": (components: {{{components}}})");
        let (status, message) = check(&entities, &[]);
        assert!(status == Some(0) && message.contains(warning), "{message}");
        assert_eq!(check(&entities, &["--strict"]).0, Some(1));
    }
}

#[test]
fn sim_and_render_refuse_errors() {
    let sandbox = Sandbox::new();
    sandbox.write("a.scene.ron", scene(r#""a": (components: {"Parent": (parent: "nobody")})"#));
    assert_eq!(
        sandbox.run(&["sim", "a.scene.ron", "--ticks", "1"]).exits(1).says("a.scene.ron:4:").stdout,
        ""
    );
    sandbox.run(&["render", "a.scene.ron", "-o", "a.png"]).exits(1);
    assert!(!sandbox.path("a.png").exists());
}

#[test]
fn a_missing_file_is_named() {
    Sandbox::new()
        .run(&["check", "gone.scene.ron"])
        .exits(1)
        .says("gone.scene.ron:1:1: error: cannot read");
}

#[test]
fn a_warning_about_a_component_from_a_prefab_points_at_the_entitys_id() {
    let (_, message) =
        check("\"hero\": (\nprefab: \"knight\",\ncomponents: {\n\"Transform\": ()})", &[]);
    assert!(message.starts_with("a.scene.ron:4:1: warning: the player `hero` has no"), "{message}");
}
