//! Small Tiled maps, each for one part of the format.

use std::io::Write;

use base64::Engine;
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};

use super::*;

pub fn packed(bytes: &[u8], compression: &str) -> String {
    let mut out = Vec::new();
    match compression {
        "gzip" => GzEncoder::new(&mut out, Compression::fast()).write_all(bytes).unwrap(),
        "zlib" => ZlibEncoder::new(&mut out, Compression::fast()).write_all(bytes).unwrap(),
        "zstd" => {
            ruzstd::encoding::compress(bytes, &mut out, ruzstd::encoding::CompressionLevel::Fastest)
        }
        _ => out.extend(bytes),
    }
    base64::engine::general_purpose::STANDARD.encode(out)
}

fn tmj(tileset: Value, layer: Value) -> String {
    json!({"width": 3, "height": 1, "tilewidth": 16, "tileheight": 16, "tilesets": [tileset], "layers": [layer]}).to_string()
}

fn objects(contents: &str) -> String {
    tmx(&format!("{TILESET}<objectgroup name=\"Things\">{contents}</objectgroup>"))
}

#[test]
fn every_encoding_gives_the_same_cells_in_both_syntaxes() {
    let sandbox = with_sheet();
    sandbox.write(
        "set.json",
        r#"{"name": "a", "tilewidth": 16, "tileheight": 16, "image": "sheet.png"}"#,
    );
    sandbox.write("set.tsx", TILESET);
    let xml = |data: &str| {
        tmx(&format!(r#"<tileset firstgid="1" source="set.json"/><layer name="A">{data}</layer>"#))
    };
    let json = |layer| tmj(json!({"firstgid": 1, "source": "set.tsx"}), layer);
    let mut maps = vec![
        xml("<data encoding=\"csv\">\r\n3, 0,\r\n1\r\n</data>"),
        format!("\u{feff}{}", xml(r#"<data><tile gid="3"/><tile/><tile gid="1"/></data>"#)),
        json(json!({"type": "tilelayer", "data": [3, 0, 1]})),
    ];
    for compression in ["", "gzip", "zlib", "zstd"] {
        let data = packed(&[3_u32, 0, 1].map(u32::to_le_bytes).concat(), compression);
        maps.push(xml(&format!(
            "<data encoding=\"base64\" compression=\"{compression}\">\n {data}\n</data>"
        )));
        maps.push(json(json!({"type": "tilelayer", "encoding": "base64", "compression": compression, "data": data})));
    }
    for map in maps {
        import(&sandbox, "map.json", &map);
        assert_eq!(row(&sandbox, 3), [BLUE, CLEAR, RED], "{map}");
    }
}

#[test]
fn flips_apply_the_diagonal_first_and_chunks_may_be_negative() {
    let sandbox = with_sheet();
    let cells: Vec<_> = (0..8_u32).map(|flags| (flags << 29 | 1).to_string()).collect();
    let chunk = format!(r#"<chunk x="-8" y="-2" width="8" height="1">{}</chunk>"#, cells.join(","));
    import(&sandbox, "map.tmx", tmx(&format!("{TILESET}{}", csv_layer("A", &chunk))));
    let picture = tiles(&sandbox, SCENE, [-128, -32, 128, 16]);
    let marks = [(1, 0), (0, 1), (1, 15), (0, 14), (14, 0), (15, 1), (14, 15), (15, 14)];
    for ((x, y), cell) in marks.into_iter().zip(0..) {
        assert_eq!(picture.get_pixel(cell * 16 + x, y).0, WHITE, "flags {cell:03b}");
    }
}

#[test]
fn groups_hand_their_style_down() {
    let sandbox = with_sheet();
    let layer = r##"<layer name="A" offsetx="6" opacity="0.5" parallaxx="0.5" tintcolor="#ff8000"><data encoding="csv">2,0,0</data></layer>"##;
    let hidden = format!(r#"<group name="Off" visible="0">{}</group>"#, csv_layer("B", "1,1,1"));
    let group =
        format!(r#"<group name="G" offsetx="10" opacity="0.8" parallaxx="0.5">{layer}</group>"#);
    import(&sandbox, "map.tmx", tmx(&format!("{TILESET}{group}{hidden}")));
    assert_eq!(row(&sandbox, 3), [CLEAR, [0, 128, 0, 102], CLEAR]);
    assert_near(&entities(&sandbox, SCENE)["G-A"]["Layer"]["parallax"], [0.25, 1.0]);
    assert_eq!(sandbox.run(&["info", "out"]).json()["scenes"][0]["tiles"], 4);
}

#[test]
fn half_a_pixel_of_offset_rounds_up() {
    let sandbox = with_sheet();
    let layer = csv_layer("A", "1,0,0").replace("<layer", r#"<layer offsetx="0.5" offsety="-0.5""#);
    import(&sandbox, "map.tmx", tmx(&format!("{TILESET}{layer}")));
    assert_eq!(tiles(&sandbox, SCENE, [0, 0, 16, 16]).get_pixel(2, 0).0, WHITE);
}

#[test]
fn images_are_found_converted_and_copied_in() {
    let sandbox = Sandbox::new();
    sandbox.write("source/My Art/note", "");
    image::DynamicImage::from(sheet())
        .into_rgb8()
        .save(sandbox.path("source/My Art/Sheet.bmp"))
        .unwrap();
    for written in [r"..\my art\SHEET.BMP", r"C:\Users\someone\game\My Art\Sheet.bmp"] {
        let tileset = TILESET.replace(r#"sheet.png""#, &format!(r#"{written}" trans="00ff00""#));
        let messages = import(
            &sandbox,
            "source/maps/map.tmx",
            tmx(&format!("{tileset}{}", csv_layer("A", "1,2,3"))),
        );
        assert!(messages.contains("0 warnings"), "{messages}");
    }
    std::fs::remove_dir_all(sandbox.path("source")).unwrap();
    assert_eq!(row(&sandbox, 3), [RED, CLEAR, BLUE]);
}

#[test]
fn a_missing_image_is_a_warning_and_a_placeholder() {
    let sandbox = Sandbox::new();
    let messages =
        import(&sandbox, "map.tmx", tmx(&format!("{TILESET}{}", csv_layer("A", "1,0,40"))));
    assert!(
        messages.starts_with("map.tmx:2:")
            && messages.contains("warning: the image `sheet.png` is missing"),
        "{messages}"
    );
    assert_eq!(row(&sandbox, 3).iter().map(|color| color[3]).collect::<Vec<_>>(), [255, 0, 255]);
    assert!(sandbox.read("out/import-report.txt").contains("`sheet.png` is missing"));
}

#[test]
fn a_collection_cuts_sub_rectangles_and_animations_play() {
    let sandbox = with_sheet();
    let tile = |id, x, more| {
        format!(
            r#"<tile id="{id}" x="{x}" y="0" width="16" height="16"><image source="sheet.png"/>{more}</tile>"#
        )
    };
    let frames = r#"<animation><frame tileid="7" duration="100"/><frame tileid="2" duration="200"/></animation>"#;
    let tileset = format!(
        r#"<tileset firstgid="1" name="c">{}{}</tileset>"#,
        tile(2, 16, ""),
        tile(7, 32, frames)
    );
    let object = r#"<objectgroup><object id="1" gid="8" x="0" y="-100"/></objectgroup>"#;
    import(&sandbox, "map.tmx", tmx(&format!("{tileset}{}{object}", csv_layer("A", "8,3,0"))));
    for (ticks, color) in [("0", BLUE), ("9", GREEN), ("15", GREEN), ("20", BLUE)] {
        let [tile, object] = [(0, &["--only", "tiles"][..]), (-116, &[])].map(|(y, only)| {
            render(&sandbox, SCENE, [0, y, 16, 16], &[&["--ticks", ticks], only].concat())
        });
        assert_eq!(
            [tile.get_pixel(8, 8).0, object.get_pixel(8, 8).0],
            [color; 2],
            "at tick {ticks}"
        );
    }
}

#[test]
fn objects_keep_their_place_and_shape() {
    let sandbox = with_sheet();
    let messages = import(
        &sandbox,
        "map.tmx",
        objects(
            r#"<object id="1" name="box" x="10" y="20" width="40" height="10" rotation="90"/>
        <object id="2" x="10" y="20" width="8" height="4"><ellipse/></object>
        <object id="3" x="5" y="6"><point/></object>
        <object id="4" x="5" y="6"><polygon points="0,0 8,0 8,4"/></object>
        <object id="5" x="0" y="0" width="9" height="9"><text>Hi &amp; "bye"</text></object>
        <object id="6" gid="2147483650" x="100" y="50" width="32" height="16"/>"#,
        ),
    );
    let all = entities(&sandbox, SCENE);
    for (id, position, shape) in [
        ("box-1", [5.0, -40.0], "Rectangle"),
        ("object-2", [14.0, -22.0], "Ellipse"),
        ("object-3", [5.0, -6.0], "Point"),
        ("object-4", [5.0, -6.0], "Polygon"),
        ("object-6", [116.0, -42.0], "Rectangle"),
    ] {
        assert_near(&all[id]["Transform"]["position"], position);
        assert_eq!(all[id]["MapObject"]["shape"], shape);
    }
    assert!(
        (all["box-1"]["Transform"]["rotation"].as_f64().unwrap() + std::f64::consts::FRAC_PI_2)
            .abs()
            < 1e-5
    );
    assert_near(&all["object-4"]["MapObject"]["points"][2], [8.0, -4.0]);
    assert_eq!(all["object-5"]["MapObject"]["text"], "Hi & \"bye\"");
    assert_eq!(all["object-5"]["Label"]["text"], "Hi & \"bye\"", "{messages}");
    let picture = render(&sandbox, SCENE, [100, 34, 32, 16], &[]);
    assert_eq!([picture.get_pixel(2, 0).0, picture.get_pixel(29, 0).0], [GREEN, WHITE]);
}

#[test]
fn properties_become_typed_fields_and_references() {
    let sandbox = with_sheet();
    sandbox.write("game.tiled-project", json!({"propertyTypes": [
        {"type": "enum", "name": "Metal", "values": ["Iron", "White gold"]},
        {"type": "class", "name": "Lever", "members": [{"name": "delay", "type": "float", "value": 1.5}]},
    ]}).to_string());
    let messages = import(
        &sandbox,
        "map.tmx",
        objects(
            r##"<object id="1" class="Lever"><properties>
            <property name="max. uses" type="int" value="3"/><property name="on" type="bool" value="true"/>
            <property name="glow" type="color" value="#ff0000ff"/><property name="note">one
two</property>
            <property name="opens" type="object" value="2"/><property name="lost" type="object" value="9"/>
            <property name="metal" type="int" propertytype="Metal" value="1"/>
            <property name="size" type="class"><properties><property name="w" type="float" value="2"/></properties></property>
        </properties></object>
        <object id="2" name="gate" type="Health"><properties><property name="max" value="lots"/></properties></object>"##,
        ),
    );
    let all = entities(&sandbox, SCENE);
    let expected = json!({
        "delay": 1.5, "max_uses": 3, "on": true, "glow": [0.0, 0.0, 1.0, 1.0], "note": "one\ntwo", "opens": "gate-2",
        "lost": null, "metal": "White_gold", "size": {"w": 2.0},
    });
    assert_eq!(all["Lever-1"]["Lever"], expected);
    assert_eq!(all["gate-2"]["HealthData"]["max"], "lots");
    assert!(messages.contains("`lost` refers to an object that is not there"));
    sandbox.run(&["set", SCENE, "Lever-1.Lever.metal=Tin"]).exits(1);
    sandbox.run(&["set", SCENE, "Lever-1.Lever.metal=Iron"]).exits(0);
}

#[test]
fn a_template_has_its_own_first_gid_and_becomes_a_prefab() {
    let sandbox = with_sheet();
    sandbox.write("set.tsx", TILESET);
    sandbox.write("parts/gem.tj", json!({
        "type": "template", "tileset": {"firstgid": 50, "source": "../set.tsx"},
        "object": {"type": "Gem", "gid": 52, "width": 16, "height": 16, "properties": [{"name": "worth", "type": "int", "value": 5}]},
    }).to_string());
    import(
        &sandbox,
        "map.tmx",
        objects(
            r#"<object id="1" template="parts/gem.tj" x="100" y="16"/>
        <object id="2" template="parts/gem.tj" gid="1" x="116" y="16"><properties><property name="worth" type="int" value="0"/></properties></object>"#,
        ),
    );
    let (all, picture) =
        (entities(&sandbox, SCENE), render(&sandbox, SCENE, [100, 0, 32, 16], &[]));
    assert_eq!([picture.get_pixel(8, 8).0, picture.get_pixel(24, 8).0], [BLUE, RED]);
    assert_eq!([&all["Gem-1"]["Gem"]["worth"], &all["Gem-2"]["Gem"]["worth"]], [5, 0]);
    assert_eq!(sandbox.read(SCENE).matches("prefab: \"gem").count(), 2);
}

#[test]
fn json_from_before_version_1_2_is_read() {
    let sandbox = with_sheet();
    let tileset = json!({
        "firstgid": 1, "name": "old", "image": "sheet.png", "tilewidth": 16, "tileheight": 16,
        "tiles": {"0": {"animation": [{"tileid": 1, "duration": 50}]}}, "tileproperties": {"2": {"solid": "true"}},
    });
    let layer = json!({"type": "tilelayer", "name": "A", "data": [1, 0, 3], "properties": {"depth": 2}, "propertytypes": {"depth": "float"}});
    import(&sandbox, "map.json", tmj(tileset, layer));
    assert_eq!(row(&sandbox, 3), [GREEN, CLEAR, BLUE]);
    assert_eq!(entities(&sandbox, SCENE)["A"]["LayerProperties"], json!({"depth": 2.0}));
    assert!(sandbox.read("out/tilesets/old.tileset.ron").contains("(id: 2, solid: true"));
}

#[test]
fn an_image_layer_is_a_sprite_that_can_repeat() {
    let sandbox = with_sheet();
    import(
        &sandbox,
        "map.tmx",
        tmx(
            r#"<imagelayer name="Sky" offsetx="16" offsety="100" repeatx="1"><image source="sheet.png"/></imagelayer>"#,
        ),
    );
    let picture = render(&sandbox, SCENE, [0, 100, 96, 32], &[]);
    assert_eq!(
        [(8, 8), (24, 8), (72, 8), (24, 24)].map(|(x, y)| picture.get_pixel(x, y).0),
        [BLUE, RED, RED, CLEAR]
    );
}

#[test]
fn a_world_gives_each_map_a_scene_and_its_place() {
    let sandbox = with_sheet();
    for name in ["town/map.tmx", "cave/map.tmx", "wild_2_-1.tmx"] {
        sandbox.write(name, tmx(""));
    }
    import(&sandbox, "all.world", json!({
        "maps": [{"fileName": "town/map.tmx", "x": 0, "y": 0}, {"fileName": "cave/map.tmx", "x": 48, "y": 32}],
        "patterns": [{"regexp": r"wild_(\d+)_(-?\d+)\.tmx", "multiplierX": 100, "multiplierY": 10, "offsetX": 5}],
    }).to_string());
    for (scene, place) in
        [("map", [0.0, 0.0]), ("map-2", [48.0, -32.0]), ("wild_2_-1", [205.0, 10.0])]
    {
        assert_near(
            &entities(&sandbox, &format!("out/scenes/{scene}.scene.ron"))["level"]["MapInfo"]["position"],
            place,
        );
    }
}

#[test]
fn a_spawn_is_the_players_only_if_nothing_points_to_someone_else() {
    let sandbox = with_sheet();
    let property = |name, value| {
        format!(r#"<properties><property name="{name}" value="{value}"/></properties>"#)
    };
    for (attributes, inside, is_player) in [
        (r#"type="Spawn""#, property("facing", "down"), true),
        (r#"type="Location" name="start""#, String::new(), true),
        (r#"type="Spawn" name="rat nest""#, String::new(), false),
        (r#"type="Spawn""#, property("monster", "rat"), false),
        (r#"type="Spawn" width="64" height="64""#, String::new(), false),
        (r#"type="Warp" name="entrance""#, String::new(), false),
        (r#"name="rats" width="64" height="64""#, String::new(), false),
    ] {
        _ = std::fs::remove_dir_all(sandbox.path("out"));
        import(
            &sandbox,
            "map.tmx",
            objects(&format!(r#"<object id="1" {attributes}>{inside}</object>"#)),
        );
        let all = entities(&sandbox, SCENE);
        let object =
            all.as_object().unwrap().values().find(|it| it["MapObject"].is_object()).unwrap();
        assert_eq!(object["Movement"].is_object(), is_player, "{attributes} {inside}");
        assert_eq!(all["player"].is_object(), !is_player, "{attributes} {inside}");
    }
}

#[test]
fn xml_is_read_in_the_encoding_that_it_declares() {
    let sandbox = with_sheet();
    for (encoding, bytes, name) in [
        ("windows-1252", &b"King\x92s 5\x80"[..], "King’s 5€"),
        ("ISO-8859-1", b"caf\xe9", "café"),
        ("windows-1251", b"\xe4\xee\xec", "дом"),
        ("Shift_JIS", b"\x93\xb4\x8c\x41", "洞窟"),
    ] {
        let text = format!(
            "<?xml version='1.0' encoding='{encoding}'?>{}",
            objects(r#"<object id="1" name="@"/>"#)
        );
        let (before, after) = text.split_once('@').unwrap();
        import(&sandbox, "map.tmx", [before.as_bytes(), bytes, after.as_bytes()].concat());
        assert!(sandbox.read(SCENE).contains(&format!("name: \"{name}\"")), "{encoding}");
    }
}

#[test]
fn a_solid_oval_is_solid_to_its_ends() {
    let sandbox = with_sheet();
    let oval =
        r#"<object id="1" type="Wall" x="40" y="0" width="200" height="16"><ellipse/></object>"#;
    import(
        &sandbox,
        "map.tmx",
        objects(&format!(r#"{oval}<object id="2" type="Player" x="8" y="8"/>"#)),
    );
    let [x, _] = walk(&sandbox, SCENE, "Player-2", [1, 0], 30);
    assert!((33.0..38.0).contains(&x), "{x}");
}

fn with_property(name: &str) -> String {
    tmx(&format!(
        r#"<objectgroup><object id="1" name="it" type="Own"><properties><property name="{name}" value="kept"/></properties></object></objectgroup>"#
    ))
}

#[test]
fn utf_16_is_read_and_accents_that_stand_apart_stay() {
    let name = "e\u{301}te\u{301}";
    let text = format!("<?xml version=\"1.0\" encoding=\"UTF-16\"?>{}", with_property(name));
    for mark in ["\u{feff}", ""] {
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let sandbox = Sandbox::new();
            let bytes: Vec<_> = format!("{mark}{text}").encode_utf16().flat_map(order).collect();
            import(&sandbox, "map.tmx", bytes);
            assert!(
                sandbox.read(SCENE).contains(&format!("{name}: Some(\"kept\")")),
                "{}",
                sandbox.read(SCENE)
            );
        }
    }
}

#[test]
fn a_missing_name_or_width_is_in_the_report() {
    let messages =
        import(&Sandbox::new(), "map.tmx", with_property("").replace(" width=\"3\"", ""));
    assert!(messages.contains("a property without a name"), "{messages}");
    assert!(messages.contains("they count as 0: `width`"), "{messages}");
}

#[test]
fn an_empty_mapping_is_called_so() {
    let sandbox = Sandbox::new();
    sandbox.write("map.tmx", tmx(""));
    sandbox.write("own.mapping.ron", "\n");
    let arguments = ["import", "map.tmx", "-o", "out", "--mapping", "own.mapping.ron"];
    sandbox.run(&arguments).exits(1).says("own.mapping.ron:1:1: error: this file is empty");
}
