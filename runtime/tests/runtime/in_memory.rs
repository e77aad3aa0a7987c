//! A project that is played with no file on disk.

use std::path::Path;
use std::sync::Arc;

use levelsmith_runtime::Vec2;
use levelsmith_runtime::files::Memory;
use levelsmith_runtime::gameplay::Input;
use levelsmith_runtime::project::{PROJECT_FILE, Project, ProjectSettings};
use levelsmith_runtime::schema::{AssetKind, Registry, Value};
use levelsmith_runtime::sim::Game;

use crate::support::path;

const FIRST: &str = r#"Scene(entities: {
    "hero": (prefab: "knight"),
    "stairs": (components: {"Transform": (position: (40, 0)), "Exit": (scene: "deep/second")}),
})"#;
const SECOND: &str = r#"Scene(entities: {"hero": (prefab: "knight"), "chest": (prefab: "chest")})"#;
const CHEST: &str = r#"Prefab(entities: {"chest": (components: {"Transform": (), "Loot": ()})})"#;
const SCHEMA: &str = r#"Schema(components: {"Loot": (fields: {"gold": (kind: Int, default: 5)})})"#;

#[test]
fn a_project_in_memory_is_played_from_its_start_through_an_exit() {
    let files = Memory::from_iter([
        (PROJECT_FILE, r#"Project(start_scene: "first")"#),
        ("scenes/first.scene.ron", FIRST),
        ("scenes/deep/second.scene.ron", SECOND),
        ("prefabs/chest.prefab.ron", CHEST),
        ("loot.schema.ron", SCHEMA),
    ]);
    let (settings, _) = ProjectSettings::of(&files).unwrap();
    let project = Arc::new(Project::of(Arc::new(files), Registry::standard()));
    let (mut game, problems) =
        Game::checked(project.level(AssetKind::Scene, &settings.start_scene).unwrap());
    assert!(!problems.iter().any(|problem| problem.is_error()), "{problems:?}");

    let mut right = Input::default();
    right.move_direction = Vec2::X;
    (0..60).for_each(|_| game.step(Some(&right)));
    assert_eq!(game.level().path, Path::new("scenes/deep/second.scene.ron"));
    assert_eq!(game.world().value(&path("chest.Loot.gold")), Some(Value::Int(5)));
}
