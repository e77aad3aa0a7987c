//! Real maps, with their counts and Tiled's own pictures of them.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::Value;

use super::{assert_same_picture, entities, open_picture, tiles, walk};
use crate::support::{Sandbox, corpus};

/// Calls `check` with the corpus's folder and each of its cases in `format`.
fn for_each_case(format: &str, check: impl Fn(&Path, &Value)) {
    let Some(maps) = corpus("maps") else { return };
    let read = |file| -> Vec<Value> {
        serde_json::from_slice(&std::fs::read(maps.join(file)).unwrap()).unwrap()
    };
    // The later list has the word on a file that is in both.
    let all = ["expected.json", "more.json"].into_iter().flat_map(read);
    let cases: BTreeMap<_, _> = all.map(|case| (case["file"].to_string(), case)).collect();
    let cases: Vec<_> = cases.values().filter(|case| case["format"] == format).collect();
    assert!(!cases.is_empty());
    cases.into_iter().for_each(|case| check(&maps, case));
}

fn check_case(maps: &Path, case: &Value) {
    let (sandbox, name) = (Sandbox::new(), case["file"].as_str().unwrap());
    println!("{name}");
    let run = sandbox.run(&["import", maps.join(name).to_str().unwrap(), "-o", "out"]);
    assert_eq!(case["outcome"], "import");
    let messages = run.exits(0).stderr;
    let report = sandbox.read("out/import-report.txt");
    assert!(!report.contains("does not know") && report.lines().count() < 20, "{messages}");
    sandbox.run(&["check", "--strict", "out"]).exits(0);
    let info = sandbox.run(&["info", "out"]).json();
    let scenes = info["scenes"].as_array().unwrap();
    assert_eq!(case["levels"], scenes.len());
    assert_eq!(
        case["tiles"],
        scenes.iter().map(|scene| scene["tiles"].as_u64().unwrap()).sum::<u64>()
    );
    let (mut objects, mut values) = (0, 0);
    for scene in scenes {
        let path = scene["path"].as_str().unwrap();
        let all = entities(&sandbox, path);
        let with = |component: &'static str| {
            all.as_object().unwrap().iter().filter(move |(_, it)| it.get(component).is_some())
        };
        let own_objects = with("MapObject").count();
        let is_this = |level: &&Value| {
            path.ends_with(&format!("/{}.scene.ron", level["name"].as_str().unwrap()))
        };
        if let Some(levels) = case["per_level"].as_array() {
            let level = levels.iter().find(is_this).unwrap();
            assert_eq!(
                (&level["tiles"], &level["objects"]),
                (&scene["tiles"], &own_objects.into())
            );
            super::assert_near(
                &all["level"]["MapInfo"]["size"],
                ["width", "height"].map(|key| level[key].as_f64().unwrap()),
            );
            values += value_cells(&sandbox.path(path));
        }
        objects += own_objects;
        let players: Vec<_> = with("Player").collect();
        let [(player, start)] = players[..] else { panic!("{path} has {} players", players.len()) };
        let start: [f64; 2] =
            serde_json::from_value(start["Transform"]["position"].clone()).unwrap();
        assert!(
            [[1, 0], [-1, 0], [0, 1]]
                .iter()
                .any(|way| walk(&sandbox, path, player, *way, 2) != start),
            "{path}"
        );
    }
    assert_eq!(case["objects"], objects);
    assert_eq!(case["intgrid_cells"].as_u64().unwrap_or(0), values as u64);
    if let Some(reference) = case["reference"].as_str() {
        let rectangle = serde_json::from_value(case["reference_rect"].clone()).unwrap();
        let ours = tiles(&sandbox, scenes[0]["path"].as_str().unwrap(), rectangle);
        assert_same_picture(&ours, &open_picture(&maps.join(reference)), name);
    }
}

fn value_cells(scene: &Path) -> usize {
    use levelsmith_runtime::{schema::Registry, sim::Game, tiles::TileLayer};
    let game = Game::load(scene, Registry::standard()).unwrap();
    let mut layers = game.world().query::<&TileLayer>();
    layers
        .iter()
        .flat_map(|layer| layer.cells.iter())
        .filter(|(_, tile)| tile.terrain().is_some())
        .count()
}

#[test]
fn tiled_maps_have_their_counts_and_look_as_in_tiled() {
    for_each_case("tiled", check_case);
}

#[test]
fn ldtk_projects_have_their_counts() {
    for_each_case("ldtk", check_case);
}

#[test]
fn an_aseprite_tileset_is_drawn() {
    let Some(file) = corpus("maps/ldtk-aseprite/WorldMap_Free_layout.ldtk") else { return };
    let sandbox = Sandbox::new();
    let messages = sandbox.run(&["import", file.to_str().unwrap(), "-o", "out"]).exits(0).stderr;
    assert!(!messages.contains("placeholder"), "{messages}");
    let picture = open_picture(&sandbox.path("out/textures/NuclearBlaze_by_deepnight.png"));
    assert_eq!(picture.dimensions(), (576, 544));
    assert!(
        picture.pixels().map(|pixel| pixel.0).collect::<std::collections::HashSet<_>>().len() > 8
    );
}
