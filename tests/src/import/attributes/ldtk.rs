//! The source that `ldtk.txt` changes.

use super::*;

const PLACES: &[(&str, &str)] = &[
    ("project", ""),
    ("defs", "/defs"),
    ("tileset", "/defs/tilesets/0"),
    ("enum", "/defs/enums/0"),
    ("choice", "/defs/enums/0/values/0"),
    ("art", "/defs/layers/0"),
    ("grid", "/defs/layers/1"),
    ("value", "/defs/layers/1/intGridValues/0"),
    ("group", "/defs/layers/1/intGridValuesGroups/0"),
    ("kind", "/defs/entities/0"),
    ("rect", "/defs/entities/0/tileRect"),
    ("slot", "/defs/entities/0/fieldDefs/0"),
    ("zone", "/defs/entities/1"),
    ("world", "/worlds/0"),
    ("level", "/levels/0"),
    ("entity", "/levels/0/layerInstances/0/entityInstances/0"),
    ("field", "/levels/0/layerInstances/0/entityInstances/0/fieldInstances/0"),
    ("link", "/levels/0/layerInstances/0/entityInstances/0/fieldInstances/1/__value"),
    ("point", "/levels/0/layerInstances/0/entityInstances/0/fieldInstances/2/__value"),
    ("area", "/levels/0/layerInstances/0/entityInstances/1"),
    ("layer", "/levels/0/layerInstances/1"),
    ("tile", "/levels/0/layerInstances/1/gridTiles/0"),
    ("cells", "/levels/0/layerInstances/2"),
];

fn source() -> Value {
    let sheet = |uid, name: &str| json!({"uid": uid, "identifier": name, "relPath": format!("{name}.png"), "tileGridSize": 16});
    let definitions = json!({
        "tilesets": [sheet(1, "sheet"), sheet(2, "other")],
        "enums": [{"identifier": "Item", "values": [{"id": "Key"}]}],
        "layers": [
            {"uid": 3, "identifier": "Art", "tilesetDefUid": 1},
            {"uid": 4, "identifier": "Kinds", "intGridValuesGroups": [{"uid": 1, "identifier": "Wet"}],
             "intGridValues": [{"value": 1, "identifier": "a", "color": "#0000ff", "groupUid": 1}]},
        ],
        "entities": [
            {"uid": 5, "identifier": "Urn", "width": 16, "height": 32,
             "tileRect": {"tilesetUid": 1, "x": 0, "y": 0, "w": 8, "h": 8},
             "fieldDefs": [{"identifier": "gold", "__type": "Int"}, {"identifier": "item", "__type": "LocalEnum.Item"}]},
            {"uid": 6, "identifier": "Zone", "color": "#ffff00"},
        ],
    });
    let fields = json!([
        {"__identifier": "gold", "__type": "Int", "__value": 1},
        {"__identifier": "next", "__type": "EntityRef", "__value": {"entityIid": "b"}},
        {"__identifier": "goal", "__type": "Point", "__value": {"cx": 0, "cy": 0}},
    ]);
    let layers = json!([
        {"__identifier": "Things", "__type": "Entities", "__gridSize": 16, "entityInstances": [
            {"defUid": 5, "iid": "a", "px": [0, 0], "fieldInstances": fields},
            {"defUid": 6, "iid": "b", "px": [0, 0]},
        ]},
        {"__identifier": "Art", "__type": "Tiles", "__gridSize": 16, "layerDefUid": 3,
         "gridTiles": [{"px": [16, 16], "src": [0, 0]}]},
        {"__identifier": "Kinds", "__type": "IntGrid", "__gridSize": 16, "__cWid": 2, "layerDefUid": 4,
         "intGridCsv": [0, 1]},
    ]);
    let bare = |name: &str| json!({"identifier": name, "pxWid": 16, "pxHei": 16, "worldX": 99, "layerInstances": []});
    json!({
        "defs": definitions,
        "worldLayout": "Free",
        "levels": [{"identifier": "A", "iid": "l", "pxWid": 64, "pxHei": 64, "layerInstances": layers}],
        "worlds": [{"identifier": "W", "worldLayout": "Free", "levels": [bare("B")]}],
    })
}

fn write(sandbox: &Sandbox, source: &Value) -> &'static str {
    sandbox.write(
        "far.ldtkl",
        r#"{"identifier": "Far", "pxWid": 16, "pxHei": 16, "layerInstances": []}"#,
    );
    sandbox.write("game.ldtk", source.to_string());
    "game.ldtk"
}

#[test]
fn every_attribute_has_its_fate() {
    Format { list: include_str!("ldtk.txt"), source: source(), places: PLACES, write }.check();
}
