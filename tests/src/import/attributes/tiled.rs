//! The source that `tiled.txt` changes, in both of Tiled's syntaxes.

use super::*;

const PLACES: &[(&str, &str)] = &[
    ("map", "/map"),
    ("tileset", "/map/tilesets/0"),
    ("offset", "/map/tilesets/0/tileoffset"),
    ("tile", "/map/tilesets/0/tiles/0"),
    ("frame", "/map/tilesets/0/tiles/0/animation/0"),
    ("shapes", "/map/tilesets/0/tiles/0/objectgroup"),
    ("shape", "/map/tilesets/0/tiles/0/objectgroup/objects/0"),
    ("collection", "/map/tilesets/1"),
    ("picture", "/map/tilesets/1/tiles/0"),
    ("layer", "/map/layers/0"),
    ("chunk", "/map/layers/1/chunks/0"),
    ("objects", "/map/layers/2"),
    ("object", "/map/layers/2/objects/0"),
    ("property", "/map/layers/2/objects/0/properties/0"),
    ("image", "/map/layers/3"),
    ("template", "/template"),
    ("world", "/world"),
    ("placed", "/world/maps/0"),
    ("pattern", "/world/patterns/0"),
    ("project", "/project"),
    ("enum", "/project/propertyTypes/0"),
    ("class", "/project/propertyTypes/1"),
    ("member", "/project/propertyTypes/1/members/0"),
];

fn source() -> Value {
    let tile = json!({
        "id": 2,
        "animation": [{"tileid": 0, "duration": 100}, {"tileid": 1, "duration": 100}],
        "objectgroup": {"objects": [{"width": 8, "height": 8}]},
    });
    let objects = json!([
        {"id": 1, "type": "Crate", "y": 9, "width": 8, "height": 8,
         "properties": [{"name": "size", "type": "int", "value": 1}]},
        {"id": 2, "gid": 1, "width": 32, "height": 16},
        {"id": 3, "template": "gem.tj"},
    ]);
    json!({
        "map": {
            "orientation": "orthogonal", "width": 2, "height": 1, "tilewidth": 16, "tileheight": 16,
            "tilesets": [
                {"firstgid": 1, "name": "sheet", "tilewidth": 16, "tileheight": 16, "image": "sheet.png",
                 "tileoffset": {}, "tiles": [tile]},
                {"firstgid": 10, "name": "pictures", "tiles": [{"id": 0, "image": "sheet.png"}]},
            ],
            "layers": [
                {"type": "tilelayer", "name": "a", "width": 2, "height": 1, "data": [1, 0]},
                {"type": "tilelayer", "name": "b", "chunks": [{"width": 2, "height": 1, "data": [0, 2]}]},
                {"type": "objectgroup", "name": "c", "objects": objects},
                {"type": "imagelayer", "name": "d", "image": "sheet.png"},
            ],
        },
        "template": {"object": {"name": "gem"}},
        "world": {"maps": [{"fileName": "map.tmx"}], "patterns": [{"regexp": r"wild_(\d)_(\d)"}]},
        "project": {"propertyTypes": [
            {"type": "enum", "name": "Rank", "values": ["Low", "High"]},
            {"type": "class", "name": "Crate", "members": [
                {"name": "gold", "type": "int", "value": 1},
                {"name": "rank", "type": "int", "propertyType": "Rank", "value": 1},
            ]},
        ]},
    })
}

fn write_json(sandbox: &Sandbox, source: &Value) -> &'static str {
    let files = [
        ("map", "map.tmx"),
        ("template", "gem.tj"),
        ("world", "all.world"),
        ("project", "game.tiled-project"),
    ];
    for (key, file) in files {
        sandbox.write(file, source[key].to_string());
    }
    sandbox.write("wild_1_2.tmx", tmx(""));
    sandbox.write("set.tsx", TILESET);
    sandbox.write("types.xml", r#"<objecttypes><objecttype name="Bag"><property name="a" default="b"/></objecttype></objecttypes>"#);
    "all.world"
}

