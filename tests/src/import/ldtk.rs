//! Small LDtk projects, each for one part of the format.

use super::*;

fn definitions() -> Value {
    let field =
        |name: &str, kind: &str| json!({"identifier": name, "__type": kind, "canBeNull": true});
    json!({
        "tilesets": [
            {"uid": 1, "identifier": "Sheet", "relPath": "sheet.png", "pxWid": 48, "pxHei": 16, "tileGridSize": 16},
            {"uid": 2, "identifier": "Internal_Icons", "relPath": null, "embedAtlas": "LdtkIcons", "pxWid": 512, "pxHei": 1024, "tileGridSize": 16},
        ],
        "layers": [{"uid": 3, "identifier": "Collisions", "intGridValues": [
            {"value": 1, "identifier": "ladder", "color": "#00ff00"}, {"value": 2, "identifier": "stone", "color": "#0000ff"},
        ]}],
        "enums": [{"identifier": "Item", "values": [{"id": "None"}, {"id": "Big_sword"}]}],
        "entities": [
            {"uid": 4, "identifier": "Box", "width": 16, "height": 16, "pivotX": 0.5, "pivotY": 1, "color": "#ff0000",
             "tileRenderMode": "FitInside", "tileRect": {"tilesetUid": 1, "x": 16, "y": 0, "w": 16, "h": 16},
             "fieldDefs": [
                {"identifier": "gold", "__type": "Int", "min": 0, "max": 10, "defaultOverride": {"id": "V_Int", "params": [3]}},
                field("speed", "Float"), field("open", "Bool"), field("note", "Multilines"), field("glow", "Color"),
                field("loot", "Array<LocalEnum.Item>"), field("route", "Array<Point>"), field("key", "EntityRef"),
                field("icon", "Tile"), field("script", "FilePath"),
            ]},
            {"uid": 5, "identifier": "Player", "width": 16, "height": 16, "color": "#ffffff",
             "tileRect": {"tilesetUid": 2, "x": 0, "y": 0, "w": 16, "h": 16}},
        ],
    })
}

fn layer(kind: &str, contents: Value) -> Value {
    let mut layer = json!({"__identifier": kind, "__type": kind, "__gridSize": 16, "__cWid": 4, "__tilesetDefUid": 1});
    layer.as_object_mut().unwrap().extend(contents.as_object().unwrap().clone());
    layer
}

fn level(name: &str, layers: &[Value]) -> Value {
    json!({"identifier": name, "pxWid": 64, "pxHei": 16, "worldX": 10, "worldY": 20, "layerInstances": layers})
}

fn project(levels: &[Value]) -> String {
    json!({"worldLayout": "Free", "defs": definitions(), "levels": levels}).to_string()
}

fn entity(iid: &str, fields: &[(&str, &str, Value)]) -> Value {
    let field = |(name, kind, value): &(&str, &str, Value)| json!({"__identifier": name, "__type": kind, "__value": value});
    let fields: Vec<_> = fields.iter().map(field).collect();
    json!({"__identifier": "Box", "defUid": 4, "iid": iid, "px": [200, 48], "width": 16, "height": 48, "fieldInstances": fields})
}

/// Tiles that are stacked, off the grid, flipped and translucent.
pub fn with_awkward_tiles() -> String {
    let tiles = json!({"autoLayerTiles": [
        {"px": [0, 0], "src": [0, 0]},
        {"px": [0, 0], "src": [32, 0], "a": 0.5},
        {"px": [32, 0], "src": [0, 0]},
        {"px": [20, 0], "src": [16, 0], "f": 3},
    ]});
    let behind = layer(
        "Tiles",
        json!({"gridTiles": [{"px": [32, 0], "src": [32, 0]}], "__pxTotalOffsetX": 8}),
    );
    project(&[level("map", &[layer("AutoLayer", tiles), behind])])
}

#[test]
fn tiles_are_drawn_in_the_order_of_their_list() {
    let sandbox = with_sheet();
    import(&sandbox, "game.ldtk", with_awkward_tiles());
    assert_eq!(sandbox.run(&["info", "out"]).json()["scenes"][0]["tiles"], 5);
    let picture = tiles(&sandbox, SCENE, [0, 0, 64, 16]);
    let colors = [(8, 8), (18, 8), (34, 8), (34, 15), (44, 8), (52, 8)]
        .map(|(x, y)| picture.get_pixel(x, y).0);
    assert_eq!(colors, [[128, 0, 128, 255], CLEAR, GREEN, WHITE, RED, BLUE]);
}

