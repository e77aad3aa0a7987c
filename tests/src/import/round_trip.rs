//! A map of Tiled that is imported and exported again.

use super::*;

const PROPERTIES: [&str; 10] = [
    r#"<property name="max-hp" type="int" value="5"/>"#,
    r#"<property name="Display Name" value="x"/>"#,
    r#"<property name="script" type="file" value="a.lua"/>"#,
    r#"<property name="mood" propertytype="Mood" value="very angry"/>"#,
    r#"<property name="rank" propertytype="Rank" type="int" value="1"/>"#,
    r#"<property name="gone" propertytype="Rank" type="int" value="5"/>"#,
    r#"<property name="bits" propertytype="Bits" type="int" value="5"/>"#,
    r#"<property name="friend" type="object" value="40"/>"#,
    r#"<property name="loot" type="list"><item type="int" value="7"/></property>"#,
    r#"<property name="box" propertytype="Box" type="class"><properties><property name="half width" type="float" value="0.1"/></properties></property>"#,
];

fn imported() -> Sandbox {
    let sandbox = with_sheet();
    sandbox.write("game.tiled-project", json!({"propertyTypes": [
        {"type": "enum", "name": "Mood", "values": ["calm", "very angry"]},
        {"type": "enum", "name": "Rank", "values": ["Low", "High"]},
        {"type": "enum", "name": "Bits", "values": ["a", "b", "c"], "valuesAsFlags": true},
        {"type": "class", "name": "Box", "members": [{"name": "half width", "type": "float", "value": 1}]},
    ]}).to_string());
    let frames = r#"<tile id="0"><animation><frame tileid="1" duration="50"/><frame tileid="2" duration="0"/></animation></tile>"#;
    let tileset = TILESET.replace("</tileset>", &format!("{frames}</tileset>"));
    let layer =
        csv_layer("Ground floor", "1,2,3").replace("<layer", r#"<layer id="8" class="Soil""#);
    let properties =
        PROPERTIES.concat() + r#"<property name="seed" type="float" value="16777217"/>"#;
    let objects = format!(
        r#"<group name="Cast"><objectgroup id="5" name="Things &amp; people">
        <object id="7" name="a" type="Npc" gid="2" x="0" y="16" visible="0"><properties>{properties}</properties></object>
        <object id="40" x="4" y="4" visible="0"><point/></object></objectgroup></group><objectgroup id="6" name="None yet"/>"#
    );
    let map = tmx(&format!("{tileset}{layer}{objects}"));
    import(
        &sandbox,
        "map.tmx",
        map.replace("<map", r##"<map class="Cave" backgroundcolor="#102030""##),
    );
    sandbox
}

/// The map with no space between its elements, and the messages.
fn exported(sandbox: &Sandbox) -> (String, String) {
    let messages = sandbox.run(&["export", SCENE, "-o", "back.tmx"]).exits(0).stderr;
    (sandbox.read("back.tmx").lines().map(str::trim).collect(), messages)
}

#[test]
fn names_values_ids_and_visibility_come_back_or_are_named() {
    let (map, messages) = exported(&imported());
    for part in PROPERTIES.into_iter().chain([
        r#"class="Cave""#,
        r##"backgroundcolor="#ff102030""##,
        r#"<frame tileid="2" duration="0"/>"#,
        r#"<layer name="Ground floor" id="8" class="Soil""#,
        r#"<objectgroup name="Things &#38; people" id="5""#,
        r#"<objectgroup name="None yet" id="6""#,
        r#"<object id="7" name="a" type="Npc" visible="0" gid="2" x="0" y="16""#,
        r#"<object id="40" visible="0""#,
    ]) {
        assert!(map.contains(part), "{part} is not in {map}");
    }
    assert!(messages.contains("when they were imported: `seed`\n"), "{messages}");
    assert!(map.contains(r#"<group name="Cast""#), "{map}");
}

#[test]
fn edits_go_out_under_the_old_names_and_ids_stay_unique() {
    let sandbox = imported();
    let edits = ["a-7.Npc.mood=calm", "a-7.Sprite.opacity=1", r#"object-40.MapObject.id="7""#];
    sandbox.run(&[&["set", SCENE], &edits[..]].concat()).exits(0);
    let (map, _) = exported(&sandbox);
    assert!(map.contains(r#"<property name="mood" propertytype="Mood" value="calm"/>"#), "{map}");
    assert!(map.contains(r#"name="a" type="Npc" gid="2""#), "{map}");
    assert_eq!(map.matches(r#"<object id="7""#).count(), 1);
}
