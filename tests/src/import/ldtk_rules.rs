//! LDtk's auto-layer rules.

use super::*;
use crate::support::corpus;

const DIFFER: &str = "are not what their rules draw";

fn without_stored_tiles(value: &mut Value) {
    match value {
        Value::Object(members) => {
            members.get_mut("autoLayerTiles").into_iter().for_each(|tiles| *tiles = json!([]));
            members.values_mut().for_each(without_stored_tiles);
        }
        Value::Array(items) => items.iter_mut().for_each(without_stored_tiles),
        _ => {}
    }
}

#[test]
fn the_rules_of_real_projects_draw_their_stored_tiles() {
    let Some(maps) = corpus("maps") else { return };
    let files = levelsmith_model::paths::files_at(&maps.join("ldtk-rules"), &[".ldtk"]).unwrap();
    assert_eq!(files.len(), 7);
    for file in files {
        let sandbox = Sandbox::new();
        let messages =
            sandbox.run(&["import", file.to_str().unwrap(), "-o", "stored"]).exits(0).stderr;
        assert!(!messages.contains(DIFFER), "{messages}");
        let mut project: Value = serde_json::from_slice(&std::fs::read(&file).unwrap()).unwrap();
        without_stored_tiles(&mut project);
        for tileset in project["defs"]["tilesets"].as_array_mut().unwrap() {
            let image = tileset["relPath"].as_str().map(|path| file.with_file_name(path));
            tileset["relPath"] = json!(image);
        }
        import(&sandbox, "bare.ldtk", project.to_string());
        for scene in sandbox.run(&["info", "out"]).json()["scenes"].as_array().unwrap() {
            let bare = scene["path"].as_str().unwrap();
            let [ours, theirs] = [bare, &bare.replacen("out", "stored", 1)]
                .map(|it| tiles(&sandbox, it, [-32, -32, 900, 700]));
            assert!(ours.pixels().any(|pixel| pixel.0 != CLEAR));
            assert_same_picture(&ours, &theirs, bare);
        }
    }
}

/// Four cells, of which three are walls. A wall with nothing right of it is green, and any other red.
fn project(stored: Value) -> String {
    let rule = |uid: u32, pattern: [i32; 9], tile: u32| json!({"uid": uid, "active": true, "size": 3, "pattern": pattern, "tileRectsIds": [[tile]], "chance": 1, "breakOnMatch": true, "outOfBoundsValue": 1});
    let rules =
        [rule(10, [0, 0, 0, 0, 1, -1, 0, 0, 0], 1), rule(11, [0, 0, 0, 0, 1, 0, 0, 0, 0], 0)];
    let definitions = json!({
        "tilesets": [{"uid": 1, "identifier": "Sheet", "relPath": "sheet.png", "pxWid": 48, "pxHei": 16, "tileGridSize": 16}],
        "layers": [{"uid": 3, "identifier": "Walls", "type": "IntGrid", "gridSize": 16, "tilesetDefUid": 1,
            "intGridValues": [{"value": 1, "identifier": "wall", "color": "#0000ff"}],
            "autoRuleGroups": [{"uid": 4, "name": "All", "active": true, "rules": rules}]}],
    });
    let layer = json!({"__identifier": "Walls", "__type": "IntGrid", "layerDefUid": 3, "__gridSize": 16, "__cWid": 8, "__cHei": 1,
        "__tilesetDefUid": 1, "seed": 5, "intGridCsv": [1, 1, 1, 0, 0, 0, 1, 1], "autoLayerTiles": stored});
    let level = json!({"identifier": "map", "pxWid": 128, "pxHei": 16, "layerInstances": [layer]});
    json!({"jsonVersion": "1.5.3", "defs": definitions, "levels": [level]}).to_string()
}

#[test]
fn an_erased_wall_loses_its_art_and_its_body_and_old_tiles_stay_until_then() {
    let stored = [(0, 32), (1, 0), (2, 16), (6, 32), (7, 0)]
        .map(|(cell, x)| json!({"px": [cell * 16, 0], "src": [x, 0]}));
    let sandbox = with_sheet();
    let messages = import(&sandbox, "game.ldtk", project(json!(stored)));
    assert!(messages.contains(DIFFER), "{messages}");
    assert_eq!(row(&sandbox, 8), [BLUE, RED, GREEN, CLEAR, CLEAR, CLEAR, BLUE, RED]);
    let text = sandbox.read(SCENE);
    assert!(text.contains(" #1 #1 "), "{text}");
    sandbox.write(SCENE, text.replacen(" #1 #1 ", " . #1 ", 1));
    assert_eq!(row(&sandbox, 8), [GREEN, CLEAR, GREEN, CLEAR, CLEAR, CLEAR, BLUE, RED]);
    let game = levelsmith_runtime::sim::Game::load(
        sandbox.path(SCENE),
        levelsmith_runtime::schema::Registry::standard(),
    )
    .unwrap();
    let is_wall = |x: f32| {
        game.world()
            .has_wall_in(levelsmith_runtime::Rect::centered([x, -8.0].into(), [1.0, 1.0].into()))
    };
    assert_eq!([8.0, 24.0, 40.0].map(is_wall), [true, false, true]);
}
