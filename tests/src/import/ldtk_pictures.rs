//! Imported levels of LDtk look as the painter draws their files.

use super::ldtk_painter::{Painter, list};
use super::*;
use crate::support::corpus;

fn read_json(file: &Path) -> Value {
    serde_json::from_slice(&std::fs::read(file).unwrap()).unwrap()
}

/// Imports `file` and compares each of its levels.
fn assert_looks_the_same(sandbox: &Sandbox, file: &Path) {
    // With no roles, all entities stay on their layers, which can be hidden.
    sandbox.write("plain.ron", "Mapping(version: 1)");
    let import = ["import", file.to_str().unwrap(), "-o", "out", "--mapping", "plain.ron"];
    let messages = sandbox.run(&import).exits(0).stderr;
    assert!(!messages.contains("does not know"), "{messages}");
    let project = read_json(file);
    let open = |path: &str| match Path::new(path).extension().is_some_and(|it| it == "aseprite") {
        // The tests have no reader of their own for these.
        true => {
            let name = Path::new(path).with_extension("png");
            open_picture(&sandbox.path("out/textures").join(name.file_name().unwrap()))
        }
        false => open_picture(&file.with_file_name(path)),
    };
    let worlds = std::iter::once(&project).chain(list(&project["worlds"]));
    let mut names = Vec::new();
    for level in worlds.flat_map(|world| list(&world["levels"])) {
        let own_file =
            level["externalRelPath"].as_str().map(|path| read_json(&file.with_file_name(path)));
        let level = own_file.as_ref().unwrap_or(level);
        let name = level["identifier"].as_str().unwrap().to_owned();
        let scene = match names.iter().filter(|other| **other == name).count() {
            0 => format!("out/scenes/{name}.scene.ron"),
            earlier => format!("out/scenes/{name}-{}.scene.ron", earlier + 1),
        };
        names.push(name);
        let mut flags = vec!["--set=player.Transform.position=(-9000, 9000)".to_owned()];
        for layer in list(&level["layerInstances"]).filter(|layer| layer["__type"] == "Entities") {
            flags.push(format!(
                "--set={}.Layer.visible=false",
                layer["__identifier"].as_str().unwrap()
            ));
        }
        let flags: Vec<_> = flags.iter().map(String::as_str).collect();
        let theirs = Painter { project: &project, open: &open }.level(level);
        let ours =
            render(sandbox, &scene, [0, 0, theirs.width().into(), theirs.height().into()], &flags);
        assert_same_picture(&ours, &theirs, &format!("{}, {scene}", file.display()));
    }
    assert!(!names.is_empty());
}

/// An image of 22 by 20 in which no two pixels are alike, and some are clear or translucent.
fn speckled() -> RgbaImage {
    let alpha = |x, y| [255, 255, 255, 0, 255, 128, 255][(x + 2 * y) as usize % 7];
    RgbaImage::from_fn(22, 20, |x, y| {
        Rgba([x as u8 * 11, y as u8 * 12, (x * y * 37) as u8, alpha(x, y)])
    })
}

fn assert_levels_look_the_same(definitions: Value, levels: Vec<Value>) {
    let sandbox = Sandbox::new();
    speckled().save(sandbox.path("art.png")).unwrap();
    let complete = |(mut level, index): (Value, u32)| {
        level["identifier"] = format!("L{index}").into();
        level["pxWid"] = 48.into();
        level["pxHei"] = 40.into();
        level["__bgColor"] = "#304050".into();
        level
    };
    let levels: Vec<_> = levels.into_iter().zip(0..).map(complete).collect();
    let file =
        sandbox.write("game.ldtk", json!({"defs": definitions, "levels": levels}).to_string());
    assert_looks_the_same(&sandbox, &file);
}

