//! Every dependency points down: between the crates, and between the modules of each.
//!
//! Each list goes from the bottom up, and an entry may use only those before it.

mod references;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use references::{OTHER_CRATE, Reference, references_in};

/// The folders of the crates.
const CRATES: &[&str] = &[
    "assets",
    "runtime/derive",
    "runtime/format",
    "runtime/attach",
    "runtime",
    "runtime/player",
    "projects",
    "editor/model",
    "editor/maps",
    "editor",
    "projects/platformer",
    "tests",
];

/// The crates that are to build without a window.
const WITHOUT_GUI: &[&str] =
    &["runtime/format", "runtime/attach", "runtime", "editor/model", "editor/maps"];

/// A crate's folder, the path of one of its modules, and the modules in that one.
const MODULES: &[(&str, &[&str], &str)] = &[
    (
        "runtime/format",
        &[],
        "limits geometry parallel names syntax grid value edit problem files schema tiles scene \
         project level internal",
    ),
    (
        "runtime",
        &[],
        "cells spatial crash limits media world schema scene project tiles basics sim imported render \
         rules bot replay playtest attach gameplay registries",
    ),
    (
        "editor/model",
        &[],
        "paths git stored writing output painting playtesting tuning uses document library recovery world table",
    ),
    (
        "editor/maps",
        &[],
        "names paths fields reading limits images source passes origins link ruled mapping format \
         tiled ldtk write joining finding import export",
    ),
    (
        "editor",
        &[],
        "logging task environment ui play attach export workspace features window plugin dungeon \
         app cli",
    ),
    (
        "editor",
        &["features"],
        "files view history layers slabs selecting arranging prefabs assets tiles editing outliner \
         exporting maps problems playing tuning inspector rules table world defining profiler attaching help",
    ),
];

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

/// The references between the modules in `parent` that point up `layers`, or to none of them.
fn faults(references: &[Reference], parent: &[&str], layers: &[&str]) -> Vec<String> {
    let child = |path: &[String]| {
        let is_own = path.first().is_some_and(|first| first != OTHER_CRATE);
        let is_inside =
            is_own && path.len() > parent.len() && path.iter().zip(parent).all(|(a, b)| a == b);
        is_inside.then(|| path[parent.len()].clone())
    };
    let rank = |name: &str| layers.iter().position(|layer| *layer == name);
    let mut faults = BTreeSet::new();
    for Reference { file, from, to } in references {
        let Some((user, used)) = child(from).zip(child(to)) else { continue };
        match (rank(&user), rank(&used)) {
            (None, _) => faults.insert(format!("`{user}` is in no layer")),
            (Some(low), Some(high)) if high <= low => false,
            _ => faults.insert(format!("{}: `{user}` uses `{}`", file.display(), to.join("::"))),
        };
    }
    faults.into_iter().collect()
}

#[test]
fn no_module_uses_one_above_it() {
    let mut all = Vec::new();
    for (folder, parent, layers) in MODULES {
        let references = references_in(&repository().join(folder).join("src"));
        assert!(!references.is_empty(), "{folder}");
        all.extend(faults(&references, parent, &layers.split_whitespace().collect::<Vec<_>>()));
    }
    assert!(all.is_empty(), "{}", all.join("\n"));
}

#[test]
fn every_way_of_pointing_up_is_found() {
    for (code, count) in [
        ("use crate::high::Thing;", 1),
        ("use crate::{high::Thing, low::Other};", 1),
        ("use super::high::*;", 1),
        ("use crate::Thing;", 1),
        ("use crate::OfTheRoot;", 1),
        ("fn f(_: crate::high::Thing) {}", 1),
        ("fn f() { println!(\"{}\", crate::high::NAME); }", 1),
        ("mod inner { use super::super::high; }", 1),
        ("mod inner { use super::high; }", 0),
        ("#[cfg(test)] mod tests { use crate::high; }", 0),
        ("pub(crate) fn f() {} pub(super) fn g() {}", 0),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let root = "mod high; mod low; pub use high::Thing; struct OfTheRoot;";
        for (name, text) in [("lib.rs", root), ("high.rs", "use crate::low;"), ("low.rs", code)] {
            std::fs::write(folder.path().join(name), text).unwrap();
        }
        assert_eq!(
            faults(&references_in(folder.path()), &[], &["low", "high"]).len(),
            count,
            "{code}"
        );
    }
}

/// The manifests of the workspace's crates, as cargo reads them.
fn packages() -> Vec<serde_json::Value> {
    let mut cargo = std::process::Command::new(env!("CARGO"));
    cargo.args(["metadata", "--no-deps", "--offline", "--format-version", "1"]);
    let output = cargo.current_dir(repository()).output().unwrap();
    let metadata: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    metadata["packages"].as_array().unwrap().clone()
}

#[test]
fn no_crate_depends_on_one_above_it() {
    let rank = |folder: &Path| {
        let real = |path: &Path| path.canonicalize().unwrap();
        let place =
            CRATES.iter().position(|listed| real(&repository().join(listed)) == real(folder));
        place.unwrap_or_else(|| panic!("{} is in no layer", folder.display()))
    };
    for package in packages() {
        let own = rank(Path::new(package["manifest_path"].as_str().unwrap()).parent().unwrap());
        let dependencies = package["dependencies"].as_array().unwrap();
        for dependency in dependencies.iter().filter(|it| it["kind"] != "dev") {
            let name = dependency["name"].as_str().unwrap();
            let used = dependency["path"].as_str().map(|folder| rank(folder.as_ref()));
            assert!(used.is_none_or(|used| used < own), "{} depends on {name}", CRATES[own]);
            let is_gui =
                ["egui", "eframe", "levelsmith-player"].iter().any(|it| name.starts_with(it));
            assert!(
                !(is_gui && WITHOUT_GUI.contains(&CRATES[own])),
                "{} depends on {name}",
                CRATES[own]
            );
        }
    }
}

#[test]
fn only_the_dungeons_plug_in_names_the_built_in_game() {
    let mut faults = Vec::new();
    for folder in ["editor/src", "editor/model/src"] {
        for Reference { file, from, to } in references_in(&repository().join(folder)) {
            let is_gameplay =
                to.iter().any(|part| part == "gameplay" || part == "levelsmith_samples");
            if is_gameplay && from.first().is_none_or(|module| module != "dungeon") {
                faults.push(format!("{} uses `{}`", file.display(), to.join("::")));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
