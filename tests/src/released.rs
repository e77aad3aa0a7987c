//! Programs and scenes that were written against a release keep working.

use serde_json::Value;

use crate::support::Sandbox;

#[path = "../frozen/release-0.1/program.rs"]
mod program_0_1;

const RELEASE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/frozen/release-0.1");

/// Objects may have gained keys.
fn assert_holds(now: &Value, released: &Value, path: &str) {
    match released.as_object() {
        Some(keys) if now.is_object() => {
            keys.iter().for_each(|(key, it)| assert_holds(&now[key], it, &format!("{path}.{key}")))
        }
        _ => assert_eq!(now, released, "{path}"),
    }
}

/// A file leaves out what is at its default, so a new default would change what it means.
#[test]
fn components_and_built_in_prefabs_keep_their_fields_and_defaults() {
    let scene = format!("{RELEASE}/defaults.scene.ron");
    let now = Sandbox::new().run(&["sim", &scene, "--ticks", "0"]).json();
    let released = std::fs::read_to_string(format!("{RELEASE}/defaults.json")).unwrap();
    assert_holds(&now, &serde_json::from_str(&released).unwrap(), "");
}

#[test]
fn built_in_assets_keep_their_names() {
    let checked = Sandbox::new().run(&["check", &format!("{RELEASE}/assets.scene.ron")]);
    checked.exits(0).says("there is no player").says("0 errors and 1 warning");
}
