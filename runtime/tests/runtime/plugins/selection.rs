//! The `gameplay` list of a project file.

use std::fs;
use std::sync::Arc;

use levelsmith_runtime::scene::Level;
use levelsmith_runtime::schema::{AssetKind, Component, Registry, SchemaFile};
use levelsmith_runtime::sim::{Game, System};
use levelsmith_runtime::{Severity, gameplay};
use tempfile::TempDir;

use super::{open, project, write_settings};
use crate::support::live;

const OFF: &str = "gameplay: []";

const HERO: &str =
    r#""hero": (components: {"Transform": (), "Player": (), "Health": (hearts: 5)})"#;

fn with_own_names(settings: &str) -> TempDir {
    let folder = project(settings, HERO);
    let schema = r#"Schema(components: {
        "Health": (fields: {"hearts": (kind: Int, default: 3)}),
        "Player": (fields: {"jump_height": (kind: Float, default: 40.0)}),
    })"#;
    fs::write(folder.path().join(SchemaFile::GAME), schema).unwrap();
    folder
}

#[test]
fn with_the_game_off_a_project_owns_its_names() {
    let level = open(&with_own_names(OFF), Registry::standard());
    assert_eq!(level.check(), []);
    assert!(!level.registry().has_plugin("top_down") && level.registry().find("Weapon").is_none());
    assert!(level.project.names(AssetKind::Prefab).is_empty());
    let game = Game::new(level);
    assert_eq!(live(&game, "hero.Health"), "(hearts: 5)");
    assert_eq!(live(&game, "hero.Player.jump_height"), "40.0");
    assert!(game.world().metrics().iter().map(|(name, _)| name).eq(["won", "seconds"]));
}

#[test]
fn with_the_game_off_the_basics_remain() {
    let folder = project(
        OFF,
        r#""ball": (components: {"Transform": (), "Velocity": (linear: (60, 0)), "Collider": (size: (2, 2))}),
           "wall": (components: {"Transform": (position: (21, 0)), "Collider": (size: (20, 20))})"#,
    );
    let names =
        |registry: &Registry| -> Vec<_> { registry.systems().iter().map(System::name).collect() };
    let mut game = Game::new(open(&folder, Registry::standard()));
    assert_eq!(names(game.level().registry()), names(&Registry::basics()));
    (0..60).for_each(|_| game.step(None));
    let stop: f32 = live(&game, "ball.Transform.position.x").parse().unwrap();
    assert!((stop - 10.0).abs() < 0.05, "{stop}");
}

#[test]
fn with_the_game_on_a_clash_is_reported_at_its_line() {
    for settings in ["", r#"gameplay: ["top_down"]"#] {
        let level = open(&with_own_names(settings), Registry::standard());
        assert!(level.registry().has_plugin("top_down"));
        let clashes = level.project.schema_problems();
        assert_eq!(clashes.iter().map(|it| it.line).collect::<Vec<_>>(), [2, 3]);
        let message = &clashes[0].message;
        assert!(message.contains("`Health`") && message.contains("`gameplay: []`"), "{message}");
        assert!(level.check().contains(&clashes[0]));
    }
}

#[test]
fn an_unknown_name_is_an_error_at_its_line() {
    for list in [r#"["topdown"]"#, r#"Some(["topdown"])"#] {
        let problems =
            open(&project(&format!("gameplay: {list}"), ""), Registry::standard()).check();
        assert_eq!((problems[0].severity, problems[0].line), (Severity::Error, 3));
        assert!(problems[0].message.contains("`topdown`: this program has `top_down`"));
    }
}

#[test]
fn a_compiled_component_takes_a_built_in_name_everywhere() {
    #[derive(Component, Clone, Default)]
    struct Health {
        hearts: u8,
    }
    let mut registry = Registry::standard();
    registry.component::<Health>();
    let schema = registry.own_schema();
    assert_eq!(schema.components.iter().map(|it| &it.name).collect::<Vec<_>>(), ["Health"]);
    for settings in ["", OFF] {
        let folder = project(settings, r#""hero": (components: {"Health": (hearts: 5)})"#);
        fs::write(folder.path().join(SchemaFile::GAME), schema.to_string()).unwrap();
        let level = open(&folder, registry.clone());
        assert_eq!(level.project.schema_problems(), []);
        assert_eq!(Game::new(level).world().query::<&Health>().iter().next().unwrap().hearts, 5);
    }
}

#[test]
fn what_a_game_registers_itself_stays_on() {
    let mut registry = Registry::standard();
    registry.plugin("own", |registry| _ = registry.component::<gameplay::Health>());
    let level = open(&project(OFF, ""), registry);
    assert!(level.registry().has_plugin("own") && level.registry().means::<gameplay::Health>());
    assert!(!level.registry().means::<gameplay::Mana>());
}

#[test]
fn a_running_game_follows_the_list_both_ways() {
    let folder = with_own_names("");
    let mut game = Game::new(open(&folder, Registry::standard()));
    assert!(game.level().files().iter().any(|file| file.ends_with("levelsmith.project.ron")));
    for (settings, is_on) in [(OFF, false), ("", true), (OFF, false)] {
        game.step(None);
        game.level().project.bytes(AssetKind::Prefab, "knight");
        write_settings(&folder, settings);
        let old = game.level();
        let project = Arc::new(old.project.refreshed().unwrap());
        game.update(Level::new(&old.path, old.scene.clone(), project));
        assert_eq!(game.world().player().is_some(), is_on);
        assert_eq!(live(&game, "hero.Health.hearts") == "5", !is_on);
        assert_eq!(game.level().project.bytes(AssetKind::Prefab, "knight").is_some(), is_on);
    }
}
