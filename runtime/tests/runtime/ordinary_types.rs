//! Tuple structs, enums, maps and the other types that games are written with.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;
use std::time::Duration;

use levelsmith_runtime::files::Memory;
use levelsmith_runtime::glam::IVec2;
use levelsmith_runtime::project::Project;
use levelsmith_runtime::scene::Level;
use levelsmith_runtime::schema::{AssetKind, Component, EntityId, Field, Registry, SchemaFile};
use levelsmith_runtime::sim::Game;
use serde::Deserialize;
use serde_json::json;

use crate::support::set;

#[derive(Component, Clone, Debug, Default, PartialEq, Deserialize)]
struct Speed(#[schema(min = 0)] f32);

#[derive(Component, Clone, Debug, Default, PartialEq, Deserialize)]
enum Side {
    #[default]
    Red,
    Hired(u8, bool),
}

#[derive(Field, Clone, Debug, Default, PartialEq, Deserialize)]
struct Branch {
    name: String,
    twigs: Vec<Branch>,
}

#[derive(Component, Clone, Debug, Default, PartialEq, Deserialize)]
struct Stash {
    drops: BTreeMap<u8, String>,
    pair: [i16; 2],
    seed: f64,
    wait: Duration,
    tree: Branch,
    #[schema(skip)]
    #[serde(skip)]
    cache: Option<std::path::PathBuf>,
}

#[derive(Component, Clone, Debug, Default, PartialEq)]
struct Grudges {
    against: HashMap<EntityId, f32>,
    home: IVec2,
}

const ORC: &str = r#""orc": (components: {
    "Speed": (2.5), "Side": Hired(3, true),
    "Stash": (drops: {2: "bat", 1: "rat"}, pair: (4, -5), seed: 0.1234567890123, wait: 1.25,
        tree: (name: "root", twigs: [(name: "twig", twigs: [(name: "leaf")])])),
    "Grudges": (against: {"elf": 1.0}, home: (7, -8)),
}), "elf": ()"#;

fn registry() -> Registry {
    let mut registry = Registry::basics();
    registry.component::<Speed>();
    registry.component::<Side>();
    registry.component::<Stash>();
    registry.component::<Grudges>();
    registry
}

/// As the game has it, and as the stock editor does from the game's schema file.
fn levels(entities: &str) -> [Level; 2] {
    let scene = format!("Scene(version: 1, entities: {{{entities}}})");
    let schema = registry().own_schema().to_string();
    [registry(), Registry::basics()].map(|registry| {
        let files =
            Memory::from_iter([("a.scene.ron", scene.as_str()), (SchemaFile::GAME, &schema)]);
        Arc::new(Project::of(Arc::new(files), registry)).level(AssetKind::Scene, "a").unwrap()
    })
}

fn stash() -> Stash {
    let branch = |name: &str, twigs| Branch { name: name.into(), twigs };
    Stash {
        drops: BTreeMap::from([(1, "rat".into()), (2, "bat".into())]),
        pair: [4, -5],
        seed: 0.1234567890123,
        wait: Duration::from_millis(1250),
        tree: branch("root", vec![branch("twig", vec![branch("leaf", Vec::new())])]),
        cache: None,
    }
}

#[test]
fn they_spawn_as_their_rust_types() {
    let [level, _] = levels(ORC);
    let (game, problems) = Game::checked(level);
    assert_eq!(problems, []);
    let world = game.world();
    let orc = world.entity("orc").unwrap();
    assert_eq!(*world.get::<Speed>(orc).unwrap(), Speed(2.5));
    assert_eq!(*world.get::<Side>(orc).unwrap(), Side::Hired(3, true));
    assert_eq!(*world.get::<Stash>(orc).unwrap(), stash());
    let grudges =
        Grudges { against: HashMap::from([("elf".into(), 1.0)]), home: IVec2::new(7, -8) };
    assert_eq!(*world.get::<Grudges>(orc).unwrap(), grudges);
}