#[test]
fn int_grid_values_are_solid_by_name_and_are_not_tiles() {
    let sandbox = with_sheet();
    let player = layer(
        "Entities",
        json!({"entityInstances": [{"__identifier": "Player", "defUid": 5, "iid": "p", "px": [0, 0]}]}),
    );
    for cells in [
        json!({"intGridCsv": [0, 1, 0, 2]}),
        json!({"intGrid": [{"coordId": 1, "v": 0}, {"coordId": 3, "v": 1}]}),
    ] {
        let mut values = layer("IntGrid", cells);
        values["layerDefUid"] = 3.into();
        let messages =
            import(&sandbox, "game.ldtk", project(&[level("map", &[player.clone(), values])]));
        assert!(messages.contains("`Internal_Icons` are part of LDtk"), "{messages}");
        assert_eq!(sandbox.run(&["info", "out"]).json()["scenes"][0]["tiles"], 0);
        assert_eq!(render(&sandbox, SCENE, [48, 0, 16, 16], &[]).get_pixel(8, 8).0, BLUE);
        // Past the ladder, and up to the stone at 48 with a body of 12.
        assert!((walk(&sandbox, SCENE, "Player-p", [1, 0], 60)[0] - 42.0).abs() < 0.1);
    }
}

#[test]
fn entities_have_their_pivot_their_prefab_and_every_kind_of_field() {
    let sandbox = with_sheet();
    let fields = [
        ("gold", "Int", json!(12)),
        ("speed", "Float", json!(0.25)),
        ("open", "Bool", json!(true)),
        ("note", "Multilines", json!("a\nb")),
        ("glow", "Color", json!("#00FF00")),
        ("loot", "Array<LocalEnum.Item>", json!(["Big sword", null])),
        ("route", "Array<Point>", json!([{"cx": 1, "cy": 2}])),
        ("key", "EntityRef", json!({"entityIid": "b"})),
        ("icon", "Tile", json!({"tilesetUid": 1, "x": 32, "y": 0, "w": 16, "h": 16})),
        ("script", "FilePath", json!("box.lua")),
    ];
    let far = [("key", "EntityRef", json!({"entityIid": "c"}))];
    let here =
        layer("Entities", json!({"entityInstances": [entity("a", &fields), entity("b", &far)]}));
    let there = layer("Entities", json!({"entityInstances": [entity("c", &[])]}));
    import(&sandbox, "game.ldtk", project(&[level("map", &[here]), level("other", &[there])]));
    let all = entities(&sandbox, SCENE);
    assert_near(&all["Box-a"]["Transform"]["position"], [200.0, -24.0]);
    let expected = json!({
        "gold": 12, "speed": 0.25, "open": true, "note": "a\nb", "glow": [0.0, 1.0, 0.0, 1.0], "loot": ["Big_sword", null],
        "route": [[-176.0, -16.0]], "key": "Box-b", "icon": {"texture": "sheet", "x": 32, "y": 0, "width": 16, "height": 16},
        "script": "box.lua", "key_elsewhere": [],
    });
    assert_eq!(all["Box-a"]["Box"], expected);
    assert_eq!(all["Box-b"]["Box"]["gold"], 3);
    assert_eq!(
        all["Box-b"]["Box"]["key_elsewhere"],
        json!([{"scene": "other", "entity": "Box-c"}])
    );
    let picture = render(&sandbox, SCENE, [192, 0, 16, 48], &[]);
    assert_eq!([24, 40].map(|y| picture.get_pixel(8, y).0), [CLEAR, GREEN]);
    assert!(
        sandbox.read(SCENE).contains("prefab: \"Box\"")
            && sandbox.path("out/prefabs/Box.prefab.ron").exists()
    );
}

#[test]
fn worlds_and_separate_level_files_give_each_level_its_place() {
    let sandbox = with_sheet();
    sandbox.write(
        "game/Far.ldtkl",
        level("Far", &[layer("Tiles", json!({"gridTiles": [{"px": [0, 0], "src": [0, 0]}]}))])
            .to_string(),
    );
    let far = json!({"identifier": "Far", "externalRelPath": "game/Far.ldtkl", "layerInstances": null, "worldX": -64, "worldY": 8, "worldDepth": 1});
    let worlds = json!([
        {"identifier": "Tower", "worldLayout": "LinearVertical", "levels": [level("A", &[]), level("B", &[])]},
        {"identifier": "Plain", "worldLayout": "GridVania", "levels": [far]},
    ]);
    import(
        &sandbox,
        "game.ldtk",
        json!({"defs": definitions(), "levels": [], "worlds": worlds}).to_string(),
    );
    let info = |name| {
        entities(&sandbox, &format!("out/scenes/{name}.scene.ron"))["level"]["MapInfo"].take()
    };
    assert_eq!(
        info("B"),
        json!({"size": [64.0, 16.0], "world": "Tower", "position": [0.0, -16.0], "depth": 0, "class": "", "id": "", "world_id": ""})
    );
    assert_eq!(
        info("Far"),
        json!({"size": [64.0, 16.0], "world": "Plain", "position": [-64.0, -8.0], "depth": 1, "class": "", "id": "", "world_id": ""})
    );
    assert_eq!(sandbox.run(&["info", "out/scenes/Far.scene.ron"]).json()["scenes"][0]["tiles"], 1);
}

