//! What a game needs that only takes its data from Levelsmith.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use levelsmith_runtime::Vec2;
use levelsmith_runtime::files::Download;
use levelsmith_runtime::project::Project;
use levelsmith_runtime::schema::{AssetKind, Registry};
use levelsmith_runtime::sim::Game;
use levelsmith_runtime::tiles::{PlainTiles, outlines};
use serde_json::json;

use crate::support::{game, level_of, live, set};

#[test]
fn a_download_asks_for_each_file_that_the_level_needs_once() {
    let server = BTreeMap::from([
        ("scenes/cave.scene.ron", r#"Scene(entities: {"a": (prefab: "outer")})"#),
        ("prefabs/outer.prefab.ron", r#"Prefab(entities: {"o": (prefab: "inner")})"#),
        ("inner.prefab.ron", r#"Prefab(entities: {"i": (components: {"Loot": ()})})"#),
        (
            "game.schema.ron",
            r#"Schema(components: {"Loot": (fields: {"gold": (kind: Int, default: 5)})})"#,
        ),
        ("prefabs/unused.prefab.ron", "Prefab()"),
    ]);
    let mut download = Download::new("");
    let mut asked = Vec::<PathBuf>::new();
    let (game, problems) = loop {
        let load = |files| {
            Arc::new(Project::of(files, Registry::basics()))
                .level(AssetKind::Scene, "cave")
                .map(Game::checked)
        };
        match download.attempt(load) {
            Ok(outcome) => break outcome.unwrap(),
            Err(needed) => {
                for path in needed {
                    assert!(!asked.contains(&path), "{path:?}");
                    let found = server.iter().find(|(name, _)| Path::new(name) == path);
                    download.give(&path, found.map(|(_, text)| text.as_bytes().to_vec()));
                    asked.push(path);
                }
            }
        }
    };
    assert_eq!(problems, []);
    assert_eq!(live(&game, "a.Loot.gold"), "5");
    assert!(!asked.contains(&"prefabs/unused.prefab.ron".into()));
}

#[test]
fn the_changes_between_two_versions_are_listed_field_by_field() {
    let before = level_of(
        r#"Scene(entities: {"a": (components: {"Transform": (), "Velocity": ()}), "b": ()})"#,
    );
    let after =
        level_of(r#"Scene(entities: {"a": (components: {"Transform": (scale: 2)}), "c": ()})"#);
    let after = after.edited([&set("a.Parent", r#"(parent: "c")"#)]).unwrap();
    let changes = after.plain().unwrap().changes_since(&before.plain().unwrap());
    let expected = json!([
        {"change": "set", "entity": "a", "component": "Transform", "field": ["scale"], "value": 2.0},
        {"change": "gained", "entity": "a", "component": "Parent", "value": {"parent": "c"}},
        {"change": "lost", "entity": "a", "component": "Velocity"},
        {"change": "added", "entity": "c"},
        {"change": "removed", "entity": "b"},
    ]);
    assert_eq!(json!(changes), expected);
}

const RING: &str = r##""t": (components: {"TileLayer": (tilesets: ["meadow"], cells: {"0,0": ["#1 #1 #1", "#1 . #1", "#1 #1 #1"]})})"##;

#[test]
fn a_ring_of_tiles_has_an_outline_and_a_hole_that_goes_the_other_way() {
    let game = game(RING);
    let found = outlines(game.world(), game.world().entity("t").unwrap());
    let area = |it: &Vec<Vec2>| {
        it.iter().zip(it.iter().cycle().skip(1)).map(|(a, b)| a.perp_dot(*b) / 2.0).sum::<f32>()
    };
    let shapes: Vec<_> = found.iter().map(|it| (it.len(), area(it))).collect();
    assert_eq!(shapes, [(4, 48.0 * 48.0), (4, -16.0 * 16.0)]);
}

#[test]
fn plain_tiles_are_those_that_the_rules_draw() {
    let plain = PlainTiles::of(game(RING).world());
    // The four corners and the two straight pieces of the hedge.
    assert_eq!(Vec::from_iter(plain.tilesets["meadow"].keys().copied()), [3, 5, 6, 9, 10, 12]);
    let corner = &plain.tilesets["meadow"][&9];
    assert_eq!(
        (corner.texture.as_str(), corner.region),
        ("outdoor_tiles", [16.0, 16.0, 16.0, 16.0])
    );
    assert_eq!(plain.tile_layers["t"].passes.iter().map(|it| it.len()).sum::<usize>(), 8);
}

#[test]
fn with_an_empty_registry_tiles_and_parts_are_where_the_editor_shows_them() {
    let files = levelsmith_runtime::files::Memory::from_iter([
        (
            "a.scene.ron",
            r#"Scene(entities: {"grunt": (prefab: "orc"), "t": (components: {
            "Transform": (position: (1000, 0)), "TileLayer": (tilesets: ["meadow"], cells: {"0,0": ["0"]})})})"#,
        ),
        (
            "orc.prefab.ron",
            r#"Prefab(entities: {"orc": (), "hat": (components: {"Parent": (parent: "orc")})})"#,
        ),
    ]);
    let project = Arc::new(Project::of(Arc::new(files), Registry::empty()));
    let game = Game::new(project.level(AssetKind::Scene, "a").unwrap());
    assert_eq!(live(&game, "grunt/hat.Parent.parent"), "\"grunt\"");
    let is_wall = |x| {
        game.world().has_wall_in(levelsmith_runtime::Rect::centered(Vec2::new(x, -8.0), Vec2::ONE))
    };
    assert_eq!([8.0, 1008.0].map(is_wall), [false, true]);
}