#[test]
fn plain_data_reads_them_into_serde_types_and_exports_them() {
    for level in levels(ORC) {
        let scene = level.plain().unwrap();
        let orc = scene.entities().next().unwrap();
        assert_eq!(orc.component("Speed").unwrap(), Some(Speed(2.5)));
        assert_eq!(orc.component("Side").unwrap(), Some(Side::Hired(3, true)));
        assert_eq!(orc.component("Stash").unwrap(), Some(stash()));
        assert_eq!(orc.json("Speed"), Some(json!([2.5])));
        assert_eq!(orc.json("Stash").unwrap()["drops"], json!({"1": "rat", "2": "bat"}));
        assert_eq!(orc.json("Stash").unwrap()["seed"], json!(0.1234567890123));
    }
}

#[test]
fn an_edit_replaces_only_its_own_text() {
    let cases = [
        ("Speed.0", "4.0", "(2.5)", "(4.0)"),
        ("Side.0", "Red", "Hired(3, true)", "Red"),
        ("Side.0.1", "false", "Hired(3, true)", "Hired(3, false)"),
        ("Stash.pair.1", "6", "(4, -5)", "(4, 6)"),
        ("Stash.wait", "3.5", "1.25", "3.5"),
        ("Grudges.home.x", "9", "(7, -8)", "(9, -8)"),
    ];
    for level in levels(ORC) {
        for (field, ron, old, new) in cases {
            let edited = level.edited([&set(&format!("orc.{field}"), ron)]).unwrap();
            assert_eq!(edited.scene.text(), level.scene.text().replace(old, new), "{field}");
        }
        let deep = "orc.Stash.tree.twigs.0.twigs.0.name";
        let edited = level.edited([&set(deep, "\"bud\"")]).unwrap();
        assert_eq!(edited.value(&deep.parse().unwrap()).unwrap().to_string(), "\"bud\"");
    }
}

#[test]
fn what_does_not_fit_is_an_error() {
    let faults = [
        ("(2.5)", "(-1)", "at least 0"),
        ("Hired(3, true)", "Hirred(3, true)", "`Hired`"),
        ("1: \"rat\"", "2: \"rat\"", "twice"),
        ("1.25", "-1", "0"),
        ("{\"elf\"", "{\"elk\"", "`elk`"),
    ];
    for (good, bad, hint) in faults {
        for level in levels(&ORC.replace(good, bad)) {
            let problems = level.check();
            assert!(
                problems.iter().any(|it| it.is_error() && it.message.contains(hint)),
                "{bad}: {problems:?}"
            );
        }
    }
}

#[test]
fn variants_may_share_the_name_of_a_field() {
    let schema = r#"Schema(components: {"Plan": (fields: {"step": (kind: Enum({
        "Wait": (fields: {"0": (kind: Duration)}), "Say": (fields: {"0": (kind: Text)}),
        "All": (fields: {"0": (kind: List(Recursive(1)))})}))})})"#;
    let scene =
        r#"Scene(entities: {"a": (components: {"Plan": (step: All([Wait(0.5), Say("hi")]))})})"#;
    let files = Memory::from_iter([("a.scene.ron", scene), (SchemaFile::GAME, schema)]);
    let level = Arc::new(Project::of(Arc::new(files), Registry::basics()))
        .level(AssetKind::Scene, "a")
        .unwrap();
    let edited = level
        .edited([&set("a.Plan.step.0.0.0", "0.25"), &set("a.Plan.step.0.1.0", "\"yo\"")])
        .unwrap();
    assert_eq!(
        edited.value(&"a.Plan.step".parse().unwrap()).unwrap().to_string(),
        r#"All([Wait(0.25), Say("yo")])"#
    );
}

#[test]
fn resetting_a_part_of_a_tuple_keeps_the_others() {
    let reset = |field: &str| {
        levelsmith_runtime::scene::Edit::Reset(format!("orc.{field}").parse().unwrap())
    };
    for level in levels(ORC) {
        let once = level.edited([&reset("Stash.pair.0"), &reset("Side.0.1")]).unwrap();
        assert_eq!(
            once.scene.text(),
            level.scene.text().replace("(4, -5)", "(0, -5)").replace("(3, true)", "(3, false)")
        );
        assert!(!once.edited([&reset("Stash.pair.1")]).unwrap().scene.text().contains("pair"));
    }
}
