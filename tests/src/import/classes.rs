//! The enums and classes of Tiled projects.

use super::*;

fn write_types(sandbox: &Sandbox, types: Value) {
    sandbox.write("game.tiled-project", json!({"propertyTypes": types}).to_string());
}

fn class(name: &str, members: Value) -> Value {
    json!({"type": "class", "name": name, "members": members})
}

/// A map with one object, whose entity is `a-1`.
fn object(class: &str, properties: &str) -> String {
    tmx(&format!(
        r#"<objectgroup><object id="1" name="a" type="{class}"><properties>{properties}</properties></object></objectgroup>"#
    ))
}

#[test]
fn defaults_come_from_a_file_of_object_types_in_either_syntax() {
    let sandbox = Sandbox::new();
    sandbox.write("game.tiled-project", r#"{"objectTypesFile": "data/types"}"#);
    let map = object("Chest", r#"<property name="gold" type="int" value="9"/>"#);
    assert!(
        import(&sandbox, "map.tmx", &map).contains("the object types `data/types` are missing")
    );
    for types in [
        r##"<objecttypes><objecttype name="Chest" color="#a0a0a4"><property name="gold" type="int" default="50"/>
            <property name="locked" type="bool" default="true"/></objecttype></objecttypes>"##,
        r#"[{"name": "Chest", "properties": [{"name": "gold", "type": "int", "value": 50}, {"name": "locked", "type": "bool", "value": true}]}]"#,
    ] {
        sandbox.write("data/types", types);
        assert!(import(&sandbox, "map.tmx", &map).contains("0 warnings"));
        assert_eq!(entities(&sandbox, SCENE)["a-1"]["Chest"], json!({"gold": 9, "locked": true}));
    }
}

#[test]
fn a_project_is_found_at_any_height_and_below_a_world() {
    let sandbox = Sandbox::new();
    let types = json!({"propertyTypes": [class("Chest", json!([{"name": "gold", "type": "int", "value": 50}]))]});
    sandbox.write("a/game.tiled-project", types.to_string());
    let map = "a/b/c/d/e/f/g/map.tmx";
    for (file, text) in [
        (map, object("Chest", "")),
        ("all.world", json!({"maps": [{"fileName": map}]}).to_string()),
    ] {
        import(&sandbox, file, text);
        assert_eq!(entities(&sandbox, SCENE)["a-1"]["Chest"]["gold"], 50);
    }
}

#[test]
fn the_defaults_of_a_class_make_tiles_objects_and_layers_solid() {
    let sandbox = with_sheet();
    write_types(
        &sandbox,
        json!([class("Heavy", json!([{"name": "solid", "type": "bool", "value": true}]))]),
    );
    let tiles = r#"<tile id="0" type="Heavy"/>
        <tile id="1" type="Heavy"><properties><property name="solid" type="bool" value="false"/></properties></tile>"#;
    let tileset = TILESET.replace("</tileset>", &format!("{tiles}</tileset>"));
    let layer = csv_layer("A", "3,0,0").replace("<layer", r#"<layer class="Heavy""#);
    let objects = r#"<objectgroup><object id="1" name="a" type="Heavy" width="4" height="4"/>
        <object id="2" name="b" type="Light" gid="1"/><object id="3" name="c" gid="1"/></objectgroup>"#;
    import(&sandbox, "map.tmx", tmx(&format!("{tileset}{layer}{objects}")));
    let tileset = sandbox.read("out/tilesets/sheet.tileset.ron");
    assert!(
        tileset.contains("(id: 0, solid: true") && !tileset.contains("id: 1, solid"),
        "{tileset}"
    );
    let all = entities(&sandbox, SCENE);
    assert_eq!(
        ["a-1", "b-2", "c-3"].map(|id| all[id]["Collider"].is_object()),
        [true, false, true]
    );
    assert_eq!(all["A"]["TileLayer"]["solid"], "All");
}

#[test]
fn members_of_classes_are_the_same_in_json_and_xml() {
    let sandbox = Sandbox::new();
    write_types(
        &sandbox,
        json!([
            class("Stats", json!([
                {"name": "rank", "type": "int", "propertyType": "Rank", "value": 0},
                {"name": "resists", "type": "string", "propertyType": "Element", "value": ""},
                {"name": "link", "type": "class", "propertyType": "Link", "value": {}},
                {"name": "drops", "type": "list", "value": []},
                {"name": "speed", "type": "float", "value": 1},
            ])),
            class("Link", json!([{"name": "to", "type": "object", "value": 0}, {"name": "glow", "type": "color", "value": ""}])),
            {"type": "enum", "name": "Rank", "values": ["Low", "High"]},
            {"type": "enum", "name": "Element", "values": ["Fire", "Ice", "Bolt"], "valuesAsFlags": true},
        ]),
    );
    let xml = object(
        "",
        r##"<property name="stats" type="class" propertytype="Stats"><properties>
        <property name="drops" type="list"><item type="int" value="7"/><item type="int" value="8"/></property>
        <property name="link" type="class" propertytype="Link"><properties>
            <property name="glow" type="color" value="#ffff0000"/><property name="to" type="object" value="1"/>
        </properties></property>
        <property name="rank" type="int" propertytype="Rank" value="1"/>
        <property name="resists" propertytype="Element" value="Fire,Bolt"/>
        <property name="speed" type="float" value="2"/></properties></property>"##,
    );
    let value = json!({
        "drops": [{"type": "int", "value": 7}, {"type": "int", "value": 8}],
        "link": {"glow": "#ffff0000", "to": 1}, "rank": 1, "resists": "Fire,Bolt", "speed": 2,
    });
    let properties =
        json!([{"name": "stats", "type": "class", "propertytype": "Stats", "value": value}]);
    let layer = json!({"type": "objectgroup", "objects": [{"id": 1, "name": "a", "properties": properties}]});
    let json =
        json!({"width": 3, "height": 1, "tilewidth": 16, "tileheight": 16, "layers": [layer]});
    let expected = json!({
        "rank": "High", "resists": ["Fire", "Bolt"], "link": {"to": "a-1", "glow": [1.0, 0.0, 0.0, 1.0]},
        "drops": [7, 8], "speed": 2.0,
    });
    let schemas = [xml, json.to_string()].map(|map| {
        assert!(import(&sandbox, "map.tmx", &map).contains("0 warnings"), "{map}");
        assert_eq!(entities(&sandbox, SCENE)["a-1"]["Properties"]["stats"], expected, "{map}");
        sandbox.read("out/imported.schema.ron")
    });
    assert_eq!(schemas[0], schemas[1]);
}

#[test]
fn classes_nest_in_any_order_but_not_without_end() {
    let sandbox = Sandbox::new();
    let nested = |width: u32| {
        let holder = |depth| {
            let member = |index| json!({"name": format!("m{index}"), "type": "class", "propertyType": format!("C{}", depth + 1)});
            class(&format!("C{depth}"), (0..width).map(member).collect())
        };
        let last = class("C6", json!([{"name": "end", "type": "int", "value": 7}]));
        write_types(&sandbox, (0..6).map(holder).chain([last]).collect());
        import(&sandbox, "map.tmx", object("C0", ""))
    };
    nested(1);
    assert_eq!(entities(&sandbox, SCENE).pointer("/a-1/C0/m0/m0/m0/m0/m0/m0/end"), Some(&json!(7)));
    assert!(nested(30).contains("has over 4096 values"));
}

#[test]
fn a_value_that_its_enum_lacks_is_kept_and_named() {
    let sandbox = Sandbox::new();
    write_types(
        &sandbox,
        json!([
            {"type": "enum", "name": "Element", "values": ["Fire", "Ice"], "valuesAsFlags": true},
            {"type": "enum", "name": "Mood", "values": ["Calm"]},
        ]),
    );
    let messages = import(
        &sandbox,
        "map.tmx",
        object(
            "",
            r#"
        <property name="a" propertytype="Element" value="Fire,Poison"/><property name="b" type="int" propertytype="Element" value="10"/>
        <property name="c" propertytype="Mood" value="Sad"/><property name="d" type="int" propertytype="Mood" value="3"/>"#,
        ),
    );
    let expected =
        json!({"a": ["Fire", "Poison"], "b": ["Ice", "unnamed_8"], "c": "Sad", "d": "unnamed_3"});
    assert_eq!(entities(&sandbox, SCENE)["a-1"]["Properties"], expected);
    assert!(
        messages.contains("`Element/Poison`, `Element/unnamed 8`, `Mood/Sad`, `Mood/unnamed 3`"),
        "{messages}"
    );
}

#[test]
fn an_empty_list_fits_any_other_and_mixed_types_are_named() {
    let sandbox = Sandbox::new();
    let object = |id, items, kind| {
        format!(
            r#"<object id="{id}"><properties><property name="drops" type="list">{items}</property><property name="size" type="{kind}" value="1"/></properties></object>"#
        )
    };
    let objects = object(1, "", "int") + &object(2, r#"<item type="int" value="7"/>"#, "string");
    let messages =
        import(&sandbox, "map.tmx", tmx(&format!("<objectgroup>{objects}</objectgroup>")));
    assert_eq!(entities(&sandbox, SCENE)["object-2"]["Properties"]["drops"], json!([7]));
    assert!(
        messages.contains("several types within one class, and are kept as text: `size`\n"),
        "{messages}"
    );
}