fn write_xml(sandbox: &Sandbox, source: &Value) -> &'static str {
    let file = write_json(sandbox, source);
    sandbox.write("map.tmx", xml("map", &source["map"]));
    file
}

/// The element of TMX for an object of Tiled's JSON.
fn xml(tag: &str, object: &Value) -> String {
    let plain = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let each = |tag: &str, list: &Value| -> String {
        list.as_array().unwrap().iter().map(|item| xml(tag, item)).collect()
    };
    let csv = |list: &Value| list.to_string().replace(['[', ']'], "");
    let tag = match object["type"].as_str().filter(|_| tag == "layer") {
        Some("tilelayer") | None => tag,
        Some(kind) => kind,
    };
    let mut attributes = String::new();
    let mut inside = String::new();
    for (key, value) in object.as_object().unwrap().iter().filter(|(_, value)| !value.is_null()) {
        inside += &match key.as_str() {
            "type" if !matches!(tag, "object" | "tile" | "property" | "item" | "wangset") => {
                continue;
            }
            "encoding" | "compression" | "imagewidth" | "imageheight" | "transparentcolor" => {
                continue;
            }
            "image" => xml(
                "image",
                &json!({
                    "source": value, "width": object["imagewidth"], "height": object["imageheight"],
                    "trans": object["transparentcolor"],
                }),
            ),
            "data" if tag == "chunk" => csv(value),
            "data" if value.is_array() => format!(r#"<data encoding="csv">{}</data>"#, csv(value)),
            "data" => xml("data", &json!({"text": value})).replace(
                "<data",
                &format!(
                    r#"<data encoding="base64" compression="{}""#,
                    object["compression"].as_str().unwrap_or("")
                ),
            ),
            "chunks" => format!(r#"<data encoding="csv">{}</data>"#, each("chunk", value)),
            "tilesets" | "layers" | "objects" | "tiles" | "wangtiles" => {
                each(key.trim_end_matches('s'), value)
            }
            "colors" => each("wangcolor", value),
            "properties" => format!("<properties>{}</properties>", each("property", value)),
            "animation" => format!("<animation>{}</animation>", each("frame", value)),
            "wangsets" => format!("<wangsets>{}</wangsets>", each("wangset", value)),
            "terrains" => format!("<terraintypes>{}</terraintypes>", each("terrain", value)),
            "ellipse" | "capsule" | "point" => format!("<{key}/>"),
            "polygon" | "polyline" => {
                let pair = |point: &Value| format!("{},{} ", point["x"], point["y"]);
                let points: String = value.as_array().unwrap().iter().map(pair).collect();
                format!(r#"<{key} points="{points}"/>"#)
            }
            "text" if value.is_string() => plain(value),
            "value" if value.is_array() => each("item", value),
            "value" if value.is_object() => {
                let member = |(name, value)| {
                    xml("property", &json!({"name": name, "type": "int", "value": value}))
                };
                let members: String = value.as_object().unwrap().iter().map(member).collect();
                format!("<properties>{members}</properties>")
            }
            _ if value.is_object() => xml(key, value),
            _ => {
                attributes += &format!(r#" {key}="{}""#, plain(value));
                continue;
            }
        };
    }
    format!("<{tag}{attributes}>{inside}</{tag}>")
}

fn format(write: fn(&Sandbox, &Value) -> &'static str) -> Format {
    Format { list: include_str!("tiled.txt"), source: source(), places: PLACES, write }
}

#[test]
fn every_attribute_of_json_has_its_fate() {
    format(write_json).check();
}

#[test]
fn every_attribute_of_xml_has_its_fate() {
    // The other files are JSON in both tests.
    let in_map = |line: &&str| {
        let place = line.split('.').next().unwrap();
        PLACES.iter().all(|(name, pointer)| *name != place || pointer.starts_with("/map"))
    };
    let lines: Vec<_> = include_str!("tiled.txt").lines().filter(in_map).collect();
    Format { list: lines.join("\n").leak(), ..format(write_xml) }.check();
}
