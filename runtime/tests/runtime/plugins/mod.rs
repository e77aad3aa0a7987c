//! Plug-ins: the hooks that a game adds, and the project's choice of built-in gameplay.

mod hooks;
mod selection;

use std::fs;

use levelsmith_runtime::project::PROJECT_FILE;
use levelsmith_runtime::scene::Level;
use levelsmith_runtime::schema::Registry;
use tempfile::TempDir;

/// A project whose file has `settings`, and whose scene `a` has `entities`.
fn project(settings: &str, entities: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    write_settings(&folder, settings);
    write_scene(&folder, "a", entities);
    folder
}

fn write_settings(folder: &TempDir, settings: &str) {
    let text = format!("Project(\n    start_scene: \"a\",\n    {settings}\n)");
    fs::write(folder.path().join(PROJECT_FILE), text).unwrap();
}

fn write_scene(folder: &TempDir, name: &str, entities: &str) {
    let text = format!("Scene(entities: {{{entities}}})");
    fs::write(folder.path().join(format!("{name}.scene.ron")), text).unwrap();
}

fn open(folder: &TempDir, registry: Registry) -> Level {
    Level::open(folder.path().join("a.scene.ron"), registry).unwrap()
}