#[test]
fn random_layers_look_the_same() {
    let mut random = fastrand::Rng::with_seed(12);
    // Tiles smaller than their cells, as large and larger. The image's edge cuts the last ones.
    let sheets = [(4, 1, 2), (8, 0, 0), (16, 0, 0)];
    let mut definitions = json!({"tilesets": [], "layers": []});
    for ((size, padding, spacing), uid) in sheets.into_iter().zip(0..) {
        definitions["tilesets"].as_array_mut().unwrap().push(json!({
            "uid": uid, "identifier": format!("T{uid}"), "relPath": "art.png", "pxWid": 22, "pxHei": 20,
            "tileGridSize": size, "padding": padding, "spacing": spacing,
        }));
    }
    for uid in 0..9 {
        let [x, y] = [uid % 3, uid / 3].map(|step| f64::from(step) / 2.0);
        let layer = json!({"uid": uid, "tilesetDefUid": 0, "tilePivotX": x, "tilePivotY": y});
        definitions["layers"].as_array_mut().unwrap().push(layer);
    }
    let values = json!([{"value": 1, "color": "#ff8000"}, {"value": 20, "color": "#00c0ff"}]);
    for layer in [
        json!({"uid": 9, "intGridValues": values}),
        json!({"uid": 10, "intGridValues": values, "tilesetDefUid": 0}),
    ] {
        definitions["layers"].as_array_mut().unwrap().push(layer);
    }
    let mut layer = |index: usize| {
        let tileset = random.usize(..sheets.len());
        let (size, padding, spacing) = sheets[tileset];
        let mut layer = json!({
            "__identifier": format!("Layer{index}"), "__type": "AutoLayer", "__gridSize": 8, "__cWid": 6,
            "layerDefUid": random.u8(..9), "__tilesetDefUid": tileset, "visible": random.u8(..8) > 0,
            "__opacity": random.choice([1.0, 1.0, 0.6]),
            "__pxTotalOffsetX": random.i8(-3..4), "__pxTotalOffsetY": random.i8(-3..4),
        });
        let is_auto = index != 1;
        let tile = |_| {
            let px = [6, 5]
                .map(|cells| random.i32(0..cells) * 8 + random.i32(-5..6) * i32::from(is_auto));
            let src = [(); 2].map(|()| padding + random.i32(0..2) * (size + spacing));
            json!({"px": px, "src": src, "f": random.u8(..4), "a": random.choice([1.0, 1.0, 0.35])})
        };
        let tiles: Value = (0..14).map(tile).collect();
        let cells: Value = (0..30).map(|_| random.choice([0, 0, 0, 0, 1, 20])).collect();
        match index {
            0 => layer["autoLayerTiles"] = tiles,
            1 => {
                layer["__type"] = "Tiles".into();
                layer["gridTiles"] = tiles;
            }
            _ => {
                layer["__type"] = "IntGrid".into();
                layer["intGridCsv"] = cells;
                layer["layerDefUid"] = (7 + index).into();
                match index {
                    2 => layer["__tilesetDefUid"] = Value::Null,
                    _ => layer["autoLayerTiles"] = tiles,
                }
            }
        }
        layer
    };
    let levels =
        (0..8).map(|_| json!({"layerInstances": (0..4).map(&mut layer).collect::<Value>()}));
    assert_levels_look_the_same(definitions, levels.collect());
}

#[test]
fn backgrounds_look_the_same() {
    let level = |(fit, pivot, top_left, scale, crop): (&str, f64, [i32; 2], [f64; 2], [i32; 4])| {
        json!({
            "layerInstances": [], "bgRelPath": "art.png", "bgPos": fit, "bgPivotX": pivot, "bgPivotY": pivot,
            "__bgPos": {"topLeftPx": top_left, "scale": scale, "cropRect": crop},
        })
    };
    let whole = [0, 0, 22, 20];
    let levels = [
        ("Unscaled", 0.5, [13, 10], [1.0, 1.0], whole),
        ("Contain", 1.0, [4, 0], [2.0, 2.0], whole),
        ("Cover", 0.5, [0, 0], [4.0, 4.0], [5, 5, 12, 10]),
        ("Repeat", 0.0, [0, 0], [1.0, 1.0], whole),
        ("Repeat", 0.5, [13, 10], [1.0, 1.0], whole),
        ("Repeat", 1.0, [26, 20], [1.0, 1.0], whole),
    ];
    assert_levels_look_the_same(json!({}), levels.map(level).into());
}

#[test]
fn a_repeating_background_ends_with_its_level() {
    let sandbox = with_sheet();
    let level = json!({"identifier": "map", "pxWid": 100, "pxHei": 200, "bgRelPath": "sheet.png", "bgPos": "Repeat"});
    import(&sandbox, "game.ldtk", json!({"defs": {}, "levels": [level]}).to_string());
    let picture = render(&sandbox, SCENE, [-1, -1, 102, 202], &[]);
    let opacity = |points: [(u32, u32); 2]| points.map(|(x, y)| picture.get_pixel(x, y)[3]);
    assert_eq!(opacity([(1, 1), (100, 200)]), [255; 2]);
    assert_eq!([opacity([(0, 1), (1, 0)]), opacity([(101, 200), (100, 201)])], [[0; 2]; 2]);
}

#[test]
fn real_projects_look_the_same() {
    let Some(maps) = corpus("maps") else { return };
    let files = walkdir::WalkDir::new(maps).into_iter().map(|entry| entry.unwrap().into_path());
    let files: Vec<_> =
        files.filter(|file| file.extension().is_some_and(|it| it == "ldtk")).collect();
    assert!(!files.is_empty());
    files.iter().for_each(|file| assert_looks_the_same(&Sandbox::new(), file));
}

#[test]
fn a_long_chain_of_tiles_that_cover_later_cells_keeps_its_order() {
    let tileset = json!({"uid": 1, "identifier": "T", "relPath": "art.png", "tileGridSize": 8});
    let tile = |step: i32| json!({"px": [if step % 2 == 0 { 5 } else { 3 }, step / 2], "src": [step % 2 * 8, 0]});
    let layer = json!({
        "__identifier": "A", "__type": "AutoLayer", "__gridSize": 8, "layerDefUid": 2, "__tilesetDefUid": 1,
        "autoLayerTiles": (0..70).map(tile).collect::<Value>(),
    });
    let definitions = json!({"tilesets": [tileset], "layers": [{"uid": 2}]});
    assert_levels_look_the_same(definitions, vec![json!({"layerInstances": [layer]})]);
}
