//! What a game that links the runtime alone is promised.

use std::collections::BTreeSet;
use std::path::Path;

use levelsmith_runtime::sim::Inputs;

use crate::support::{game, live};

/// A file of the repository; none in a package, which has only this crate's.
fn repository_file(path: &str) -> Option<String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent()?;
    root.join("docs").is_dir().then(|| std::fs::read_to_string(root.join(path)).unwrap())
}

#[test]
fn the_manual_shows_the_example_that_is_compiled() {
    for page in ["README.md", "docs/games.md"].into_iter().filter_map(repository_file) {
        assert!(page.contains(include_str!("../../examples/headless.rs")));
    }
}

#[test]
fn no_gui_crate_is_in_the_runtimes_tree() {
    let Some(lock) = repository_file("Cargo.lock") else { return };
    let (mut tree, mut unvisited) = (BTreeSet::new(), vec!["levelsmith-runtime"]);
    while let Some(name) = unvisited.pop() {
        let heading = format!("name = \"{name}\"");
        let packages = lock.split("[[package]]").filter(|package| package.contains(&heading));
        let needed = packages.flat_map(str::lines).filter_map(|line| line.strip_prefix(" \""));
        let needed = needed.filter_map(|line| line.split([' ', '"']).next());
        unvisited.extend(needed.filter(|name| tree.insert(*name)));
    }
    assert!(tree.contains("hecs"));
    for gui in ["egui", "eframe", "epaint", "winit", "glow", "rfd"] {
        assert!(!tree.contains(gui), "{gui}");
    }
}

#[test]
fn an_inputs_file_carries_a_games_own_actions() {
    let text = r#"Inputs(version: 1, frames: [(tick: 2, actions: ["jump"]), (tick: 3)])"#;
    let (inputs, _) = Inputs::parse(text, "a.inputs.ron".as_ref()).unwrap();
    assert_eq!([1, 2, 3].map(|tick| inputs.at(tick).holds("jump")), [false, true, false]);
    let mut game = game(r#""hero": (components: {"Player": (), "Input": ()})"#);
    game.step(Some(&inputs.at(2)));
    assert_eq!(live(&game, "hero.Input.actions"), r#"["jump"]"#);
}