#[test]
fn a_project_of_version_0_3_is_read() {
    let sandbox = with_sheet();
    let definitions = json!({
        "tilesets": definitions()["tilesets"],
        "layers": [{"uid": 3, "identifier": "Auto", "autoTilesetDefUid": 1}],
        "entities": [{"uid": 4, "identifier": "Sign", "width": 16, "height": 16, "tilesetId": 1, "tileId": 2}],
    });
    let results =
        json!([{"tiles": [{"__x": 16, "__y": 0, "__srcX": 16, "__srcY": 0}], "flips": 0}]);
    let auto = layer(
        "AutoLayer",
        json!({"layerDefUid": 3, "__tilesetDefUid": null, "autoTiles": [{"results": results}]}),
    );
    let signs = layer(
        "Entities",
        json!({"entityInstances": [{"__identifier": "Sign", "defUid": 4, "x": 200, "y": 0}]}),
    );
    import(
        &sandbox,
        "game.json",
        json!({"defs": definitions, "levels": [level("map", &[signs, auto])]}).to_string(),
    );
    assert_eq!(row(&sandbox, 2), [CLEAR, GREEN]);
    assert_eq!(render(&sandbox, SCENE, [200, 0, 16, 16], &[]).get_pixel(8, 8).0, BLUE);
}

#[test]
fn tiles_that_have_lost_their_tileset_are_placeholders() {
    let sandbox = with_sheet();
    let cells =
        json!([{"px": [0, 0], "src": [-1, -1], "t": 40}, {"px": [32, 0], "src": [16, 0], "t": 1}]);
    for (tileset, is_green) in [(Value::Null, false), (json!(99), false), (json!(1), true)] {
        let layer = layer("Tiles", json!({"gridTiles": cells, "__tilesetDefUid": tileset}));
        let messages = import(&sandbox, "game.ldtk", project(&[level("map", &[layer])]));
        assert!(
            messages.contains("have lost their tileset, and are placeholders: `Tiles`"),
            "{messages}"
        );
        let colors = row(&sandbox, 3);
        assert_eq!(colors.iter().map(|color| color[3]).collect::<Vec<_>>(), [255, 0, 255]);
        assert_eq!(colors[2] == GREEN, is_green);
    }
}

#[test]
fn tags_names_of_values_ids_opacity_and_hollow_zones_arrive() {
    let sandbox = with_sheet();
    let mut definitions = definitions();
    definitions["entities"] = json!([
        {"uid": 4, "identifier": "Urn", "tags": ["breakable", "solid"], "tileOpacity": 0.25,
         "tileRect": {"tilesetUid": 1, "x": 0, "y": 0, "w": 16, "h": 16}},
        {"uid": 5, "identifier": "Zone", "color": "#00ff00", "hollow": true, "fillOpacity": 1},
        {"uid": 6, "identifier": "Pool", "color": "#0000ff", "renderMode": "Ellipse", "fillOpacity": 1},
    ]);
    let entity = |uid: i32| json!({"defUid": uid, "iid": format!("e{uid}-0123-4567-89ab"), "px": [uid * 16, 100]});
    let things =
        layer("Entities", json!({"iid": "layer-id", "entityInstances": ([4, 5, 6].map(entity))}));
    let mut level = level(
        "map",
        &[things, layer("IntGrid", json!({"layerDefUid": 3, "intGridCsv": [0, 0, 0, 7]}))],
    );
    level["iid"] = "level-id".into();
    let messages =
        import(&sandbox, "game.ldtk", json!({"defs": definitions, "levels": [level]}).to_string());
    let all = entities(&sandbox, SCENE);
    let urn = &all["Urn-e4012345"];
    assert_eq!(urn["MapObject"]["tags"], json!(["breakable", "solid"]));
    assert!(urn["Collider"].is_object());
    assert_eq!(
        [
            &urn["MapObject"]["id"],
            &all["Entities"]["ImportedLayer"]["id"],
            &all["level"]["MapInfo"]["id"]
        ],
        ["e4-0123-4567-89ab", "layer-id", "level-id"]
    );
    assert_eq!(
        all["IntGrid"]["ImportedLayer"]["values"][1],
        json!({"value": 2, "name": "stone", "group": ""})
    );
    assert!(messages.contains("are not defined, and are kept in white: `IntGrid/7`"), "{messages}");
    let picture = render(&sandbox, SCENE, [64, 100, 48, 16], &[]);
    let colors = [(8, 8), (24, 8), (40, 8), (32, 0)].map(|(x, y)| picture.get_pixel(x, y).0);
    assert_eq!(colors, [[255, 0, 0, 64], CLEAR, BLUE, CLEAR]);
}
