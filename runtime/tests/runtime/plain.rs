//! Scenes as plain data, for a game with types of its own.

use std::fs;

use levelsmith_runtime::scene::{Level, PlainScene};
use levelsmith_runtime::schema::Registry;
use serde::Deserialize;
use serde_json::json;

const CHEST: &str = r#"Scene(entities: {
    "chest": (components: {
        "Transform": (position: (1, 2)),
        "Loot": (gold: 5, lock: (key: "iron", tries: 3), trap: Darts(count: 2)),
        "Mimic": (),
    }),
    "lid": (components: {"Parent": (parent: "chest"), "Hinge": (angle: 0.2)}),
})"#;

const SCENE: &str = r#"Scene(name: "Vault", entities: {
    "box": (prefab: "chest", without: ["Mimic"], components: {
        "Transform": (scale: 2, skew: 7),
        "Loot": (lock: (tries: 1), note: "mine"), // a comment
    }),
})"#;

#[derive(Debug, PartialEq, Deserialize)]
struct Loot {
    gold: f32,
    lock: Lock,
    trap: Trap,
    note: Option<String>,
}

#[derive(Debug, PartialEq, Deserialize)]
struct Lock {
    key: String,
    tries: u8,
}

#[derive(Debug, PartialEq, Deserialize)]
enum Trap {
    Darts { count: u8 },
}

#[derive(Debug, PartialEq, Deserialize)]
struct Place {
    position: [f32; 2],
    scale: f32,
    skew: i32,
}

fn vault(registry: Registry) -> (PlainScene, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("chest.prefab.ron"), CHEST).unwrap();
    fs::write(folder.path().join("a.scene.ron"), SCENE).unwrap();
    (Level::open(folder.path().join("a.scene.ron"), registry).unwrap().plain().unwrap(), folder)
}

#[test]
fn components_are_read_into_the_games_types_through_prefabs() {
    for (scene, _folder) in [Registry::standard(), Registry::empty()].map(vault) {
        let entities: Vec<_> = scene.entities().collect();
        assert_eq!(
            entities.iter().map(|e| e.id().as_str()).collect::<Vec<_>>(),
            ["box", "box/lid"]
        );
        assert_eq!(entities[0].component_names(), ["Transform", "Loot"]);
        let (lock, trap) = (Lock { key: "iron".into(), tries: 1 }, Trap::Darts { count: 2 });
        let loot = Loot { gold: 5.0, lock, trap, note: Some("mine".into()) };
        assert_eq!(entities[0].component("Loot").unwrap(), Some(loot));
        let place = Place { position: [1.0, 2.0], scale: 2.0, skew: 7 };
        assert_eq!(entities[0].component("Transform").unwrap(), Some(place));
        assert_eq!(entities[1].component::<Loot>("Loot").unwrap(), None);
    }
}

#[test]
fn a_component_that_does_not_fit_is_an_error_at_its_line() {
    let (scene, _folder) = vault(Registry::standard());
    let problems = scene.entities().next().unwrap().component::<Lock>("Loot").unwrap_err();
    assert_eq!(problems.first().line, 4);
    assert!(problems.first().message.contains("`key`"), "{problems}");
}

#[test]
fn resolved_json_has_defaults_and_unknown_components() {
    let (scene, _folder) = vault(Registry::standard());
    let expected = json!({"version": 1, "name": "Vault", "entities": {
        "box": {"prefab": "chest", "components": {
            "Transform": {"position": [1.0, 2.0], "rotation": 0.0, "scale": 2.0, "skew": 7},
            "Loot": {
                "gold": 5, "lock": {"key": "iron", "tries": 1}, "trap": {"Darts": {"count": 2}},
                "note": "mine",
            },
        }},
        "box/lid": {"components": {"Parent": {"parent": "box"}, "Hinge": {"angle": 0.2}}},
    }});
    assert_eq!(serde_json::to_value(&scene).unwrap(), expected);
}

#[test]
fn a_large_scene_keeps_its_order_its_prefabs_and_every_problem() {
    let entry = |index: usize| match index % 1000 {
        7 => format!("\"e{index}\": (prefab: \"crate\"),\n"),
        8 | 9 => format!("\"e{index}\": (components: {{\"Mana\": (max: -1)}}),\n"),
        _ => format!("\"e{index}\": (components: {{\"Mana\": (max: {index})}}),\n"),
    };
    let entries: String = (0..5000).map(entry).collect();
    let level = crate::support::level_of(&format!("Scene(entities: {{{entries}}})"));
    let (game, problems) = levelsmith_runtime::sim::Game::checked(level);
    let lines: Vec<_> = problems.iter().filter(|it| it.is_error()).map(|it| it.line).collect();
    assert_eq!(lines, [9, 10, 1009, 1010, 2009, 2010, 3009, 3010, 4009, 4010]);
    let world = game.world();
    let ids = world.in_order::<()>().into_iter().map(|entity| world.id(entity).to_string());
    assert!(ids.eq((0..5000).map(|index| format!("e{index}"))));
    let fields = ["e4999.Mana.max", "e4007.Sprite.texture_name"];
    assert_eq!(fields.map(|field| crate::support::live(&game, field)), ["4999.0", "\"crate\""]);
}
